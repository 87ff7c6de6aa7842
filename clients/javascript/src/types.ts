// The types that do not come from the schema.

import type { ApiError } from "./errors.js";
import type {
  GameTableFieldsFragment,
  TableEventFieldsFragment,
  UserErrorCode,
} from "./generated/types.js";

/** A newer service may send others. */
export type ErrorCode =
  | UserErrorCode
  | "UNAUTHENTICATED"
  | "UNAVAILABLE"
  | "RATE_LIMITED"
  | "TOO_MANY_SUBSCRIPTIONS"
  | "VERSION_AHEAD"
  | "TOO_COMPLEX"
  | "TOO_LARGE"
  | "BAD_REQUEST"
  | "INTERNAL"
  | (string & {});

/** `localStorage` and React Native's `AsyncStorage` both fit. */
export interface TokenStorage {
  getItem(key: string): string | null | Promise<string | null>;
  setItem(key: string, value: string): unknown;
  removeItem(key: string): unknown;
}

/** In milliseconds. */
export interface Timing {
  /** How long a request waits for its reply before it is sent again. */
  request: number;
  /** How long a socket may be silent before it is pinged. */
  quiet: number;
  /** How long a socket has to open, or to answer a ping. */
  answer: number;
  /** How long a move waits for its reply on the socket before it is sent over HTTP. */
  move: number;
  /** The longest pause between two tries, before jitter. */
  backoff: number;
  /** The longest rate limit that is waited out. A longer one is thrown. */
  rateLimit: number;
}

export interface ClientOptions {
  /** The service's GraphQL address, such as `https://example.com/graphql`. */
  url: string;
  /** Where the token is kept between runs. Without it, the token lasts as long as the client. */
  storage?: TokenStorage;
  /** A token to start with, in place of any stored one. */
  token?: string;
  /** The language of texts, as in `Accept-Language`. */
  language?: string | (() => string);
  fetch?: typeof fetch;
  WebSocket?: new (url: string, protocol: string) => unknown;
  timing?: Partial<Timing>;
}

export interface CallOptions {
  /** Stops waiting and retrying. A mutation that was already sent may still take effect. */
  signal?: AbortSignal;
  /** How many times to try before an outage is thrown. By default there is no limit. */
  attempts?: number;
}

/** An operation or a fragment: plain text, or GraphQL Code Generator's `TypedDocumentString`. */
export type Document<Result = any, Variables = any> =
  string | { toString(): string; __apiType?: (variables: Variables) => Result };

export interface Observer<Value> {
  next(value: Value): void;
  /** The subscription has ended, for a reason that trying again would not mend. */
  failed(error: ApiError): void;
  /** It was cut off, and will start again by itself. */
  interrupted?(): void;
}

export type Call<Given, Result> = {} extends Given
  ? (given?: Given, options?: CallOptions) => Promise<Result>
  : (given: Given, options?: CallOptions) => Promise<Result>;

export type Stream<Given, Value> = (given: Given, observer: Observer<Value>) => () => void;

export type Connection = "connecting" | "live" | "reconnecting" | "closed";

export interface Move {
  notation: string;
  label?: string;
}

/** A live table with the default fields. */
export type Table = GameTableFieldsFragment & { legalMoves: Required<Move>[] };

/** What a live table always has, whichever fields the app chooses. */
export type TableCore = Pick<
  GameTableFieldsFragment,
  | "id"
  | "version"
  | "status"
  | "moveCount"
  | "isMyTurn"
  | "serverTime"
  | "turnDeadline"
  | "movedToTableId"
>;
export type EventCore = Pick<TableEventFieldsFragment, "version" | "at" | "text"> & {
  __typename: string;
};
export type ListedCore = Pick<
  GameTableFieldsFragment,
  "id" | "status" | "mySeat" | "isHost" | "isInvited" | "myRematch"
>;

export interface TableUpdate<T, E> {
  table: T & TableCore;
  events: (E & EventCore)[];
}

export interface TableOptions<T, E> {
  /** What to select of `GameTable`, in place of the default: a fragment, or bare fields. */
  fields?: Document<T>;
  /** Fields that never change, and so are read once and left out of updates. */
  settledFields?: string;
  /** What to select of `TableEvent`, in place of the default. */
  eventFields?: Document<E>;
  /** What this same viewer last held. Only the events after it are then fetched and announced. */
  resume?: TableUpdate<T, E>;
}

export interface TableSnapshot<T, E> {
  /** Null until it has loaded. */
  table: (T & TableCore) | null;
  /** The whole log. */
  events: (E & EventCore)[];
  /** The move that was played and that the table does not show yet. */
  pending: Move | null;
  connection: Connection;
  /** Why it closed by itself. */
  error: ApiError | null;
}

export interface MyTablesSnapshot<T> {
  /** Null until they have loaded. */
  tables: (T & ListedCore)[] | null;
  connection: Connection;
  error: ApiError | null;
}
