// Requests to the serving computer on behalf of the player on show, whose refusals that player is told.

import { app, toast } from "./app.js";
import { call, Refusal } from "./link/connection.js";
import { settings } from "./settings.js";
import { speak } from "./sound.js";

/**
 * Gives null if the request was refused.
 * @param {string} name
 * @param {object} [args]
 * @returns {Promise<any>}
 */
export async function attempt(name, args = {}) {
  try {
    return (await call(/** @type {any} */ (name), { player: app.player, ...args })) || {};
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A move that the table has gone past needs no telling: the next view shows what happened.
    if (error.code !== "moved-on") complain(error.message, error.actions);
    return null;
  }
}

/** @type {typeof toast} */
export function complain(text, actions) {
  toast(text, actions);
  if (settings.pictures) speak(text);
}

/** @param {Partial<import("./types.js").Sit>} plan */
export const takeSeat = (plan) => attempt("sit", { hands_on: settings.handsOn, ...plan });
