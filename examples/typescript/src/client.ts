import { ApolloClient, ApolloLink, HttpLink, InMemoryCache } from "@apollo/client";
import { RetryLink } from "@apollo/client/link/retry";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import WebSocket from "ws";

import { SIGN_IN } from "./operations.js";

/** Makes a guest, and a client that acts as that guest. An app would store the token. */
export async function signIn(url: string, name: string): Promise<ApolloClient> {
  const { data } = await connect(url, {}).mutate({ mutation: SIGN_IN, variables: { name } });
  if (!data?.signInAsGuest.token) throw new Error(data?.signInAsGuest.error?.message);
  return connect(url, { Authorization: `Bearer ${data.signInAsGuest.token}` });
}

function connect(url: string, headers: Record<string, string>): ApolloClient {
  const socket = createClient({
    url: url.replace(/^http/, "ws"),
    connectionParams: headers,
    // A browser has a WebSocket of its own.
    webSocketImpl: WebSocket,
    // By default, a server that is not back yet on the first try would end the subscription.
    shouldRetry: () => true,
    retryAttempts: 10,
  });
  // Every mutation is safe to send again.
  const http = new RetryLink().concat(new HttpLink({ uri: url, headers }));
  return new ApolloClient({
    cache: new InMemoryCache({
      // These have no id: a table's new list replaces its old one.
      typePolicies: { GameTable: { fields: { legalMoves: { merge: false } } } },
    }),
    link: ApolloLink.split(
      ({ operationType }) => operationType === "subscription",
      new GraphQLWsLink(socket),
      http,
    ),
  });
}
