// Starts the page, hears the server, and chooses which screen to show.

import { app, closeSheet, me, onTv, players, redraw, sittings } from "./app.js";
import { drawFrame } from "./frame.js";
import { call, connect, invitedTo, wish } from "./link/connection.js";
import { Part } from "./parts.js";
import { attempt, complain, takeSeat } from "./requests.js";
import { coverScreen } from "./screens/covers.js";
import { historyScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { nameScreen } from "./screens/players.js";
import { setupScreen } from "./screens/setup.js";
import { lockedScreen, WAITING } from "./screens/welcome.js";
import { become } from "./settings.js";
import { confirmFirst } from "./widgets.js";
import { loadWords, t, words } from "./words.js";

/** @import {Route} from "./app.js" */
/** @import {Push, SeatUpdate, State} from "./types.js" */

const seatPart = new Part(() => import("./seat/sitting.js"));
const replayPart = new Part(() => import("./screens/replay.js"));
const tvPart = new Part(() => import("./screens/tv.js"));

/** @returns {Route} */
function route() {
  const [, name, part] = location.hash.split("/");
  const [{ state }, player] = [app, me()];
  const cover = coverScreen();
  if (cover) return cover;
  if (!state || !words.loaded) return WAITING;
  if (state.locked) return ["locked", lockedScreen];
  const watching = onTv() && sittings.get("tv");
  if (watching) return [watching, () => watching];
  if (onTv()) return tvPart.route("tv", ({ tvScreen }) => tvScreen());
  if (!player || name === "name") return ["name", nameScreen];
  if (name === "replay") return replayPart.route(location.hash, ({ replayScreen }) => replayScreen(part));
  if (name === "history") return [`history ${player.id}`, historyScreen];
  const seated = sittings.get(player.id);
  if (seated) return seated.route();
  if (player.returning || player.seated) return WAITING;
  if (name === "solo" || name === "host" || name === "learn") return [location.hash, () => setupScreen(name, part)];
  return [`home ${player.id}`, homeScreen];
}

app.draw = () => drawFrame(route);

/** @param {State} state */
function onState(state) {
  const before = players();
  app.state = state;
  become();
  for (const { id, ended } of state.players) {
    const told = before.some((each) => each.id === id && each.ended && ended && each.ended.error === ended.error);
    if (ended && !told && id === app.player) complain(ended.error, ended.actions);
  }
  speakIn(state);
  followInvitation();
}

let spoken = "";
/** Fetch all that is in the player's language, once for each. @param {State} state */
async function speakIn({ language, locked }) {
  const wanted = `${language} ${Boolean(locked)}`;
  if (wanted === spoken) return;
  spoken = wanted;
  await loadWords(language);
  redraw();
  if (!locked) app.catalog = await call("games", {}).catch(() => app.catalog);
  redraw();
}

/** @param {Push} push */
const prepare = ({ seats = [] }) => seats.some((update) => update.view) && seatPart.fetch();

/** @param {SeatUpdate} update */
function onSeat(update) {
  const { player, view } = update;
  const sitting = sittings.get(player);
  if (sitting && view) sitting.receive(view, update);
  else if (view && seatPart.module) sittings.set(player, new seatPart.module.Sitting(view, update));
  else if (sitting) sitting.end();
  redraw();
}

function followInvitation() {
  const [table, player] = [invitedTo(), me()];
  if (!table || !(onTv() || (player && !player.returning))) return;
  invitedTo(null);
  const join = () => takeSeat({ kind: "join", table });
  if (onTv()) wish({ tv: table });
  else if (player && !player.seated) join();
  else if (player && player.table !== table) {
    const cost = t("page.other-table-cost", "You can come back to an unfinished game from the first screen.");
    const move = async () => (await attempt("do", { words: ["quit"] })) && join();
    confirmFirst(t("page.other-table", "Go to the other table"), cost, move);
  }
}

function onRoute() {
  closeSheet();
  wish({ tv: onTv() });
  followInvitation();
}

addEventListener("hashchange", onRoute);
addEventListener("resize", redraw);
if (!document.documentElement.hasAttribute("data-too-old")) {
  connect({ prepare, onState, onSeat, onLink: redraw });
  become();
  onRoute();
}
