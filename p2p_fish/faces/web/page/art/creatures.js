// The fish on the cards' backs, and a sea creature for each player. A computer player is a robot.

import { h } from "../dom.js";
import { t } from "../words.js";
import { at, box, dot, GOLD, INK, line, outline, picture, shape, smile, stamp } from "./pen.js";

/** @import {View} from "../dom.js" */

const EDGE = outline(INK, 1.5);

/** A goldfish, 60 long, about the origin. */
export function fish() {
  return [
    shape("M-13 0Q-20-14-30-13-25 0-30 13-20 14-13 0ZM-6-12Q0-25 13-14ZM-3 12Q1 22 10 14Z", "#ff6b4a", EDGE),
    shape("M-18 0C-8-21 22-21 28 0 22 20-8 20-18 0Z", "#ffab2e", EDGE),
    line("M-7-6Q-3 0-7 6M0-11Q6 0 0 11", "#fff3d1", 2.4),
    dot(15, -4, 4.6, "#fff", outline(INK, 1)),
    dot(16, -4, 2.5, INK),
    dot(16.8, -5, 0.8, "#fff"),
    line("M17 5.5Q21 8 24.5 4.5", INK, 1.5),
  ];
}

export function cardBack() {
  let scales = "";
  for (let row = 0; row < 15; row++) {
    const whole = row % 2 ? 5 : 6;
    scales += `M${row % 2 ? 16.7 : 10} ${11 + row * 8}${"a6.67 6 0 0 0 13.33 0".repeat(whole)}`;
  }
  return [
    box(5, 5, 90, 130, 5.5, "#1f4fa8"),
    line(scales, "#5b8fe8", 1.2),
    box(8, 8, 84, 124, 3.5, "none", outline("#bcd6ff", 1)),
    dot(50, 70, 30, "#12306e", outline(GOLD, 2.4)),
    at(50.5, 71, 0.8, -10, fish()),
    dot(66, 53, 2, "#bcd6ff"),
    dot(61, 48, 1.3, "#bcd6ff"),
  ];
}

/** Each fills a square of 64. @type {(() => View[])[]} */
const CREATURES = [
  () => [at(33, 33, 0.88, -8, fish())],
  () => [
    shape(
      "M15 34C12 6 52 6 49 34Q49 41 56 43 55 52 45 46 47 56 39 55 36 53 35 47 32 60 28 47 27 54 23 55 17 54 19 46 9 52 8 43 15 41 15 34Z",
      "#b77cf2",
      EDGE,
    ),
    smile(32, 30, 1.1),
  ],
  () => [
    line("M17 42 9 46M19 47 13 53M47 42 55 46M45 47 51 53M19 33 14 25M45 33 50 25", INK, 2.2),
    shape("M13 12 15 20 21 15A7.5 7.5 0 1 1 13 12ZM51 12 49 20 43 15A7.5 7.5 0 1 0 51 12Z", "#ff7058", EDGE),
    shape("M14 40C14 22 50 22 50 40 50 56 14 56 14 40Z", "#ff7058", EDGE),
    smile(32, 37, 1),
  ],
  () => [
    line("M30 19V12M30 13Q27 7 22 10M30 13Q33 7 38 10", "#2b8fe0", 2.2),
    shape(
      "M8 38C8 14 46 14 47 36Q52 35 51 28 47 25 48 21 52 22 54 25 56 22 60 23 60 28 56 30C58 58 8 60 8 38Z",
      "#6db4ff",
      EDGE,
    ),
    smile(27, 35, 1.05),
  ],
  () => [
    shape(
      "M32 7Q35 7 40 22 57 22 57 26 57 29 45 38 50 53 47 55 44 56 32 47 20 56 17 55 14 53 19 38 7 29 7 26 7 22 24 22 29 7 32 7Z",
      "#ffcf3f",
      EDGE,
    ),
    smile(32, 31, 0.95),
  ],
  () => [
    shape("M16 42Q5 44 7 52 16 54 22 48M48 42Q59 44 57 52 48 54 42 48", "#9be07c", EDGE),
    shape("M10 42C8 4 56 4 54 42Z", "#2f9e68", EDGE),
    line("M25 16 27 24H37L39 16M27 24 15 30M37 24 49 30", "#bff0b0", 1.5),
    dot(32, 41, 14, "#9be07c", EDGE),
    smile(32, 39, 0.95),
  ],
  () => [
    line(
      "M20 38Q16 45 20 49T19 55M28 38Q25 46 28 50T28 58M36 38Q39 46 36 50T36 58M44 38Q48 45 44 49T45 55",
      "#d6478f",
      2.6,
    ),
    shape("M12 35C10 3 54 3 52 35Q48 42 42 38 37 43 32 38 27 43 22 38 16 42 12 35Z", "#ffa3cf", EDGE),
    smile(32, 25, 1.05),
  ],
  () => [
    ...Array.from({ length: 12 }, (_, n) => at(32, 32, 1, n * 30, shape("M-4-18 0-27 4-18Z", "#14a3a8", EDGE))),
    dot(32, 32, 20, "#63dcd6", EDGE),
    smile(32, 29, 1.2),
  ],
];

