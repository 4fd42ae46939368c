// The games that this player has played, and who won them.

import { go, me, redraw } from "../app.js";
import { h } from "../dom.js";
import { attempt, takeSeat } from "../requests.js";
import { button, heading, named, note, winsView } from "../widgets.js";
import { dated, joined, t } from "../words.js";
import { cover } from "./games.js";

/** @import {Screen} from "../app.js" */
/** @import {Past, PastGame} from "../types.js" */

/** @param {string} id of a finished game */
async function save(id) {
  const record = await attempt("record", { id });
  if (!record) return;
  const bytes = Uint8Array.from(atob(record.data), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: record.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {string} id of a finished game */
export const recordButtons = (id) =>
  h(
    "div.buttons.record",
    {},
    button("eye", t("page.replay", "Replay"), () => go(`/replay/${id}`)),
    button("save", t("page.save-record", "Save the record"), () => save(id)),
  );

/** @param {string} table */
const carryOn = async (table) => (await takeSeat({ kind: "resume", table })) && go("");

/** @param {PastGame} past */
const gameRow = ({ id, when, game, title, verdict, players, scores, finished, resume }) =>
  h(
    "li.entry",
    { key: id },
    cover(game),
    h(
      "div.grow",
      {},
      h("strong", {}, title),
      h("span", {}, verdict[0]),
      h("small", {}, joined(players.map((name, seat) => joined([name, seat in scores && String(scores[seat])], " ")))),
      h("small", {}, dated(when)),
    ),
    finished && recordButtons(id),
    resume &&
      !(me() || {}).seated &&
      h(
        "div.buttons",
        {},
        button("play", t("page.carry-on", "Carry on"), () => carryOn(resume), { class: "go" }),
      ),
  );

/** @returns {Screen} */
export function historyScreen() {
  /** @type {Past | null} */
  let past = null;
  attempt("history").then((reply) => {
    past = reply;
    redraw();
  });
  const view = () => {
    const tally = Object.entries(past ? past.tally : {})
      .filter(([, wins]) => wins)
      .map(([name, wins]) => h("li.entry", { key: name }, h("strong.grow", {}, named(name)), winsView(wins)));
    return h(
      "main.page",
      {},
      heading(t("page.my-games", "My games"), () => go("")),
      tally.length > 0 &&
        h(
          "section.panel",
          {},
          h("h2", {}, t("page.wins-title", "Wins")),
          h("ol.entries", {}, tally),
          past && past.remarks.map((remark) => note("robot", remark)),
        ),
      past &&
        h(
          "section.panel",
          { key: "games" },
          h("h2", {}, t("page.games", "Games")),
          past.games.length
            ? h("ul.entries", {}, past.games.map(gameRow))
            : h("p", {}, t("page.no-games", "None yet. Play one, and it will be here.")),
        ),
    );
  };
  return { view };
}
