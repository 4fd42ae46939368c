// Shorthand for drawing in SVG, and the sheet on which each drawing is kept once, however often it is shown.

import { append, byId, h, render } from "../dom.js";

/** @import {Child, Props} from "../dom.js" */

export const INK = "#1d2b45";
export const PAPER = "#fffdf7";
export const GOLD = "#ffc53d";

/** @type {(d: string, fill: string, more?: Props) => import("../dom.js").View} */
export const shape = (d, fill, more) => h("path", { d, fill, ...more });

/** @type {(d: string, stroke: string, width: number, more?: Props) => import("../dom.js").View} */
export const line = (d, stroke, width, more) => shape(d, "none", { ...outline(stroke, width), ...more });

/** @type {(cx: number, cy: number, r: number, fill: string, more?: Props) => import("../dom.js").View} */
export const dot = (cx, cy, r, fill, more) => h("circle", { cx, cy, r, fill, ...more });

/** @type {(x: number, y: number, width: number, height: number, rx: number, fill: string, more?: Props) => import("../dom.js").View} */
export const box = (x, y, width, height, rx, fill, more) => h("rect", { x, y, width, height, rx, fill, ...more });

/** @type {(stroke: string, width: number) => Props} */
export const outline = (stroke, width) => ({
  stroke,
  "stroke-width": width,
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
});

/** @type {(x: number, y: number, scale: number, turn: number, ...parts: Child[]) => import("../dom.js").View} */
export const at = (x, y, scale, turn, ...parts) =>
  h("g", { transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})` }, ...parts);

/**
 * Two eyes and a smile, centred between the eyes.
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
export function smile(x, y, scale) {
  const eyes = [-6, 6].flatMap((side) => [dot(side, 0, 2.4, INK), dot(side + 0.8, -0.9, 0.8, "#fff")]);
  const cheeks = [-10, 10].map((side) => dot(side, 5, 2.6, "#ff5d73", { opacity: 0.4 }));
  return at(x, y, scale, 0, cheeks, eyes, line("M-3.6 6q3.6 4 7.2 0", INK, 1.5));
}

/** @type {Map<string, string>} */
const kept = new Map();

export function forgetDrawings() {
  kept.clear();
  render(byId("art"));
}

/**
 * Put a drawing on the sheet unless it is there, and return its id.
 * @param {string} name
 * @param {(id: string) => import("../dom.js").View} draw
 */
export function keep(name, draw) {
  let id = kept.get(name);
  if (!id) {
    id = `art-${kept.size}`;
    kept.set(name, id);
    append(byId("art"), draw(id));
  }
  return id;
}

/**
 * @param {string} name
 * @param {() => Child} draw
 * @param {Props} [more]
 */
export function stamp(name, draw, more) {
  return h("use", { href: `#${keep(name, (id) => h("g", { id }, draw()))}`, ...more });
}

/**
 * A picture that screen readers pass over.
 * @param {string} kind its class
 * @param {string} viewBox
 * @param {Child[]} parts
 */
export function picture(kind, viewBox, ...parts) {
  return h("svg", { class: kind, viewBox, "aria-hidden": true }, ...parts);
}
