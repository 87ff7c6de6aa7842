// Addresses live in the fragment, so table ids and invite codes stay out of server logs.

export const HOME = "#/";
export const tableRoute = (/** @type {string} */ id) => `#/table/${id}`;
export const joinRoute = (/** @type {string} */ code) => `#/join/${encodeURIComponent(code)}`;
export const absolute = (/** @type {string} */ route) => new URL(route, location.href).href;

/** @param {string} route */
export function go(route) {
  location.hash = route;
}

export function currentRoute() {
  const [, name = "", argument = ""] = location.hash.split("/");
  try {
    return { name, argument: decodeURIComponent(argument) };
  } catch {
    return { name, argument };
  }
}
