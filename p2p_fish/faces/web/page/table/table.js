// The table of any game: where each zone goes, the options of a move, and what is being said.

import { card, sign } from "../art/cards.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { all, h } from "../dom.js";
import { named } from "../widgets.js";
import { t } from "../words.js";
import { travelOf } from "./playback.js";
import { seatView } from "./seats.js";
import { confirmation, tray } from "./tray.js";
import { lastTrickButton, trickView } from "./tricks.js";
import { sortButton, zoneView } from "./zones.js";

/** @import {Child} from "../dom.js" */
/** @import {GameView, SeatView, ZoneView as Zone} from "../types.js" */
/** @typedef {Pick<SeatView, "name" | "bot" | "here" | "badges"> & Partial<SeatView>} Seat A replay knows no more. */
/** @import {Choosing} from "./choosing.js" */
/** @import {Playback} from "./playback.js" */

const MOST_IN_SPOTLIGHT = 4;
const MOST_AT_A_SEAT = 6; // cards of a grid

/**
 * @typedef {object} Table
 * @property {Seat[]} players
 * @property {string} you empty for an onlooker
 * @property {GameView} game
 * @property {Playback} playback
 * @property {Choosing} choosing
 * @property {Map<string, string>} chatter what each player has just said
 * @property {string} prompt
 * @property {(string | null)[]} [newCards] those of your hand to point out
 * @property {string} [aside] stands in place of the last event's sentence
 * @property {Child} bar
 * @property {Child} controls beside the prompt
 * @property {Child} [notices]
 * @property {Child} [interlude] takes the middle of the table
 * @property {Child} [corner] the TV's invitation
 */

/**
 * @param {Table} table
 * @param {Zone} zone
 * @returns {"wide" | "spot" | "hand" | "seat"}
 */
function placeOf({ you, choosing, playback }, zone) {
  const shared = zone.owner === null;
  if (shared && zone.shape === "stack") return "spot";
  if (shared || (zone.shape === "grid" && zone.owner !== you && zone.cards.length > MOST_AT_A_SEAT)) return "wide";
  if (zone.seen_by === "all" && zone.shape === "fan" && zone.name !== "hand")
    return choosing.reaches(zone.id) ? "wide" : "spot";
  // Beside a hand, a stack of yours is small until there is something to do with it.
  const spare =
    zone.shape === "stack" && !choosing.reaches(zone.id) && playback.zones.some((each) => each.name === "hand");
  if (zone.owner === you && zone.shape !== "sets" && !spare) return "hand";
  return choosing.reaches(zone.id) ? "wide" : "seat";
}

/** @param {Table} table */
export function tableView(table) {
  const { players, you, playback, choosing } = table;
  const { zones } = playback;
  const [wide, spots, hand, seated] = ["wide", "spot", "hand", "seat"].map((place) =>
    zones.filter((zone) => placeOf(table, zone) === place),
  );
  const mine = players.findIndex((player) => player.name === you);
  // Play passes to the left, so the others sit from left to right in the order of their turns.
  const others = mine < 0 ? players : [...players.slice(mine + 1), ...players.slice(0, mine)];
  const seat = (/** @type {Seat} */ player) =>
    seatView(
      table,
      player,
      seated.filter((zone) => zone.owner === player.name && (zone.count || zone.shape !== "stack")),
    );
  const yourMove = choosing.offers.length > 0 && !choosing.sent;
  const hasTrick = wide.some((zone) => zone.shape === "trick");
  const shownSpots = spots.filter(
    (zone) => zone.count || !(zone.name === "pile" || hasTrick) || choosing.reaches(zone.id),
  );
  const confirming = confirmation(table);
  const kinds = [
    mine < 0 && "onlooker",
    !hand.length && "handless",
    hand.length > 0 && hand.every((zone) => zone.shape === "stack") && "stacked",
    others.length > 2 && "crowded",
    others.length === 1 && "duel",
    hasTrick && "tricks",
    yourMove && "your-move",
    choosing.unasked && !choosing.sent && "fleeting",
    seated.some(showsHand) && "open-hands",
  ];
  return h(
    "main.table",
    {
      class: kinds,
      vars: { seats: others.length, patience: `${(choosing.unasked || {}).unasked_after || 0}s` },
      onkeydown: moveFocus,
    },
    h("header.bar", {}, table.bar),
    table.notices,
    h("section.seats", { "aria-label": t("page.players", "Players") }, others.map(seat)),
    h(
      "section.middle",
      { "aria-label": t("page.middle", "The middle of the table") },
      table.interlude || [
        table.game.note && h("p.fact", {}, table.game.note),
        !wide.length && !shownSpots.length && !yourMove && spotlight(table),
        wide
          .filter((zone) => zone.count || zone.shape === "trick" || zone.shape === "grid")
          .map((zone) => (zone.shape === "trick" ? trickView(zone, players) : labelled(table, zone, "wide"))),
        shownSpots.length > 0 &&
          h(
            "div.spots",
            { "data-fans": shownSpots.some((zone) => zone.shape === "fan") },
            shownSpots.map((zone) => labelled(table, zone, "spot")),
          ),
        tray(table),
        bubble(table),
      ],
    ),
    h(
      "section.telling",
      {
        "aria-label": t("page.telling", "What is happening"),
        class: [playback.live && "live", choosing.ready().length > 0 && "confirming"],
      },
      h(
        "div.words",
        {},
        h("p.caption", {}, table.aside || (playback.event && playback.event.text)),
        h("p.prompt", {}, table.prompt),
      ),
      confirming.length ? confirming : table.controls,
    ),
    hand.length > 0 &&
      h(
        "section.hand",
        { "aria-label": t("page.your-cards", "Your cards") },
        hand.map((zone) => zoneView(zone, choosing, table.newCards)),
      ),
    mine >= 0 &&
      h(
        "section.mine",
        { "aria-label": t("page.you", "You") },
        seat(players[mine]),
        wide.map((zone) => lastTrickButton(zone, players)),
        hand.map(sortButton),
      ),
    table.corner,
  );
}

