// Numbers to read beside a drawing.

import { html } from "../dom.js";
import { number } from "../language.js";

/** A number in the colour of its role. @type {(name: string, words: string, role?: string) => HTMLElement} */
export const quantity = (name, words, role = "") =>
  html("b", { class: role, "data-name": name }, words);

/** A number under its name. @type {(label: string, value: HTMLElement) => HTMLElement} */
export const stat = (label, value) =>
  html("p", { class: "live-stat" }, html("span", {}, label), value);

/** How to work a figure. @type {(...sentences: string[]) => HTMLElement} */
export const hint = (...sentences) => html("p", { class: "live-hint" }, sentences.join(" "));

/** Mathematics that the build has typeset. */
export function typeset(/** @type {string} */ markup) {
  const element = html("span");
  element.innerHTML = markup;
  return element;
}

/**
 * One term of a sum, in brackets if it is negative and follows a sign.
 * @type {(name: string, value: number, decimals: number | undefined, role?: string) => HTMLElement}
 */
export function operand(name, value, decimals, role) {
  const words = number(value, decimals);
  return quantity(name, words.startsWith("−") ? `(${words})` : words, role);
}
