// What the REVIEW operation selects, and how review/ holds it.

interface ReviewedDecision {
  moveNumber: number;
  played: { notation: string; label: string };
  byBot: boolean;
  grade: "BEST" | "GOOD" | "INACCURACY" | "MISTAKE" | "BLUNDER" | null;
  winChance: number | null;
  loss: number | null;
  noise: number | null;
  best: GameMove | null;
  reason: string | null;
}

interface TurningPoint {
  firstMoveNumber: number;
  lastMoveNumber: number;
  winChanceBefore: number;
  winChanceAfter: number;
  byOwnChoice: boolean;
}

interface GameReview {
  seat: number;
  accuracy: number | null;
  luck: number | null;
  totalLoss: number;
  exact: boolean;
  turningPoints: TurningPoint[];
  decisions: ReviewedDecision[];
}

/** A decision, or a stretch of moves in which luck changed the seat's chance. */
interface Moment {
  first: number;
  last: number;
  chances: { from: number; to: number } | null;
  decision?: ReviewedDecision;
}

interface Tour {
  moments: Moment[];
  index: number;
  side: "before" | "after";
}
