// Who has arrived, and every table with its scores. A player is dragged to another table, or tapped for more.

import { actionButtons } from "../actions.js";
import { closeSheet, openSheet, redraw } from "../app.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { chips, lineForm, named, note } from "../widgets.js";
import { joined, t, tn } from "../words.js";
import { host, order, run } from "./orders.js";

/** @import {Props, View} from "../dom.js" */
/** @import {HostPlayer, HostState, TableRow, TableSeat} from "../types.js" */

let dragged = "";
let over = -1;

/** @param {string} id */
function playerSheet(id) {
  const { players, groups } = host.state || { players: [], groups: [] };
  const player = players.find((each) => each.id === id);
  if (!player) return null;
  /** @param {string[]} words */
  const last = (...words) => order(...words).then(closeSheet);
  const places = groups.length ? Array.from({ length: groups.length + 1 }, (_, n) => n) : [];
  return [
    note("tv", player.device),
    note("warn", player.trouble),
    places.length > 0 &&
      chips(
        t("page.host-move", "Move to"),
        places,
        player.group === null ? -1 : player.group,
        (n) => last("move", id, String(n + 1)),
        (n) => groups[n] || t("page.host-new-table", "A new table"),
      ),
    lineForm(t("page.host-new-name", "A new name"), { maxlength: 40 }, t("page.host-rename", "Rename"), (name) =>
      last("rename", id, name),
    ),
    note("clock", player.table && t("page.host-after-round", "A move or a new name counts from the next round on.")),
    h("div.buttons", {}, actionButtons(player.actions, run)),
  ];
}

/** @type {(player: HostPlayer, row?: TableRow) => View} */
function playerView(player, row) {
  const won = row && row.seats.some((seat) => seat.won && seat.name === player.shown_as);
  const trouble = joined([
    !player.here && t("page.host-away", "away"),
    player.slow && t("page.host-slow", "holding it up"),
    player.trouble && t("page.host-unseated", "not seated"),
  ]);
  const props = {
    type: "button",
    draggable: "true",
    "data-awaited": player.awaited,
    "data-slow": player.slow || (player.awaited && !player.here),
    onclick: () => openSheet({ title: player.name, view: () => playerSheet(player.id) }),
    ondragstart: (/** @type {DragEvent} */ event) => {
      dragged = player.id;
      if (event.dataTransfer) event.dataTransfer.setData("text/plain", player.name);
    },
    ondragend: () => hover(-1),
  };
  const about = joined([
    player.shown_as !== player.name && player.shown_as,
    player.awaited && !player.slow && t("page.host-to-move", "to move"),
    player.late && t("page.host-late", "from the next round"),
  ]);
  const name = h("span.grow", {}, named(player.name), h("small", {}, about), h("small.trouble", {}, trouble));
  const score = player.points !== null && h("b", {}, player.points);
  return h(
    "li",
    { key: player.id },
    h("button.person", props, avatar(player.shown_as), name, won && icon("crown"), score),
  );
}

/** A computer player, or someone at a terminal or on another computer. @param {TableSeat} seat */
function guestView(seat) {
  const parts = [avatar(seat.name, [seat]), h("span.grow", {}, named(seat.name)), seat.won && icon("crown")];
  return h(
    "li.person",
    { key: seat.name, "data-awaited": seat.awaited },
    parts,
    seat.points !== null && h("b", {}, seat.points),
  );
}

/** @param {number} group */
function hover(group) {
  if (over !== group) redraw();
  over = group;
}

/** @type {(group: number) => Props} */
const dropTarget = (group) => ({
  "data-over": over === group,
  ondragover: (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    hover(group);
  },
  ondrop: (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    hover(-1);
    if (dragged) order("move", dragged, String(group + 1));
    dragged = "";
  },
});

/** @type {(title: string, players: HostPlayer[], row: TableRow | undefined, props: Props) => View} */
function tableView(title, players, row, props) {
  const stages = {
    waiting: t("page.host-waiting", "waiting"),
    playing: t("page.host-playing", "playing"),
    result: t("page.host-finished", "finished"),
  };
  const ours = (host.state ? host.state.players : [])
    .filter((each) => row && each.table_id === row.id)
    .map((each) => each.shown_as);
  const guests = row ? row.seats.filter((seat) => !ours.includes(seat.name)) : [];
  return h(
    "section.panel",
    { key: title, "data-stage": row && row.stage, ...props },
    h("h2", {}, title, row && h("small", {}, joined([row.title, stages[row.stage]]))),
    h(
      "ul.people",
      {},
      players.map((player) => playerView(player, row)),
      guests.map(guestView),
    ),
  );
}

/** @param {HostState} state */
export function tablesView({ players, groups, tables }) {
  const loose = players.filter((player) => player.group === null);
  const ours = tables.filter((row) => players.some((player) => player.table_id === row.id));
  const groupRows = groups.map((title) => ours.find((row) => row.table === title));
  const otherRows = tables.filter((row) => !groupRows.includes(row));
  const arrived = loose.filter((player) => !otherRows.some((row) => row.id === player.table_id));
  const count = players.filter((player) => player.here).length;
  const heading = tn("page.host-here", "{count} player is here", "{count} players are here", count);
  const newTable = h(
    "section.panel",
    { key: "new", ...dropTarget(groups.length) },
    note("plus", t("page.host-drag", "Drag a player here for a new table.")),
  );
  return h(
    "div.tables",
    { key: "tables" },
    h(
      "section.panel.arrived",
      {},
      h("h2", {}, heading),
      h(
        "ul.people",
        {},
        arrived.map((player) => playerView(player)),
      ),
    ),
    groups.map((title, n) =>
      tableView(
        title,
        players.filter((player) => player.group === n),
        groupRows[n],
        { "aria-label": title, ...dropTarget(n) },
      ),
    ),
    groups.length > 0 && newTable,
    otherRows.map((row) =>
      tableView(
        row.table,
        loose.filter((player) => player.table_id === row.id),
        row,
        { key: row.id },
      ),
    ),
  );
}
