// A figure has one video for each theme. The visible one plays while it is in view,
// unless the reader has paused it or has asked for less motion.

import { html } from "./dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function manageVideo(/** @type {HTMLElement} */ figure) {
  const videos = [...figure.querySelectorAll("video")];
  /** @type {Set<Element>} */
  const inView = new Set();
  let wanted = !calm.matches;

  function update() {
    for (const video of videos) {
      // A browser may refuse to play. The poster and the controls then remain.
      if (wanted && inView.has(video)) video.play().catch(() => {});
      else video.pause();
    }
  }

  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRatio } of entries) {
        if (intersectionRatio >= 0.5) inView.add(target);
        else inView.delete(target);
      }
      update();
    },
    { threshold: 0.5 },
  );
  for (const video of videos) {
    observer.observe(video);
    for (const event of ["play", "pause"]) {
      video.addEventListener(event, () => {
        if (inView.has(video)) wanted = !video.paused;
      });
    }
  }
  calm.addEventListener("change", () => {
    wanted = !calm.matches;
    update();
  });

  const [light] = videos;
  light.before(
    html("img", { class: "print-poster", src: light.poster, alt: light.ariaLabel ?? "" }),
  );
}
