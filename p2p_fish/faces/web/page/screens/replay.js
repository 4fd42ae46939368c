// A past game, played again on the table with every card face up.

import { go, redraw } from "../app.js";
import { useFaces } from "../art/cards.js";
import { h, typedIn } from "../dom.js";
import { attempt } from "../requests.js";
import { settings } from "../settings.js";
import { Choosing } from "../table/choosing.js";
import { fit } from "../table/fit.js";
import { Playback } from "../table/playback.js";
import { tableView } from "../table/table.js";
import { heading, roundButton } from "../widgets.js";
import { t } from "../words.js";
import { showSettings } from "./preferences.js";
import { waitView } from "./welcome.js";

/** @import {Screen} from "../app.js" */
/** @import {News, Replay} from "../types.js" */

/**
 * @param {string} id
 * @returns {Screen}
 */
export function replayScreen(id) {
  /** @type {Replay | null} */
  let replay = null;
  /** @type {News[]} */
  let story = [];
  let shown = 0; // how many events of the story
  const playback = new Playback((news) => (shown = story.indexOf(news) + 1));
  playback.live = false;
  const choosing = new Choosing([], () => {});

  const stop = () => playback.stop();
  const jumpTo = (/** @type {number} */ count) => {
    stop();
    shown = count;
    Object.assign(playback, { scene: story[count - 1].scene, event: story[count - 1], fresh: true });
    redraw();
  };
  const playOn = (count = Infinity) => {
    stop();
    if (shown === story.length) jumpTo(1);
    playback.add(story.slice(shown, shown + count), null);
  };

  attempt("replay", { id }).then((/** @type {Replay | null} */ reply) => {
    replay = reply;
    story = (reply ? reply.news : []).filter((news) => news.scene && (news.text || news.scene.travel.length));
    if (story.length) jumpTo(1);
    else go("/history");
  });

  const view = () => {
    if (!replay || !story.length) return waitView();
    useFaces(replay.game.faces);
    const running = playback.queue.length > 0;
    const oninput = (/** @type {Event} */ event) => jumpTo(Number(typedIn(event)));
    const controls = h(
      "div.transport",
      {},
      roundButton("back", t("page.one-back", "One back"), () => jumpTo(Math.max(1, shown - 1))),
      settings.pace !== "step" &&
        roundButton(
          running ? "pause" : "play",
          running ? t("page.pause", "Pause") : t("page.replay-on", "Play on"),
          () => (running ? stop() : playOn()),
          {
            class: "go",
            key: "run",
          },
        ),
      roundButton("next", t("page.one-on", "One on"), () => shown < story.length && playOn(1)),
      h("input", {
        type: "range",
        min: 1,
        max: story.length,
        value: shown,
        "aria-label": t("page.place-in-game", "Place in the game"),
        oninput,
      }),
    );
    return tableView({
      players: replay.seats.map(({ name, bot }) => ({ name, bot: Boolean(bot), here: true, badges: [] })),
      you: "",
      game: replay.game,
      playback,
      choosing,
      chatter: new Map(),
      prompt: shown === story.length ? replay.verdict[0] : "",
      bar: heading(
        t("page.replay-of", "Replay: {title}", { title: replay.game.title }),
        () => history.back(),
        roundButton("menu", t("page.settings", "Settings"), showSettings),
      ).children,
      controls,
    });
  };
  return { view, fit, close: stop };
}
