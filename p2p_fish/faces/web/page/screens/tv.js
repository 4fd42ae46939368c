// A screen for the whole room: the invitation, and every table with its scores. The server follows a lone table for it.

import { app, go, onlyTv } from "../app.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { wish } from "../link/connection.js";
import { heading, named, winsView } from "../widgets.js";
import { joined, t } from "../words.js";
import { stageWords } from "./home.js";
import { invitationView, swimming } from "./welcome.js";

/** @import {Screen} from "../app.js" */
/** @import {TableRow} from "../types.js" */

/** @param {TableRow} row */
function tableCard(row) {
  const seats = row.seats.map(({ name, here, points, wins, awaited, won }) =>
    h(
      "span.place",
      { key: name, class: [!here && "away", awaited && "awaited", won && "winner"] },
      avatar(name, row.seats),
      named(name),
      awaited && icon("clock"),
      winsView(wins),
      h("b", {}, points),
    ),
  );
  return h(
    "button.panel.board",
    { type: "button", key: row.id, onclick: () => wish({ tv: row.id }) },
    h("strong", {}, named(row.table)),
    h("small", {}, joined([row.title, stageWords(row)])),
    seats,
  );
}

/** @returns {Screen} */
export function tvScreen() {
  const view = () => {
    const tables = (app.state && app.state.tables) || [];
    const columns = Math.min(tables.length, Math.ceil(Math.sqrt(tables.length * 1.2)));
    const lines = Math.ceil(tables.length / columns) * (3 + Math.max(...tables.map((table) => table.seats.length)));
    const title = t("page.come-and-play", "Come and play");
    const tooOld = t("page.only-tv", "This browser can show the tables, but is too old to play on.");
    return h(
      "main.overview",
      { class: !tables.length && "empty" },
      onlyTv ? h("header", {}, h("h1", {}, title), h("small", {}, tooOld)) : heading(title, () => go("")),
      tables.length
        ? h("div.boards", { vars: { columns, scale: Math.min(1.3, 16 / lines, 3.4 / columns) } }, tables.map(tableCard))
        : swimming(t("page.no-tables-yet", "Nobody has started a table yet.")),
      h("aside.corner", { "aria-label": t("page.invitation", "Invitation") }, invitationView()),
    );
  };
  return { view };
}
