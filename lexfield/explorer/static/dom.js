// Building the page. Strings only ever become text nodes or attribute values, so no word can become markup.

export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
export const focused = () => /** @type {HTMLElement} */ (document.activeElement);

/** Make an element. A name may carry classes, as in "p.note", and a function as an attribute is a listener. */
export function el(name, attributes, ...children) {
  return made(tag => document.createElement(tag), name, attributes, children);
}

export function svg(name, attributes, ...children) {
  return made(tag => document.createElementNS("http://www.w3.org/2000/svg", tag), name, attributes, children);
}

function made(create, name, attributes, children) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (key === "style") Object.assign(element.style, value);
    else if (isThere(value)) element.setAttribute(key, value);
  }
  element.append(...children.flat(Infinity).filter(isThere));
  return element;
}

const isThere = value => value !== null && value !== undefined && value !== false;

/** Replace an element's contents. The focus stays with whatever has the same data-key. */
export function fill(element, ...children) {
  const key = element.contains(focused()) && focused().dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter(isThere));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Return a box that calls `fit(box, width)` once it is on the page, and again whenever its width changes. */
export function fitted(fit, ...children) {
  // The box itself would also report the changes of height that fitting makes.
  const [ruler, box] = [el("div", {}), el("div", {}, children)];
  new ResizeObserver(() => ruler.clientWidth > 0 && fit(box, ruler.clientWidth)).observe(ruler);
  return el("div", {}, ruler, box);
}

export const button = (label, click, attributes = {}) => el("button", { type: "button", click, ...attributes }, label);
export const spaced = word => word.replaceAll("_", " ");
export const count = number => number.toLocaleString("en");
export const percent = share => `${(100 * share).toFixed(1)}%`;
export const pValue = p => (p < 0.001 ? "< 0.001" : p.toFixed(3));
export const signed = number => (number < 0 ? "" : "+") + number.toFixed(2);
