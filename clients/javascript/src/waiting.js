// Pauses and cancellation, without the parts of AbortSignal that React Native lacks.

/** @import { Timing } from "./types.js" */

/** @type {Timing} */
export const DEFAULT_TIMING = {
  request: 20_000,
  quiet: 20_000,
  answer: 8_000,
  move: 1_500,
  backoff: 4_000,
  rateLimit: 10_000,
};

/**
 * How long to pause before trying again. Jitter keeps a restarted service from meeting everyone
 * at once.
 * @param {Timing} timing @param {number} failures @param {number | null} [retryAfterSeconds]
 */
export const backoffMs = (timing, failures, retryAfterSeconds) =>
  Math.max(
    (retryAfterSeconds ?? 0) * 1000,
    Math.min(250 * 2 ** failures, timing.backoff) * (0.5 + Math.random()),
  );

/** @param {AbortSignal} [signal] */
export function throwIfAborted(signal) {
  if (!signal?.aborted) return;
  throw signal.reason ?? Object.assign(new Error("It was cancelled."), { name: "AbortError" });
}

/** Calls back when any of the signals aborts, until the returned function is called.
 * @param {(AbortSignal | undefined)[]} signals @param {() => void} callback */
export function onAbort(signals, callback) {
  for (const signal of signals) signal?.addEventListener("abort", callback);
  if (signals.some((signal) => signal?.aborted)) callback();
  return () => signals.forEach((signal) => signal?.removeEventListener("abort", callback));
}

/**
 * Runs work with a signal that aborts when any of these does, and rejects at once if one does.
 * @template T
 * @param {(AbortSignal | undefined)[]} signals
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function cancellable(signals, work) {
  signals.forEach(throwIfAborted);
  const either = new AbortController();
  const stop = onAbort(signals, () => either.abort());
  /** @type {Promise<never>} */
  const aborted = new Promise((_, reject) => onAbort([either.signal], reject));
  try {
    return await Promise.race([work(either.signal), aborted]);
  } catch (error) {
    signals.forEach(throwIfAborted);
    throw error;
  } finally {
    stop();
  }
}

/** Waits, and stops early if the signal aborts. @param {number} ms @param {AbortSignal} signal */
export async function sleep(ms, signal) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  try {
    await cancellable([signal], () => new Promise((done) => (timer = setTimeout(done, ms))));
  } finally {
    clearTimeout(timer);
  }
}
