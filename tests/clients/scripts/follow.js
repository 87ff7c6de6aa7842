// Follows a table to its end with the named client, and prints each event as it arrives.
import { createHash } from "node:crypto";

import { ApolloClient, HttpLink, InMemoryCache, gql } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import * as sse from "graphql-sse";
import * as ws from "graphql-ws";
import { SubscriptionClient } from "subscriptions-transport-ws";
import WebSocket from "ws";

const [name, url, tableId] = process.argv.slice(2);
const socketUrl = url.replace(/^http/, "ws");
const query = `subscription Follow($tableId: ID!, $afterVersion: Int!) {
  tableUpdates(tableId: $tableId, afterVersion: $afterVersion) {
    table { id status version }
    events { version text }
  }
}`;
// The clients send this same object again when they reconnect, so they resume where they were.
const variables = { tableId, afterVersion: 0 };
const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
const patiently = { retryAttempts: 600, retry: pause, retryWait: pause, shouldRetry: () => true };

const observer = {
  next({ data, errors, error }) {
    if (!data) return observer.error(errors ?? error);
    const { table, events } = data.tableUpdates;
    for (const { version, text } of events) {
      console.log(JSON.stringify({ version, text }));
      variables.afterVersion = version;
    }
    if (table.status === "FINISHED" && variables.afterVersion >= table.version) {
      process.stdout.write("", () => process.exit(0));
    }
  },
  error(error) {
    console.error(error);
    process.exit(1);
  },
  complete: () => observer.error("The subscription was completed"),
};

function followByMultipart(link) {
  const client = new ApolloClient({ link, cache: new InMemoryCache() });
  client.subscribe({ query: gql(query), variables: { ...variables } }).subscribe(observer);
}

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const clients = {
  "graphql-sse": () =>
    sse.createClient({ url, ...patiently }).subscribe({ query, variables }, observer),
  "graphql-ws": () =>
    ws
      .createClient({ url: socketUrl, webSocketImpl: WebSocket, ...patiently })
      .subscribe({ query, variables }, observer),
  "subscriptions-transport-ws": () =>
    new SubscriptionClient(socketUrl, { reconnect: true }, WebSocket)
      .request({ query, variables })
      .subscribe(observer),
  "apollo-multipart": () => followByMultipart(new HttpLink({ uri: url })),
  "apollo-persisted": () =>
    followByMultipart(new PersistedQueryLink({ sha256 }).concat(new HttpLink({ uri: url }))),
};
clients[name]();
