// A trick in the middle of the table, with who played each card and who took the last one.

import { openSheet } from "../app.js";
import { card, cardWords } from "../art/cards.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { named, roundButton } from "../widgets.js";
import { joined, t } from "../words.js";

/** @import {TakenTrick, ZoneView} from "../types.js" */

/**
 * @param {{cards: (string | null)[], played_by?: string[], taken_by?: string}} trick
 * @param {import("./table.js").Seat[]} players
 */
function played({ cards, played_by = [], taken_by }, players) {
  return cards.map((name, n) => {
    const [player = ""] = played_by.slice(n);
    const own = { "data-place": !taken_by && n + 1, "data-cards": !taken_by && name };
    return h(
      "span.item",
      {
        key: `${n} ${name}`,
        ...own,
        class: player === taken_by && "taker",
        role: "img",
        "aria-label": joined([player, cardWords(name)], ": "),
      },
      card(name),
      h("span.by", {}, avatar(player, players), named(player)),
      player === taken_by && h("span.marker", {}, icon("crown")),
    );
  });
}

/** @param {TakenTrick} trick */
const takerWords = ({ taken_by }) => t("page.took-trick", "{name} took the last trick.", { name: taken_by });

/**
 * While a trick is empty, the one before it lies there, faded.
 * @param {ZoneView} zone
 * @param {import("./table.js").Seat[]} players
 */
export function trickView(zone, players) {
  const past = !zone.count && zone.last;
  const label = past ? takerWords(past) : zone.title;
  const toCome = zone.count ? players.slice(zone.count).map(() => h("span.item.gap")) : [];
  return h(
    "div.zone.wide.trick",
    { key: zone.id, class: past && "past" },
    h("span.cards", { ...row(players, label), "data-zone": zone.id }, played(past || zone, players), toCome),
  );
}

/**
 * @param {ZoneView} zone
 * @param {import("./table.js").Seat[]} players
 */
export function lastTrickButton({ last }, players) {
  if (!last) return null;
  const title = t("page.last-trick", "Last trick");
  const view = () => [h("span.cards.taken", row(players, title), played(last, players)), h("p", {}, takerWords(last))];
  return roundButton("recall", title, () => openSheet({ title, view }), { class: "quiet" });
}

/** @type {(players: unknown[], label: string) => import("../dom.js").Props} */
const row = (players, label) => ({
  "data-fit": "trick",
  "data-places": players.length,
  role: "group",
  "aria-label": label,
});
