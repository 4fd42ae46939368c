// Describes elements as plain values, and patches the document to match, so that focus and typing survive a redraw.
// Text only ever becomes a text node or an attribute's value: nothing here parses markup.

/** @typedef {Record<string, any>} Props `on...` are handlers, `vars` CSS variables, `key` an identity; the rest attributes. */
/** @typedef {{tag: string, props: Props, children: (View | string)[]}} View */
/** @typedef {View | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag and its classes, such as "button.big"
 * @param {Props} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...names] = selector.split(".");
  const classes = [...names, ...[props.class].flat()].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: classes || null }, children: flatten(children) };
}

/** @param {Child[]} children */
function flatten(children) {
  return children.flat(2).flatMap((child) => {
    if (typeof child === "number") return [String(child)];
    return child ? [child] : [];
  });
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+(?: [\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+)*/g;

/** Two Hebrew or Arabic names in one sentence would swap places, unless each is set apart. @param {string} text */
const isolated = (text) => text.replace(RIGHT_TO_LEFT, "\u2068$&\u2069");

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const spare = new Set(parent.childNodes);
  const nodes = flatten(children).map((child) => {
    const view = typeof child === "string" && parent.localName !== "bdi" ? isolated(child) : child;
    const node = reuse(spare, view) || create(parent, view);
    if (typeof view !== "string") update(/** @type {HTMLElement} */ (node), view);
    else if (node.nodeValue !== view) node.nodeValue = view;
    return node;
  });
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Element} parent
 * @param {View} view
 */
export function append(parent, view) {
  const element = /** @type {HTMLElement} */ (create(parent, view));
  update(element, view);
  return parent.appendChild(element);
}

/** @param {View | string | undefined} view */
function identity(view) {
  if (typeof view !== "object") return "";
  return `${view.tag} ${String(view.props.class).split(" ")[0]} ${view.props.key}`;
}

/**
 * @param {Set<ChildNode>} spare
 * @param {View | string} view
 */
function reuse(spare, view) {
  const wanted = identity(view);
  for (const node of spare) {
    if (node instanceof Text ? wanted === "" : wanted && identity(drawn.get(node)) === wanted) {
      spare.delete(node);
      return node;
    }
  }
  return null;
}

/**
 * @param {Element} parent
 * @param {View | string} view
 * @returns {ChildNode}
 */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  if (view.tag === "svg" || parent.namespaceURI === SVG) return document.createElementNS(SVG, view.tag);
  return document.createElement(view.tag);
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 */
function update(element, view) {
  const before = (drawn.get(element) || h("")).props;
  for (const name in { ...before, ...view.props }) {
    const value = view.props[name];
    if (value === before[name] || name === "key") continue;
    if (name.startsWith("on")) Reflect.set(element, name, value || null);
    else if (name === "vars") setVars(element, value);
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    if (name === "value" && element instanceof HTMLInputElement) element.value = value == null ? "" : value;
  }
  drawn.set(element, view);
  render(element, view.children);
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} [vars]
 */
export function setVars(element, vars = {}) {
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, String(value));
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
}

/** @param {string} id of an element of index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector */
export function focus(selector) {
  for (const element of all(selector).slice(0, 1)) element.focus({ preventScroll: true });
}

/** What is typed in the field that this event came from. @param {Event} event */
export const typedIn = (event) => /** @type {HTMLInputElement} */ (event.target).value;
