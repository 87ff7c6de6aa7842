import type { ApolloClient } from "@apollo/client";
import {
  combineLatest,
  distinct,
  filter,
  firstValueFrom,
  ignoreElements,
  merge,
  mergeMap,
  tap,
} from "rxjs";

import type { Table, TableEvent } from "./operations.js";
import { followTable, playMove, watchTable } from "./table.js";

/** Plays random legal moves, and returns the table once its last event has been handled. */
export async function playToTheEnd(
  client: ApolloClient,
  id: string,
  onEvent: (event: TableEvent) => void,
): Promise<Table> {
  const table = watchTable(client, id);
  const moves = table.pipe(
    filter(({ legalMoves }) => legalMoves.length > 0),
    distinct(({ moveCount }) => moveCount),
    mergeMap((now) => playMove(client, now, anyOf(now.legalMoves).notation)),
  );
  const end = combineLatest([table, followTable(client, id).pipe(tap(onEvent))]).pipe(
    filter(([now, event]) => now.result !== null && event.version >= now.version),
  );
  const [finished] = await firstValueFrom(merge(end, moves.pipe(ignoreElements())));
  return finished;
}

function anyOf<T>(items: T[]): T {
  return items[Math.floor(Math.random() * items.length)];
}
