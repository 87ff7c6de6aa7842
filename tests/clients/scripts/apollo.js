// Opens a table with Apollo Client, and follows it over graphql-ws until it is its turn.
// Prints what the normalised cache then holds.
import { ApolloClient, ApolloLink, HttpLink, InMemoryCache, gql } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import { filter, firstValueFrom } from "rxjs";
import WebSocket from "ws";

const [uri, token] = process.argv.slice(2);
const headers = { Authorization: `Bearer ${token}` };
const url = uri.replace(/^http/, "ws");
const client = new ApolloClient({
  cache: new InMemoryCache(),
  link: ApolloLink.split(
    ({ operationType }) => operationType === "subscription",
    new GraphQLWsLink(createClient({ url, connectionParams: headers, webSocketImpl: WebSocket })),
    new HttpLink({ uri, headers }),
  ),
});

const TABLE = "table { id isMyTurn seats { id player { id name } } }";
const INPUT = "{ game: KUMBHA, seats: 2, bots: [EASY], botDelayMs: 0 }";
const { data } = await client.mutate({
  mutation: gql(`mutation { createTable(input: ${INPUT}) { ${TABLE} } }`),
});
const updates = client.subscribe({
  query: gql(`subscription ($id: ID!) { tableUpdates(tableId: $id) { ${TABLE} } }`),
  variables: { id: data.createTable.table.id },
});
await firstValueFrom(updates.pipe(filter((update) => update.data.tableUpdates.table.isMyTurn)));
console.log(JSON.stringify(Object.keys(client.cache.extract())));
