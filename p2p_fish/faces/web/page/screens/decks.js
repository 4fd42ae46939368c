// Cards of one's own: choosing a deck, and making one from a pasted list or a file.

import { app, closeSheet, me, openSheet, redraw } from "../app.js";
import { lettered } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h, typedIn } from "../dom.js";
import { call } from "../link/connection.js";
import { attempt } from "../requests.js";
import { button, chips, note } from "../widgets.js";
import { t } from "../words.js";

/** @import {DeckView} from "../types.js" */

const MOST_BYTES = 100000;

/**
 * @param {string} chosen a deck's id; empty for the game's own cards
 * @param {(id: string) => unknown} choose
 * @param {import("../types.js").Labelled[]} own those that are kept
 * @param {import("../types.js").Labelled[]} [more]
 */
export function deckChooser(chosen, choose, own = (me() || {}).decks || [], more = []) {
  const decks = [{ id: "", label: t("page.usual-cards", "The usual cards") }, ...app.catalog.decks, ...own, ...more];
  const labels = new Map(decks.map(({ id, label }) => [id, label]));
  const see = async () => showDeck(await attempt("deck", { id: chosen }), choose);
  return h(
    "div.rule",
    { key: "deck" },
    chips(t("page.cards", "Cards"), [...labels.keys()], chosen, choose, (id) => labels.get(id)),
    h(
      "div.buttons",
      {},
      own.some(({ id }) => id === chosen) && button("eye", t("page.see-cards", "See the cards"), see),
      button("plus", t("page.own-cards", "Make your own cards"), () => makeDeck(choose)),
    ),
  );
}

/** @param {(id: string) => unknown} choose */
function makeDeck(choose) {
  let [text, problem] = ["", ""];
  /** The reason for a refusal stays in sight, since it names the row to mend. @param {object} list */
  const add = (list) =>
    call("add_deck", { player: app.player, ...list }).then(
      (deck) => showDeck(deck, choose),
      (refusal) => complain(refusal.message),
    );
  const complain = (/** @type {string} */ sentence) => {
    problem = sentence;
    redraw();
  };
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const [file] = input.files || [];
    const reader = new FileReader();
    reader.onload = () => add({ file: String(reader.result).replace(/^[^,]*,?/, "") });
    reader.onerror = () => complain(t("page.file-unread", "That file can't be read: pick it again."));
    if (file && file.size > MOST_BYTES)
      complain(t("page.file-too-big", "That file is too big for a list of cards: save the list as CSV."));
    else if (file) reader.readAsDataURL(file);
    input.value = "";
  };
  const oninput = (/** @type {Event} */ event) => (text = typedIn(event));
  const placeholder = "🐶, perro\n🐱, gato\n7 × 8, 56";
  const view = () => [
    h(
      "p",
      {},
      t(
        "page.deck-help",
        "Write a row for each set. Two cells make a pair. Five cells are a family's name and its four cards. A first row of one cell is the title.",
      ),
    ),
    h("label.field", {}, t("page.paste", "Type or paste your list"), h("textarea", { rows: 6, placeholder, oninput })),
    h("div.notes", { role: "status" }, note("warn", problem)),
    h(
      "div.buttons",
      {},
      button("eye", t("page.see-cards", "See the cards"), () => add({ text }), { class: "go" }),
      h(
        "label.button",
        {},
        icon("save"),
        t("page.pick-file", "Pick a file"),
        h("input.unseen", { type: "file", accept: ".csv,.tsv,.txt,text/*", onchange }),
      ),
    ),
  ];
  openSheet({ title: t("page.own-cards", "Make your own cards"), view });
}

/**
 * @param {DeckView | null} deck
 * @param {(id: string) => unknown} choose
 */
function showDeck(deck, choose) {
  if (!deck) return;
  const done = (/** @type {string} */ id) => {
    closeSheet();
    choose(id);
  };
  const drop = async () => (await attempt("drop_deck", { id: deck.id })) && done("");
  const view = () => [
    h(
      "div.buttons",
      {},
      button("tick", t("page.use-cards", "Keep and use these cards"), () => done(deck.id), { class: "go" }),
      button("close", t("page.drop-cards", "Throw them away"), drop, { class: "danger" }),
    ),
    h(
      "div.groups.deck",
      {},
      deck.sets.map((set) =>
        h(
          "span.group",
          {},
          set.map((text) => lettered(text, { role: "img", "aria-label": text })),
        ),
      ),
    ),
  ];
  openSheet({ title: deck.title, view });
}
