// Generated from schema.graphql by `make schema`. Do not edit.

import type { Call, Stream } from "../types.js";
/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** Why a table was abandoned. */
export type AbandonReason =
  /** The host cancelled it before it started, the player in `abortedBy` aborted it, or the operator ended it. */
  | 'CANCELLED'
  /** Its last player left before the start, or the host of a game among bots did. */
  | 'EVERYONE_LEFT'
  /** Nothing happened at it for too long. */
  | 'IDLE'
  /** It was a try at a daily deal, and was still open when that was revealed. */
  | 'DAY_OVER';

/** The game to call off. */
export type AbortGameInput = {
  /** The table. */
  tableId: string;
};

/** A bot for a free seat. */
export type AddBotInput = {
  /** The table. */
  tableId: string;
  /** The table's `fillWith` and `strength` if left out. */
  level?: BotLevel | null | undefined;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
  /** From 1 to 10. It takes the place of `level`. */
  strength?: number | null | undefined;
  /** Choose `strength` from the host's recent games against bots, so that they win about half. */
  matchMe?: boolean;
};

/** The account that is to sign in as the viewer. */
export type AttachIdentityInput = {
  /** An OpenID Connect ID token, from an issuer that the operator has listed. */
  idToken: string;
  /** If given, the token's `nonce` must be exactly this. */
  nonce?: string | null | undefined;
};

/** The player to block. */
export type BlockPlayerInput = {
  /** Their id. */
  playerId: string;
};

/** How well a bot plays. No level sees more than its seat does. */
export type BotLevel =
  /** Any legal move. */
  | 'RANDOM'
  /** Rules of thumb, with a beginner's mistakes. */
  | 'EASY'
  /** Sound rules of thumb. */
  | 'MEDIUM'
  /** A short search. */
  | 'HARD'
  /** A long search. */
  | 'EXPERT';

/** Why a bot has a seat. */
export type BotReason =
  /** The host asked for it. */
  | 'INVITED'
  /** The seat was still empty when the game started. */
  | 'FILLED'
  /** The player's clock ran out twice in a row. They may reclaim the seat. */
  | 'TIMED_OUT'
  /** The player resigned, or forfeited a rated game by staying away. */
  | 'RESIGNED'
  /** The player left. */
  | 'LEFT';

/** Counts of cards. One that is left out keeps its usual value for the number of seats. The ten monsters and the Doctor are always there. */
export type CalabazaDeckInput = {
  /** Pumpkins of each of the five types, from 1 to 10. */
  pumpkinsPerType?: number | null | undefined;
  /** Alarms, from 0 to 10. */
  alarms?: number | null | undefined;
  /** Jack's pumpkins, from 0 to 10. */
  jacks?: number | null | undefined;
  /** Anti-bug sprayers, from 0 to 10. */
  sprayers?: number | null | undefined;
  /** Wild cats, from 0 to 10. */
  cats?: number | null | undefined;
  /** Sacks, from 0 to 10. */
  sacks?: number | null | undefined;
  /** Sack-swappers, from 0 to 10. */
  swappers?: number | null | undefined;
};

/** The options of a table of La Caza de la Calabaza. */
export type CalabazaOptionsInput = {
  /** Show everyone what is in every sack, so that nobody has to remember. */
  openSacks?: boolean;
  /** Solo only. Random if left out. */
  adventurer?: CalabazaPumpkin | null | undefined;
  /** Not in solo. */
  deck?: CalabazaDeckInput | null | undefined;
};

/** A type of pumpkin. It also names the adventurer whose shield bears it. */
export type CalabazaPumpkin =
  /** The onion pumpkin. */
  | 'ONION'
  /** The pepper pumpkin. */
  | 'PEPPER'
  /** The lemon pumpkin. */
  | 'LEMON'
  /** The carrot pumpkin. */
  | 'CARROT'
  /** The apple pumpkin. */
  | 'APPLE';

/** The table to cancel. */
export type CancelTableInput = {
  /** The table. */
  tableId: string;
};