/** @param {string} colour */
function robot(colour) {
  return [
    line("M32 19V11", INK, 2),
    dot(32, 10, 3.4, "#ff6b4a", EDGE),
    box(8, 29, 48, 12, 4, GOLD, EDGE),
    box(13, 18, 38, 34, 10, colour, EDGE),
    box(18, 24, 28, 21, 7, INK),
    dot(26, 32, 2.8, "#8ff5ff"),
    dot(38, 32, 2.8, "#8ff5ff"),
    line("M27.5 38.5Q32 42 36.5 38.5", "#8ff5ff", 1.7),
  ];
}

/** In the order of `CREATURES`. */
export const creatureNames = () => [
  t("page.name-goldfish", "Goldfish"),
  t("page.name-octopus", "Octopus"),
  t("page.name-crab", "Crab"),
  t("page.name-whale", "Whale"),
  t("page.name-starfish", "Starfish"),
  t("page.name-turtle", "Turtle"),
  t("page.name-jellyfish", "Jellyfish"),
  t("page.name-puffer", "Puffer"),
];

// A name was chosen in its player's language, and must give the same creature in everyone else's.
const CALLED = [
  /goldfish|\bpez\b|pececito|poisson rouge|goldfisch|金鱼/i,
  /octopus|pulpo|pieuvre|poulpe|krake|oktopus|章鱼/i,
  /crab|cangrejo|krabbe|krebs|蟹/i,
  /whale|ballena|baleine|\bwal\b|鲸/i,
  /starfish|estrella|étoile|seestern|海星/i,
  /turtle|tortuga|tortue|schildkröte|龟/i,
  /jellyfish|medusa|méduse|qualle|水母/i,
  /puffer|globo|poisson-globe|fugu|kugelfisch|河豚/i,
];
/** The animals among the names that the serving computer gives. @type {Record<string, string>} */
const OTHER_ANIMALS = {
  badger: "🦡",
  beaver: "🦫",
  dolphin: "🐬",
  gecko: "🦎",
  koala: "🐨",
  llama: "🦙",
  newt: "🦎",
  otter: "🦦",
  panda: "🐼",
  penguin: "🐧",
  robin: "🐦",
  seal: "🦭",
  zebra: "🦓",
};

/**
 * A name has the same creature at every table, in water of a colour of its own.
 * @param {string} name
 * @param {{name: string, bot?: boolean}[]} [players]
 */
export function avatar(name, players = []) {
  if (players.some((player) => player.bot && player.name === name)) {
    const paint = `hsl(${(name.charCodeAt(0) * 75) % 360}, 85%, 75%)`;
    return portrait(paint, "#eaf0f8", () => robot(paint));
  }
  const number = [...name].reduce((sum, letter) => (sum * 31 + Number(letter.codePointAt(0))) % 9973, 0);
  const water = `hsl(${(Math.floor(number / CREATURES.length) % 12) * 30}, 85%, 85%)`;
  const [, emoji] = Object.entries(OTHER_ANIMALS).find(([word]) => name.toLowerCase().split(" ").includes(word)) || [];
  if (emoji) {
    const face = h("text", { x: 32, y: 45, "font-size": 36, "text-anchor": "middle" }, emoji);
    return portrait(`${emoji} ${water}`, water, () => [face]);
  }
  const called = CALLED.map((pattern) => pattern.test(name)).lastIndexOf(true);
  const kind = called < 0 ? number % CREATURES.length : called;
  return portrait(`creature ${kind} ${water}`, water, CREATURES[kind]);
}

/**
 * @param {string} name
 * @param {string} water
 * @param {() => View[]} draw
 */
function portrait(name, water, draw) {
  return picture(
    "avatar",
    "0 0 64 64",
    stamp(name, () => [dot(32, 32, 32, water), ...draw()]),
  );
}

export const logo = () => picture("logo", "-33 -24 66 46", stamp("logo", fish));
