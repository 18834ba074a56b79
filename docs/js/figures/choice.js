// The lines that both steppers have: choosing a push, and taking it.

import { pair } from "../draw/bars.js";
import { number, t } from "../language.js";
import { quantity } from "./readout.js";

/** @typedef {Omit<import("./stepper.js").View, "status">} Line */

/** @type {(w: number[], s: number, a: number, name: string, decimals: number) => Line} */
export function choice(w, s, a, name, decimals) {
  const [left, right] = [w[pair(s, 0)], w[pair(s, 1)]];
  const push = a ? t("push right") : t("push left");
  const lead = a ? right - left : left - right;
  let says = t("The two values tie, so chance decides: {push}.", { push });
  if (lead > 0) says = t("The higher value wins: {push}.", { push });
  if (lead < 0) says = t("This time it explores, against its values: {push}.", { push });
  return {
    says,
    push: a,
    numbers: [
      `${t("left")} `,
      quantity("left", number(left, decimals), "estimate"),
      ` ${left === right ? "=" : left > right ? ">" : "<"} ${t("right")} `,
      quantity("right", number(right, decimals), "estimate"),
    ],
    marks: chosen(s, a, name),
  };
}

/** @type {(s: number, a: number, name: string) => Line["marks"]} */
export const chosen = (s, a, name) => (chart) => [
  chart.box(pair(s, a), "chosen"),
  chart.push(s, a, "push"),
  chart.name(pair(s, a), name),
];

/** The reward and the state that a push led to. */
export const outcome = (/** @type {import("./replays.js").Frame} */ { r, angle, x }) => [
  "R = ",
  quantity("r", number(r), r < 0 ? "target" : ""),
  " · θ = ",
  quantity("angle", `${number(angle, 2)}°`),
  " · x = ",
  quantity("x", `${number(x, 3)} m`),
];
