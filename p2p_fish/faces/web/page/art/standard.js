// The standard deck. A card is 100 wide and 140 high.

import { court } from "./courts.js";
import { numeral } from "./numerals.js";
import { at, dot, INK, line, shape } from "./pen.js";

const RED = "#d6223b";

/** Each pip is 20 across, about the origin. @type {Record<string, {colour: string, pip: string}>} */
export const SUITS = {
  C: {
    colour: INK,
    pip: "M-3.3-2.1A4.8 4.8 0 1 1 3.3-2.1 4.8 4.8 0 1 1 1.1 4.6Q1.4 8.3 4 10H-4Q-1.4 8.3-1.1 4.6A4.8 4.8 0 1 1-3.3-2.1Z",
  },
  D: { colour: RED, pip: "M0-11Q3.6-4.8 8.6 0 3.6 4.8 0 11-3.6 4.8-8.6 0-3.6-4.8 0-11Z" },
  H: {
    colour: RED,
    pip: "M0 10C-3 5.5-10 1.5-10-4.2-10-10.5-2-11.5 0-5 2-11.5 10-10.5 10-4.2 10 1.5 3 5.5 0 10Z",
  },
  S: {
    colour: INK,
    pip: "M0-11C3-6.5 9.5-3 9.5 2 9.5 7 3.5 8 1 4.2Q1.3 8.2 4 10H-4Q-1.3 8.2-1 4.2C-3.5 8-9.5 7-9.5 2-9.5-3-3-6.5 0-11Z",
  },
};

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

/** The heights of the pips in each side column, and in the middle one. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [34, 106]],
  3: [[], [32, 70, 108]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[30, 70, 110], []],
  7: [[30, 70, 110], [50]],
  8: [
    [30, 70, 110],
    [50, 90],
  ],
  9: [[26, 55, 85, 114], [70]],
  10: [
    [26, 55, 85, 114],
    [40.5, 99.5],
  ],
};

/** @param {string} suit */
export const pip = (suit) => shape(SUITS[suit].pip, SUITS[suit].colour);

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank === "A") {
    const { colour } = SUITS[suit];
    const beads = Array.from({ length: 24 }, (_, n) => at(50, 70, 1, n * 15, dot(0, 33, n % 2 ? 0.7 : 1.3, "#d9a521")));
    return [...beads, dot(50, 70, 29, colour, { opacity: 0.07 }), at(50, 70, 2.1, 0, pip(suit))];
  }
  if (!PIPS[rank]) return court(rank, suit, pip(suit));
  const [sides, centre] = PIPS[rank];
  const size = Number(rank) > 8 ? 0.86 : Number(rank) > 3 ? 1 : 1.35;
  /** @type {(x: number) => (y: number) => import("../dom.js").View} */
  const column = (x) => (y) => at(x, y, size, y > 70 ? 180 : 0, pip(suit));
  return [...sides.map(column(35.5)), ...sides.map(column(64.5)), ...centre.map(column(50))];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
export function standardFace(rank, suit) {
  const corner = [at(14, 17, 1.15, 0, numeral(rank, SUITS[suit].colour)), at(13.5, 37.5, 0.64, 0, pip(suit))];
  return [...middle(rank, suit), ...corner, at(100, 140, 1, 180, corner)];
}

/**
 * The face for a card that is too small for its pips to be counted.
 * @param {string} rank
 * @param {string} suit
 */
export function standardSmall(rank, suit) {
  return [at(50, 40, 3, 0, numeral(rank, SUITS[suit].colour)), at(50, 103, 2.6, 0, pip(suit))];
}

/** A rank of no suit in particular. @param {string} rank */
export function rankFace(rank) {
  const pips = Object.keys(SUITS).map((suit, n) => at(18.5 + n * 21, 116, 0.88, 0, pip(suit)));
  return [at(50, 52, 3.8, 0, numeral(rank, INK)), line("M14 99H86", "#e6dcc3", 1.5), ...pips];
}
