// The score sheet of a match, and the page between two of its deals.

import { openSheet } from "../app.js";
import { avatar } from "../art/creatures.js";
import { h } from "../dom.js";
import { nameOf, openCards } from "../table/seats.js";
import { moveButtons } from "../table/tray.js";
import { named, roundButton } from "../widgets.js";
import { t } from "../words.js";

/** @import {Table} from "../table/table.js" */
/** @import {GameView, ScoreSheet, SheetRow} from "../types.js" */

const title = () => t("page.score-sheet", "Score sheet");

/** @param {ScoreSheet} sheet */
export function sheetView({ caption, columns, rows, total }) {
  const line = (/** @type {SheetRow} */ { label, points, remark }) => [
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      points.map((each) => h("td", {}, each)),
    ),
    remark && h("tr.remark", {}, h("td", { colspan: columns.length + 1 }, remark)),
  ];
  return h(
    "table.scores",
    {},
    h("caption", {}, caption),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        columns.map((name) => h("th", { scope: "col" }, named(name))),
      ),
    ),
    h("tbody", {}, rows.map(line)),
    h("tfoot", {}, line(total)),
  );
}

/** @param {GameView} game */
export function sheetButton({ sheet }) {
  return (
    sheet &&
    !sheet.open &&
    roundButton("list", title(), () => openSheet({ title: title(), view: () => sheetView(sheet) }))
  );
}

/**
 * @param {Table} table
 * @param {ScoreSheet} sheet
 */
export function betweenDeals(table, sheet) {
  const { players, playback, choosing, game } = table;
  const hands = players.flatMap((seat, n) => {
    const cards = openCards(playback.zones.filter((zone) => zone.owner === seat.name));
    const [note] = (game.seat_notes || []).slice(n);
    const about = h("div.grow", {}, h("strong", {}, nameOf(seat)), note && h("small", {}, note));
    return note || cards.length ? [h("li.entry", { key: seat.name }, avatar(seat.name, players), about, cards)] : [];
  });
  return h(
    "main.page.two",
    { key: "deal" },
    h("header.heading", {}, table.bar),
    table.notices,
    h("section.panel", {}, h("h2", {}, title()), sheetView(sheet)),
    hands.length > 0 && h("section.panel.result", {}, h("ul.entries", {}, hands)),
    h(
      "div.foot",
      {},
      choosing.buttons().length
        ? moveButtons(table, choosing.buttons())
        : h("p.waiting", { role: "status" }, table.prompt),
    ),
  );
}
