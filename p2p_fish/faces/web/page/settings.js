// A player's tastes. The serving computer keeps them with the player, so they last and follow them to another device.

import { app, me, players, redraw } from "./app.js";
import { call, wish } from "./link/connection.js";

/** @typedef {"step" | "slow" | "normal" | "fast"} Pace */
/** @typedef {{rules: Record<string, string>, preset: string, bots: number, level: string, cards?: string}} LastSetup */

const USUAL = {
  sound: true,
  voice: true,
  celebrate: true,
  handsOn: false,
  /** For a child who can't read. */
  pictures: false,
  /** Empty for the browser's own. */
  language: "",
  /** @type {Pace} */ pace: "normal",
  /** The code of the way to sort a hand; empty for the game's own. */
  order: "",
  /** @type {string[]} The games whose lesson has been offered. */ offered: [],
  /** @type {Record<string, LastSetup>} By "solo" or "host", and the game. */ setups: {},
};

/** Those of the player on show. */
export const settings = { ...USUAL };

const PLAYER = "p2p-fish-player";
const LANGUAGE = "p2p-fish-language"; // chosen before there is a player
const RELEASE_2 = "p2p-fish"; // which kept one set of settings in the browser

/**
 * A browser may refuse its storage. It then opens with its first player.
 * @param {string} key
 * @param {string} [value] to store
 */
function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key) || "";
  } catch {
    return "";
  }
}

/** @type {Map<string, object[]>} Each player's changes that the server has yet to confirm. */
const underWay = new Map();

/**
 * @param {Partial<typeof USUAL>} changes
 * @param {string} [player]
 */
export async function remember(changes, player = app.player) {
  if (!player) {
    stored(LANGUAGE, changes.language);
    return takeUp(changes);
  }
  const waiting = underWay.get(player) || [];
  underWay.set(player, waiting);
  waiting.push(changes);
  takeUp();
  // If the server can't keep them, they last until the page is closed.
  await call("remember", { player, settings: changes }).then(
    () => {
      for (const each of players()) if (each.id === player) Object.assign(each.settings, changes);
      waiting.splice(waiting.indexOf(changes), 1);
    },
    () => {},
  );
}

let wished = "";

/** @param {object} [changes] */
function takeUp(changes) {
  const own = Object.assign({}, (me() || {}).settings, ...(underWay.get(app.player) || []), changes);
  for (const [name, usual] of Object.entries(USUAL)) {
    Reflect.set(settings, name, own[name] != null && own[name].constructor === usual.constructor ? own[name] : usual);
  }
  const language = settings.language || stored(LANGUAGE);
  if (language !== wished) wish({ languages: [language, ...navigator.languages].filter(Boolean).slice(0, 20) });
  wished = language;
  redraw();
}

let wanted = stored(PLAYER);

/** Show this player's screens, as soon as this browser has them. At first it is whoever had the device last. @param {string} [id] */
export function become(id = wanted) {
  wanted = id;
  const [player] = [id, app.player].flatMap((one) => players().filter((each) => each.id === one)).concat(players());
  app.player = player ? player.id : "";
  if (player) stored(PLAYER, player.id);
  const old = player && stored(RELEASE_2);
  if (old) {
    stored(RELEASE_2, "");
    for (const each of players()) remember({ ...JSON.parse(old), ...each.settings }, each.id);
  }
  takeUp();
}
