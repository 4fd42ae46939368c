// What the host puts over every page: a pause, the final standing, and that the server has stopped.

import { app, onTv, redraw } from "../app.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { link } from "../link/connection.js";
import { hush } from "../sound.js";
import { button, named, winsView } from "../widgets.js";
import { joined, t, tn } from "../words.js";

/** @import {Route, Screen} from "../app.js" */
/** @import {IconName} from "../art/icons.js" */
/** @import {StandingRow} from "../types.js" */

/** The standing that this player has closed. */
let seen = "";

/** @returns {Route | null} */
export function coverScreen() {
  const { pause = null, standing = null } = app.state || {};
  const table = JSON.stringify(standing);
  if (standing && table !== seen && pause === null) return [table, () => ({ view: () => standingView(standing) })];
  if (link.stopped) return ["stopped", () => silent(stoppedView)];
  return pause === null ? null : [`pause ${pause}`, () => silent(() => pausedView(pause))];
}

/** @param {Screen["view"]} view */
function silent(view) {
  hush();
  return { view };
}

function stoppedView() {
  const about = t("page.stopped-about", "Your games are kept. This page goes on by itself when the host starts again.");
  return covering("away", t("page.stopped", "The host has stopped"), about);
}

/** @param {string} message */
const pausedView = (message) => covering("pause", t("page.paused", "The host has paused all games"), message);

/**
 * @param {IconName} picture
 * @param {string} title
 * @param {string} text
 */
const covering = (picture, title, text) =>
  h("main.page.welcome.covering", {}, icon(picture), h("h1", { tabindex: -1 }, title), h("p.waiting", {}, text));

/** @param {StandingRow[]} standing */
function standingView(standing) {
  const close = () => {
    seen = JSON.stringify(standing);
    redraw();
  };
  const rows = standing.map(({ name, place, games, wins, points }) => {
    const played = tn("page.games-count", "{count} game", "{count} games", games);
    const scored = tn("page.points", "{count} point", "{count} points", points);
    return h(
      "li.entry",
      { key: name, class: place === 1 && "winner" },
      h("b", {}, place),
      avatar(name),
      h("div.grow", {}, h("strong", {}, named(name)), h("small", {}, joined([played, scored]))),
      winsView(wins),
    );
  });
  return h(
    "main.page.standing",
    { vars: { columns: Math.min(5, Math.ceil(standing.length / 8)) } },
    h("header.heading", {}, h("h1", { tabindex: -1 }, t("page.standing", "The final standing"))),
    h("section.panel", {}, h("ol.entries", {}, rows)),
    !onTv() && h("div.foot", {}, button("tick", t("page.done", "Done"), close, { class: "go big" })),
  );
}
