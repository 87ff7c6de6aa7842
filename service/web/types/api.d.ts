// What the operations in api/ select. Enums and unions may gain members.

type Of<Name extends string, Fields = {}> = { __typename: Name } & Fields;

interface Player {
  id: string;
  name: string;
  isProgram: boolean;
}
interface BotProfile {
  level: string;
  name: string;
  description: string;
  strengths: { strength: number }[];
}
interface EmotePhrase {
  emote: string;
  text: string;
  symbol: string;
}

interface GameOption {
  path: string;
  kind: "BOOLEAN" | "INTEGER" | "CHOICE";
  label: string;
  help: string;
  minSeats: number;
  maxSeats: number;
  default: string | null;
  min: number | null;
  max: number | null;
  choices: { value: string; label: string }[];
}

interface Game {
  kind: string;
  name: string;
  minSeats: number;
  maxSeats: number;
  partnerCounts: number[];
  summary: string;
  rules: string;
  options: GameOption[];
}

interface Catalogue {
  games: Game[];
  bots: BotProfile[];
  emotes: EmotePhrase[];
  nameChoices: { mode: "FREE" | "GENERATED" | "BACKEND"; suggestions: string[] };
}

interface Seat {
  index: number;
  name: string;
  player: Player | null;
  awaited: Player | null;
  bot: string | null;
  strength: number | null;
  botReason: string | null;
  online: boolean;
  reserved: boolean;
  forfeited: boolean;
  isOut: boolean;
  missedTurns: number;
  standInMoves: number;
  standInMovesLeft: number | null;
  team: number | null;
}

interface Standing {
  seat: number;
  rank: number;
  score: number;
  payoff: number;
  forfeited: boolean;
  wasAway: boolean;
  ratingChange: { after: number; delta: number } | null;
}

interface GameResult {
  winners: number[];
  isDraw: boolean;
  reason: string;
  text: string;
  story: string | null;
  standings: Standing[];
}

interface Bank {
  seconds: number;
  incrementSeconds: number;
}

/** The terms on which a table plays. */
interface Terms {
  rated: boolean;
  hints: boolean;
  seeded: boolean;
  turnSeconds: number | null;
  timeBank: Bank | null;
  unusualOptions: string[];
}

interface TableSummary extends Terms {
  timeBank: (Bank & { seats: { secondsLeft: number; runsOutAt: string | null }[] }) | null;
  pause: { since: string | null; askedBy: number[] } | null;
  tournamentId: string | null;
  daily: { day: string; isSealed: boolean; revealsAt: string } | null;
  practice: { afterMove: number } | null;
  id: string;
  version: number;
  game: { kind: string; name: string };
  status: "WAITING" | "PLAYING" | "FINISHED" | "ABANDONED";
  mySeat: number | null;
  isMyTurn: boolean;
  isHost: boolean;
  isInvited: boolean;
  host: Player | null;
  createdAt: string;
  rematchTableId: string | null;
  movedToTableId: string | null;
  myRematch: "INVITED" | "SEATED" | "OUTSIDE" | null;
  seats: Seat[];
}

interface GameTable extends TableSummary {
  moveCount: number;
  botDelayMs: number;
  visibility: "PUBLIC" | "UNLISTED" | "PRIVATE";
  seatOrder: string;
  fillWith: string;
  inviteCode: string | null;
  strength: number | null;
  matchMe: boolean;
  canAbort: boolean;
  startsAt: string | null;
  turnDeadline: string | null;
  serverTime: string;
  toAct: number | null;
  state: GameState | null;
  deciding: { seat: number }[];
  myChoice: { label: string } | null;
  reactionWindow: { seconds: number; closesAt: string; defaultMove: { label: string } } | null;
  legalMoves: GameMove[];
  movesInSteps: boolean;
  result: GameResult | null;
}

interface Invitation extends Terms {
  tableId: string;
  game: { kind: string; name: string; summary: string };
  status: TableSummary["status"];
  visibility: GameTable["visibility"];
  host: Player | null;
  freeSeats: number;
  seats: { player: Player | null }[];
}

interface PlayerRating {
  player: Player;
  rank: number;
  rating: number;
  games: number;
  wins: number;
}
interface MoveSuggestion {
  move: GameMove;
  winChance: number;
  uncertainty: number;
  reason: string | null;
}
interface MoveBranch {
  prefix: string;
  part: string | null;
  label: string;
  count: number;
  example: GameMove;
}
interface TableUpdate {
  table: GameTable;
  events: TableEvent[];
}

type GameState = KumbhaState | CalabazaState;
type GameMove = { notation: string; label: string } & (KumbhaMove | CalabazaMove);

type TableEvent = {
  version: number;
  at: string;
  seat: number | null;
  moveNumber: number | null;
  text: string;
  maskedText?: string;
  revealingText?: string;
  repeats: boolean;
} & (
  | Of<"MovePlayedEvent", { byBot: boolean; move?: GameMove }>
  | Of<"TableAbandonedEvent" | "GameEndedEvent">
  | Of<"PlayerChangedEvent", { invitation: string | null }>
  | Of<"RematchDeclinedEvent">
  | Of<"EmoteSentEvent", { phrase: EmotePhrase }>
  | KumbhaEvent
  | CalabazaEvent
);
