/**
 * Named events and their listeners. React Native has no EventTarget.
 * @template {Record<string, any>} Events What each event carries, by name.
 */
export class Emitter {
  /** @type {Map<keyof Events, Set<(value: any) => void>>} */
  #listeners = new Map();

  /**
   * Adds a listener, and returns the function that removes it.
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(value: Events[Name]) => void} listener
   * @returns {() => void}
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** @protected @template {keyof Events} Name @param {Name} name @param {Events[Name]} [value] */
  emit(name, value) {
    const listeners = this.#listeners.get(name) ?? new Set();
    for (const listener of [...listeners]) {
      try {
        if (listeners.has(listener)) listener(value);
      } catch (error) {
        // The app's own fault is reported as uncaught, and costs no other listener its event.
        setTimeout(() => {
          throw error;
        });
      }
    }
  }
}
