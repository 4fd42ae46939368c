// Any card or sign, as a picture and in words. A card that neither deck has is drawn as its name.

import { h } from "../dom.js";
import { t, words } from "../words.js";
import { cardBack } from "./creatures.js";
import { at, box, outline, PAPER, picture, stamp } from "./pen.js";
import { pip, RANKS, rankFace, SUITS, standardFace, standardSmall } from "./standard.js";
import { COLOURS, NUMBERS, SHAPES, ticFace, ticSign, ticSmall } from "./tic.js";

/** @import {Child, Props} from "../dom.js" */

/** @typedef {Record<string, {sign: string, words: string, set: string}>} Faces */

const FRAME = "0 0 100 140";
/** A card may be called anything, "constructor" too. @type {(table: object, key: string) => boolean} */
const has = (table, key) => Object.prototype.hasOwnProperty.call(table, key);
const blank = () => box(0.5, 0.5, 99, 139, 9, PAPER, outline("#b9b4a6", 1));

/** @type {Faces} */
let ownDeck = {};

/** Say how the cards of the deck in use are drawn and named, if it is a deck of sets. @param {Faces} [faces] */
export function useFaces(faces = {}) {
  ownDeck = faces;
}

/**
 * @param {string} name
 * @returns {{large: () => Child, small: () => Child} | null}
 */
function known(name) {
  if (has(ownDeck, name)) return null;
  const [rank, suit] = [name.slice(0, -1), name.slice(-1)];
  if (RANKS.includes(rank) && suit in SUITS) {
    return { large: () => standardFace(rank, suit), small: () => standardSmall(rank, suit) };
  }
  const [number, form, colour, more] = name.split("-");
  if (NUMBERS.includes(number) && has(SHAPES, form) && has(COLOURS, colour) && !more) {
    return { large: () => ticFace(number, form, colour), small: () => ticSmall(number, form, colour) };
  }
  return null;
}

/** @param {string | null} name */
export function cardWords(name) {
  if (name === null) return t("page.face-down", "face-down card");
  if (has(ownDeck, name)) return ownDeck[name].words;
  return String(words.messages[`card:${name}`] || name);
}

/**
 * @param {string | null} name null for a back
 * @param {Props} [props]
 */
export function card(name, props) {
  if (name === null)
    return h(
      "span.card",
      props,
      picture(
        "",
        FRAME,
        stamp("back", () => [blank(), ...cardBack()]),
      ),
    );
  const faces = known(name);
  if (!faces)
    return has(ownDeck, name) ? lettered(ownDeck[name].sign || name, props, ownDeck[name].set) : lettered(name, props);
  const sizes = /** @type {const} */ (["large", "small"]).map((size) =>
    stamp(`${size} ${name}`, faces[size], { class: size }),
  );
  return h("span.card", props, picture("", FRAME, stamp("blank", blank), sizes));
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
/** In ems. @param {string} text */
const widthOf = (text) => ruler.measureText(text).width / 100;

/**
 * @param {string} text
 * @param {Props} [props]
 * @param {string} [family] stands in a band along the top, whose colour the whole family shares
 */
export function lettered(text, props = {}, family = "") {
  const hue = [...family].reduce((sum, letter) => (sum * 47 + letter.charCodeAt(0)) % 360, 0);
  const isPicture = /^\p{Extended_Pictographic}[^\p{L}\p{N}]*$/u.test(text);
  const longestWord = Math.min(7, Math.max(...text.split(/\s/).map(widthOf)));
  const letter = Math.min(
    isPicture ? 0.72 : 0.5,
    (isPicture ? 0.95 : 0.86) / longestWord,
    Math.sqrt(0.6 / widthOf(text)),
  );
  return h(
    "span.card.lettered",
    { ...props, class: [family && "of-family", isPicture && "emoji"], vars: { ...props.vars, letter, hue } },
    h("bdi", { "aria-hidden": true }, text),
    family && h("bdi.family", { "aria-hidden": true }, family),
  );
}

/** Whether a card can be told by its corner alone. @param {string | null} name */
export const hasCorner = (name) => !name || known(name) !== null;

/** A few cards, spread as in a hand. @param {(string | null)[]} cards */
export function spread(cards) {
  return h(
    "span.spread",
    {},
    cards.map((name, n) => card(name, { vars: { n: n - (cards.length - 1) / 2 } })),
  );
}

/** A card that a screen reader names. @param {string | null} name */
export const namedCard = (name) => card(name, { role: "img", "aria-label": cardWords(name) });

/**
 * A card, or a property of the deck such as a rank or a colour; null if there is no picture for it.
 * @param {string | undefined} name
 * @param {string | undefined} deck
 */
export function sign(name, deck) {
  if (!name) return null;
  if (known(name) || has(ownDeck, name)) return card(name);
  if (deck === "tic" && [...NUMBERS, ...Object.keys(SHAPES), ...Object.keys(COLOURS)].includes(name)) {
    return picture("sign", "-12 -12 24 24", ticSign(name));
  }
  if (deck !== "standard") return null;
  if (has(SUITS, name)) return picture("sign", "-12 -12 24 24", at(0, 0, 1, 0, pip(name)));
  return RANKS.includes(name) ? h("span.card", {}, picture("", FRAME, blank(), rankFace(name))) : null;
}
