// What the pages around the table select, and what a shared device keeps.

interface RecentOpponent {
  player: Player;
  lastPlayedAt: string;
}

interface FinishedGame {
  tableId: string;
  game: string;
  endedAt: string;
  seatNames: string[];
  standing: { seat: number };
  standings: (Pick<Standing, "seat" | "rank" | "forfeited" | "wasAway"> & {
    team: number | null;
    verdict: string;
    ratingChange: { delta: number } | null;
  })[];
  table:
    | (Pick<GameTable, "moveCount" | "tournamentId" | "daily"> & {
        seats: Pick<Seat, "standInMoves">[];
      })
    | null;
}

interface GameTally {
  played: number;
  won: number;
}

interface GameStatistics extends GameTally {
  game: string;
  currentStreak: number;
  bestStreak: number;
  drawn: number;
  solo: GameTally;
  cooperative: GameTally;
  againstPeople: GameTally;
  againstBots: (GameTally & { level: string; strength: number | null })[];
}

interface OwnRating {
  game: string;
  rating: number;
  games: number;
  wins: number;
  provisional: boolean;
}

/** Whose turn it is at a table, with nobody's secrets. */
interface TableTurn extends Pick<GameTable, "status" | "deciding" | "inviteCode"> {
  game: { name: string };
  seats: Pick<Seat, "index" | "name" | "bot" | "player" | "awaited">[];
}

/** The seat of whoever holds a shared device. */
interface LentSeat {
  tableId: string;
  token: string | null;
  /** The table and its log as they last saw them. */
  lastSeen?: TableUpdate & { language: string };
}

/** A table that has just left the viewer's list, and how. */
interface TableLeft extends Pick<GameTable, "mySeat" | "movedToTableId"> {
  takenBack: boolean;
  seats: Pick<Seat, "standInMovesLeft">[];
  result: { text: string } | null;
  recentEvents: {
    __typename: string;
    seat: number | null;
    text: string;
    isRemoved?: boolean;
    abandonReason?: string;
  }[];
}
