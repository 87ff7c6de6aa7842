// What the daily deal and tournaments select.

interface DailyDeal {
  day: string;
  measure: string;
  endsAt: string;
  rankedCount: number;
  myStreak: { current: number; best: number } | null;
  myTry: {
    tableId: string;
    status: "PLAYING" | "REVIEWING" | "RANKED" | "UNFINISHED";
    score: { points: number } | null;
    rank: number | null;
    rankedCount: number;
    shareText: string | null;
  } | null;
}

interface Tournament extends Pick<Terms, "rated" | "turnSeconds" | "timeBank"> {
  id: string;
  name: string | null;
  game: string;
  status: "WAITING" | "PLAYING" | "FINISHED" | "CANCELLED";
  isPublic: boolean;
  isHost: boolean;
  isOpen: boolean;
  host: Player | null;
  inviteCode: string | null;
  myStatus: Entrant["status"] | null;
  playerCount: number;
  maxPlayers: number;
  round: number;
  rounds: number;
  startsAt: string | null;
  nextRoundAt: string | null;
  waitsForPlayersUntil: string | null;
  seats: number;
}

interface Entrant {
  rank: number;
  status: "ACTIVE" | "ABSENT" | "WITHDRAWN" | "REMOVED";
  points: number;
  opponentsPoints: number;
  wins: number;
  games: number;
  player: Player | null;
}

interface TournamentReport {
  tournament: Tournament;
  myTableId: string | null;
  hasBye: boolean;
  nextCursor: string | null;
  standings: Entrant[];
  myStanding: Entrant | null;
}

interface Pairing {
  tableId: string | null;
  seats: {
    isBot: boolean;
    result: "WON" | "DRAWN" | "LOST" | "FORFEITED" | "NO_SHOW" | "VOID" | "BYE" | null;
    player: Player | null;
  }[];
}
