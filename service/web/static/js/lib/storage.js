// localStorage, or memory where the browser refuses it.

export const PREFIX = "sobremesa.";
/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string | null} value */
export function remember(name, value) {
  try {
    unsaved.delete(name);
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, value);
  } catch {
    unsaved.set(name, value);
  }
}

/** @param {string} name @param {() => void} listener */
export function onChangeInAnotherTab(name, listener) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key === PREFIX + name) listener();
  });
}
