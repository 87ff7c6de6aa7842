// Runs in the page for fit.py, and lists what does not fit.
(selectors) => {
  const SLACK = 1;
  const found = [];
  const name = (element) =>
    `${element.localName}.${[...element.classList].join(".")} "${element.textContent.slice(0, 30)}"`;
  const holds = (outer, inner) =>
    inner.left >= outer.left - SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.bottom <= outer.bottom + SLACK;
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const isSeen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    ancestors(element).every((each) => getComputedStyle(each).clipPath !== "inset(50%)");

  function checkInView(element) {
    const box = element.getBoundingClientRect();
    if (!holds(new DOMRect(0, 0, innerWidth, innerHeight), box))
      return found.push(`${name(element)} leaves the window`);
    const clipper = ancestors(element.parentElement).find(
      (each) =>
        getComputedStyle(each).overflowY !== "visible" &&
        !holds(each.getBoundingClientRect(), box),
    );
    if (clipper) return found.push(`${name(element)} is cut off by ${name(clipper)}`);
    for (const across of [0.2, 0.5, 0.8])
      for (const down of [0.2, 0.5, 0.8]) {
        const top = document.elementFromPoint(box.x + box.width * across, box.y + box.height * down);
        const isOwn = element.contains(top) || top.contains(element);
        const isStripInBar = element.matches(".bar") && top.closest(".strip");
        if (!isOwn && !isStripInBar) return found.push(`${name(element)} is under ${name(top)}`);
      }
  }

  function checkText(button) {
    const texts = document.createTreeWalker(button, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const parent = texts.currentNode.parentElement;
      const isShortened = ancestors(parent).some((each) => {
        const style = getComputedStyle(each);
        return style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
      });
      if (!texts.currentNode.data.trim() || !isSeen(parent) || isShortened) continue;
      const range = new Range();
      range.selectNodeContents(texts.currentNode);
      if (!holds(button.getBoundingClientRect(), range.getBoundingClientRect()))
        return found.push(`text leaves ${name(button)}`);
      for (const { 0: word, index } of texts.currentNode.data.matchAll(/\p{L}{2,20}/gu)) {
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (range.getClientRects().length > 1) return found.push(`"${word}" is broken`);
      }
    }
  }

  const root = document.documentElement;
  if (root.scrollHeight > innerHeight + SLACK || root.scrollWidth > innerWidth + SLACK)
    found.push("the page scrolls");
  const cloth = document.querySelector(".cloth");
  if (cloth.scrollHeight > cloth.clientHeight + SLACK)
    found.push(`the cloth scrolls by ${cloth.scrollHeight - cloth.clientHeight}px`);
  for (const selector of selectors) {
    const elements = [...document.querySelectorAll(selector)].filter(isSeen);
    if (!elements.length) found.push(`no ${selector} is shown`);
    elements.forEach(checkInView);
  }
  [...document.querySelectorAll("button, .button")].filter(isSeen).forEach(checkText);
  return found;
};
