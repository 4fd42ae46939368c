// Setting a game up: to play on this device, to host, to learn, or for the next round.

import { app, closeSheet, go, openSheet, redraw } from "../app.js";
import { icon } from "../art/icons.js";
import { h, typedIn } from "../dom.js";
import { takeSeat } from "../requests.js";
import { remember, settings } from "../settings.js";
import { button, chips, heading, toggle } from "../widgets.js";
import { t } from "../words.js";
import { deckChooser } from "./decks.js";
import { cover, findGame, gameList } from "./games.js";
import { rulesOf, showLesson } from "./lesson.js";
import { alongView } from "./players.js";
import { AT_THE_TABLE, TermsForm } from "./terms.js";
import { waitView } from "./welcome.js";

/** @import {Screen} from "../app.js" */
/** @import {GameChoice, ListedGame, Terms} from "../types.js" */

/** @type {{game: ListedGame, players: number} | null} The game last picked, as the list had narrowed it. */
let picked = null;

/**
 * @param {"solo" | "host" | "learn"} kind
 * @param {string} [name] of the game, once it is chosen
 * @returns {Screen}
 */
export function setupScreen(kind, name) {
  if (name && kind !== "learn") {
    /** @type {(() => import("../dom.js").Child) | undefined} */
    let form;
    const view = () => {
      const game = findGame(name);
      form = form || (game && setupForm(kind, game));
      if (!form && app.catalog.games.length) go(`/${kind}`);
      return (form || waitView)();
    };
    return { view };
  }
  const list = gameList((game, players) => {
    picked = { game, players };
    return kind === "learn" ? showLesson(game.game, {}) : go(`/${kind}/${game.game}`);
  });
  const title = () => (kind === "learn" ? t("page.learn-game", "Learn a game") : t("page.pick-game", "Pick a game"));
  return {
    view: () =>
      h(
        "main.page.broad",
        {},
        heading(title(), () => go("")),
        list(),
      ),
  };
}

/** The fewest players that suit a game, and are at least so many. @type {(game: ListedGame, people: number) => number} */
const sizeFor = (game, people) => game.sizes.find((size) => size >= people) || game.players[1];

/**
 * @param {"solo" | "host"} kind
 * @param {ListedGame} game
 */
