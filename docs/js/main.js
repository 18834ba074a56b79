// Brings a page to life. Each part is fetched only by the pages that use it.

import { all } from "./dom.js";
import { manageVideo } from "./videos.js";

/** Replace a figure's static form with the live one that `figures/NAME.js` builds. */
async function enliven(/** @type {HTMLElement} */ figure) {
  const { live, src = "" } = figure.dataset;
  const [module, data] = await Promise.all([
    import(`./figures/${live}.js`),
    fetch(src).then((response) => response.json()),
  ]);
  figure.querySelector(".figure-static")?.after(module.default(data));
  figure.classList.add("is-live");
}

all("figure[data-live]").forEach(enliven);
all("figure.video").forEach(manageVideo);
for (const block of all(".program, .exercise-code")) {
  import("./programs/runner.js").then(({ addRunner }) => addRunner(block));
}
