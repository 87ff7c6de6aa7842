/** @import { ErrorCode } from "./types.js" */

/** A refusal or a fault. A message from the service is in the viewer's language. */
export class ApiError extends Error {
  name = "ApiError";

  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {{ field?: string | null, retryAfterSeconds?: number, cause?: unknown }} [details]
   */
  constructor(code, message, { field, retryAfterSeconds, cause } = {}) {
    super(message, cause ? { cause } : undefined);
    this.code = code;
    /** The input at fault. */
    this.field = field ?? null;
    this.retryAfterSeconds = retryAfterSeconds ?? null;
  }
}

/** Whether this is an ApiError with one of these codes.
 * @param {unknown} error @param {...ErrorCode} codes */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** Makes an error of a reply's `errors`. @param {{ message: string, extensions?: any }[]} errors */
export const faultOf = ([{ message, extensions }]) =>
  new ApiError(extensions?.code ?? "INTERNAL", message, extensions ?? {});

/** Returns a reply's data, or throws the refusal in one of its payloads. @param {any} data */
export function unlessRefused(data) {
  const refusal = Object.values(data).find((payload) => payload?.error)?.error;
  if (refusal) throw new ApiError(refusal.code, refusal.message, refusal);
  return data;
}
