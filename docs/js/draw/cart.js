// The cart and its pole, at every size. The hinge is at (0, 0).

import { svg } from "../dom.js";
import { number, t } from "../language.js";
import { arrow, at, line, scale, text } from "./canvas.js";

/** Leans are drawn this many times larger than they are: 12° is hard to see. */
export const LEAN = 3;

export const leanNote = () => t("Leans are drawn {k} times their true size.", { k: number(LEAN) });

/** Where a pole of this length ends. @type {(degrees: number, length: number) => [number, number]} */
export function tip(degrees, length) {
  const radians = (LEAN * degrees * Math.PI) / 180;
  return [length * Math.sin(radians), -length * Math.cos(radians)];
}

/**
 * @param {object} cart
 * @param {number} cart.size The body's width. Its wheels reach half of that below the hinge.
 * @param {number} cart.pole The pole's length.
 * @param {number} cart.angle In degrees.
 * @param {number} [cart.swing] 0 for left and 1 for right: a curved arrow.
 * @param {number} [cart.push] 0 for left and 1 for right: a yellow arrow.
 * @param {string} [cart.look]
 */
export function cart({ size, pole, angle, swing, push, look = "" }) {
  const side = push ? 1 : -1;
  return svg(
    "g",
    { class: `cart ${look}` },
    svg("rect", { x: -size / 2, width: size, height: 0.36 * size, rx: size / 14 }),
    ...[-0.28, 0.28].map((x) => svg("circle", { cx: x * size, cy: 0.38 * size, r: 0.12 * size })),
    svg("path", { d: `M0 0L${tip(angle, pole)}`, class: "pole", "stroke-width": 1 + size / 13 }),
    swing !== undefined && swingArrow(angle, swing, pole, size),
    push !== undefined &&
      arrow(side * 0.62 * size, 0.18 * size, side * 0.7 * size, 0.42 * size, "push"),
  );
}

/** @type {(angle: number, swing: number, pole: number, size: number) => SVGElement} */
function swingArrow(angle, swing, pole, size) {
  const [radius, gap, head] = [0.78 * pole, 2 + size / 10, 2 + size / 16];
  const end = gap + 4 + size / 3;
  const turn = (/** @type {number} */ arc) => `rotate(${(arc / radius) * (180 / Math.PI)})`;
  const [x, y] = [Math.sin((end - gap) / radius), -Math.cos((end - gap) / radius)];
  return svg(
    "g",
    { class: "swing", transform: `rotate(${LEAN * angle}) scale(${swing ? 1 : -1} 1)` },
    svg("path", {
      d: `M0 ${-radius}A${radius} ${radius} 0 0 1 ${radius * x} ${radius * y}`,
      transform: turn(gap),
    }),
    svg("path", {
      d: `M${-head} ${-radius - head}L0 ${-radius}L${-head} ${head - radius}`,
      transform: turn(end),
    }),
  );
}

/**
 * A cart on its track, between the limits of its position and of its lean.
 * @param {number} width
 * @param {{track: number, angle: number}} limits
 * @param {{x: number, angle: number, swing?: number, push?: number, look?: string}} state
 */
export function track(width, limits, state) {
  const [size, pole, hinge] = [38, 58, 64];
  const [ends, ground] = [[-limits.track, limits.track], hinge + size / 2];
  const x = scale(ends, [48, width - 48]);
  return svg(
    "g",
    {},
    line(x(ends[0]), ground, x(ends[1]), ground, "axis"),
    ...ends.flatMap((end) => [
      line(x(end), ground - 4, x(end), ground + 4, "axis"),
      text(x(end), ground + 17, `${number(end)} m`, "muted"),
    ]),
    at(
      x(state.x),
      hinge,
      ...[-1, 1].map((side) => line(0, 0, ...tip(side * limits.angle, pole + 4), "limit")),
      cart({ size, pole, ...state }),
    ),
  );
}

export const TRACK_HEIGHT = 106;
