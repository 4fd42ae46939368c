// The list of games, narrowed by who plays and for how long.

import { app, redraw } from "../app.js";
import { spread } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h, typedIn } from "../dom.js";
import { call } from "../link/connection.js";
import { attempt, takeSeat } from "../requests.js";
import { once } from "../widgets.js";
import { joined, t, tn } from "../words.js";
import { swimming } from "./welcome.js";

/** @import {Child, Props} from "../dom.js" */
/** @import {IconName} from "../art/icons.js" */
/** @import {ListedGame} from "../types.js" */

/** @type {Record<string, (string | null)[]>} */
const COVERS = { standard: ["JD", "KC", "AH"], tic: ["2-circle-cyan", "4-star-red", "3-triangle-yellow"] };
const ANIMALS = ["🐮", "🐶", "🐱", "🐷", "🐸"];

/** @param {string} name */
export const findGame = (name) => app.catalog.games.find((game) => game.game === name);

/** @param {string} name */
export function cover(name) {
  const game = findGame(name);
  return spread((game && (game.cover.length ? game.cover : COVERS[game.deck])) || [null, null, null]);
}

/** @param {number} count */
export const minutesWords = (count) => (count ? t("page.minutes", "{count} min", { count }) : "");

/**
 * @param {ListedGame} game
 * @param {Child} picture
 * @param {Props} props
 */
function tile({ game, title, about, ages, players, minutes }, picture, props) {
  const hue = 170 + 43 * app.catalog.games.findIndex((each) => each.game === game);
  const counts = [...new Set(players)].join("–");
  return h(
    "button.tile",
    { type: "button", key: game, vars: { hue }, "data-say": title, ...props },
    h("span.cover", {}, picture),
    h("strong", {}, title),
    h("span.about", {}, about),
    h(
      "small",
      {},
      joined([
        t("page.for-players", "{counts} players", { counts }),
        ages && t("page.ages", "Ages {ages}", { ages }),
        minutesWords(minutes),
      ]),
    ),
  );
}

/** @type {Map<string, boolean>} Whether each game can be played with the animals, as far as the server has said. */
const suitsAnimals = new Map();

/** What a child who can't read is offered. Each starts its game at once, against a gentle opponent. */
export function animalTiles() {
  const choice = (/** @type {string} */ game) => ({ game, cards: "animals" });
  for (const { game } of app.catalog.games.filter((each) => each.takes_sets && !suitsAnimals.has(each.game))) {
    suitsAnimals.set(game, false);
    call("setup", choice(game)).then(
      () => suitsAnimals.set(game, true) && redraw(),
      () => {},
    );
  }
  const games = app.catalog.games.filter(({ game }) => suitsAnimals.get(game));
  const tiles = games.map((game, n) => {
    const play = () => takeSeat({ kind: "solo", ...choice(game.game), bots: 1, level: "easy" });
    const cards = spread(game.cover.map((name) => name && ANIMALS[n % ANIMALS.length]));
    return tile(game, cards, { onclick: () => once(game.game, play) });
  });
  return h("div.tiles", {}, tiles);
}

/** It lasts while the page is open. 0 means that it doesn't matter. */
const wanted = { players: 0, age: 0, minutes: 0 };

/**
 * @param {(game: ListedGame, players: number) => unknown} choose
 * @returns {() => Child}
 */
export function gameList(choose) {
  /** @type {ListedGame[] | null} */
  let games = null;
  const ask = async () => {
    const reply = await attempt("games", wanted);
    games = reply ? reply.games : [];
    // A game may have been added since the page was opened.
    app.catalog.games.push(...(games || []).filter(({ game }) => !findGame(game)));
    redraw();
  };
  ask();

  /** @type {(key: keyof typeof wanted, picture: IconName, label: string, values: number[], show: (value: number) => string) => Child} */
  const filter = (key, picture, label, values, show) => {
    const onchange = (/** @type {Event} */ event) => {
      wanted[key] = Number(typedIn(event));
      ask();
    };
    const options = [0, ...values].map((value) =>
      h("option", { value, selected: value === wanted[key] }, value ? show(value) : t("page.any", "Any")),
    );
    return h("label.filter", { key }, h("span", {}, icon(picture), label), h("select", { onchange }, options));
  };
  const years = (/** @type {number} */ age) => tn("page.years", "{count} year", "{count} years", age);
  return () => [
    h(
      "div.filters",
      {},
      filter("players", "people", t("page.players", "Players"), [2, 3, 4, 5, 6], String),
      filter("age", "paw", t("page.youngest", "Youngest"), [3, 4, 5, 6, 7, 8, 10, 12], years),
      filter("minutes", "clock", t("page.time", "Time"), [5, 10, 15, 20, 30, 60], minutesWords),
    ),
    !games && swimming(),
    games &&
      !games.length &&
      h("p", {}, t("page.none-suits", "No game suits all of that. Try more time, or another number of players.")),
    games &&
      h(
        "div.tiles",
        {},
        games.map((game) => tile(game, cover(game.game), { onclick: () => choose(game, wanted.players) })),
      ),
  ];
}
