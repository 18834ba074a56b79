// SVG drawn at the size at which it is shown, so that its text is as large on a phone as anywhere.

import { svg } from "../dom.js";

/** @typedef {import("../dom.js").Child} Child */

/**
 * A drawing that repaints when its size changes, and on `redraw()`.
 * @param {number} height In pixels, unless a style sheet says otherwise.
 * @param {(width: number, height: number) => Child[]} paint
 */
export function canvas(height, paint) {
  // Whatever a drawing shows, the text beside it says.
  const element = svg("svg", {
    class: "live-canvas",
    style: `--height: ${height}px`,
    "aria-hidden": true,
  });
  let width = 0;
  function redraw() {
    if (width) copyInto(element, svg("svg", {}, ...paint(width, height)));
  }
  new ResizeObserver(([{ contentRect }]) => {
    ({ width, height } = contentRect);
    redraw();
  }).observe(element);
  return { element, redraw };
}

/**
 * Make an element's content like a model's, keeping the nodes that it has. New ones in every frame
 * would each be styled and laid out afresh.
 * @type {(element: Element, model: Element) => void}
 */
function copyInto(element, model) {
  const nodes = [...element.childNodes];
  for (const [i, wanted] of [...model.childNodes].entries()) {
    const node = nodes[i];
    if (!node) element.append(wanted.cloneNode(true));
    else if (node.nodeName !== wanted.nodeName) node.replaceWith(wanted.cloneNode(true));
    else if (node instanceof Element && wanted instanceof Element) {
      for (const name of node.getAttributeNames()) {
        if (!wanted.hasAttribute(name)) node.removeAttribute(name);
      }
      for (const name of wanted.getAttributeNames()) {
        const value = wanted.getAttribute(name) ?? "";
        if (node.getAttribute(name) !== value) node.setAttribute(name, value);
      }
      copyInto(node, wanted);
    } else if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
  }
  for (const node of nodes.slice(model.childNodes.length)) node.remove();
}

/** Map one interval onto another. @type {(from: number[], to: number[]) => (x: number) => number} */
export function scale([a, b], [c, d]) {
  return (x) => c + ((x - a) / (b - a)) * (d - c);
}

/** The multiples of a round number between two limits: `most` intervals at most. */
export function ticks(/** @type {number[]} */ [low, high], most = 4) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = unit * ([1, 2, 5].find((k) => k * unit * most >= high - low) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @type {(x1: number, y1: number, x2: number, y2: number, look: string) => SVGElement} */
export const line = (x1, y1, x2, y2, look) => svg("line", { x1, y1, x2, y2, class: look });

/** Centred text, unless `look` has "start" or "end". */
/** @type {(x: number, y: number, words: string, look?: string) => SVGElement} */
export const text = (x, y, words, look = "") => svg("text", { x, y, class: look }, words);

/** @type {(x: number, y: number, ...children: Child[]) => SVGElement} */
export const at = (x, y, ...children) =>
  svg("g", { transform: `translate(${x} ${y})` }, ...children);

/** An arrow from (x, y). It points left if its length is negative. */
/** @type {(x: number, y: number, length: number, width: number, look: string) => SVGElement} */
export function arrow(x, y, length, width, look) {
  const neck = length - Math.sign(length) * Math.min(width * 0.8, Math.abs(length));
  const [shaft, head] = [width / 5, width / 2];
  const d = `M0 ${shaft}H${neck}V${head}L${length} 0L${neck} ${-head}V${-shaft}H0Z`;
  return at(x, y, svg("path", { d, class: look }));
}
