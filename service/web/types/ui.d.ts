interface VNode {
  selector: string;
  props: Record<string, any>;
  children: (VNode | string)[];
}

type Child = VNode | string | number | false | null | undefined | Child[];

type SheetName = "log" | "ending" | "review";

/** What one address shows. */
interface Page {
  view(): Child;
  title?(): string;
  close?(): void;
}

/** A key of the client's own texts. */
type Words = keyof typeof import("../static/js/i18n/en/index.js").en;

/** News that shows on every page. */
interface Alert {
  text(): string;
  /** The page that it is about, where it need not be shown. */
  route?: string;
  /** What the link to that page says. */
  action?: Words;
  isUrgent?: boolean;
}

/** All that a game needs to draw one moment of a table, live or in a replay. */
interface Scene<State = GameState> {
  table: GameTable;
  state: State;
  /** The events so far. */
  log: TableEvent[];
  /** The last move's events. */
  recent: TableEvent[];
  /** What has happened since the viewer's last move, or else the events of the latest move. */
  since: TableEvent[];
  /** The event of the log line that the viewer has chosen. */
  pointed: TableEvent | null;
  /** The event being acted out. `state` is from before its move. */
  beat: TableEvent | null;
  /** What the viewer may play now. */
  moves: GameMove[];
  hinted: GameMove | null;
  play(move: GameMove): void;
  /** The seat that must decide. */
  toAct: number | null;
  /** By the server's clock. */
  secondsUntil(deadline: string): number;
  /** A seat's name, with what the table knows of who sits there. */
  nameplate(seat: number): Child;
}

interface GameLook {
  /** The picture on the home page. */
  cover(): Child;
  /** A picture of what a seat ended with, which the ending shows in place of its score. */
  achieved?(state: any, standing: Standing): Child;
  /** Makes the view of one table, which keeps any half-made choice. */
  open(): (scene: Scene<any>) => Child;
  /** What a legal move is called, if the table can say it better than its own label does. */
  labelOf?(move: GameMove, table: GameTable): string;
  news?: GameNews;
  /** How many milliseconds to dwell on an event. */
  beatMs(event: TableEvent): number;
  /** A pause before each bot's move in which its animations fit. */
  botDelayMs: number;
}

/** What matters most among a game's events. */
interface GameNews {
  /** Whether a short account of a move leaves the event out. */
  isDetail(event: TableEvent, table: GameTable): boolean;
  /** The words for an event that the viewer must not miss. */
  alertOf(event: TableEvent, table: GameTable, log: TableEvent[]): string | null;
}

/** A game that the server hosts. Only a plug-in has more than its kind. */
interface HostedGame {
  kind: string;
  stateType?: string;
  layout?: Layout | null;
  /** The module of its own view, if it has one. */
  view?: string | null;
  /** The fields of each type of move. */
  moveFields?: Record<string, LayoutField[]>;
}

/** A type: an enum has `members`, and an object has `fields`. Words are by language. */
interface Layout {
  members?: Record<string, Record<string, string>>;
  fields?: LayoutField[];
  phrase?: Record<string, string>;
}

interface LayoutField extends Layout {
  name: string;
  /** Its name in the blanks of a phrase. */
  blank: string;
  label: Record<string, string>;
  bySeat: boolean;
}

/** One tap's worth of a move that is built in steps, and the branches that may follow it. */
interface MoveStep {
  labels: string[];
  branches: MoveBranch[];
}

/** The parts of its table that a plug-in may draw. */
interface FrameParts {
  picture?: Child;
  card?(card: unknown): Child;
  score?(seat: number): Child;
}

type PlugInView = (
  scene: Scene<any> & { played: { seat: number | null; move: GameMove }[] },
  kit: {
    h: any;
    button: any;
    language: string;
    label(field: string): string;
    frame(parts?: FrameParts): Child;
  },
) => Child;
