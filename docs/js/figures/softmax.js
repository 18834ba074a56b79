// A state, times the weights, summed to two scores, and turned into two probabilities.

import { button, html } from "../dom.js";
import { canvas } from "../draw/canvas.js";
import { leanNote, TRACK_HEIGHT, track } from "../draw/cart.js";
import { number, t } from "../language.js";
import { hint, quantity } from "./readout.js";

/**
 * @param {object} data
 * @param {number[][]} data.weights A row for each state variable, and a column for each push.
 * @param {number[]} data.example The state to start from.
 * @param {number[]} data.reach How far each slider goes on either side of 0.
 * @param {number} data.step
 * @param {{track: number, angle: number}} data.limits
 */
export default function softmax({ weights, example, reach, step, limits }) {
  const names = [t("Position"), t("Velocity"), t("Angle"), t("Angular velocity")];
  const units = ["m", "m/s", "rad", "rad/s"];
  const sliders = reach.map((max, i) => {
    const slider = html("input", { type: "range", min: -max, max, step, "aria-label": names[i] });
    slider.addEventListener("input", show);
    slider.addEventListener("keydown", (event) => {
      // The browser's own stride is one `step`, which would take a thousand presses.
      const sign = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!sign || event.altKey || event.metaKey) return;
      event.preventDefault();
      slider.valueAsNumber += sign * step * Math.round(max / step / 50);
      show();
    });
    return slider;
  });
  const state = () => sliders.map((slider) => slider.valueAsNumber);

  const scene = canvas(TRACK_HEIGHT, (width) => {
    const [x, , theta, omega] = state();
    const swing = omega ? Number(omega > 0) : undefined;
    return [track(width, limits, { x, angle: (theta * 180) / Math.PI, swing })];
  });

  const cells = () => [html("td"), html("td")];
  const [products, scores, chances] = [weights.map(cells), cells(), cells()];
  const readings = sliders.map(() => html("span"));

  function show() {
    const s = state();
    const terms = [0, 1].map((a) => s.map((value, i) => value * weights[i][a]));
    const x = terms.map((column) => column.reduce((sum, term) => sum + term));
    for (const [i, value] of s.entries()) {
      sliders[i].ariaValueText = `${number(value, 3)} ${units[i]}`;
      readings[i].replaceChildren(quantity(`state-${i}`, number(value, 3)), ` ${units[i]}`);
    }
    for (const a of [0, 1]) {
      for (const [i, term] of terms[a].entries()) {
        const weight = html("span", { class: "estimate" }, `× ${number(weights[i][a], 2)}`);
        products[i][a].replaceChildren(weight, " ", html("span", {}, `= ${number(term, 3)}`));
      }
      const chance = 1 / (1 + Math.exp(x[1 - a] - x[a])); // the softmax of two scores
      scores[a].replaceChildren(quantity(`score-${a}`, number(x[a], 3)));
      chances[a].replaceChildren(
        quantity(`chance-${a}`, number(chance, 3)),
        html("span", { class: "chance", style: `--chance: ${chance}` }),
      );
    }
    scene.redraw();
  }

  function set(/** @type {number[]} */ values) {
    for (const [i, value] of values.entries()) sliders[i].valueAsNumber = value;
    show();
  }
  set(example);

  /** @type {(heading: (Node | string)[], cells: Node[]) => HTMLElement} */
  const row = (heading, cells) =>
    html("tr", {}, html("th", { scope: "row" }, ...heading), ...cells);
  const headings = [t("State"), t("push left"), t("push right")];
  return html(
    "div",
    { class: "live softmax" },
    scene.element,
    html(
      "table",
      { class: "softmax-table" },
      html(
        "thead",
        {},
        html("tr", {}, ...headings.map((words) => html("th", { scope: "col" }, words))),
      ),
      html(
        "tbody",
        {},
        ...sliders.map((slider, i) =>
          row([html("div", {}, html("span", {}, names[i]), readings[i]), slider], products[i]),
        ),
      ),
      html(
        "tfoot",
        {},
        row([t("Scores: the sum of each column")], scores),
        row([t("Probabilities: their softmax")], chances),
      ),
    ),
    html(
      "div",
      { class: "live-controls" },
      button("example", t("Worked example"), () => set(example)),
      button("rest", t("Upright and at rest"), () => set([0, 0, 0, 0])),
    ),
    hint(t("Move a slider. The blue numbers are the weights."), leanNote()),
  );
}
