// Addresses live in the fragment, so table ids and invite codes stay out of server logs.

export const HOME = "#/";
export const MY_GAMES = "#/games";
export const tableRoute = (/** @type {string} */ id) => `#/table/${id}`;
export const tournamentRoute = (/** @type {string} */ id) => `#/tournament/${id}`;
export const joinRoute = (/** @type {string} */ code) => `#/join/${encodeURIComponent(code)}`;
export const absolute = (/** @type {string} */ route) => new URL(route, location.href).href;

/** @param {string} route */
export function go(route) {
  location.hash = route;
}

export function currentRoute(address = location.href) {
  // Links come back from chats with a slash or a query on the end.
  const [, name = "", argument = ""] = new URL(address).hash.split(/[/?]+/);
  try {
    return { name, argument: decodeURIComponent(argument) };
  } catch {
    return { name, argument };
  }
}

/** @param {string} address */
export function tableIdIn(address) {
  const { name, argument } = currentRoute(address);
  return name === "table" ? argument : null;
}

/** People paste the whole link too. @param {string} typed */
export const inviteCodeIn = (typed) => /#\/+join\/+([^/?\s]+)/.exec(typed)?.[1] ?? typed;

/** Whether the page on show is this one. @param {string} route */
export function isAt(route) {
  const [here, there] = [currentRoute(), currentRoute(absolute(route))];
  return here.name === there.name && here.argument === there.argument;
}
