// Each player's games, wins and scores, on the page and as a file.

import { redraw } from "../app.js";
import { h } from "../dom.js";
import { button, named, note, toggle } from "../widgets.js";
import { t } from "../words.js";
import { attempt } from "./orders.js";

/** @import {HostState, PlayerResult} from "../types.js" */

const SETTLE_MS = 1000;
/** @type {PlayerResult[]} */
let results = [];
let all = false;
let asOf = "";
let timer = 0;

async function load() {
  results = (await attempt("results", { all })) || results;
  redraw();
}

/** Ask again soon after a game has ended, or a player has a new name or has gone. @param {HostState} state */
export function followResults(state) {
  const now = JSON.stringify([
    state.games_over,
    state.in_class,
    !state.standing,
    state.players.map(({ name }) => name),
  ]);
  if (now === asOf) return;
  clearTimeout(timer);
  timer = setTimeout(load, asOf ? SETTLE_MS : 0);
  asOf = now;
}

async function save() {
  const file = await attempt("spreadsheet", { all });
  if (!file) return;
  const bytes = Uint8Array.from(atob(file.data), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
}

/** @param {PlayerResult} player */
function rowView({ name, shown_as, games, wins }) {
  const scores = games.map(({ title, score, won }) => [h(won ? "b" : "span", { title }, score), " "]);
  const who = h("th", { scope: "row" }, named(name), shown_as !== name && h("small", {}, shown_as));
  return h("tr", {}, who, h("td", {}, games.length), h("td", {}, wins), h("td", {}, scores));
}

/** @param {HostState} state */
export function resultsView(state) {
  const columns = [
    t("page.host-player", "Player"),
    t("page.host-games", "Games"),
    t("page.host-wins", "Wins"),
    t("page.host-scores", "Scores"),
  ];
  const showAll = (/** @type {boolean} */ on) => {
    all = on;
    return load();
  };
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      columns.map((label) => h("th", { scope: "col" }, label)),
    ),
  );
  return h(
    "section.panel",
    { key: "results" },
    h("h2", {}, t("page.host-results", "Results")),
    note("crown", state.standing && t("page.host-standing-shown", "Every page shows the standing.")),
    toggle("clock", t("page.host-earlier", "With earlier lessons and days"), all, showAll),
    results.length
      ? [
          h("table.results", {}, head, h("tbody", {}, results.map(rowView))),
          h("div.buttons", {}, button("save", t("page.host-save", "Save for a spreadsheet"), save)),
        ]
      : note("list", t("page.host-no-results", "No game has been finished yet.")),
  );
}
