// Between rounds, and before the first: the result, and who plays what next.

import { actionButtons, freeActions, smallButton } from "../actions.js";
import { me, onTv } from "../app.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { cover } from "../screens/games.js";
import { recordButtons } from "../screens/history.js";
import { seatAnotherButton } from "../screens/players.js";
import { invitationView, privacyNote } from "../screens/welcome.js";
import { badgesOf, nameOf, openCards } from "../table/seats.js";
import { named, note, winsView } from "../widgets.js";
import { t } from "../words.js";
import { houseRules, inviteButton, watchersNote } from "./menu.js";
import { sheetView } from "./scores.js";

/** @import {Action, Outcome, Room, SeatView, TableView} from "../types.js" */
/** @import {Sitting} from "./sitting.js" */

/**
 * @param {SeatView} seat
 * @param {SeatView[]} seats
 */
const who = (seat, seats) => [
  avatar(seat.name, seats),
  h("div.grow", {}, h("strong", {}, nameOf(seat)), badgesOf(seat) && h("small", {}, badgesOf(seat))),
];

/**
 * @param {TableView} view
 * @param {Outcome} outcome
 */
function resultView({ seats, zones, game }, { headline, rows, remarks, verified, record }) {
  const scores = rows.map(({ seat, won }) =>
    h(
      "li.entry",
      { key: seat.name, class: won && "winner" },
      who(seat, seats),
      onTv() && winsView(seat.wins),
      h("b.points", {}, seat.score),
      openCards(zones.filter((zone) => zone.owner === seat.name)),
    ),
  );
  const crowned = rows
    .filter((row) => row.won)
    .map(({ seat }) => h("span.crowned", {}, icon("crown"), avatar(seat.name, seats)));
  return h(
    "section.panel.result",
    {},
    h("div.podium", {}, crowned),
    h("h2.verdict", {}, headline),
    h("ol.entries", { "aria-label": t("page.scores", "Scores") }, scores),
    game.sheet && game.sheet.rows.length > 0 && sheetView(game.sheet),
    remarks.map((remark) => note(verified ? "shield" : "warn", remark)),
    record && !onTv() && recordButtons(record),
  );
}

/**
 * @param {Sitting} sitting
 * @param {Room} room
 * @param {Action[]} actions
 */
function comingView(sitting, { title, terms, seats, changed, free, safety_words }, actions) {
  const view = sitting.now;
  const run = (/** @type {Action} */ action) => sitting.run(action);
  const isAtASeat = (/** @type {Action} */ action) =>
    !action.weight && seats.some((seat) => seat.name === action.player);
  const row = (/** @type {SeatView} */ seat) =>
    h(
      "li.entry",
      { key: seat.name },
      who(seat, seats),
      winsView(seat.wins),
      actions
        .filter((action) => isAtASeat(action) && action.player === seat.name)
        .map((action) => smallButton(action, run)),
    );
  const buttons = actions.filter((action) => action.weight === "button");
  return h(
    "section.panel",
    { key: "coming" },
    h(
      "div.intro",
      {},
      cover(terms.game),
      h(
        "div.grow",
        {},
        h("small", {}, title),
        h("h2", {}, named(terms.title)),
        houseRules(terms) || h("small", {}, t("page.usual-rules", "The usual rules")),
        changed && h("span.ready", {}, t("page.changed", "Changed")),
      ),
    ),
    h("p.waiting", { role: "status" }, view.headline),
    safety_words && h("b.safety", {}, safety_words),
    h("ul.entries", { "aria-label": t("page.players", "Players") }, seats.map(row)),
    !onTv() &&
      h(
        "div.buttons",
        {},
        actionButtons(buttons, run),
        free > 0 && seatAnotherButton(),
        view.outcome && inviteButton(),
      ),
    watchersNote(view),
  );
}

/** @param {Sitting} sitting */
export function roomView(sitting) {
  const view = sitting.now;
  const { room, outcome } = view;
  const actions = onTv() ? [] : freeActions(view);
  const foot = actions.filter((action) => action.weight === "main" || (action.weight && !room));
  const invites = onTv() || (!outcome && room && !room.safety_words && (me() || {}).table);
  const invitation = invites && h("section.panel.beside", { key: "invitation" }, invitationView());
  const invitesFirst = view.hosting && !onTv();
  return h(
    "main.page.two",
    { key: outcome ? "result" : "room" },
    h("header.heading", {}, sitting.bar()),
    sitting.notices(),
    invitesFirst && invitation,
    outcome && resultView(view, outcome),
    room && !(outcome && onTv()) && comingView(sitting, room, actions),
    !invitesFirst && invitation,
    !outcome && privacyNote(),
    foot.length > 0 &&
      h(
        "div.foot",
        {},
        actionButtons(foot, (action) => sitting.run(action), { class: "go big" }),
      ),
  );
}
