// The form by which the host seats everyone: one game, one way to play it, and how many at a table.

import { app, redraw } from "../app.js";
import { h } from "../dom.js";
import { deckChooser } from "../screens/decks.js";
import { button, note } from "../widgets.js";
import { t } from "../words.js";
import { attempt } from "./orders.js";

/** @import {HostState, Labelled, Setup} from "../types.js" */

const USUAL_SIZE = 3;
const choice = { game: "", preset: "", cards: "", size: USUAL_SIZE };
/** @type {Setup | null} */
let setup = null;

const chosenGame = () => app.catalog.games.find((each) => each.game === choice.game);

export async function loadGames() {
  app.catalog = (await attempt("games", {})) || app.catalog;
  if (app.catalog.games.length) await choose({ game: app.catalog.games[0].game });
}

/** @param {Partial<typeof choice>} changes */
async function choose(changes) {
  Object.assign(choice, changes);
  const { sizes } = chosenGame() || { sizes: [USUAL_SIZE] };
  choice.size = sizes.find((size) => size >= choice.size) || sizes[sizes.length - 1];
  if (changes.game) choice.cards = "";
  const { game, size, cards } = choice;
  const found = await attempt("setup", { game, cards, players: size });
  if (game !== choice.game || size !== choice.size || cards !== choice.cards) return;
  setup = found;
  const presets = setup ? setup.presets.map((each) => each.id) : [];
  if (changes.game || !presets.includes(choice.preset)) choice.preset = presets[0] || "";
  redraw();
}

/** @type {(label: string, options: Labelled[], chosen: string, set: (id: string) => unknown) => import("../dom.js").Child} */
const menu = (label, options, chosen, set) =>
  options.length > 0 &&
  h(
    "label.field",
    { key: label },
    label,
    h(
      "select",
      {
        key: chosen,
        onchange: (/** @type {Event} */ event) => set(/** @type {HTMLSelectElement} */ (event.target).value),
      },
      options.map(({ id, label }) => h("option", { key: id, value: id, selected: id === chosen }, label)),
    ),
  );

/** @param {HostState} state */
export function seatingView(state) {
  const game = chosenGame();
  if (!game) return null;
  const games = app.catalog.games.map((each) => ({ id: each.game, label: each.title }));
  const presets = (setup ? setup.presets : []).map(({ id, title }) => ({ id, label: title }));
  const sizes = game.sizes.map((size) => ({ id: String(size), label: String(size) }));
  const modes = state.groups.length ? { talk: state.talk, names: state.names } : {};
  const seat = () => attempt("arrange", { ...choice, ...modes });
  const label = state.in_class
    ? t("page.host-seat-anew", "Seat everyone anew, and start")
    : t("page.host-seat", "Seat everyone at random");
  return h(
    "section.panel",
    { key: "seating" },
    h("h2", {}, t("page.host-class", "Seat a class or a party")),
    h(
      "div.choices",
      {},
      menu(t("page.host-game", "Game"), games, choice.game, (id) => choose({ game: id })),
      menu(t("page.host-preset", "Way to play"), presets, choice.preset, (id) => choose({ preset: id })),
      menu(t("page.host-size", "At each table, about"), sizes, String(choice.size), (id) =>
        choose({ size: Number(id) }),
      ),
    ),
    game.takes_sets && deckChooser(choice.cards, (cards) => choose({ cards }), state.decks),
    note("warn", setup && setup.warning),
    note("learn", game.about),
    h("div.buttons", {}, button("people", label, seat, { class: state.groups.length ? "" : "go" })),
  );
}
