// The menu at a table: all that its view offers, the settings, and what else there is to know.

import { actionButtons, freeActions } from "../actions.js";
import { closeSheet, go, me, onTv, openSheet } from "../app.js";
import { h } from "../dom.js";
import { wish } from "../link/connection.js";
import { rulesOf, showLesson } from "../screens/lesson.js";
import { playersRow } from "../screens/players.js";
import { settingsView } from "../screens/preferences.js";
import { privacyNote, showInvitation } from "../screens/welcome.js";
import { badgesOf } from "../table/seats.js";
import { button, note } from "../widgets.js";
import { joined, listed, t } from "../words.js";

/** @import {TableView, Terms} from "../types.js" */
/** @import {Sitting} from "./sitting.js" */

/** The house rules that aren't the usual ones. @param {Terms} terms */
export function houseRules({ rules, deck }) {
  const cards = deck ? [{ label: t("page.cards", "Cards"), shown: deck.title, usual: false }] : [];
  const rows = [...cards, ...rules]
    .filter((rule) => !rule.usual)
    .map(({ label, shown }) => h("li", {}, label, ": ", h("b", {}, shown)));
  return rows.length > 0 && h("ul.house-rules", { "aria-label": t("page.house-rules", "House rules") }, rows);
}

/** @param {TableView} view */
export const watchersNote = ({ watchers }) =>
  note("eye", watchers.length > 0 && t("page.watching", "Watching: {names}", { names: listed(watchers) }));

export const inviteButton = () => (me() || {}).table && button("qr", t("page.invite", "Invite"), showInvitation);

/** @param {Sitting} sitting */
function menuView(sitting) {
  const view = sitting.now;
  const allTables = () => {
    closeSheet();
    wish({ tv: true });
  };
  const links = onTv()
    ? [
        button("tv", t("page.all-tables", "All the tables"), allTables),
        button("door", t("page.leave-tv", "Leave the TV view"), () => go("")),
      ]
    : [
        ...actionButtons(freeActions(view), (action) => sitting.run(action)),
        button("learn", t("page.how-to-play", "How to play"), () => showLesson(view.terms.game, rulesOf(view.terms))),
        inviteButton(),
        button("crown", t("page.my-games", "My games"), () => go("/history")),
      ];
  return [
    h("div.buttons", {}, links),
    settingsView(false),
    !onTv() && !sitting.mates.length && playersRow(),
    houseRules(view.terms),
    view.seats.map((seat) => note("people", badgesOf(seat) && joined([seat.name, badgesOf(seat)], ": "))),
    watchersNote(view),
    privacyNote(),
  ];
}

/** @param {Sitting} sitting */
export const showMenu = (sitting) => openSheet({ title: t("page.menu", "Menu"), view: () => menuView(sitting) });
