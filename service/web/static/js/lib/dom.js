// Views describe the page with h(), and redraw() brings the document into line. Elements are kept
// between redraws, so focus, scrolling and transitions survive. Strings only ever become text.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
const NOT_ATTRIBUTES = new Set(["key", "class", "vars", "mounted", "updated", ...LIVE_PROPERTIES]);

/** @type {WeakMap<Node, { key: string, props: VNode["props"] }>} */
const drawn = new WeakMap();
/** @type {(() => void)[]} */
let hooks = [];
let draw = () => {};
let scheduled = false;

/**
 * Besides attributes and on… handlers, props may hold `key`, `class` (a name, or a map of names to
 * conditions), `vars` (CSS custom properties) and the hooks `mounted` and `updated`.
 * @param {string} selector A tag and its fixed classes, such as "p.note".
 * @param {VNode["props"] | null} [props]
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children: flatten(children) };
}

/** @param {Element} root @param {() => Child} view @param {() => void} afterwards */
export function mount(root, view, afterwards) {
  draw = () => {
    scheduled = false;
    patchChildren(root, flatten(view()));
    const due = hooks;
    hooks = [];
    for (const hook of due) hook();
    afterwards();
  };
  redraw();
}

export function redraw() {
  if (!scheduled) queueMicrotask(() => draw());
  scheduled = true;
}

/** @param {Child} child @returns {(VNode | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** @param {Element} parent @param {(VNode | string)[]} children */
function patchChildren(parent, children) {
  const unused = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.key, node]));
  /** @type {Map<string, number>} */
  const seen = new Map();
  const nodes = children.map((child) => {
    const kind = typeof child === "string" ? "" : `${child.selector} ${child.props.key ?? ""}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    const key = `${kind} ${seen.get(kind)}`;
    const node = unused.get(key) ?? create(child, parent);
    unused.delete(key);
    if (typeof child !== "string") patch(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
    return node;
  });
  for (const node of unused.values()) node.remove();
  nodes.forEach((node, index) => {
    const present = parent.childNodes[index] ?? null;
    if (present !== node) parent.insertBefore(node, present);
  });
}

/** @param {VNode | string} child @param {Element} parent */
function create(child, parent) {
  if (typeof child === "string") return document.createTextNode("");
  const [tag] = child.selector.split(".");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (child.props.mounted) hooks.push(() => child.props.mounted(element));
  return element;
}

/** @param {HTMLElement} element @param {VNode} node */
function patch(element, { selector, props, children }) {
  const before = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    if (NOT_ATTRIBUTES.has(name)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
    else if (props[name] !== before[name]) setAttribute(element, name, props[name]);
  }
  const classes = [...selector.split(".").slice(1), ...classNames(props.class)].join(" ");
  if ((element.getAttribute("class") ?? "") !== classes) element.setAttribute("class", classes);
  for (const name of Object.keys({ ...before.vars, ...props.vars })) {
    const value = props.vars?.[name];
    if (value !== before.vars?.[name]) element.style.setProperty(`--${name}`, value ?? null);
  }
  patchChildren(element, children);
  for (const name of LIVE_PROPERTIES) {
    const stale = name in props && String(Reflect.get(element, name)) !== String(props[name]);
    if (stale) Reflect.set(element, name, props[name]);
  }
  if (props.updated) hooks.push(() => props.updated(element));
}

/** @param {string | Record<string, unknown>} given */
function classNames(given = {}) {
  return typeof given === "string" ? [given] : Object.keys(given).filter((name) => given[name]);
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
  if (isFlag) element.toggleAttribute(name, value);
  else if (value == null) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** @this {Element} @param {Event} event */
function dispatch(event) {
  drawn.get(this)?.props[`on${event.type}`]?.(event);
  redraw();
}