/** @param {Zone} zone */
const showsHand = (zone) => zone.shape === "fan" && zone.cards.some(Boolean);

/**
 * @param {Table} table
 * @param {Zone} zone
 * @param {string} kind
 */
function labelled(table, zone, kind) {
  const label =
    zone.owner === null
      ? zone.title
      : [avatar(zone.owner, table.players), named(zone.owner === table.you ? t("page.you", "You") : zone.owner)];
  const needsLabel = zone.owner !== null || zone.shape !== "grid";
  const { event, fresh } = table.playback;
  const big = (fresh && event && event.mood === "big" && event.signs) || [];
  const ablaze = zone.cards.some((name) => name && big.includes(name));
  return h(
    "div.zone",
    { key: zone.id, class: [kind, ablaze && "ablaze"] },
    zoneView(zone, kind === "wide" || zone.shape === "stack" ? table.choosing : null),
    needsLabel && h("span.label", {}, label),
  );
}

/** Where the middle has no cards of its own, it shows what last went from whom to whom. @param {Table} table */
function spotlight({ playback, players }) {
  const { text, speech, scene } = playback.event || {};
  const [first] = travelOf(playback.event);
  if (
    !scene ||
    !first ||
    speech ||
    (playback.flying && playback.scene === scene) ||
    scene.travel.length > MOST_IN_SPOTLIGHT
  )
    return null;
  const [from, to] = [first.source, first.to].map((id) => (scene.zones.find((zone) => zone.id === id) || {}).owner);
  const cards = h(
    "span.group",
    {},
    scene.travel.map((each) => card(each.card)),
  );
  const parts = [from && avatar(from, players), cards, to && to !== from && [icon("next"), avatar(to, players)]];
  return h("div.spotlight", { key: text, vars: { cards: scene.travel.length } }, parts);
}

/** @param {Table} table */
function bubble({ playback, choosing, game, you, players }) {
  const { event, fresh } = playback;
  if (!event) return null;
  const signs = (event.signs || []).map((name) => sign(name, game.deck));
  const key = event.text;
  if (event.mood === "big") return fresh && h("div.banner", { key, "aria-hidden": true }, event.speech || event.text);
  // A question stays up for as long as you are answering it.
  const stays = event.target === you && choosing.offers.length > 0 && !choosing.options().length;
  if (!(fresh || stays) || !(event.speech || (signs.some(Boolean) && !travelOf(event).length))) return null;
  const to =
    event.target &&
    h(
      "small.to",
      {},
      icon("next"),
      avatar(event.target, players),
      named(event.target === you ? t("page.you", "You") : event.target),
    );
  const kinds = [event.player === you && "yours", event.mood];
  return h(
    "div.bubble",
    { key, class: kinds, "aria-hidden": true },
    signs,
    event.speech && h("span", {}, event.speech, to),
  );
}

/** The arrow keys go to the nearest thing in their direction that can be picked. @param {KeyboardEvent} event */
function moveFocus(event) {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!way || !(event.target instanceof HTMLElement) || event.target instanceof HTMLInputElement) return;
  const from = event.target.getBoundingClientRect();
  const ahead = all("[data-pick]").flatMap((element) => {
    const { x, y } = element.getBoundingClientRect();
    const [dx, dy] = [x - from.x, y - from.y];
    const [along, across] = [dx * way[0] + dy * way[1], Math.abs(dx * way[1] + dy * way[0])];
    return along > (way[1] ? from.height / 3 : 2) ? [{ element, distance: along + 3 * across }] : [];
  });
  const [nearest] = ahead.sort((one, other) => one.distance - other.distance);
  if (nearest) nearest.element.focus();
  event.preventDefault();
}
