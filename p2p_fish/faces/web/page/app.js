// What every screen shares: the server's last word, whose turn it is at this device, the open sheet, and redrawing.

import { append, byId, h } from "./dom.js";

/** @import {Child} from "./dom.js" */
/** @import {Sitting} from "./seat/sitting.js" */
/** @import {Action, Games, State} from "./types.js" */
/** @typedef {{title: string, view: () => Child, holdsPlay?: boolean}} Sheet */
/** @typedef {{view: () => Child, fit?: () => void, close?: () => void}} Screen `fit` runs after each drawing. */
/** @typedef {[key: unknown, make: () => Screen]} Route A screen is made anew when its key changes. */

const TOAST_MS = 7000;

export const app = {
  /** @type {State | null} */ state: null,
  /** The id of the player whose screens are on show. */
  player: "",
  /** @type {Games} */ catalog: { games: [], levels: [], decks: [] },
  /** @type {Sheet | null} */ sheet: null,
  /** @type {{text: string, actions: Action[]} | null} */ toast: null,
  draw() {},
};

/** @type {Map<string, Sitting>} By the player's id, or "tv". */
export const sittings = new Map();

/** The players whose keys this browser holds. */
export const players = () => (app.state ? app.state.players : []);

export const me = () => players().find((player) => player.id === app.player);

let asked = false;
export function redraw() {
  if (asked) return;
  asked = true;
  queueMicrotask(() => {
    asked = false;
    app.draw();
  });
}

/** @param {Sheet | null} sheet */
export function openSheet(sheet) {
  app.sheet = sheet;
  redraw();
}

export const closeSheet = () => openSheet(null);

let toastTimer = 0;
/**
 * Show a passing message. One with ways out stays until it is answered or closed.
 * @param {string} text empty to close it
 * @param {Action[]} [actions]
 */
export function toast(text, actions = []) {
  app.toast = text ? { text, actions } : null;
  clearTimeout(toastTimer);
  if (text && !actions.length) toastTimer = setTimeout(toast, TOAST_MS, "");
  redraw();
}

/** Tell a screen reader. @param {string} text */
export function announce(text) {
  const told = byId("told");
  append(told, h("p", {}, text));
  if (told.childElementCount > 12) told.children[0].remove();
}

/** @param {string} route */
export function go(route) {
  location.hash = route;
}

/** A browser that is too old to play on, as boot.js finds, can still be the TV. */
export const onlyTv = document.documentElement.hasAttribute("data-only-tv");

export const onTv = () => onlyTv || location.hash === "#/tv";

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} ms */
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
