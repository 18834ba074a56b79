// What a reader sees while Python loads and works.

import { html } from "../dom.js";
import { t } from "../language.js";

export function progressBar() {
  const bar = html("progress", { "aria-hidden": true });
  const words = html("span", { role: "status" });
  bar.hidden = true;
  return {
    element: html("span", { class: "live-progress" }, bar, words),

    /** @type {(loaded: number | undefined, working: string) => void} */
    show(loaded, working) {
      if (loaded === undefined) return;
      const text = loaded < 1 ? t("Loading Python…") : working;
      if (words.textContent !== text) words.textContent = text;
      if (loaded < 0.99) bar.value = loaded;
      else bar.removeAttribute("value");
      bar.hidden = false;
    },

    hide(closing = "") {
      bar.hidden = true;
      words.textContent = closing;
    },
  };
}
