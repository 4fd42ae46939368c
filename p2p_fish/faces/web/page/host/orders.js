// What the parts of the host's page share: the server's last word, and calls whose refusals are shown.

import { toast } from "../app.js";
import { call, Refusal } from "../link/connection.js";

/** @import {HostCalls, HostState} from "../types.js" */

export const host = {
  /** @type {HostState | null} */ state: null,
  refused: "",
};

/**
 * Gives null if the call was refused.
 * @template {keyof HostCalls} Name
 * @param {Name} name
 * @param {HostCalls[Name][0]} args
 * @returns {Promise<HostCalls[Name][1] | null>}
 */
export function attempt(name, args) {
  return call(name, /** @type {any} */ (args)).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
    return null;
  });
}

/** @param {{words: string[]}} action */
export const run = ({ words }) => attempt("run", { words });

/** @param {string[]} words */
export const order = (...words) => run({ words });
