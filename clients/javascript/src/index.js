export { Client } from "./client.js";
export { ApiError, hasCode } from "./errors.js";
export { LiveTable } from "./live-table.js";
export { MyTables } from "./my-tables.js";
export { leaveSearch } from "./search.js";
export { asGuest, atBackend, withIdToken, withLinkCode } from "./sign-in.js";

/** @typedef {import("./generated/types.js").Api} Api */
/** @typedef {import("./generated/types.js").GameTableFieldsFragment} TableSummary */
/** @typedef {import("./generated/types.js").PlayerFieldsFragment} Player */
/** @typedef {import("./generated/types.js").TableEventFieldsFragment} TableEvent */
/** @typedef {import("./types.js").ClientOptions} ClientOptions */
/** @typedef {import("./types.js").Connection} Connection */
/** @typedef {import("./types.js").ErrorCode} ErrorCode */
/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").TokenStorage} TokenStorage */