/** The seat to move to. */
export type ChooseSeatInput = {
  /** The table. */
  tableId: string;
  /** If `seatOrder` is CHOICE, a seat that is free or a bot's. The bot then moves. */
  seat: number;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** A request for a code that links another device. */
export type CreateLinkCodeInput = {
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** A new table. */
export type CreateTableInput = {
  /** The game. */
  game: string;
  /** The table starts as soon as every seat is taken. */
  seats: number;
  /** Bots seated from the start, in the last seats. With one for every seat, the host watches. */
  bots?: Array<BotLevel>;
  /** The level that fills empty seats and stands in for absent players. */
  fillWith?: BotLevel;
  /** Start with bots in the empty seats after this long; a day at most. */
  fillAfterSeconds?: number | null | undefined;
  /** The least time a bot takes over a move, so that people can follow; a minute at most. */
  botDelayMs?: number;
  /** Who may find, watch and join it. */
  visibility?: TableVisibility;
  /** The time for each decision, from 10 seconds to 14 days. When it runs out a bot makes the move. */
  turnSeconds?: number | null | undefined;
  /** Whether the result changes ratings. It takes two people, and no seed. */
  rated?: boolean;
  /** The same seed and moves give the same game. Such a table says so and is never rated. Anyone who guesses the seed knows every secret, so make it long and random if that matters. */
  seed?: string | null | undefined;
  /** Each player's time for the whole game. Whoever uses it up loses, as by resigning. */
  timeBank?: TimeBankInput | null | undefined;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
  /** From 1 to 10. It takes the place of every level in `bots` and `fillWith`. */
  strength?: number | null | undefined;
  /** Choose `strength` from the host's recent games against bots, so that they win about half. */
  matchMe?: boolean;
  /** With `seed`, makes the bots repeatable: the same moves get the same replies. */
  botSeed?: string | null | undefined;
  /** Whether players may ask for hints. A rated table has none. */
  hints?: boolean;
  /** With `seed`, up to 1000 moves in notation that are played as the game starts, each for the seat whose turn it is. Such a game counts in no statistics. */
  moves?: Array<string> | null | undefined;
  /** Any text of up to 1024 bytes, such as JSON, for the clients of this table's players. A rematch keeps it. */
  clientMetadata?: string | null | undefined;
  /** By default CHOICE if there are teams, else ARRIVAL. */
  seatOrder?: SeatOrder | null | undefined;
  /** Only for La Caza de la Calabaza. */
  calabaza?: CalabazaOptionsInput | null | undefined;
  /** Only for Kumbha. */
  kumbha?: KumbhaOptionsInput | null | undefined;
};

/** A new private tournament, which players enter by its code. */
export type CreateTournamentInput = {
  /** Each of its tables: the game, seats, clock, options, bots' level and whether it is rated. With no clock given, a turn has 60 seconds. There are no hints, and whatever would choose a table's players, seats or deal is refused. */
  table: CreateTableInput;
  /** From 1 to 20. */
  rounds: number;
  /** Up to 40 characters. */
  name?: string | null | undefined;
  /** Within 90 days. If left out, it starts when it is full or when its host says so. */
  startsAt?: string | null | undefined;
  /** From 2 to 2000. As many as a table has seats makes it a match. */
  maxPlayers?: number;
  /** The rest between two rounds; a week at most. */
  breakSeconds?: number;
  /** What is done when the players do not fill the tables. */
  oddPlayers?: OddPlayers;
  /** End once nobody can catch the leader, as a best of three does. */
  endsWhenDecided?: boolean;
  /** Whether players that are programs may enter. */
  allowsPrograms?: boolean;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
  /** If false the host only runs it, as a teacher would. */
  hostPlays?: boolean;
};

/** What ranks the tries at a game's daily deal. */
export type DailyMeasure =
  /** How much of their chances each player kept, by the review. */
  | 'SKILL'
  /** The result alone, because the game's bots cannot judge a move. */
  | 'RESULT';

/** How far a try at the daily deal has come. */
export type DailyTryStatus =
  /** Its game is running. */
  | 'PLAYING'
  /** It was played out, and waits for its score. Ask again in a few seconds. */
  | 'REVIEWING'
  /** It has its score. */
  | 'RANKED'
  /** It was given up or not played out in time, so it has no score and ends a streak. */
  | 'UNFINISHED';

/** The table not to come to. */
export type DeclineInvitationInput = {
  /** The table. */
  tableId: string;
};

/** The game not to play again. */
export type DeclineRematchInput = {
  /** The finished table. */
  tableId: string;
};

/** The account that is no longer to sign in as the viewer. */
export type DetachIdentityInput = {
  /** As `myIdentities` gives it. */
  identityId: string;
};

/** A set phrase. `Query.emotes` gives the words and a symbol for each. */
export type Emote =
  /** A greeting. */
  | 'HELLO'
  /** A wish before the game. */
  | 'GOOD_LUCK'
  /** Praise for a move. */
  | 'WELL_PLAYED'
  /** Thanks. */
  | 'THANKS'
  /** One's own slip. */
  | 'OOPS'
  /** Surprise. */
  | 'WOW'
  /** Asks for a moment. */
  | 'THINKING'
  /** Laughter. */
  | 'LAUGH'
  /** A short absence. */
  | 'BE_RIGHT_BACK'
  /** Thanks after the game. */
  | 'GOOD_GAME';

/** Why a game ended. */
export type EndReason =
  /** A seat reached the game's goal. */
  | 'GOAL_REACHED'
  /** Play ran out, and the best score won. */
  | 'BEST_AT_END'
  /** A solo player ran out of draws. */
  | 'COUNTER_RAN_OUT'
  /** One of two players or teams gave up, or everyone did. */
  | 'RESIGNATION';

/** The tournament to end. */
export type EndTournamentInput = {
  /** The tournament. */
  tournamentId: string;
};

/** A player's part in a tournament. */
export type EntrantStatus =
  /** They will be paired in the next round. */
  | 'ACTIVE'
  /** They missed a game, and are not paired until they join again. */
  | 'ABSENT'
  /** They left, and are not paired unless they join again. */
  | 'WITHDRAWN'
  /** The host took them out for good. */
  | 'REMOVED';

/** The kind of value that an option takes. */
export type GameOptionKind =
  /** True or false. */
  | 'BOOLEAN'
  /** A whole number from `min` to `max`. */
  | 'INTEGER'
  /** One of `choices`. */
  | 'CHOICE';

/** The players for whom to keep seats. */
export type InvitePlayersInput = {
  /** The table. */
  tableId: string;
  /** Any who already have a seat here are passed over. */
  playerIds: Array<string>;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** Give the table's id, its invite code, or both. */
export type JoinTableInput = {
  /** The table. */
  tableId?: string | null | undefined;
  /** In any letter case. A private table needs it. */
  inviteCode?: string | null | undefined;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
  /** If `seatOrder` is CHOICE, a seat that is free or a bot's. The bot then moves. */
  seat?: number | null | undefined;
};

/** Give the tournament's id, or for a private one its invite code. */
export type JoinTournamentInput = {
  /** The tournament. */
  tournamentId?: string | null | undefined;
  /** In any letter case. One who comes back does not need it. */
  inviteCode?: string | null | undefined;
};

/** The options of a Kumbha table. */
export type KumbhaOptionsInput = {
  /** The colours to draw and to name in texts. */
  palette?: KumbhaPalette;
};

/** The set of colours to draw and to name in texts. It changes no rule. */
export type KumbhaPalette =
  /** Red, yellow, green, blue and black. */
  | 'RAINBOW'
  /** Orange, clear, cyan, purple and white. */
  | 'XENO';

/** The table to leave. */
export type LeaveTableInput = {
  /** The table. */
  tableId: string;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
  /** Refuse with WRONG_STATUS unless the table is still waiting, so that ending a search cannot give up a game that has just started. */
  onlyIfWaiting?: boolean;
};

/** Which public tables to list. */
export type LobbyFilterInput = {
  /** WAITING to join, or PLAYING to watch. */
  status?: TableStatus;
  /** Only this game. */
  game?: string | null | undefined;
  /** Only tables with this many seats. */
  seats?: number | null | undefined;
  /** Only rated tables, or only unrated ones. */
  rated?: boolean | null | undefined;
  /** Only tables with a turn clock, or only those without. */
  timed?: boolean | null | undefined;
};

/** How good a move was, by what its seat knew. A loss within the noise is never worse than GOOD. */
export type MoveGrade =
  /** No better move was found. */
  | 'BEST'
  /** It gave up less than 0.02 of a win, or no more than the noise. */
  | 'GOOD'
  /** It gave up 0.02 or more. */
  | 'INACCURACY'
  /** It gave up 0.05 or more. */
  | 'MISTAKE'
  /** It gave up 0.12 or more. */
  | 'BLUNDER';

/** Which of the viewer's tables to list. */
export type MyTablesFilterInput = {
  /** Only tables with one of these. */
  statuses?: Array<TableStatus> | null | undefined;
  /** Only this game. */
  game?: string | null | undefined;
  /** Only tables that wait for the viewer, or only the others. */
  myTurn?: boolean | null | undefined;
  /** Only invitations to the viewer, or only the others. */
  invited?: boolean | null | undefined;
};

/** Who chooses a player's name. */
export type NameMode =
  /** The player types any name that the operator's word list allows. */
  | 'FREE'
  /** The player picks one of the generated names. */
  | 'GENERATED'
  /** Only the app's backend sets names. */
  | 'BACKEND';

/** What is done when a round's players do not fill its tables. */
export type OddPlayers =
  /** Bots take the empty seats, at the last tables. */
  | 'BOTS'
  /** Those left over sit the round out, and get a point. */
  | 'BYES';

/** The table at which to pause. */
export type PauseGameInput = {
  /** The table. */
  tableId: string;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** Checked in this order: a repeat (success), WRONG_STATUS, STALE_MOVE, NOT_YOUR_TURN, and then INVALID_INPUT for text that is no move, or ILLEGAL_MOVE. */
export type PlayMoveInput = {
  /** The table. */
  tableId: string;
  /** A legal move's notation. */
  move: string;
  /** The table's moveCount + 1, which is the same for all seats that choose at once. The same player, move and number again is a repeat. */
  moveNumber: number;
};

/** The position from which to try again. */
export type PracticeFromInput = {
  /** A finished game, or a running one with no other person. */
  tableId: string;
  /** How many moves to keep: one less than the move to try again. */
  afterMove: number;
  /** The seat to play. The viewer's own if left out. */
  seat?: number | null | undefined;
  /** From 1 to 10, for every bot. If left out, they stay the same. */
  strength?: number | null | undefined;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** The kind of table that a quick match looks for. */
export type QuickMatchInput = {
  /** The game. Only players who ask for the same options meet. */
  game: string;
  /** How many seats. */
  seats?: number;
  /** Whether the result changes ratings. It takes two people, and no seed. */
  rated?: boolean;
  /** The time for each decision, from 10 seconds to 14 days. When it runs out a bot makes the move. A rated match always has a clock, by default of 120 seconds. */
  turnSeconds?: number | null | undefined;
  /** The bots that fill the table after the wait, if this call opens it. */
  fillWith?: BotLevel;
  /** In a rated match, pass over distant ratings at first. The player may then be moved to another table, so the client must follow `movedToTableId`. */
  waitForCloseRating?: boolean;
  /** Each player's time for the whole game. Whoever uses it up loses, as by resigning. */
  timeBank?: TimeBankInput | null | undefined;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
  /** From 1 to 10. It takes the place of `fillWith`. */
  strength?: number | null | undefined;
  /** Choose `strength` from the host's recent games against bots, so that they win about half. */
  matchMe?: boolean;
  /** Whether to look for a table with hints, if it is unrated. */
  hints?: boolean;
  /** Players to have in one's team. Each is invited to a seat there, and accepts with `joinTable`, or by asking for the same match with the others as partners. */
  partnerIds?: Array<string> | null | undefined;
  /** Only for La Caza de la Calabaza. */
  calabaza?: CalabazaOptionsInput | null | undefined;
  /** Only for Kumbha. */
  kumbha?: KumbhaOptionsInput | null | undefined;
};

/** The table at which to take one's seat back. */
export type ReclaimSeatInput = {
  /** The table. */
  tableId: string;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** The game to play again. */
export type RematchInput = {
  /** The finished table. */
  tableId: string;
};

/** A viewer's part in the rematch of a finished game. */
export type RematchStanding =
  /** A seat is kept for them. `rematch` takes it, and `declineRematch` frees it. */
  | 'INVITED'
  /** They have taken their seat, or are its host. */
  | 'SEATED'
  /** It goes on without them: they declined, left, were too late or only watched. */
  | 'OUTSIDE';

/** The bot to take out. */
export type RemoveBotInput = {
  /** The table. */
  tableId: string;
  /** Its seat's index. */
  seat: number;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** The person to take out. */
export type RemovePlayerInput = {
  /** The table. */
  tableId: string;
  /** Someone who is seated or awaited. */
  playerId: string;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** The player to take out of a tournament. */
export type RemoveTournamentPlayerInput = {
  /** The tournament. */
  tournamentId: string;
  /** Someone who has entered it. */
  playerId: string;
};

/** The viewer's new name. */
export type RenameInput = {
  /** 1 to 40 characters in any script, with no control characters. */
  name: string;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** A report to the operator. The same report again is a repeat. */
export type ReportPlayerInput = {
  /** Whom it is about. */
  playerId: string;
  /** Why. */
  reason: ReportReason;
  /** The table at which it happened, if any. */
  atTableId?: string | null | undefined;
};

/** Why a player is reported. */
export type ReportReason =
  /** Their name is offensive, or gives away who or where they are. */
  | 'OFFENSIVE_NAME'
  /** They pester with emotes, invitations or rematches. */
  | 'HARASSMENT'
  /** They get help, or play together with another seat. */
  | 'CHEATING'
  /** They keep others waiting on purpose, or walk away from games. */
  | 'STALLING'
  /** Anything else. */
  | 'OTHER';

/** The table to resign at. */
export type ResignInput = {
  /** The table. */
  tableId: string;
};

/** The table at which to play on. */
export type ResumeGameInput = {
  /** The table. */
  tableId: string;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** The device to sign out. */
export type RevokeDeviceInput = {
  /** As `myDevices` gives it. */
  deviceId: string;
};

/** How a round went for one player. */
export type RoundResult =
  /** They won, alone or jointly. */
  | 'WON'
  /** The game ended level. */
  | 'DRAWN'
  /** They did not win. They get points for any whom they outranked. */
  | 'LOST'
  /** They or a partner gave the game up. */
  | 'FORFEITED'
  /** They never came, or went away and left the game to a bot. */
  | 'NO_SHOW'
  /** The game had no result, or they could not be seated. It gives no points. */
  | 'VOID'
  /** They were left over, and sat the round out. */
  | 'BYE';

/** Who gets which seat. A rematch rotates the seats, whatever their order was. */
export type SeatOrder =
  /** Each player takes the lowest free seat, and each bot the highest. */
  | 'ARRIVAL'
  /** As by arrival, but a player may name a seat in `joinTable` or `chooseSeat`. */
  | 'CHOICE'
  /** Each player and bot takes a free seat at random. */
  | 'RANDOM';

/** Something to say. */
export type SendEmoteInput = {
  /** The table. */
  tableId: string;
  /** The phrase. */
  emote: Emote;
  /** Any text of your choosing. Send it again on a retry, and nothing happens twice. */
  requestId?: string | null | undefined;
};

/** Proof of who the user is. */
export type SignInWithIdTokenInput = {
  /** An OpenID Connect ID token, from an issuer that the operator has listed. */
  idToken: string;
  /** If given, the token's `nonce` must be exactly this. */
  nonce?: string | null | undefined;
  /** For a new player only. One that is left out or not allowed is made up. */
  name?: string | null | undefined;
};

/** A code from a device that is signed in. */
export type SignInWithLinkCodeInput = {
  /** In any letter case. */
  code: string;
  /** Random text. With it, a retry may use the same code again. */
  requestId?: string | null | undefined;
};

/** The daily deal to try. */
export type StartDailyInput = {
  /** The game. */
  game: string;
};

/** The table to start. */
export type StartTableInput = {
  /** The table. */
  tableId: string;
};

/** The tournament to start. */
export type StartTournamentInput = {
  /** The tournament. */
  tournamentId: string;
};

/** Where a table is in its life. */
export type TableStatus =
  /** Some seats are empty. */
  | 'WAITING'
  /** The game is running. */
  | 'PLAYING'
  /** The game has a result, and its secrets are shown unless it is sealed. */
  | 'FINISHED'
  /** It ended with no result, and shows nothing more than it did. */
  | 'ABANDONED';

/** Who may find, watch and join a table. */
export type TableVisibility =
  /** Anyone; it is listed in the lobby. */
  | 'PUBLIC'
  /** Whoever has its id. */
  | 'UNLISTED'
  /** Only its host and players see it, and joining needs the invite code. */
  | 'PRIVATE';

/** A time bank. */
export type TimeBankInput = {
  /** What each player starts with, from 10 seconds to 14 days. */
  seconds: number;
  /** What each of the player's own moves adds to it; a day at most. */
  incrementSeconds?: number;
};

/** Which tournaments to list. */
export type TournamentFilterInput = {
  /** Only those with one of these. */
  statuses?: Array<TournamentStatus> | null | undefined;
  /** Only this game. */
  game?: string | null | undefined;
  /** If true, those that the viewer hosts or has entered, in place of the public ones. */
  mine?: boolean;
};

/** Where a tournament is in its life. */
export type TournamentStatus =
  /** Its first round has not been paired. */
  | 'WAITING'
  /** A round is under way, or the next one is to come. */
  | 'PLAYING'
  /** Its last round is over. */
  | 'FINISHED'
  /** It ended before its first round. */
  | 'CANCELLED';

/** The player to unblock. */
export type UnblockPlayerInput = {
  /** Their id. */
  playerId: string;
};

/** Why a request was refused. Nothing has changed. */
export type UserErrorCode =
  /** A value is malformed or out of range; `field` names it. */
  | 'INVALID_INPUT'
  /** There is no such table or code, or the viewer may not see it. */
  | 'NOT_FOUND'
  /** This player may not do that here. */
  | 'NOT_ALLOWED'
  /** No seat is free. */
  | 'TABLE_FULL'
  /** The table's status does not allow it. */
  | 'WRONG_STATUS'
  /** The move number is not the next one. */
  | 'STALE_MOVE'
  /** The table is not waiting for this player. */
  | 'NOT_YOUR_TURN'
  /** The rules forbid the move; the message says why. */
  | 'ILLEGAL_MOVE'
  /** The player or the table has as many of something as are allowed. */
  | 'LIMIT_REACHED'
  /** The operator has stopped new tables; the message says why. */
  | 'PAUSED';

/** How a finished game went for one seat. */
export type Verdict =
  /** It won, alone or jointly. */
  | 'WON'
  /** The game ended level between all its seats or teams. */
  | 'DRAWN'
  /** It lost, alone or with others. */
  | 'LOST';

/** The tournament to leave. */
export type WithdrawFromTournamentInput = {
  /** The tournament. */
  tournamentId: string;
};

export type GameOptionChoiceFieldsFragment = { value: string, label: string };

export type GameOptionFieldsFragment = { path: string, kind: GameOptionKind, label: string, help: string, minSeats: number, maxSeats: number, default: string | null, min: number | null, max: number | null, choices: Array<GameOptionChoiceFieldsFragment> };

export type GameFieldsFragment = { id: string, kind: string, name: string, minSeats: number, maxSeats: number, summary: string, rules: string, partnerCounts: Array<number>, options: Array<GameOptionFieldsFragment> };

export type PauseFieldsFragment = { game: string | null, reason: string | null };

export type BotRatingFieldsFragment = { game: string, rating: number, low: number, high: number, games: number };

export type BotStrengthFieldsFragment = { strength: number, ratings: Array<BotRatingFieldsFragment> };

export type BotProfileFieldsFragment = { level: BotLevel, name: string, description: string, thinkMs: number, strengths: Array<BotStrengthFieldsFragment> };

export type EmotePhraseFieldsFragment = { emote: Emote, text: string, symbol: string };

export type PlayerFieldsFragment = { id: string, name: string, isProgram: boolean };

export type PlayerIdentityFieldsFragment = { identityId: string, issuer: string, attachedAt: string };

export type PlayerIdentityPageFieldsFragment = { nextCursor: string | null, identities: Array<PlayerIdentityFieldsFragment> };

export type PlayerDeviceFieldsFragment = { deviceId: string, isCurrent: boolean, signedInAt: string | null, lastUsedAt: string, expiresAt: string };

export type PlayerDevicePageFieldsFragment = { nextCursor: string | null, devices: Array<PlayerDeviceFieldsFragment> };

export type UserErrorFieldsFragment = { code: UserErrorCode, message: string, field: string | null };

export type ExportPayloadFieldsFragment = { json: string | null, nextCursor: string | null, error: UserErrorFieldsFragment | null };

export type SeatBankFieldsFragment = { seat: number, secondsLeft: number, runsOutAt: string | null };

export type TimeBankFieldsFragment = { seconds: number, incrementSeconds: number, seats: Array<SeatBankFieldsFragment> };

export type GamePauseFieldsFragment = { since: string | null, askedBy: Array<number> };

export type SeatFieldsFragment = { index: number, bot: BotLevel | null, strength: number | null, botReason: BotReason | null, online: boolean, reserved: boolean, missedTurns: number, forfeited: boolean, standInMovesLeft: number | null, standInMoves: number, team: number | null, isOut: boolean, id: string, name: string, player: PlayerFieldsFragment | null, awaited: PlayerFieldsFragment | null };

export type DecidingSeatFieldsFragment = { seat: number, deadline: string | null };

type GameMoveFields_CalabazaCatMove_Fragment = { __typename: 'CalabazaCatMove', notation: string, label: string };

type GameMoveFields_CalabazaCoverMove_Fragment = { __typename: 'CalabazaCoverMove', notation: string, label: string };

type GameMoveFields_CalabazaDiscardSackMove_Fragment = { __typename: 'CalabazaDiscardSackMove', notation: string, label: string };

type GameMoveFields_CalabazaDrawMove_Fragment = { __typename: 'CalabazaDrawMove', notation: string, label: string };

type GameMoveFields_CalabazaHideMove_Fragment = { __typename: 'CalabazaHideMove', notation: string, label: string };

type GameMoveFields_CalabazaJackMove_Fragment = { __typename: 'CalabazaJackMove', notation: string, label: string };

type GameMoveFields_CalabazaKeepMove_Fragment = { __typename: 'CalabazaKeepMove', notation: string, label: string };

type GameMoveFields_CalabazaLookMove_Fragment = { __typename: 'CalabazaLookMove', notation: string, label: string };

type GameMoveFields_CalabazaPickMove_Fragment = { __typename: 'CalabazaPickMove', notation: string, label: string };

type GameMoveFields_CalabazaSprayMove_Fragment = { __typename: 'CalabazaSprayMove', notation: string, label: string };

type GameMoveFields_CalabazaSurrenderMove_Fragment = { __typename: 'CalabazaSurrenderMove', notation: string, label: string };

type GameMoveFields_KumbhaGrabMove_Fragment = { __typename: 'KumbhaGrabMove', notation: string, label: string };

type GameMoveFields_KumbhaNewHandMove_Fragment = { __typename: 'KumbhaNewHandMove', notation: string, label: string };

type GameMoveFields_KumbhaPlaceMove_Fragment = { __typename: 'KumbhaPlaceMove', notation: string, label: string };

type GameMoveFields_KumbhaRedealMove_Fragment = { __typename: 'KumbhaRedealMove', notation: string, label: string };

type GameMoveFields_KumbhaRelocateMove_Fragment = { __typename: 'KumbhaRelocateMove', notation: string, label: string };

type GameMoveFields_KumbhaTradeMove_Fragment = { __typename: 'KumbhaTradeMove', notation: string, label: string };

export type GameMoveFieldsFragment =
  | GameMoveFields_CalabazaCatMove_Fragment
  | GameMoveFields_CalabazaCoverMove_Fragment
  | GameMoveFields_CalabazaDiscardSackMove_Fragment
  | GameMoveFields_CalabazaDrawMove_Fragment
  | GameMoveFields_CalabazaHideMove_Fragment
  | GameMoveFields_CalabazaJackMove_Fragment
  | GameMoveFields_CalabazaKeepMove_Fragment
  | GameMoveFields_CalabazaLookMove_Fragment
  | GameMoveFields_CalabazaPickMove_Fragment
  | GameMoveFields_CalabazaSprayMove_Fragment
  | GameMoveFields_CalabazaSurrenderMove_Fragment
  | GameMoveFields_KumbhaGrabMove_Fragment
  | GameMoveFields_KumbhaNewHandMove_Fragment
  | GameMoveFields_KumbhaPlaceMove_Fragment
  | GameMoveFields_KumbhaRedealMove_Fragment
  | GameMoveFields_KumbhaRelocateMove_Fragment
  | GameMoveFields_KumbhaTradeMove_Fragment
;

export type ReactionWindowFieldsFragment = { seconds: number, closesAt: string, defaultMove:
    | GameMoveFields_CalabazaCatMove_Fragment
    | GameMoveFields_CalabazaCoverMove_Fragment
    | GameMoveFields_CalabazaDiscardSackMove_Fragment
    | GameMoveFields_CalabazaDrawMove_Fragment
    | GameMoveFields_CalabazaHideMove_Fragment
    | GameMoveFields_CalabazaJackMove_Fragment
    | GameMoveFields_CalabazaKeepMove_Fragment
    | GameMoveFields_CalabazaLookMove_Fragment
    | GameMoveFields_CalabazaPickMove_Fragment
    | GameMoveFields_CalabazaSprayMove_Fragment
    | GameMoveFields_CalabazaSurrenderMove_Fragment
    | GameMoveFields_KumbhaGrabMove_Fragment
    | GameMoveFields_KumbhaNewHandMove_Fragment
    | GameMoveFields_KumbhaPlaceMove_Fragment
    | GameMoveFields_KumbhaRedealMove_Fragment
    | GameMoveFields_KumbhaRelocateMove_Fragment
    | GameMoveFields_KumbhaTradeMove_Fragment
   };

export type RatingChangeFieldsFragment = { before: number, after: number, delta: number };

export type StandingFieldsFragment = { seat: number, team: number | null, rank: number, verdict: Verdict, payoff: number, forfeited: boolean, wasAway: boolean, score: number, ratingChange: RatingChangeFieldsFragment | null };

export type GameResultFieldsFragment = { winners: Array<number>, isDraw: boolean, ending: string | null, reason: EndReason, text: string, story: string | null, standings: Array<StandingFieldsFragment> };

export type PracticeFieldsFragment = { fromTableId: string, afterMove: number };

export type DailyTableFieldsFragment = { day: string, closesAt: string, revealsAt: string, isSealed: boolean };

export type GameTableFieldsFragment = { visibility: TableVisibility, unusualOptions: Array<string>, bots: Array<BotLevel>, fillWith: BotLevel, strength: number | null, matchMe: boolean, botsSeeded: boolean, hints: boolean, fillAfterSeconds: number | null, botDelayMs: number, turnSeconds: number | null, rated: boolean, seeded: boolean, presetMoveCount: number, clientMetadata: string | null, rulesVersion: number, id: string, status: TableStatus, version: number, moveCount: number, seedHash: string, seed: string | null, isHost: boolean, isInvited: boolean, inviteCode: string | null, createdAt: string, updatedAt: string, startsAt: string | null, endedAt: string | null, expiresAt: string | null, turnDeadline: string | null, serverTime: string, seatOrder: SeatOrder, teams: Array<Array<number>>, mySeat: number | null, toAct: number | null, isMyTurn: boolean, movesInSteps: boolean, abandonReason: AbandonReason | null, movedToTableId: string | null, canAbort: boolean, abortedBy: number | null, takenBack: boolean, tournamentId: string | null, rematchTableId: string | null, myRematch: RematchStanding | null, game: { kind: string, name: string }, host: PlayerFieldsFragment | null, timeBank: TimeBankFieldsFragment | null, pause: GamePauseFieldsFragment | null, seats: Array<SeatFieldsFragment>, deciding: Array<DecidingSeatFieldsFragment>, reactionWindow: ReactionWindowFieldsFragment | null, myChoice:
    | GameMoveFields_CalabazaCatMove_Fragment
    | GameMoveFields_CalabazaCoverMove_Fragment
    | GameMoveFields_CalabazaDiscardSackMove_Fragment
    | GameMoveFields_CalabazaDrawMove_Fragment
    | GameMoveFields_CalabazaHideMove_Fragment
    | GameMoveFields_CalabazaJackMove_Fragment
    | GameMoveFields_CalabazaKeepMove_Fragment
    | GameMoveFields_CalabazaLookMove_Fragment
    | GameMoveFields_CalabazaPickMove_Fragment
    | GameMoveFields_CalabazaSprayMove_Fragment
    | GameMoveFields_CalabazaSurrenderMove_Fragment
    | GameMoveFields_KumbhaGrabMove_Fragment
    | GameMoveFields_KumbhaNewHandMove_Fragment
    | GameMoveFields_KumbhaPlaceMove_Fragment
    | GameMoveFields_KumbhaRedealMove_Fragment
    | GameMoveFields_KumbhaRelocateMove_Fragment
    | GameMoveFields_KumbhaTradeMove_Fragment
   | null, result: GameResultFieldsFragment | null, practice: PracticeFieldsFragment | null, daily: DailyTableFieldsFragment | null };

export type TablePageFieldsFragment = { nextCursor: string | null, tables: Array<GameTableFieldsFragment> };

export type InvitationSeatFieldsFragment = { index: number, bot: BotLevel | null, strength: number | null, player: PlayerFieldsFragment | null };

export type InvitationFieldsFragment = { tableId: string, unusualOptions: Array<string>, status: TableStatus, visibility: TableVisibility, freeSeats: number, rated: boolean, seeded: boolean, hints: boolean, turnSeconds: number | null, startsAt: string | null, game: GameFieldsFragment, host: PlayerFieldsFragment | null, seats: Array<InvitationSeatFieldsFragment>, timeBank: TimeBankFieldsFragment | null };

export type MoveBranchFieldsFragment = { prefix: string, count: number, part: string | null, label: string, example:
    | GameMoveFields_CalabazaCatMove_Fragment
    | GameMoveFields_CalabazaCoverMove_Fragment
    | GameMoveFields_CalabazaDiscardSackMove_Fragment
    | GameMoveFields_CalabazaDrawMove_Fragment
    | GameMoveFields_CalabazaHideMove_Fragment
    | GameMoveFields_CalabazaJackMove_Fragment
    | GameMoveFields_CalabazaKeepMove_Fragment
    | GameMoveFields_CalabazaLookMove_Fragment
    | GameMoveFields_CalabazaPickMove_Fragment
    | GameMoveFields_CalabazaSprayMove_Fragment
    | GameMoveFields_CalabazaSurrenderMove_Fragment
    | GameMoveFields_KumbhaGrabMove_Fragment
    | GameMoveFields_KumbhaNewHandMove_Fragment
    | GameMoveFields_KumbhaPlaceMove_Fragment
    | GameMoveFields_KumbhaRedealMove_Fragment
    | GameMoveFields_KumbhaRelocateMove_Fragment
    | GameMoveFields_KumbhaTradeMove_Fragment
   };

export type LegalMovePageFieldsFragment = { nextCursor: string | null, totalCount: number, moves: Array<
    | GameMoveFields_CalabazaCatMove_Fragment
    | GameMoveFields_CalabazaCoverMove_Fragment
    | GameMoveFields_CalabazaDiscardSackMove_Fragment
    | GameMoveFields_CalabazaDrawMove_Fragment
    | GameMoveFields_CalabazaHideMove_Fragment
    | GameMoveFields_CalabazaJackMove_Fragment
    | GameMoveFields_CalabazaKeepMove_Fragment
    | GameMoveFields_CalabazaLookMove_Fragment
    | GameMoveFields_CalabazaPickMove_Fragment
    | GameMoveFields_CalabazaSprayMove_Fragment
    | GameMoveFields_CalabazaSurrenderMove_Fragment
    | GameMoveFields_KumbhaGrabMove_Fragment
    | GameMoveFields_KumbhaNewHandMove_Fragment
    | GameMoveFields_KumbhaPlaceMove_Fragment
    | GameMoveFields_KumbhaRedealMove_Fragment
    | GameMoveFields_KumbhaRelocateMove_Fragment
    | GameMoveFields_KumbhaTradeMove_Fragment
  >, branches: Array<MoveBranchFieldsFragment> };

export type LegalMovesPayloadFieldsFragment = { page: LegalMovePageFieldsFragment | null, error: UserErrorFieldsFragment | null };

export type GamePositionFieldsFragment = { moveCount: number };

export type PositionPayloadFieldsFragment = { position: GamePositionFieldsFragment | null, error: UserErrorFieldsFragment | null };

export type GameRecordPayloadFieldsFragment = { json: string | null, error: UserErrorFieldsFragment | null };

export type PlayerRatingFieldsFragment = { game: string, rank: number, rating: number, games: number, wins: number, provisional: boolean, player: PlayerFieldsFragment };

export type LeaderboardPageFieldsFragment = { nextCursor: string | null, ratings: Array<PlayerRatingFieldsFragment> };

export type SeasonFieldsFragment = { number: number, name: string | null, startedAt: string, endedAt: string | null };

export type SeasonPageFieldsFragment = { nextCursor: string | null, seasons: Array<SeasonFieldsFragment> };

export type PlayerRecordFieldsFragment = { player: PlayerFieldsFragment, ratings: Array<PlayerRatingFieldsFragment> };

export type FinishedGameFieldsFragment = { tableId: string, game: string, endedAt: string, won: boolean, forfeited: boolean, seatNames: Array<string>, standing: StandingFieldsFragment, standings: Array<StandingFieldsFragment>, table: GameTableFieldsFragment | null };

export type FinishedGamePageFieldsFragment = { nextCursor: string | null, games: Array<FinishedGameFieldsFragment> };

export type GameTallyFieldsFragment = { played: number, won: number, drawn: number };

export type EndingTallyFieldsFragment = { ending: string, played: number, won: number };

export type BotTallyFieldsFragment = { level: BotLevel, strength: number | null, played: number, won: number, drawn: number };

export type GameStatisticsFieldsFragment = { game: string, played: number, won: number, drawn: number, meanPayoff: number | null, currentStreak: number, bestStreak: number, currentStreakAgainstPeople: number, bestStreakAgainstPeople: number, solo: GameTallyFieldsFragment, cooperative: GameTallyFieldsFragment, againstPeople: GameTallyFieldsFragment, endings: Array<EndingTallyFieldsFragment>, againstBots: Array<BotTallyFieldsFragment> };

export type MoveSuggestionFieldsFragment = { winChance: number, uncertainty: number, reason: string | null, move:
    | GameMoveFields_CalabazaCatMove_Fragment
    | GameMoveFields_CalabazaCoverMove_Fragment
    | GameMoveFields_CalabazaDiscardSackMove_Fragment
    | GameMoveFields_CalabazaDrawMove_Fragment
    | GameMoveFields_CalabazaHideMove_Fragment
    | GameMoveFields_CalabazaJackMove_Fragment
    | GameMoveFields_CalabazaKeepMove_Fragment
    | GameMoveFields_CalabazaLookMove_Fragment
    | GameMoveFields_CalabazaPickMove_Fragment
    | GameMoveFields_CalabazaSprayMove_Fragment
    | GameMoveFields_CalabazaSurrenderMove_Fragment
    | GameMoveFields_KumbhaGrabMove_Fragment
    | GameMoveFields_KumbhaNewHandMove_Fragment
    | GameMoveFields_KumbhaPlaceMove_Fragment
    | GameMoveFields_KumbhaRedealMove_Fragment
    | GameMoveFields_KumbhaRelocateMove_Fragment
    | GameMoveFields_KumbhaTradeMove_Fragment
   };

export type HintFieldsFragment = { moveNumber: number, isUnsure: boolean, caution: string | null, suggestions: Array<MoveSuggestionFieldsFragment> };

export type HintPayloadFieldsFragment = { hint: HintFieldsFragment | null, error: UserErrorFieldsFragment | null };

export type TurningPointFieldsFragment = { firstMoveNumber: number, lastMoveNumber: number, winChanceBefore: number, winChanceAfter: number, byOwnChoice: boolean };

export type ReviewedDecisionFieldsFragment = { moveNumber: number, byBot: boolean, grade: MoveGrade | null, winChance: number | null, uncertainty: number | null, reason: string | null, loss: number | null, noise: number | null, played:
    | GameMoveFields_CalabazaCatMove_Fragment
    | GameMoveFields_CalabazaCoverMove_Fragment
    | GameMoveFields_CalabazaDiscardSackMove_Fragment
    | GameMoveFields_CalabazaDrawMove_Fragment
    | GameMoveFields_CalabazaHideMove_Fragment
    | GameMoveFields_CalabazaJackMove_Fragment
    | GameMoveFields_CalabazaKeepMove_Fragment
    | GameMoveFields_CalabazaLookMove_Fragment
    | GameMoveFields_CalabazaPickMove_Fragment
    | GameMoveFields_CalabazaSprayMove_Fragment
    | GameMoveFields_CalabazaSurrenderMove_Fragment
    | GameMoveFields_KumbhaGrabMove_Fragment
    | GameMoveFields_KumbhaNewHandMove_Fragment
    | GameMoveFields_KumbhaPlaceMove_Fragment
    | GameMoveFields_KumbhaRedealMove_Fragment
    | GameMoveFields_KumbhaRelocateMove_Fragment
    | GameMoveFields_KumbhaTradeMove_Fragment
  , best:
    | GameMoveFields_CalabazaCatMove_Fragment
    | GameMoveFields_CalabazaCoverMove_Fragment
    | GameMoveFields_CalabazaDiscardSackMove_Fragment
    | GameMoveFields_CalabazaDrawMove_Fragment
    | GameMoveFields_CalabazaHideMove_Fragment
    | GameMoveFields_CalabazaJackMove_Fragment
    | GameMoveFields_CalabazaKeepMove_Fragment
    | GameMoveFields_CalabazaLookMove_Fragment
    | GameMoveFields_CalabazaPickMove_Fragment
    | GameMoveFields_CalabazaSprayMove_Fragment
    | GameMoveFields_CalabazaSurrenderMove_Fragment
    | GameMoveFields_KumbhaGrabMove_Fragment
    | GameMoveFields_KumbhaNewHandMove_Fragment
    | GameMoveFields_KumbhaPlaceMove_Fragment
    | GameMoveFields_KumbhaRedealMove_Fragment
    | GameMoveFields_KumbhaRelocateMove_Fragment
    | GameMoveFields_KumbhaTradeMove_Fragment
   | null };

export type GameReviewFieldsFragment = { seat: number, accuracy: number | null, luck: number | null, totalLoss: number, exact: boolean, decisionCount: number, nextCursor: string | null, turningPoints: Array<TurningPointFieldsFragment>, decisions: Array<ReviewedDecisionFieldsFragment> };

export type GameReviewPayloadFieldsFragment = { retryAfterSeconds: number | null, review: GameReviewFieldsFragment | null, error: UserErrorFieldsFragment | null };

export type DailyScoreFieldsFragment = { points: number, totalLoss: number };

export type DailyTryFieldsFragment = { day: string, tableId: string, status: DailyTryStatus, ungradedDecisions: number, rank: number | null, rankedCount: number, shareText: string | null, score: DailyScoreFieldsFragment | null };

export type DailyStreakFieldsFragment = { current: number, best: number };

export type DailyDealFieldsFragment = { game: string, day: string, seats: number, measure: DailyMeasure, endsAt: string, closesAt: string, revealsAt: string, seedHash: string | null, seed: string | null, rankedCount: number, myTry: DailyTryFieldsFragment | null, myStreak: DailyStreakFieldsFragment | null };

export type DailyStandingFieldsFragment = { rank: number, tableId: string | null, player: PlayerFieldsFragment, score: DailyScoreFieldsFragment };

export type DailyStandingPageFieldsFragment = { nextCursor: string | null, standings: Array<DailyStandingFieldsFragment> };

export type DailyTryPageFieldsFragment = { nextCursor: string | null, tries: Array<DailyTryFieldsFragment> };

export type NameChoicesFieldsFragment = { mode: NameMode, suggestions: Array<string> };

export type BlockedPlayerFieldsFragment = { blockedAt: string, player: PlayerFieldsFragment };

export type BlockedPlayerPageFieldsFragment = { nextCursor: string | null, blocked: Array<BlockedPlayerFieldsFragment> };

export type RecentOpponentFieldsFragment = { lastPlayedAt: string, player: PlayerFieldsFragment };

export type RecentOpponentPageFieldsFragment = { nextCursor: string | null, opponents: Array<RecentOpponentFieldsFragment> };

export type TournamentBankFieldsFragment = { seconds: number, incrementSeconds: number };

export type TournamentFieldsFragment = { id: string, name: string | null, status: TournamentStatus, isPublic: boolean, isHost: boolean, inviteCode: string | null, myStatus: EntrantStatus | null, isOpen: boolean, playerCount: number, maxPlayers: number, round: number, rounds: number, startsAt: string | null, nextRoundAt: string | null, waitsForPlayersUntil: string | null, createdAt: string, endedAt: string | null, game: string, seats: number, turnSeconds: number | null, rated: boolean, fillWith: BotLevel, oddPlayers: OddPlayers, breakSeconds: number, endsWhenDecided: boolean, allowsPrograms: boolean, host: PlayerFieldsFragment | null, timeBank: TournamentBankFieldsFragment | null };

export type TournamentPageFieldsFragment = { nextCursor: string | null, tournaments: Array<TournamentFieldsFragment> };

export type TournamentStandingFieldsFragment = { rank: number, status: EntrantStatus, points: number, opponentsPoints: number, weightedPoints: number, wins: number, games: number, byes: number, player: PlayerFieldsFragment | null };

export type TournamentStandingsFieldsFragment = { nextCursor: string | null, myTableId: string | null, hasBye: boolean, tournament: TournamentFieldsFragment, standings: Array<TournamentStandingFieldsFragment>, myStanding: TournamentStandingFieldsFragment | null };

export type TournamentSeatFieldsFragment = { isBot: boolean, result: RoundResult | null, points: number | null, player: PlayerFieldsFragment | null };

export type TournamentPairingFieldsFragment = { round: number, tableId: string | null, seats: Array<TournamentSeatFieldsFragment> };

export type TournamentPairingPageFieldsFragment = { nextCursor: string | null, pairings: Array<TournamentPairingFieldsFragment> };

export type SignInPayloadFieldsFragment = { token: string | null, player: PlayerFieldsFragment | null, error: UserErrorFieldsFragment | null };

export type LinkCodePayloadFieldsFragment = { code: string | null, expiresAt: string | null, error: UserErrorFieldsFragment | null };

export type PlayerPayloadFieldsFragment = { player: PlayerFieldsFragment | null, error: UserErrorFieldsFragment | null };

export type DonePayloadFieldsFragment = { done: boolean, error: UserErrorFieldsFragment | null };

export type TablePayloadFieldsFragment = { table: GameTableFieldsFragment | null, error: UserErrorFieldsFragment | null };

export type TournamentPayloadFieldsFragment = { tournament: TournamentFieldsFragment | null, error: UserErrorFieldsFragment | null };

type TableEventFields_BankRanOutEvent_Fragment = { __typename: 'BankRanOutEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_BotRemovedEvent_Fragment = { __typename: 'BotRemovedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_BotSeatedEvent_Fragment = { __typename: 'BotSeatedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaCardDiscardedEvent_Fragment = { __typename: 'CalabazaCardDiscardedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaCardKeptEvent_Fragment = { __typename: 'CalabazaCardKeptEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaCardRevealedEvent_Fragment = { __typename: 'CalabazaCardRevealedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaCatPeekedEvent_Fragment = { __typename: 'CalabazaCatPeekedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaDeckReshuffledEvent_Fragment = { __typename: 'CalabazaDeckReshuffledEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaMonsterRepelledEvent_Fragment = { __typename: 'CalabazaMonsterRepelledEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaMonsterVisitedEvent_Fragment = { __typename: 'CalabazaMonsterVisitedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaPumpkinHiddenEvent_Fragment = { __typename: 'CalabazaPumpkinHiddenEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaPumpkinUncoveredEvent_Fragment = { __typename: 'CalabazaPumpkinUncoveredEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaSackInspectedEvent_Fragment = { __typename: 'CalabazaSackInspectedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaSacksSwappedEvent_Fragment = { __typename: 'CalabazaSacksSwappedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_CalabazaTurnStartedEvent_Fragment = { __typename: 'CalabazaTurnStartedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_ChoiceSealedEvent_Fragment = { __typename: 'ChoiceSealedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_DailyRevealedEvent_Fragment = { __typename: 'DailyRevealedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_EmoteSentEvent_Fragment = { __typename: 'EmoteSentEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_GameEndedEvent_Fragment = { __typename: 'GameEndedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_GamePausedEvent_Fragment = { __typename: 'GamePausedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_GameResumedEvent_Fragment = { __typename: 'GameResumedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_GameStartedEvent_Fragment = { __typename: 'GameStartedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_HostChangedEvent_Fragment = { __typename: 'HostChangedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_KumbhaDealtEvent_Fragment = { __typename: 'KumbhaDealtEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_KumbhaDrewEvent_Fragment = { __typename: 'KumbhaDrewEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_KumbhaGoalRedealtEvent_Fragment = { __typename: 'KumbhaGoalRedealtEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_KumbhaGoalsTradedEvent_Fragment = { __typename: 'KumbhaGoalsTradedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_KumbhaGrabbedEvent_Fragment = { __typename: 'KumbhaGrabbedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_KumbhaHandReplacedEvent_Fragment = { __typename: 'KumbhaHandReplacedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_KumbhaPassedEvent_Fragment = { __typename: 'KumbhaPassedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_KumbhaPlacedEvent_Fragment = { __typename: 'KumbhaPlacedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_KumbhaRelocatedEvent_Fragment = { __typename: 'KumbhaRelocatedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_MovePlayedEvent_Fragment = { __typename: 'MovePlayedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_PauseAskedEvent_Fragment = { __typename: 'PauseAskedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_PauseDeclinedEvent_Fragment = { __typename: 'PauseDeclinedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_PlayerChangedEvent_Fragment = { __typename: 'PlayerChangedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_PlayerJoinedEvent_Fragment = { __typename: 'PlayerJoinedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_PlayerLeftEvent_Fragment = { __typename: 'PlayerLeftEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_PlayerResignedEvent_Fragment = { __typename: 'PlayerResignedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_RatingsAppliedEvent_Fragment = { __typename: 'RatingsAppliedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_RematchDeclinedEvent_Fragment = { __typename: 'RematchDeclinedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_RematchOfferedEvent_Fragment = { __typename: 'RematchOfferedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_SeatChosenEvent_Fragment = { __typename: 'SeatChosenEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_SeatForfeitedEvent_Fragment = { __typename: 'SeatForfeitedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_SeatReclaimedEvent_Fragment = { __typename: 'SeatReclaimedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_TableAbandonedEvent_Fragment = { __typename: 'TableAbandonedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_TableCreatedEvent_Fragment = { __typename: 'TableCreatedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_TableUnratedEvent_Fragment = { __typename: 'TableUnratedEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

type TableEventFields_TurnTimedOutEvent_Fragment = { __typename: 'TurnTimedOutEvent', version: number, at: string, seat: number | null, moveNumber: number | null, repeats: boolean, text: string };

export type TableEventFieldsFragment =
  | TableEventFields_BankRanOutEvent_Fragment
  | TableEventFields_BotRemovedEvent_Fragment
  | TableEventFields_BotSeatedEvent_Fragment
  | TableEventFields_CalabazaCardDiscardedEvent_Fragment
  | TableEventFields_CalabazaCardKeptEvent_Fragment
  | TableEventFields_CalabazaCardRevealedEvent_Fragment
  | TableEventFields_CalabazaCatPeekedEvent_Fragment
  | TableEventFields_CalabazaDeckReshuffledEvent_Fragment
  | TableEventFields_CalabazaMonsterRepelledEvent_Fragment
  | TableEventFields_CalabazaMonsterVisitedEvent_Fragment
  | TableEventFields_CalabazaPumpkinHiddenEvent_Fragment
  | TableEventFields_CalabazaPumpkinUncoveredEvent_Fragment
  | TableEventFields_CalabazaSackInspectedEvent_Fragment
  | TableEventFields_CalabazaSacksSwappedEvent_Fragment
  | TableEventFields_CalabazaTurnStartedEvent_Fragment
  | TableEventFields_ChoiceSealedEvent_Fragment
  | TableEventFields_DailyRevealedEvent_Fragment
  | TableEventFields_EmoteSentEvent_Fragment
  | TableEventFields_GameEndedEvent_Fragment
  | TableEventFields_GamePausedEvent_Fragment
  | TableEventFields_GameResumedEvent_Fragment
  | TableEventFields_GameStartedEvent_Fragment
  | TableEventFields_HostChangedEvent_Fragment
  | TableEventFields_KumbhaDealtEvent_Fragment
  | TableEventFields_KumbhaDrewEvent_Fragment
  | TableEventFields_KumbhaGoalRedealtEvent_Fragment
  | TableEventFields_KumbhaGoalsTradedEvent_Fragment
  | TableEventFields_KumbhaGrabbedEvent_Fragment
  | TableEventFields_KumbhaHandReplacedEvent_Fragment
  | TableEventFields_KumbhaPassedEvent_Fragment
  | TableEventFields_KumbhaPlacedEvent_Fragment
  | TableEventFields_KumbhaRelocatedEvent_Fragment
  | TableEventFields_MovePlayedEvent_Fragment
  | TableEventFields_PauseAskedEvent_Fragment
  | TableEventFields_PauseDeclinedEvent_Fragment
  | TableEventFields_PlayerChangedEvent_Fragment
  | TableEventFields_PlayerJoinedEvent_Fragment
  | TableEventFields_PlayerLeftEvent_Fragment
  | TableEventFields_PlayerResignedEvent_Fragment
  | TableEventFields_RatingsAppliedEvent_Fragment
  | TableEventFields_RematchDeclinedEvent_Fragment
  | TableEventFields_RematchOfferedEvent_Fragment
  | TableEventFields_SeatChosenEvent_Fragment
  | TableEventFields_SeatForfeitedEvent_Fragment
  | TableEventFields_SeatReclaimedEvent_Fragment
  | TableEventFields_TableAbandonedEvent_Fragment
  | TableEventFields_TableCreatedEvent_Fragment
  | TableEventFields_TableUnratedEvent_Fragment
  | TableEventFields_TurnTimedOutEvent_Fragment
;

export type TableUpdateFieldsFragment = { table: GameTableFieldsFragment, events: Array<
    | TableEventFields_BankRanOutEvent_Fragment
    | TableEventFields_BotRemovedEvent_Fragment
    | TableEventFields_BotSeatedEvent_Fragment
    | TableEventFields_CalabazaCardDiscardedEvent_Fragment
    | TableEventFields_CalabazaCardKeptEvent_Fragment
    | TableEventFields_CalabazaCardRevealedEvent_Fragment
    | TableEventFields_CalabazaCatPeekedEvent_Fragment
    | TableEventFields_CalabazaDeckReshuffledEvent_Fragment
    | TableEventFields_CalabazaMonsterRepelledEvent_Fragment
    | TableEventFields_CalabazaMonsterVisitedEvent_Fragment
    | TableEventFields_CalabazaPumpkinHiddenEvent_Fragment
    | TableEventFields_CalabazaPumpkinUncoveredEvent_Fragment
    | TableEventFields_CalabazaSackInspectedEvent_Fragment
    | TableEventFields_CalabazaSacksSwappedEvent_Fragment
    | TableEventFields_CalabazaTurnStartedEvent_Fragment
    | TableEventFields_ChoiceSealedEvent_Fragment
    | TableEventFields_DailyRevealedEvent_Fragment
    | TableEventFields_EmoteSentEvent_Fragment
    | TableEventFields_GameEndedEvent_Fragment
    | TableEventFields_GamePausedEvent_Fragment
    | TableEventFields_GameResumedEvent_Fragment
    | TableEventFields_GameStartedEvent_Fragment
    | TableEventFields_HostChangedEvent_Fragment
    | TableEventFields_KumbhaDealtEvent_Fragment
    | TableEventFields_KumbhaDrewEvent_Fragment
    | TableEventFields_KumbhaGoalRedealtEvent_Fragment
    | TableEventFields_KumbhaGoalsTradedEvent_Fragment
    | TableEventFields_KumbhaGrabbedEvent_Fragment
    | TableEventFields_KumbhaHandReplacedEvent_Fragment
    | TableEventFields_KumbhaPassedEvent_Fragment
    | TableEventFields_KumbhaPlacedEvent_Fragment
    | TableEventFields_KumbhaRelocatedEvent_Fragment
    | TableEventFields_MovePlayedEvent_Fragment
    | TableEventFields_PauseAskedEvent_Fragment
    | TableEventFields_PauseDeclinedEvent_Fragment
    | TableEventFields_PlayerChangedEvent_Fragment
    | TableEventFields_PlayerJoinedEvent_Fragment
    | TableEventFields_PlayerLeftEvent_Fragment
    | TableEventFields_PlayerResignedEvent_Fragment
    | TableEventFields_RatingsAppliedEvent_Fragment
    | TableEventFields_RematchDeclinedEvent_Fragment
    | TableEventFields_RematchOfferedEvent_Fragment
    | TableEventFields_SeatChosenEvent_Fragment
    | TableEventFields_SeatForfeitedEvent_Fragment
    | TableEventFields_SeatReclaimedEvent_Fragment
    | TableEventFields_TableAbandonedEvent_Fragment
    | TableEventFields_TableCreatedEvent_Fragment
    | TableEventFields_TableUnratedEvent_Fragment
    | TableEventFields_TurnTimedOutEvent_Fragment
  > };

export type GamesQueryVariables = Exact<{ [key: string]: never; }>;


export type GamesQuery = { games: Array<GameFieldsFragment> };

export type PausesQueryVariables = Exact<{ [key: string]: never; }>;


export type PausesQuery = { pauses: Array<PauseFieldsFragment> };

export type BotsQueryVariables = Exact<{ [key: string]: never; }>;


export type BotsQuery = { bots: Array<BotProfileFieldsFragment> };

export type EmotesQueryVariables = Exact<{ [key: string]: never; }>;


export type EmotesQuery = { emotes: Array<EmotePhraseFieldsFragment> };

export type LanguagesQueryVariables = Exact<{ [key: string]: never; }>;


export type LanguagesQuery = { languages: Array<string> };

export type MeQueryVariables = Exact<{ [key: string]: never; }>;


export type MeQuery = { me: PlayerFieldsFragment | null };

export type MyIdentitiesQueryVariables = Exact<{
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type MyIdentitiesQuery = { myIdentities: PlayerIdentityPageFieldsFragment };

export type MyDevicesQueryVariables = Exact<{
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type MyDevicesQuery = { myDevices: PlayerDevicePageFieldsFragment };

export type ExportMyDataQueryVariables = Exact<{
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type ExportMyDataQuery = { exportMyData: ExportPayloadFieldsFragment };

export type LobbyQueryVariables = Exact<{
  filter?: LobbyFilterInput | null | undefined;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type LobbyQuery = { lobby: TablePageFieldsFragment };

export type MyTablesQueryVariables = Exact<{
  filter?: MyTablesFilterInput | null | undefined;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type MyTablesQuery = { myTables: TablePageFieldsFragment };

export type InvitationQueryVariables = Exact<{
  inviteCode: string;
}>;


export type InvitationQuery = { invitation: InvitationFieldsFragment | null };

export type TableQueryVariables = Exact<{
  id: string;
}>;


export type TableQuery = { table: GameTableFieldsFragment | null };

export type LegalMovesQueryVariables = Exact<{
  tableId: string;
  moveNumber: number;
  prefix?: string | null | undefined;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type LegalMovesQuery = { legalMoves: LegalMovesPayloadFieldsFragment };

export type PositionQueryVariables = Exact<{
  tableId: string;
  afterMove: number;
  reveal?: boolean | null | undefined;
}>;


export type PositionQuery = { position: PositionPayloadFieldsFragment };

export type GameRecordQueryVariables = Exact<{
  tableId: string;
}>;


export type GameRecordQuery = { gameRecord: GameRecordPayloadFieldsFragment };

export type LeaderboardQueryVariables = Exact<{
  game: string;
  first?: number | null | undefined;
  after?: string | null | undefined;
  includeProvisional?: boolean | null | undefined;
  programs?: boolean | null | undefined;
  season?: number | null | undefined;
  around?: string | null | undefined;
  among?: Array<string> | string | null | undefined;
}>;


export type LeaderboardQuery = { leaderboard: LeaderboardPageFieldsFragment };

export type SeasonsQueryVariables = Exact<{
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type SeasonsQuery = { seasons: SeasonPageFieldsFragment };

export type PlayerRecordQueryVariables = Exact<{
  playerId: string;
}>;


export type PlayerRecordQuery = { playerRecord: PlayerRecordFieldsFragment | null };

export type MyFinishedGamesQueryVariables = Exact<{
  game?: string | null | undefined;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type MyFinishedGamesQuery = { myFinishedGames: FinishedGamePageFieldsFragment };

export type MyStatisticsQueryVariables = Exact<{ [key: string]: never; }>;


export type MyStatisticsQuery = { myStatistics: Array<GameStatisticsFieldsFragment> };

export type HintQueryVariables = Exact<{
  tableId: string;
  moveNumber?: number | null | undefined;
  first?: number | null | undefined;
}>;


export type HintQuery = { hint: HintPayloadFieldsFragment };

export type GameReviewQueryVariables = Exact<{
  tableId: string;
  seat?: number | null | undefined;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type GameReviewQuery = { gameReview: GameReviewPayloadFieldsFragment };

export type DailyDealQueryVariables = Exact<{
  game: string;
  day?: string | null | undefined;
}>;


export type DailyDealQuery = { dailyDeal: DailyDealFieldsFragment };

export type DailyStandingsQueryVariables = Exact<{
  game: string;
  day?: string | null | undefined;
  programs?: boolean | null | undefined;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type DailyStandingsQuery = { dailyStandings: DailyStandingPageFieldsFragment };

export type MyDailyTriesQueryVariables = Exact<{
  game: string;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type MyDailyTriesQuery = { myDailyTries: DailyTryPageFieldsFragment };

export type NameChoicesQueryVariables = Exact<{ [key: string]: never; }>;


export type NameChoicesQuery = { nameChoices: NameChoicesFieldsFragment };

export type BlockedPlayersQueryVariables = Exact<{
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type BlockedPlayersQuery = { blockedPlayers: BlockedPlayerPageFieldsFragment };

export type RecentOpponentsQueryVariables = Exact<{
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type RecentOpponentsQuery = { recentOpponents: RecentOpponentPageFieldsFragment };

export type TournamentsQueryVariables = Exact<{
  filter?: TournamentFilterInput | null | undefined;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type TournamentsQuery = { tournaments: TournamentPageFieldsFragment };

export type TournamentQueryVariables = Exact<{
  tournamentId?: string | null | undefined;
  inviteCode?: string | null | undefined;
}>;


export type TournamentQuery = { tournament: TournamentFieldsFragment | null };

export type TournamentStandingsQueryVariables = Exact<{
  tournamentId: string;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type TournamentStandingsQuery = { tournamentStandings: TournamentStandingsFieldsFragment | null };

export type TournamentPairingsQueryVariables = Exact<{
  tournamentId: string;
  round?: number | null | undefined;
  playerId?: string | null | undefined;
  first?: number | null | undefined;
  after?: string | null | undefined;
}>;


export type TournamentPairingsQuery = { tournamentPairings: TournamentPairingPageFieldsFragment | null };

export type SignInAsGuestMutationVariables = Exact<{
  name?: string | null | undefined;
}>;


export type SignInAsGuestMutation = { signInAsGuest: SignInPayloadFieldsFragment };

export type CreateLinkCodeMutationVariables = Exact<{
  input?: CreateLinkCodeInput | null | undefined;
}>;


export type CreateLinkCodeMutation = { createLinkCode: LinkCodePayloadFieldsFragment };

export type SignInWithLinkCodeMutationVariables = Exact<{
  input: SignInWithLinkCodeInput;
}>;


export type SignInWithLinkCodeMutation = { signInWithLinkCode: SignInPayloadFieldsFragment };

export type SignInWithIdTokenMutationVariables = Exact<{
  input: SignInWithIdTokenInput;
}>;


export type SignInWithIdTokenMutation = { signInWithIdToken: SignInPayloadFieldsFragment };

export type AttachIdentityMutationVariables = Exact<{
  input: AttachIdentityInput;
}>;


export type AttachIdentityMutation = { attachIdentity: PlayerPayloadFieldsFragment };

export type DetachIdentityMutationVariables = Exact<{
  input: DetachIdentityInput;
}>;


export type DetachIdentityMutation = { detachIdentity: DonePayloadFieldsFragment };

export type RevokeDeviceMutationVariables = Exact<{
  input: RevokeDeviceInput;
}>;


export type RevokeDeviceMutation = { revokeDevice: DonePayloadFieldsFragment };

export type RenameMutationVariables = Exact<{
  input: RenameInput;
}>;


export type RenameMutation = { rename: PlayerPayloadFieldsFragment };

export type DeclareProgramMutationVariables = Exact<{ [key: string]: never; }>;


export type DeclareProgramMutation = { declareProgram: PlayerPayloadFieldsFragment };

export type SignOutMutationVariables = Exact<{ [key: string]: never; }>;


export type SignOutMutation = { signOut: DonePayloadFieldsFragment };

export type DeleteMyDataMutationVariables = Exact<{ [key: string]: never; }>;


export type DeleteMyDataMutation = { deleteMyData: DonePayloadFieldsFragment };

export type CreateTableMutationVariables = Exact<{
  input: CreateTableInput;
}>;


export type CreateTableMutation = { createTable: TablePayloadFieldsFragment };

export type JoinTableMutationVariables = Exact<{
  input: JoinTableInput;
}>;


export type JoinTableMutation = { joinTable: TablePayloadFieldsFragment };

export type ChooseSeatMutationVariables = Exact<{
  input: ChooseSeatInput;
}>;


export type ChooseSeatMutation = { chooseSeat: TablePayloadFieldsFragment };

export type StartTableMutationVariables = Exact<{
  input: StartTableInput;
}>;


export type StartTableMutation = { startTable: TablePayloadFieldsFragment };

export type CancelTableMutationVariables = Exact<{
  input: CancelTableInput;
}>;


export type CancelTableMutation = { cancelTable: TablePayloadFieldsFragment };

export type AddBotMutationVariables = Exact<{
  input: AddBotInput;
}>;


export type AddBotMutation = { addBot: TablePayloadFieldsFragment };

export type RemoveBotMutationVariables = Exact<{
  input: RemoveBotInput;
}>;


export type RemoveBotMutation = { removeBot: TablePayloadFieldsFragment };

export type InvitePlayersMutationVariables = Exact<{
  input: InvitePlayersInput;
}>;


export type InvitePlayersMutation = { invitePlayers: TablePayloadFieldsFragment };

export type DeclineInvitationMutationVariables = Exact<{
  input: DeclineInvitationInput;
}>;


export type DeclineInvitationMutation = { declineInvitation: DonePayloadFieldsFragment };

export type RemovePlayerMutationVariables = Exact<{
  input: RemovePlayerInput;
}>;


export type RemovePlayerMutation = { removePlayer: TablePayloadFieldsFragment };

export type RematchMutationVariables = Exact<{
  input: RematchInput;
}>;


export type RematchMutation = { rematch: TablePayloadFieldsFragment };

export type DeclineRematchMutationVariables = Exact<{
  input: DeclineRematchInput;
}>;


export type DeclineRematchMutation = { declineRematch: TablePayloadFieldsFragment };

export type QuickMatchMutationVariables = Exact<{
  input: QuickMatchInput;
}>;


export type QuickMatchMutation = { quickMatch: TablePayloadFieldsFragment };

export type PlayMoveMutationVariables = Exact<{
  input: PlayMoveInput;
}>;


export type PlayMoveMutation = { playMove: TablePayloadFieldsFragment };

export type SendEmoteMutationVariables = Exact<{
  input: SendEmoteInput;
}>;


export type SendEmoteMutation = { sendEmote: TablePayloadFieldsFragment };

export type PauseGameMutationVariables = Exact<{
  input: PauseGameInput;
}>;


export type PauseGameMutation = { pauseGame: TablePayloadFieldsFragment };

export type ResumeGameMutationVariables = Exact<{
  input: ResumeGameInput;
}>;


export type ResumeGameMutation = { resumeGame: TablePayloadFieldsFragment };

export type ReclaimSeatMutationVariables = Exact<{
  input: ReclaimSeatInput;
}>;


export type ReclaimSeatMutation = { reclaimSeat: TablePayloadFieldsFragment };

export type ResignMutationVariables = Exact<{
  input: ResignInput;
}>;


export type ResignMutation = { resign: TablePayloadFieldsFragment };

export type LeaveTableMutationVariables = Exact<{
  input: LeaveTableInput;
}>;


export type LeaveTableMutation = { leaveTable: TablePayloadFieldsFragment };

export type AbortGameMutationVariables = Exact<{
  input: AbortGameInput;
}>;


export type AbortGameMutation = { abortGame: TablePayloadFieldsFragment };

export type PracticeFromMutationVariables = Exact<{
  input: PracticeFromInput;
}>;


export type PracticeFromMutation = { practiceFrom: TablePayloadFieldsFragment };

export type StartDailyMutationVariables = Exact<{
  input: StartDailyInput;
}>;


export type StartDailyMutation = { startDaily: TablePayloadFieldsFragment };

export type BlockPlayerMutationVariables = Exact<{
  input: BlockPlayerInput;
}>;


export type BlockPlayerMutation = { blockPlayer: DonePayloadFieldsFragment };

export type UnblockPlayerMutationVariables = Exact<{
  input: UnblockPlayerInput;
}>;


export type UnblockPlayerMutation = { unblockPlayer: DonePayloadFieldsFragment };

export type ReportPlayerMutationVariables = Exact<{
  input: ReportPlayerInput;
}>;


export type ReportPlayerMutation = { reportPlayer: DonePayloadFieldsFragment };

export type CreateTournamentMutationVariables = Exact<{
  input: CreateTournamentInput;
}>;


export type CreateTournamentMutation = { createTournament: TournamentPayloadFieldsFragment };

export type JoinTournamentMutationVariables = Exact<{
  input: JoinTournamentInput;
}>;


export type JoinTournamentMutation = { joinTournament: TournamentPayloadFieldsFragment };

export type WithdrawFromTournamentMutationVariables = Exact<{
  input: WithdrawFromTournamentInput;
}>;


export type WithdrawFromTournamentMutation = { withdrawFromTournament: DonePayloadFieldsFragment };

export type StartTournamentMutationVariables = Exact<{
  input: StartTournamentInput;
}>;


export type StartTournamentMutation = { startTournament: TournamentPayloadFieldsFragment };

export type EndTournamentMutationVariables = Exact<{
  input: EndTournamentInput;
}>;


export type EndTournamentMutation = { endTournament: TournamentPayloadFieldsFragment };

export type RemoveTournamentPlayerMutationVariables = Exact<{
  input: RemoveTournamentPlayerInput;
}>;


export type RemoveTournamentPlayerMutation = { removeTournamentPlayer: TournamentPayloadFieldsFragment };

export type TableUpdatesSubscriptionVariables = Exact<{
  tableId: string;
  afterVersion?: number | null | undefined;
  afterEventAt?: string | null | undefined;
}>;


export type TableUpdatesSubscription = { tableUpdates: TableUpdateFieldsFragment };

export type MyTableUpdatesSubscriptionVariables = Exact<{ [key: string]: never; }>;


export type MyTableUpdatesSubscription = { myTableUpdates: TableUpdateFieldsFragment };

export type LobbyUpdatesSubscriptionVariables = Exact<{
  filter?: LobbyFilterInput | null | undefined;
  first?: number | null | undefined;
}>;


export type LobbyUpdatesSubscription = { lobbyUpdates: TablePageFieldsFragment };

export type TournamentUpdatesSubscriptionVariables = Exact<{
  tournamentId: string;
  first?: number | null | undefined;
}>;


export type TournamentUpdatesSubscription = { tournamentUpdates: TournamentStandingsFieldsFragment };

export interface Api {
  /** The games that the service hosts. */
  games: Call<GamesQueryVariables, GamesQuery["games"]>;
  /** The operator's stops on new tables, at most one for each game and one for all. */
  pauses: Call<PausesQueryVariables, PausesQuery["pauses"]>;
  /** The levels of bot, weakest first. */
  bots: Call<BotsQueryVariables, BotsQuery["bots"]>;
  /** All that a player can say at a table. */
  emotes: Call<EmotesQueryVariables, EmotesQuery["emotes"]>;
  /** The language tags that Accept-Language may ask for. */
  languages: Call<LanguagesQueryVariables, LanguagesQuery["languages"]>;
  /** The signed-in player; null without a token. */
  me: Call<MeQueryVariables, MeQuery["me"]>;
  /** The accounts that sign in as the viewer. It needs a token. */
  myIdentities: Call<MyIdentitiesQueryVariables, MyIdentitiesQuery["myIdentities"]>;
  /** Where the viewer is signed in. It needs a token. */
  myDevices: Call<MyDevicesQueryVariables, MyDevicesQuery["myDevices"]>;
  /** All that is held about the viewer, with a page of their tables. It needs a token. */
  exportMyData: Call<ExportMyDataQueryVariables, ExportMyDataQuery["exportMyData"]>;
  /** Public tables, newest first. */
  lobby: Call<LobbyQueryVariables, LobbyQuery["lobby"]>;
  /** The viewer's tables, the latest joined first. */
  myTables: Call<MyTablesQueryVariables, MyTablesQuery["myTables"]>;
  /** Where an invite code leads; null if nowhere. */
  invitation: Call<InvitationQueryVariables, InvitationQuery["invitation"]>;
  /** Null if there is no such table or the viewer may not see it. */
  table: Call<TableQueryVariables, TableQuery["table"]>;
  /** The viewer's legal moves, a part at a time. */
  legalMoves: Call<LegalMovesQueryVariables, LegalMovesQuery["legalMoves"]>;
  /** A game as it stood after any move, from the viewer's seat. */
  position: Call<PositionQueryVariables, PositionQuery["position"]>;
  /** A game to keep. Until it is finished, the seed and others' secret choices are left out. */
  gameRecord: Call<GameRecordQueryVariables, GameRecordQuery["gameRecord"]>;
  /** The rated players of a game, best first. */
  leaderboard: Call<LeaderboardQueryVariables, LeaderboardQuery["leaderboard"]>;
  /** The seasons, the latest first. */
  seasons: Call<SeasonsQueryVariables, SeasonsQuery["seasons"]>;
  /** A player's ratings; null if there is no such player. */
  playerRecord: Call<PlayerRecordQueryVariables, PlayerRecordQuery["playerRecord"]>;
  /** The viewer's finished games whose tables are still kept, the latest ended first. */
  myFinishedGames: Call<MyFinishedGamesQueryVariables, MyFinishedGamesQuery["myFinishedGames"]>;
  /** The viewer's totals at each game. They outlive the tables. */
  myStatistics: Call<MyStatisticsQueryVariables, MyStatisticsQuery["myStatistics"]>;
  /** The best few moves for the seat to act. Off at rated tables. */
  hint: Call<HintQueryVariables, HintQuery["hint"]>;
  /** A seat's decisions in a finished game, graded. The first request starts the work. It needs a token. */
  gameReview: Call<GameReviewQueryVariables, GameReviewQuery["gameReview"]>;
  /** A game's deal for a day, with the viewer's try and streak. */
  dailyDeal: Call<DailyDealQueryVariables, DailyDealQuery["dailyDeal"]>;
  /** The ranked tries at a daily deal, best first. */
  dailyStandings: Call<DailyStandingsQueryVariables, DailyStandingsQuery["dailyStandings"]>;
  /** The viewer's tries at a game's daily deals, the latest first. */
  myDailyTries: Call<MyDailyTriesQueryVariables, MyDailyTriesQuery["myDailyTries"]>;
  /** Who chooses names here, and some to choose from. */
  nameChoices: Call<NameChoicesQueryVariables, NameChoicesQuery["nameChoices"]>;
  /** Those whom the viewer has blocked. It needs a token. */
  blockedPlayers: Call<BlockedPlayersQueryVariables, BlockedPlayersQuery["blockedPlayers"]>;
  /** Those whom the viewer has lately played. It needs a token. */
  recentOpponents: Call<RecentOpponentsQueryVariables, RecentOpponentsQuery["recentOpponents"]>;
  /** The public tournaments or the viewer's own, the newest first. */
  tournaments: Call<TournamentsQueryVariables, TournamentsQuery["tournaments"]>;
  /** A tournament by its id or its code; null if there is none that the viewer may see. */
  tournament: Call<TournamentQueryVariables, TournamentQuery["tournament"]>;
  /** The standings; null if the viewer may not see them. */
  tournamentStandings: Call<TournamentStandingsQueryVariables, TournamentStandingsQuery["tournamentStandings"]>;
  /** Who met whom; null if the viewer may not see it. */
  tournamentPairings: Call<TournamentPairingsQueryVariables, TournamentPairingsQuery["tournamentPairings"]>;
  /** Makes a new player. Send the token as `Authorization: Bearer …`, or under `Authorization` in a socket's connection_init. It lasts a year from its last use. */
  signInAsGuest: Call<SignInAsGuestMutationVariables, SignInAsGuestMutation["signInAsGuest"]>;
  /** Gives a code, valid for ten minutes, that signs another device in as the viewer. */
  createLinkCode: Call<NonNullable<CreateLinkCodeMutationVariables["input"]>, CreateLinkCodeMutation["createLinkCode"]>;
  /** Signs this device in, with a token of its own, as the player who made the code. */
  signInWithLinkCode: Call<NonNullable<SignInWithLinkCodeMutationVariables["input"]>, SignInWithLinkCodeMutation["signInWithLinkCode"]>;
  /** Signs this device in as the player whose account it is, who is made if need be. */
  signInWithIdToken: Call<NonNullable<SignInWithIdTokenMutationVariables["input"]>, SignInWithIdTokenMutation["signInWithIdToken"]>;
  /** Makes an account sign in as the viewer, who keeps everything and no longer expires. If it is another player's, the error is NOT_ALLOWED and nothing changes. */
  attachIdentity: Call<NonNullable<AttachIdentityMutationVariables["input"]>, AttachIdentityMutation["attachIdentity"]>;
  /** Stops an account from signing in as the viewer, and signs out the other devices that it signed in. With no identity left, the viewer is a guest again. */
  detachIdentity: Call<NonNullable<DetachIdentityMutationVariables["input"]>, DetachIdentityMutation["detachIdentity"]>;
  /** Signs one of the viewer's devices out, ends its subscriptions, cancels its link codes and detaches the accounts that it attached, but for the one by which the viewer signed in. */
  revokeDevice: Call<NonNullable<RevokeDeviceMutationVariables["input"]>, RevokeDeviceMutation["revokeDevice"]>;
  /** Changes the viewer's name, at their tables too. */
  rename: Call<NonNullable<RenameMutationVariables["input"]>, RenameMutation["rename"]>;
  /** Marks the viewer as a program, for good. It then stays out of people's quick matches, and is ranked among programs. */
  declareProgram: Call<DeclareProgramMutationVariables, DeclareProgramMutation["declareProgram"]>;
  /** Revokes this token and ends its subscriptions. Other devices stay signed in. */
  signOut: Call<SignOutMutationVariables, SignOutMutation["signOut"]>;
  /** Leaves every open table, and erases the viewer's name, tokens and ratings for good. */
  deleteMyData: Call<DeleteMyDataMutationVariables, DeleteMyDataMutation["deleteMyData"]>;
  /** Opens a table, with the viewer as its host. */
  createTable: Call<NonNullable<CreateTableMutationVariables["input"]>, CreateTableMutation["createTable"]>;
  /** Takes the seat that is kept for the viewer, or else a free one, by `seatOrder`. */
  joinTable: Call<NonNullable<JoinTableMutationVariables["input"]>, JoinTableMutation["joinTable"]>;
  /** Moves the viewer to another seat before the start. */
  chooseSeat: Call<NonNullable<ChooseSeatMutationVariables["input"]>, ChooseSeatMutation["chooseSeat"]>;
  /** The host starts now; bots fill the empty seats. */
  startTable: Call<NonNullable<StartTableMutationVariables["input"]>, StartTableMutation["startTable"]>;
  /** The host abandons a table that has not started. */
  cancelTable: Call<NonNullable<CancelTableMutationVariables["input"]>, CancelTableMutation["cancelTable"]>;
  /** The host seats a bot. If that fills the table, it starts. */
  addBot: Call<NonNullable<AddBotMutationVariables["input"]>, AddBotMutation["addBot"]>;
  /** The host frees a bot's seat before the start. */
  removeBot: Call<NonNullable<RemoveBotMutationVariables["input"]>, RemoveBotMutation["removeBot"]>;
  /** The host keeps a seat for each of these players, who find the table in `myTables` and accept with `joinTable`. */
  invitePlayers: Call<NonNullable<InvitePlayersMutationVariables["input"]>, InvitePlayersMutation["invitePlayers"]>;
  /** Frees the seat that is kept for the viewer. It does nothing once they have taken it. */
  declineInvitation: Call<NonNullable<DeclineInvitationMutationVariables["input"]>, DeclineInvitationMutation["declineInvitation"]>;
  /** Before the start, the host frees a person's seat, taken or kept. They cannot come back unless they are invited. */
  removePlayer: Call<NonNullable<RemovePlayerMutationVariables["input"]>, RemovePlayerMutation["removePlayer"]>;
  /** Gives the one new table for a finished game's players, with a fresh seed. It starts when all have asked, or when its host, who asked first, starts it. */
  rematch: Call<NonNullable<RematchMutationVariables["input"]>, RematchMutation["rematch"]>;
  /** Frees the seat that a rematch keeps for the viewer, and gives the finished table. It does nothing once they have taken that seat. */
  declineRematch: Call<NonNullable<DeclineRematchMutationVariables["input"]>, DeclineRematchMutation["declineRematch"]>;
  /** Seats the viewer at a waiting public table, or opens one that bots will fill. */
  quickMatch: Call<NonNullable<QuickMatchMutationVariables["input"]>, QuickMatchMutation["quickMatch"]>;
  /** Plays a move. */
  playMove: Call<NonNullable<PlayMoveMutationVariables["input"]>, PlayMoveMutation["playMove"]>;
  /** Says a set phrase. It never makes anyone's move stale. */
  sendEmote: Call<NonNullable<SendEmoteMutationVariables["input"]>, SendEmoteMutation["sendEmote"]>;
  /** Asks to pause an unrated game, or agrees. It pauses once all its people have. */
  pauseGame: Call<NonNullable<PauseGameMutationVariables["input"]>, PauseGameMutation["pauseGame"]>;
  /** Ends a pause, or turns down or withdraws a request for one. */
  resumeGame: Call<NonNullable<ResumeGameMutationVariables["input"]>, ResumeGameMutation["resumeGame"]>;
  /** Takes back a seat that went to a bot because the clock ran out. */
  reclaimSeat: Call<NonNullable<ReclaimSeatMutationVariables["input"]>, ReclaimSeatMutation["reclaimSeat"]>;
  /** Ends a solo or two-seat game. Elsewhere a bot plays on and the viewer ranks last. */
  resign: Call<NonNullable<ResignMutationVariables["input"]>, ResignMutation["resign"]>;
  /** Frees the viewer's seat or, during a game, hands it to a bot for good, and they rank last. A table that everyone has left is abandoned, or if rated finished. At a rated two-seat game it resigns. */
  leaveTable: Call<NonNullable<LeaveTableMutationVariables["input"]>, LeaveTableMutation["leaveTable"]>;
  /** Ends the game with no result and no change in rating, while `canAbort` is true. Whoever aborts often is refused with LIMIT_REACHED for a while, unless they face a no-show. */
  abortGame: Call<NonNullable<AbortGameMutationVariables["input"]>, AbortGameMutation["abortGame"]>;
  /** Opens a private table against bots that goes on from a move of a finished game, and counts in no statistics. In a running game whose only person is the viewer it is a take-back, which resigns that game. */
  practiceFrom: Call<NonNullable<PracticeFromMutationVariables["input"]>, PracticeFromMutation["practiceFrom"]>;
  /** Opens the viewer's one try at today's deal of a game, or gives its table again. */
  startDaily: Call<NonNullable<StartDailyMutationVariables["input"]>, StartDailyMutation["startDaily"]>;
  /** From now on the two are not matched, and get no invitations, rematches or emotes from each other. The other player is not told. */
  blockPlayer: Call<NonNullable<BlockPlayerMutationVariables["input"]>, BlockPlayerMutation["blockPlayer"]>;
  /** Lifts the viewer's block, if there is one. */
  unblockPlayer: Call<NonNullable<UnblockPlayerMutationVariables["input"]>, UnblockPlayerMutation["unblockPlayer"]>;
  /** Tells the operator about a player, who is not told. It does not block them. */
  reportPlayer: Call<NonNullable<ReportPlayerMutationVariables["input"]>, ReportPlayerMutation["reportPlayer"]>;
  /** Makes a private tournament, with the viewer as its host. */
  createTournament: Call<NonNullable<CreateTournamentMutationVariables["input"]>, CreateTournamentMutation["createTournament"]>;
  /** Has the viewer paired from the next round on: at first, late, or after an absence. */
  joinTournament: Call<NonNullable<JoinTournamentMutationVariables["input"]>, JoinTournamentMutation["joinTournament"]>;
  /** Pairs the viewer no more. Their points stay, and so does a game that has begun. */
  withdrawFromTournament: Call<NonNullable<WithdrawFromTournamentMutationVariables["input"]>, WithdrawFromTournamentMutation["withdrawFromTournament"]>;
  /** For the host: has the first round paired now. */
  startTournament: Call<NonNullable<StartTournamentMutationVariables["input"]>, StartTournamentMutation["startTournament"]>;
  /** For the host: pairs no more rounds. Games that have begun go on, and count. */
  endTournament: Call<NonNullable<EndTournamentMutationVariables["input"]>, EndTournamentMutation["endTournament"]>;
  /** For the host: takes a player out of the pairings and the standings, for good. */
  removeTournamentPlayer: Call<NonNullable<RemoveTournamentPlayerMutationVariables["input"]>, RemoveTournamentPlayerMutation["removeTournamentPlayer"]>;
  /** Sends the table at once, with the events after `afterVersion`, then again on every change, also after the game ends. Updates may be merged. Within one subscription events are never skipped, repeated or reordered; a long backlog comes as several updates of at most 200 events. The viewer's seat and right to see the table are checked anew for each update. */
  tableUpdates: Stream<TableUpdatesSubscriptionVariables, TableUpdatesSubscription["tableUpdates"]>;
  /** Sends each of the viewer's open tables at once, and each that they join later, then every change with its events, until the table ends or they leave it. After leaving, the last update has no `mySeat` and `isHost` is false. A finished table is sent once more when someone else offers a rematch, and again when that offer ends. A table to which the viewer is invited is sent for as long as `isInvited` is true, and once more. */
  myTableUpdates: Stream<MyTableUpdatesSubscriptionVariables, MyTableUpdatesSubscription["myTableUpdates"]>;
  /** Sends the lobby's first page at once, and again whenever its tables or their seats change. */
  lobbyUpdates: Stream<LobbyUpdatesSubscriptionVariables, LobbyUpdatesSubscription["lobbyUpdates"]>;
  /** Sends the top of a tournament's standings and the viewer's own line and table at once, and again whenever they change. Results that come close together are merged. */
  tournamentUpdates: Stream<TournamentUpdatesSubscriptionVariables, TournamentUpdatesSubscription["tournamentUpdates"]>;
}
