const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const mayAnimate = () => !reduced.matches && !document.hidden;

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * A `mounted` hook: the new element flies in from the one whose data-anchor is `anchor`.
 * @param {string} anchor
 */
export function flyFrom(anchor) {
  return (/** @type {Element} */ element) => {
    const origin = document.querySelector(`[data-anchor="${anchor}"]`);
    if (!origin || !mayAnimate()) return;
    const [from, to] = [origin, element].map(centre);
    element.animate(
      { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"], zIndex: [5, 5] },
      { duration: 420, easing: "cubic-bezier(.3, .7, .3, 1)" },
    );
  };
}

/** @param {Element} element */
export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
