// Differential semi-gradient n-step Sarsa, line by line.

import { html, svg } from "../dom.js";
import { pair } from "../draw/bars.js";
import { arrow, at } from "../draw/canvas.js";
import { cart } from "../draw/cart.js";
import { number, t } from "../language.js";
import { choice, chosen, outcome } from "./choice.js";
import { operand, quantity, stat } from "./readout.js";
import { stepper } from "./stepper.js";

/** @typedef {import("./replays.js").Frame} Frame */
/** @typedef {import("./stepper.js").Chart} Chart */

const [DECIMALS, RATE_DECIMALS] = [4, 6];

/** @type {(frame: Frame, before: Frame, settings: Record<string, number>) => import("./choice.js").Line} */
function explain(frame, before, { n, alpha, beta }) {
  const { w, s, a, total, r_bar, g, window } = frame;
  if (frame.line.startsWith("choose")) return choice(w, s, a, "A", DECIMALS);
  if (frame.line === "act") {
    return {
      says: frame.failed
        ? t("A failure: −1 enters the window, and the cart starts afresh.")
        : t("No failure: the push enters the window with a reward of 0."),
      push: frame.failed ? undefined : a,
      numbers: outcome(frame),
      marks: chosen(s, a, "A"),
    };
  }

  const [oldest, borrowed] = [pair(window[0][0], window[0][1]), pair(s, a)];
  const delta = operand("delta", frame.delta, DECIMALS, "target");
  const aim = (/** @type {Chart} */ chart) => [chart.aim(oldest, g), chart.name(oldest, "τ")];
  switch (frame.line) {
    case "error":
      return {
        says: total
          ? t("A failure is in the window, and pulls down the target of the oldest push, τ.")
          : t("The target of the oldest push, τ, borrows the bar outlined in red."),
        push: a,
        numbers: [
          "δ = ",
          quantity("total", number(total)),
          ` − ${number(n)} × `,
          operand("rate", r_bar, RATE_DECIMALS),
          " + ",
          operand("borrowed", w[borrowed], DECIMALS, "estimate"),
          " − ",
          operand("old", w[oldest], DECIMALS, "estimate"),
          " = ",
          quantity("delta", number(frame.delta, DECIMALS), "target"),
        ],
        marks: (chart) => [chart.box(borrowed, "outline target"), ...aim(chart)],
      };
    case "average":
      return {
        says: t("The same error nudges the estimate of the average reward."),
        push: a,
        numbers: [
          quantity("old-rate", number(before.r_bar, RATE_DECIMALS)),
          ` + ${number(beta)} × `,
          delta,
          " = ",
          quantity("rate", number(r_bar, RATE_DECIMALS), "update"),
        ],
        marks: aim,
      };
    default:
      return {
        says: t("The bar of the oldest push moves towards its target."),
        push: a,
        numbers: [
          quantity("old", number(before.w[oldest], DECIMALS), "estimate"),
          ` + ${number(alpha)} × `,
          delta,
          " = ",
          quantity("new", number(w[oldest], DECIMALS), "update"),
        ],
        marks: (chart) => [
          chart.box(oldest, "former", 0, before.w[oldest]),
          chart.box(oldest, "outline update"),
          ...aim(chart),
        ],
      };
  }
}

/** A dashed outline for each push in the window. A bar that is in it again gets a second. */
function outlines(/** @type {Chart} */ chart, /** @type {number[][]} */ window) {
  const bars = window.map(([s, a]) => pair(s, a));
  return bars.map((i, k) => chart.box(i, "outline window", bars.indexOf(i) < k ? 6 : 3));
}

/** The window as a row of pushes with their rewards, the oldest first, and beside it R̄. */
/** @type {(frame: Frame, n: number, edges: number[]) => HTMLElement} */
function strip({ window, r_bar, line }, n, edges) {
  const slots = Array.from({ length: n }, (_, k) => {
    const entry = window[k - n + window.length];
    if (!entry) return html("li");
    const [s, a, r] = entry;
    const angle = (edges[s >> 1] + edges[(s >> 1) + 1]) / 2;
    const small = cart({ size: 13, pole: 16, angle, swing: s % 2 });
    const picture = at(23, 20, small, arrow(a ? 9 : -9, 3, a ? 10 : -10, 9, "push"));
    return html(
      "li",
      { class: r ? "failed" : "" },
      svg("svg", { width: 46, height: 28, "aria-hidden": true }, picture),
      quantity("reward", number(r), r ? "target" : ""),
    );
  });
  const average = quantity(
    "average",
    number(r_bar, RATE_DECIMALS),
    line === "average" ? "update" : "estimate",
  );
  return html(
    "div",
    { class: "stepper-window" },
    html(
      "div",
      { class: "live-stat" },
      html("span", {}, t("Window, oldest first")),
      html("ol", {}, ...slots),
    ),
    stat(t("Average reward"), average),
  );
}

export default function differentialSteps(/** @type {import("./stepper.js").Data} */ data) {
  return stepper(data, {
    titles: {
      choose: t("Start, and choose a push"),
      act: t("Take it"),
      "choose next": t("Choose the next push"),
      error: t("Once the window is full, find the error"),
      average: t("Update the average"),
      update: t("Update, and go back to line 2"),
    },
    startName: (start) => t("Step {step}", { step: number(start) }),
    view(frame, before, settings) {
      const line = explain(frame, before, settings);
      return {
        ...line,
        status: t("Step {step}", { step: number(frame.t) }),
        extra: strip(frame, settings.n, data.edges),
        marks: (chart) => [...outlines(chart, frame.window), ...line.marks(chart)],
      };
    },
  });
}
