// Episodic semi-gradient Sarsa, line by line.

import { pair } from "../draw/bars.js";
import { number, t } from "../language.js";
import { choice, chosen, outcome } from "./choice.js";
import { operand, quantity } from "./readout.js";
import { stepper } from "./stepper.js";

/** @typedef {import("./replays.js").Frame} Frame */

const DECIMALS = 2;

export default function sarsaSteps(/** @type {import("./stepper.js").Data} */ data) {
  const fell = (/** @type {Frame} */ { angle }) => Math.abs(angle) >= data.limits.angle;

  /** @type {(frame: Frame, before: Frame, alpha: number) => import("./choice.js").Line} */
  function explain(frame, before, alpha) {
    const { w, s, a, r, g, s_next, a_next } = frame;
    const [taken, borrowed] = [pair(s, a), pair(s_next, a_next)];
    const names = (/** @type {import("./stepper.js").Chart} */ chart) =>
      taken === borrowed
        ? [chart.name(taken, "A = A′")]
        : [chart.name(taken, "A"), chart.name(borrowed, "A′")];

    /** @type {(target: number, says: string) => import("./choice.js").Line} */
    const update = (target, says) => ({
      says,
      numbers: [
        quantity("old", number(before.w[taken], DECIMALS), "estimate"),
        ` + ${number(alpha)} × (`,
        quantity("target", number(target, DECIMALS), "target"),
        " − ",
        operand("old", before.w[taken], DECIMALS, "estimate"),
        ") = ",
        quantity("new", number(w[taken], DECIMALS), "update"),
      ],
      marks: (chart) => [
        chart.box(taken, "former", 0, before.w[taken]),
        chart.box(taken, "outline update", 1.5),
        chart.aim(taken, target),
        chart.name(
          taken,
          `A ${["↓", "=", "↑"][1 + Math.sign(w[taken] - before.w[taken])]}`,
          "update",
        ),
      ],
    });

    switch (frame.line) {
      case "choose":
        return choice(w, s, a, "A", DECIMALS);
      case "act": {
        const ending = fell(frame)
          ? t("The pole has fallen: S′ is terminal.")
          : t("The cart has left the track: S′ is terminal.");
        return {
          says: frame.failed ? ending : t("The push moves the cart, and the dot moves to S′."),
          push: a,
          numbers: outcome(frame),
          marks: chosen(s, a, "A"),
        };
      }
      case "choose next":
        return {
          ...choice(w, s_next, a_next, "A′", DECIMALS),
          marks: (chart) => [
            chart.box(borrowed, "chosen"),
            chart.push(s_next, a_next, "push"),
            ...names(chart),
          ],
        };
      case "target":
        return {
          says:
            taken === borrowed
              ? t("The target borrows the very bar that it will update.")
              : t("The target borrows the bar of A′. The red line marks it on the bar of A."),
          push: a_next,
          numbers: [
            "G = ",
            quantity("r", number(r)),
            " + 1 × ",
            operand("borrowed", w[borrowed], DECIMALS, "estimate"),
            " = ",
            quantity("target", number(g, DECIMALS), "target"),
          ],
          marks: (chart) => [
            chart.box(borrowed, "outline target", 1.5),
            chart.aim(taken, g),
            ...names(chart),
          ],
        };
      case "update":
        return {
          ...update(g, t("The bar of A moves towards the target. Then A′ becomes A.")),
          push: a_next,
        };
      default:
        return update(r, t("Nothing follows the end, so the target is the reward alone."));
    }
  }

  return stepper(data, {
    titles: {
      choose: t("Start an episode and choose A"),
      act: t("Take A"),
      "last update": t("If S′ is terminal, update and start again"),
      "choose next": t("Otherwise choose A′"),
      target: t("Form the target"),
      update: t("Update, and go back to line 2"),
    },
    startName: (start) => t("Episode {episode}", { episode: number(start) }),
    view: (frame, before, { alpha }) => ({
      ...explain(frame, before, alpha),
      look: frame.failed ? (fell(frame) ? "fallen" : "derailed") : "",
      status: t("Episode {episode}, step {step}", {
        episode: number(frame.episode),
        step: number(frame.t),
      }),
    }),
  });
}
