// Subscriptions, over one graphql-transport-ws socket that comes back by itself.

import {
  ApiError,
  ENDPOINT,
  backoffMs,
  dropToken,
  headersFor,
  identity,
  reportTrouble,
  token,
} from "./link.js";

const QUIET_MS = 20_000;
const ANSWER_MS = 8_000;
const PASSING_FAULTS = ["UNAVAILABLE", "INTERNAL", "RATE_LIMITED", "TOO_MANY_SUBSCRIPTIONS"];

/**
 * @typedef {object} Subscription
 * @property {string} query
 * @property {() => object} start Gives the variables, each time that it starts or resumes.
 * @property {(data: any) => void} next
 * @property {(error: ApiError) => void} failed
 */

/** @type {Map<string, Subscription & { failures: number }>} */
const subscriptions = new Map();
/** @type {WebSocket | null} */
let socket = null;
/** @type {string | null} */
let bearer = null;
let acknowledged = false;
let failures = 0;
let lastId = 0;
let timer = 0;

/** @param {Subscription} subscription @returns {() => void} Stops it. */
export function subscribe(subscription) {
  const id = String(++lastId);
  subscriptions.set(id, { ...subscription, failures: 0 });
  if (socket) start(id);
  else reconnect();
  return () => {
    if (subscriptions.delete(id) && acknowledged) send({ type: "complete", id });
    reportTrouble(id, false);
  };
}

/** Opens a new socket, which introduces itself with the present token and language. */
export function reconnect() {
  disconnect();
  if (!subscriptions.size) return reportTrouble("socket", false);
  bearer = token();
  socket = new WebSocket(ENDPOINT.replace(/^http/, "ws"), "graphql-transport-ws");
  socket.onopen = () => send({ type: "connection_init", payload: headersFor(bearer) });
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = lose;
  schedule(lose, ANSWER_MS);
}

function disconnect() {
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
  acknowledged = false;
}

function lose() {
  disconnect();
  reportTrouble("socket", subscriptions.size > 0);
  schedule(reconnect, backoffMs(failures++));
}

/** A socket that died while the device slept looks open, so it must prove itself. */
function probe() {
  if (!socket) return reconnect();
  if (!acknowledged) return;
  send({ type: "ping" });
  schedule(lose, ANSWER_MS);
}

/** @param {() => void} step @param {number} ms */
function schedule(step, ms) {
  clearTimeout(timer);
  timer = setTimeout(step, ms);
}

/** @param {object} message */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** @param {string} id */
function start(id) {
  const subscription = subscriptions.get(id);
  if (!subscription || !acknowledged) return;
  const payload = { query: subscription.query, variables: subscription.start() };
  send({ type: "subscribe", id, payload });
}

/** @param {{ type: string, id: string, payload: any }} message */
function receive({ type, id, payload }) {
  schedule(probe, QUIET_MS);
  const subscription = subscriptions.get(id);
  if (type === "ping") send({ type: "pong" });
  else if (type === "connection_ack") {
    acknowledged = true;
    failures = 0;
    reportTrouble("socket", false);
    for (const each of subscriptions.keys()) start(each);
  } else if (type === "error") fail(id, ApiError.from(payload));
  else if (type === "next" && payload.errors) {
    send({ type: "complete", id });
    fail(id, ApiError.from(payload.errors));
  } else if (type === "next" && subscription) {
    subscription.failures = 0;
    reportTrouble(id, false);
    subscription.next(payload.data);
  }
}

/** @param {string} id @param {ApiError} error */
function fail(id, error) {
  const subscription = subscriptions.get(id);
  if (!subscription) return;
  if (error.code === "UNAUTHENTICATED") return dropToken(bearer);
  const passing = PASSING_FAULTS.includes(error.code);
  reportTrouble(id, passing);
  if (passing) {
    // A newer socket will have started it already.
    const failedOn = socket;
    setTimeout(() => socket === failedOn && start(id), backoffMs(subscription.failures++));
  } else {
    subscriptions.delete(id);
    subscription.failed(error);
  }
}

identity.addEventListener("token", reconnect);
addEventListener("online", probe);
addEventListener("offline", probe);
document.addEventListener("visibilitychange", () => document.hidden || probe());
