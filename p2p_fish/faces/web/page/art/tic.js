// The TIC deck: one to five shapes in five colours. Each colour has a pattern too, for those who can't tell them apart.

import { h } from "../dom.js";
import { numeral } from "./numerals.js";
import { at, box, dot, INK, keep, line, outline, shape } from "./pen.js";

/** Each is 20 across, about the origin. @type {Record<string, string>} */
export const SHAPES = {
  circle: "M-9.5 0A9.5 9.5 0 1 0 9.5 0 9.5 9.5 0 1 0-9.5 0Z",
  crescent: "M4-9.6A10 10 0 1 0 9.5 5.6 8.3 8.3 0 0 1 4-9.6Z",
  triangle: "M0-9.5 10.3 8.5H-10.3Z",
  square: "M-8.5-8.5H8.5V8.5H-8.5Z",
  star: "M0-10.5 3.3-3.8 10.7-2.7 5.4 2.5 6.6 9.8 0 6.4-6.6 9.8-5.4 2.5-10.7-2.7-3.3-3.8Z",
};

/** A pattern's tile is 5 by 5. @type {Record<string, {fill: string, edge: string, pattern: import("../dom.js").View | null}>} */
export const COLOURS = {
  violet: { fill: "#8347dd", edge: "#46208a", pattern: line("M2.5 0V5M0 2.5H5", "#dcc8ff", 0.7) },
  cyan: {
    fill: "#2fcbe6",
    edge: "#086277",
    pattern: line("M-2.5 2.5Q-1.25 4 0 2.5T2.5 2.5 5 2.5 7.5 2.5", "#fff", 1.1),
  },
  yellow: { fill: "#ffe03d", edge: "#756000", pattern: dot(2.5, 2.5, 0.95, "#9c7f00") },
  orange: { fill: "#ff8a1e", edge: "#9c4700", pattern: line("M-1 6 6-1M-1 1 1-1M4 6 6 4", "#fff0d9", 1.1) },
  red: { fill: "#e0203a", edge: "#860c1f", pattern: null },
};

/** Each shape's size, then their centres. @type {Record<string, [number, ...number[][]]>} */
const LAYOUTS = {
  1: [2.9, [50, 76]],
  2: [2.05, [52, 44], [52, 98]],
  3: [1.65, [52, 31], [52, 70], [52, 109]],
  4: [1.65, [51, 34], [27, 73], [75, 73], [51, 112]],
  5: [1.5, [51, 37], [25, 72], [77, 72], [32, 110], [70, 110]],
};
export const NUMBERS = Object.keys(LAYOUTS);

/**
 * @param {string} d a path
 * @param {string} colour
 */
function painted(d, colour) {
  const { fill, edge, pattern } = COLOURS[colour];
  const tile = { width: 5, height: 5, x: 2.5, y: 2.5, patternUnits: "userSpaceOnUse" };
  const id = keep(colour, (id) => h("pattern", { id, ...tile }, box(-1, -1, 7, 7, 0, fill), pattern));
  return shape(d, `url(#${id})`, outline(edge, 1.2));
}

/**
 * @param {string} number
 * @param {string} form
 * @param {string} colour
 */
export function ticFace(number, form, colour) {
  const [size, ...centres] = LAYOUTS[number];
  const { fill, edge } = COLOURS[colour];
  const figure = painted(SHAPES[form], colour);
  // The corner is a tab of its own, so that its small shape isn't counted with the others.
  const corner = [
    shape("M3.5 10Q3.5 3.5 10 3.5H27V43Q27 50 20 50H3.5Z", edge),
    at(15.3, 16.5, 1, 0, numeral(number, "#fff")),
    at(15.3, 38.5, 0.8, 0, shape(SHAPES[form], "#fff", outline("#fff", 3.4)), figure),
  ];
  return [
    box(3.5, 3.5, 93, 133, 6.5, fill, { "fill-opacity": 0.09, ...outline(fill, 2) }),
    ...centres.map(([x, y]) => at(x, y, size, 0, figure)),
    ...corner,
  ];
}

/**
 * @param {string} number
 * @param {string} form
 * @param {string} colour
 */
export function ticSmall(number, form, colour) {
  return [at(50, 35, 2.6, 0, numeral(number, COLOURS[colour].edge)), at(50, 99, 3.2, 0, painted(SHAPES[form], colour))];
}

/** One property alone, 24 across about the origin. @param {string} property */
export function ticSign(property) {
  const splash =
    "M-2-10C3-12 4-7 7-7 12-6 11-1 9 1 8 3 12 7 7 9 4 10 3 8 0 10-4 12-6 9-6 6-7 4-12 4-10-1-9-4-7-3-7-6-7-9-4-9-2-10Z";
  if (property in COLOURS) return painted(splash, property);
  if (property in SHAPES) return shape(SHAPES[property], "#dde3ee", outline(INK, 1.6));
  return numeral(property, INK);
}
