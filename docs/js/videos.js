// A figure has one video for each theme. The visible one plays while it is in view,
// unless the reader has paused it or has asked for less motion.

import { button, html } from "./dom.js";
import { t } from "./language.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function manageVideo(/** @type {HTMLElement} */ figure) {
  const videos = [...figure.querySelectorAll("video")];
  /** @type {Set<Element>} */
  const inView = new Set();
  let wanted = !calm.matches;

  function update(playing = wanted) {
    wanted = playing;
    toggle.textContent = wanted ? t("Pause") : t("Play");
    for (const video of videos) {
      if (!wanted || !inView.has(video)) video.pause();
      // A browser may refuse to play until the reader asks.
      else video.play().catch((error) => error.name === "AbortError" || update(false));
    }
  }

  // The browser's own controls would cover the cart.
  const toggle = button("play", "", () => update(!wanted));
  const time = html("input", { type: "range", max: 100, value: 0, "aria-label": t("Time") });
  time.addEventListener("input", () => {
    update(false);
    const video = videos.find((video) => video.offsetWidth);
    if (video?.duration) video.currentTime = (video.duration * time.valueAsNumber) / 100;
    else if (video) video.preload = "auto";
  });

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) inView.add(target);
      else inView.delete(target);
    }
    update();
  });
  for (const video of videos) {
    video.controls = false;
    video.addEventListener("click", () => update(!wanted));
    video.addEventListener("timeupdate", () => {
      if (wanted) time.valueAsNumber = (100 * video.currentTime) / video.duration;
    });
    observer.observe(video);
  }
  calm.addEventListener("change", () => update(!calm.matches));

  const [{ poster, ariaLabel }] = videos;
  videos[videos.length - 1].after(
    html("img", { class: "print-poster", src: poster, alt: ariaLabel ?? "" }),
    html("div", { class: "live-controls video-controls" }, toggle, time),
  );
  update();
}
