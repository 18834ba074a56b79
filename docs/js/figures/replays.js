// Choosing what a stepper replays: a moment of the page's run, or of a run with the reader's settings.

import { button, html } from "../dom.js";
import { t } from "../language.js";
import { ask, Stopped } from "../python/client.js";
import { progressBar } from "../python/progress.js";

/**
 * The algorithm's variables just after one of its lines. See scripts/browser/replays.py.
 * @typedef {{line: string, failed: boolean, w: number[], window: number[][]} & Record<
 *   "t" | "episode" | "x" | "angle" | "situation" | "s" | "a" | "r" | "s_next" | "a_next" | "g" |
 *   "total" | "delta" | "r_bar", number>} Frame
 */
/** @typedef {{frames: Frame[], limits: number[], settings: Record<string, number>}} Replay */
/**
 * @typedef {object} Source
 * @property {string} tracer The Python function that makes a replay.
 * @property {Record<string, {value: number, min: number, max: number, step: string}>} settings
 * @property {{start: number, changes: Partial<Frame>[]}[]} replays
 */

/** @type {(changes: Partial<Frame>[], settings: Record<string, number>) => Replay} */
function unfold(changes, settings) {
  let frame = /** @type {Frame} */ (/** @type {unknown} */ ({ w: [] }));
  const frames = changes.map((change) => {
    frame = { ...frame, ...change, w: change.w ? Object.assign([...frame.w], change.w) : frame.w };
    return frame;
  });
  const values = [0, ...changes.flatMap(({ w = [], g = 0 }) => [...Object.values(w), g])];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return { frames, settings, limits: [low, Math.max(high, low + 0.1)] };
}

/**
 * @param {Source} source
 * @param {(start: number) => string} startName
 * @param {(replay: Replay) => void} onChoice Called at once, and after each choice.
 */
export function replays(source, startName, onChoice) {
  const fields = Object.entries(source.settings);
  const defaults = Object.fromEntries(fields.map(([name, { value }]) => [name, value]));
  const known = new Map(
    source.replays.map(({ start, changes }) => [JSON.stringify({ start, ...defaults }), changes]),
  );
  let [chosen, applied, turn] = [0, defaults, 0];

  const progress = progressBar();
  const message = html("p", { class: "live-note", role: "status" });

  /** @type {(moment: number, settings: Record<string, number>) => Promise<void>} */
  async function choose(moment, settings) {
    const options = { start: source.replays[moment].start, ...settings };
    const [key, mine] = [JSON.stringify(options), ++turn];
    message.textContent = "";
    try {
      if (!known.has(key)) {
        starts.ariaBusy = "true";
        const listen = (/** @type {import("../python/client.js").News} */ news) =>
          mine === turn && progress.show(news.loaded, t("Tracing your run…"));
        const changes = await ask({ module: "replays", name: source.tracer, options }, listen);
        known.set(key, changes);
      }
      if (mine !== turn) return;
      [chosen, applied] = [moment, settings];
      for (const [i, tab] of tabs.entries()) tab.ariaPressed = String(i === moment);
      if (settings !== defaults) message.textContent = t("The figure now shows your run.");
      onChoice(unfold(known.get(key) ?? [], settings));
    } catch (error) {
      if (!(error instanceof Stopped) && mine === turn) message.textContent = String(error);
    } finally {
      if (mine === turn) {
        progress.hide();
        starts.ariaBusy = null;
      }
    }
  }

  const tabs = source.replays.map(({ start }, i) =>
    button(`start-${start}`, startName(start), () => choose(i, applied)),
  );
  const starts = html(
    "div",
    { class: "live-tabs", role: "group", "aria-label": t("Start from") },
    ...tabs,
  );

  /** @type {Record<string, string>} */
  const labels = {
    seed: t("Seed"),
    alpha: t("Step size α"),
    epsilon: t("Exploration ε"),
    initial: t("Initial weights"),
    n: t("Window n"),
    beta: t("Step size β"),
  };
  const inputs = fields.map(([name, range]) =>
    html("input", { type: "number", required: "", name, ...range }),
  );
  const form = html(
    "form",
    {},
    html(
      "div",
      { class: "live-fields" },
      ...inputs.map((input) => html("label", {}, labels[input.name], input)),
    ),
    html(
      "div",
      { class: "live-controls" },
      html("button", { name: "trace", class: "live-button primary" }, t("Trace this run")),
      html("button", { name: "defaults", class: "live-button", type: "reset" }, t("Reset")),
      progress.element,
      message,
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    choose(chosen, Object.fromEntries(inputs.map((input) => [input.name, input.valueAsNumber])));
  });
  form.addEventListener("reset", () => choose(chosen, defaults));

  // Not a <details>: the theme would dress it as a callout.
  const toggle = button("settings", t("Try your own settings"), () => {
    form.hidden = !form.hidden;
    toggle.ariaExpanded = String(!form.hidden);
  });
  [form.hidden, toggle.ariaExpanded] = [true, "false"];

  choose(0, defaults);
  return { starts, settings: html("div", { class: "live-settings" }, toggle, form) };
}
