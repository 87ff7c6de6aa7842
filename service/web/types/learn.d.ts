/** What a newcomer is shown of one game. */
interface Course<State = GameState> {
  /** Deals the guided game, and seeds its bot. */
  seed: string;
  steps(): PicturedStep[];
  /** What to say when the player is to move. */
  lesson(state: State, table: GameTable, log: TableEvent[]): Lesson;
}

interface PicturedStep {
  picture: Child;
  title: string;
  text: string;
}

interface Lesson {
  topic: KumbhaTopic | CalabazaTopic;
  text: string;
  /** One of the legal moves, which the table marks. */
  move?: GameMove;
}

type KumbhaTopic =
  | "goal"
  | "place"
  | "rival"
  | "grab"
  | "build"
  | "shift"
  | "last"
  | "shift_to_win"
  | "none"
  | "bag";

type CalabazaTopic =
  | "goal"
  | "gather"
  | "monster"
  | "shield"
  | "eaten"
  | "alarm"
  | "swapper"
  | "doctor"
  | "sack"
  | "spare_sack"
  | "hidden"
  | "looking"
  | "items"
  | "defend"
  | "repelled"
  | "cat"
  | "new_cat"
  | "pick"
  | "nearly"
  | "nearly_with_sack";