function setupForm(kind, game) {
  const [, most] = game.players;
  const narrowed = picked && picked.game.game === game.game ? picked : { game, players: 0 };
  const usual = { rules: narrowed.game.rules, preset: "", bots: 0, level: "normal", cards: "" };
  const last = { ...usual, ...settings.setups[`${kind} ${game.game}`] };
  /** @type {string[]} */
  const along = [];
  const plan = { bots: last.bots, level: last.level, title: "", private: false, talk: true, watchers: true };
  if (narrowed.players && kind === "solo") plan.bots = narrowed.players - 1;

  const botCounts = () => {
    const counts = Array.from({ length: most - along.length }, (_, bots) => bots);
    return counts.filter((bots) => kind === "host" || game.sizes.includes(1 + along.length + bots));
  };
  const players = () => {
    const counts = botCounts();
    [plan.bots = 0] = [...counts.filter((bots) => bots >= plan.bots), ...counts.reverse()];
    const seated = 1 + along.length + plan.bots;
    return kind === "solo" ? seated : sizeFor(game, Math.max(seated + 1, narrowed.players));
  };
  const terms = new TermsForm(game, { rules: last.rules, preset: last.preset, cards: last.cards, players: players() });
  const set = (/** @type {Partial<typeof plan>} */ changes) => {
    Object.assign(plan, changes);
    if (players() !== terms.players) terms.change({ players: players() });
    redraw();
  };
  const sit = () => {
    const { rules, preset, cards } = terms;
    const { bots, level } = plan;
    remember({ setups: { ...settings.setups, [`${kind} ${game.game}`]: { rules, preset, cards, bots, level } } });
    const table = kind === "host" ? { ...plan, title: plan.title.trim() || null } : { bots, level };
    return takeSeat({ kind, along, ...terms.choice, ...table });
  };
  const oninput = (/** @type {Event} */ event) => (plan.title = typedIn(event));
  const tableOptions = () =>
    h(
      "details",
      { key: "table" },
      h("summary", {}, t("page.the-table", "The table")),
      h("label.field", {}, t("page.table-name", "Its name"), h("input", { maxlength: 60, oninput })),
      toggle(
        "lock",
        t("page.private", "Private"),
        plan.private,
        (on) => set({ private: on }),
        t("page.private-about", "You let each person in"),
      ),
      toggle("talk", t("page.allow-talk", "Talk"), plan.talk, (talk) => set({ talk })),
      toggle("eye", t("page.watchers", "Watchers"), plan.watchers, (watchers) => set({ watchers })),
    );

  return () =>
    h(
      "main.page",
      {},
      heading(
        game.title,
        () => go(`/${kind}`),
        button("learn", t("page.learn", "Learn"), () => showLesson(game.game, terms.rules, terms.cards)),
      ),
      h(
        "section.panel",
        {},
        h("div.intro", {}, cover(game.game), h("p", {}, game.about)),
        terms.presetsView(({ level }) => level && set({ level })),
        // A person who comes takes a computer player's seat.
        alongView(along, () => set({ bots: plan.bots - 1 })),
        chips(t("page.bots", "Computer players"), botCounts(), plan.bots, (bots) => set({ bots })),
        plan.bots > 0 && !game.luck && levelChips(plan.level, (level) => set({ level })),
        game.takes_sets && deckChooser(terms.cards, (cards) => terms.change({ cards, rules: {}, preset: "" })),
        terms.rulesView(),
        kind === "host" && tableOptions(),
        terms.notes(),
      ),
      h(
        "div.foot",
        {},
        button("play", kind === "solo" ? t("page.play", "Play") : t("page.open-table", "Open the table"), sit, {
          class: "go big",
        }),
      ),
    );
}

/**
 * @param {string} level
 * @param {(level: string) => unknown} choose
 */
function levelChips(level, choose) {
  const { levels } = app.catalog;
  const ids = levels.map(({ id }) => id);
  const show = (/** @type {string} */ id) => {
    const stars = ids.slice(0, ids.indexOf(id) + 1).map(() => icon("star"));
    return h("span.level", {}, h("span.stars", {}, stars), levels[ids.indexOf(id)].label);
  };
  return chips(t("page.level", "How well they play"), ids, level, choose, show);
}

/**
 * Ask for the next round's game and house rules.
 * @param {{terms: Terms, seats: unknown[], earlier_rules?: Record<string, Record<string, string>>}} coming
 * @param {(choice: GameChoice) => Promise<unknown>} send
 */
export function changeGame({ terms, seats, earlier_rules = {} }, send) {
  const choose = (/** @type {ListedGame} */ game) => {
    const players = sizeFor(game, seats.length);
    const form = new TermsForm(game, {
      rules: game.game === terms.game ? rulesOf(terms) : earlier_rules[game.game] || game.rules,
      players,
      ...(terms.deck && game.game === terms.game ? { cards: AT_THE_TABLE, tableDeck: terms.deck.value } : {}),
    });
    const propose = async () => (await send(form.choice)) && closeSheet();
    const chooseCards = (/** @type {string} */ cards) => {
      form.change({ cards, rules: {}, preset: "" });
      openSheet(sheet);
    };
    const view = () => [
      form.presetsView(),
      game.takes_sets &&
        deckChooser(
          form.cards,
          chooseCards,
          undefined,
          form.tableDeck && terms.deck ? [{ id: AT_THE_TABLE, label: terms.deck.title }] : [],
        ),
      form.rulesView(),
      form.notes(),
      button("tick", t("page.play-next", "Play this next"), propose, { class: "go big" }),
    ];
    const sheet = { title: game.title, view };
    openSheet(sheet);
  };
  openSheet({ title: t("page.pick-next", "Pick the next game"), view: gameList(choose) });
}
