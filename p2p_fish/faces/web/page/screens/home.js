// The first screen: ways to play, unfinished games, and the tables nearby.

import { app, go, me, openSheet } from "../app.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { wish } from "../link/connection.js";
import { takeSeat } from "../requests.js";
import { settings } from "../settings.js";
import { button, named, note, roundButton } from "../widgets.js";
import { dated, joined, listed, t } from "../words.js";
import { animalTiles, cover } from "./games.js";
import { picturesButton, playersRow, removeButton } from "./players.js";
import { settingsView } from "./preferences.js";
import { privacyNote, showInvitation, swimming } from "./welcome.js";

/** @import {Screen} from "../app.js" */
/** @import {TableRow, UnfinishedGame} from "../types.js" */

/** @param {TableRow} table */
export const stageWords = ({ stage }) =>
  ({
    waiting: t("page.table-waiting", "waiting for players"),
    playing: t("page.table-playing", "in play"),
    result: t("page.table-between", "between rounds"),
  })[stage];

/** @param {TableRow} row */
function nearbyRow(row) {
  const { id, table, title, host, seats, problem } = row;
  const join = row.stage === "waiting" ? t("page.join", "Join") : t("page.join-next", "Join next round");
  const watch = t("page.watch", "Watch");
  const about = (/** @type {string} */ label) => ({ "aria-label": joined([label, table], ": ") });
  return h(
    "li.entry",
    { key: id },
    avatar(host),
    h(
      "div.grow",
      {},
      h("strong", {}, named(table)),
      h("small", {}, joined([title, stageWords(row), row.private && t("page.table-private", "private")])),
      h("small", {}, listed(seats.map((seat) => seat.name))),
      note("warn", problem),
    ),
    !problem &&
      h(
        "div.buttons",
        {},
        button("play", join, () => takeSeat({ kind: "join", table: id }), { class: "go", ...about(join) }),
        button("eye", watch, () => takeSeat({ kind: "watch", table: id }), about(watch)),
      ),
  );
}

function nearbyView() {
  const { tables, tables_problem } = app.state || {};
  return h(
    "section.panel",
    { key: "nearby" },
    h("h2", {}, t("page.nearby", "Tables nearby")),
    tables && tables.length
      ? h("ul.entries", {}, tables.map(nearbyRow))
      : swimming(t("page.no-tables", "None yet. Still looking…")),
    note("warn", tables_problem),
  );
}

/** @param {UnfinishedGame} game */
function unfinishedRow({ id, game, table, title, others, when }) {
  const carryOn = t("page.carry-on", "Carry on");
  const company = others.length
    ? t("page.with", "With {names}, at {table}", { names: listed(others), table })
    : t("page.against-computer", "Against the computer");
  return h(
    "li.entry",
    { key: id },
    cover(game),
    h("div.grow", {}, h("strong", {}, title), h("small", {}, company), h("small", {}, dated(when))),
    h(
      "div.buttons",
      {},
      button("play", carryOn, () => takeSeat({ kind: "resume", table: id }), {
        class: "go",
        "aria-label": joined([carryOn, joined([title, company, dated(when)], ", ")], ": "),
        "data-say": joined([carryOn, title], ": "),
      }),
    ),
  );
}

/**
 * @param {string} route
 * @param {string} label
 * @param {{name: string, bot?: boolean}[]} faces
 */
const way = (route, label, faces) =>
  h(
    "a.way",
    { href: `#/${route}`, class: route },
    h(
      "span.faces",
      {},
      faces.map((each) => avatar(each.name, faces)),
    ),
    h("strong", {}, label),
  );

/** @returns {Screen} */
export function homeScreen() {
  wish({ tables: true });
  const title = () => t("page.settings", "Settings");
  const showSettings = () => openSheet({ title: title(), view: () => [settingsView(true), removeButton()] });
  const view = () => {
    const { name = "", unfinished = [] } = me() || {};
    const friends = [name, "Crab", "Whale"].map((each) => ({ name: each }));
    const robots = ["Minnow", "Guppy"].map((each) => ({ name: each, bot: true }));
    const aloud = t("page.hello-pictures", "Hello, {name}! Tap a picture to hear it. Tap it again to play.", { name });
    return h(
      "main.page",
      {},
      h(
        "header.heading",
        {},
        avatar(name),
        h("h1", { tabindex: -1, "data-say": aloud }, t("page.hello-name", "Hello, {name}", { name })),
        roundButton("menu", title(), showSettings),
      ),
      playersRow(),
      settings.pictures
        ? animalTiles()
        : h(
            "nav.ways",
            { "aria-label": t("page.ways", "Ways to play") },
            way("solo", t("page.play-computer", "Play the computer"), robots),
            way("host", t("page.start-table", "Start a table"), friends),
          ),
      unfinished.length > 0 &&
        h(
          "section.panel",
          {},
          h("h2", {}, t("page.unfinished", "Unfinished games")),
          h("ul.entries", {}, unfinished.map(unfinishedRow)),
        ),
      nearbyView(),
      !settings.pictures && [
        h(
          "nav.buttons.ample",
          { "aria-label": t("page.more", "More") },
          h("a.button", { href: "#/learn" }, icon("learn"), t("page.learn", "Learn")),
          h("a.button", { href: "#/history" }, icon("crown"), t("page.my-games", "My games")),
          button("qr", t("page.invite", "Invite"), showInvitation),
          button("tv", t("page.tv-view", "TV view"), () => go("/tv")),
          picturesButton(),
        ),
        privacyNote(),
      ],
    );
  };
  return { view, close: () => wish({ tables: false }) };
}
