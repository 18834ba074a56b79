// Building elements. Strings become text, never markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/** @type {<E extends Element>(element: E, attributes: Attributes, children?: Child[]) => E} */
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...present(children));
  return element;
}

/** Leave out the children that a condition has switched off. */
export const present = (/** @type {Child[]} */ children) =>
  children.filter((child) => child !== false && child !== undefined);

/**
 * @type {<T extends keyof HTMLElementTagNameMap>(
 *   tag: T, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[T]}
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(name: string, label: string, action: () => void) => HTMLButtonElement} */
export function button(name, label, action) {
  const element = html("button", { type: "button", name, class: "live-button" }, label);
  element.addEventListener("click", () => element.ariaDisabled === "true" || action());
  return element;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function enable(/** @type {HTMLElement} */ control, /** @type {boolean} */ enabled) {
  control.ariaDisabled = String(!enabled);
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
