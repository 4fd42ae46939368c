// A player's place at the table: their creature, name, score and small zones.

import { openSheet } from "../app.js";
import { namedCard } from "../art/cards.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { named, note } from "../widgets.js";
import { joined, t } from "../words.js";
import { looseWords, marker, tappable, zoneView, zoneWords } from "./zones.js";

/** @import {ZoneView as Zone} from "../types.js" */
/** @import {Seat, Table} from "./table.js" */

/** @param {Seat} seat */
export const nameOf = ({ name, you }) => (you ? t("page.name-you", "{name} (you)", { name }) : name);

/** @param {Seat} seat */
export const badgesOf = ({ badges }) => joined(badges.map((badge) => badge.text));

/**
 * @param {Table} table
 * @param {Seat} player
 * @param {Zone[]} zones those to draw at this seat
 */
export function seatView(table, player, zones) {
  const { name } = player;
  const { scene, event, fresh } = table.playback;
  const n = table.players.indexOf(player);
  const score = (scene && scene.scores[n]) || 0;
  const { seat_notes = [], sides = [], choosing = [] } = table.game;
  const own = player.you ? table.playback.zones.filter((zone) => zone.owner === name) : [];
  const remark = joined([seat_notes[n], ...own.flatMap(looseWords)]);
  const side = sides.find((each) => each.players.includes(name));
  const isPartner = side && !player.you && side.players.includes(table.you);
  // A robot's portrait says what it is, and there is no room to say who runs whom.
  const [badge] = player.badges.filter(({ code }) => !/^badge\.(bot|run-by|computer)/.test(code));
  const onTurn = scene !== null && (scene.turn === name || (!table.playback.behind && choosing.includes(name)));
  const speaks = event !== null && event.player === name;
  const pick = tappable(table.choosing, { kind: "player", value: name });
  const about = [
    nameOf(player),
    onTurn && t("page.to-play", "to play"),
    score === player.points && player.score ? player.score : String(score),
    remark,
    isPartner ? t("page.partner", "your partner") : side && side.name,
    ...zones.map(zoneWords),
    badgesOf(player),
  ];
  const chat = table.chatter.get(name);
  return h(
    "button.seat",
    {
      key: name,
      type: "button",
      ...(pick["data-pick"] ? pick : { onclick: () => showPlayer(table, player) }),
      "data-side": side && sides.indexOf(side),
      class: [onTurn && "on-turn", !player.here && "away", speaks && "speaking", fresh && speaks && event.mood],
    },
    h("span.unseen", {}, joined(about, ". ")),
    h(
      "span.who",
      { "aria-hidden": true },
      h("span.portrait", {}, avatar(name, table.players), onTurn && h("span.pointer", {}, icon("play")), marker(pick)),
      h(
        "span.tag",
        {},
        named(name),
        isPartner &&
          !badge &&
          h("span.badge.partner", {}, icon("people"), h("span", {}, t("page.partner-badge", "Partner"))),
        h("span.score", {}, icon("star"), score),
        badge && h("span.badge", { "data-tone": badge.tone }, badge.text),
      ),
    ),
    remark && h("span.seat-note", { "aria-hidden": true }, remark),
    zones.length > 0 &&
      h(
        "span.holdings",
        { "aria-hidden": true },
        zones.map((zone) => zoneView(zone, null)),
      ),
    chat && h("span.chat", { key: chat, "aria-hidden": true }, chat),
  );
}

/** A player's face-up cards, set by set. @param {Zone[]} zones */
export function openCards(zones) {
  const shown = zones.filter((zone) => zone.shape !== "stack" && zone.cards.some(Boolean));
  const group = (/** @type {(string | null)[]} */ cards) => h("span.group", {}, cards.filter(Boolean).map(namedCard));
  const [sets, others] = [shown.flatMap((zone) => zone.sets || []), shown.filter((zone) => !zone.sets)];
  const hand = (/** @type {Zone} */ { id, title, cards, groups = [] }) => {
    const loose = cards.filter((name) => !groups.some((each) => name && each.cards.includes(name)));
    const parts = [...groups, ...(loose.length ? [{ label: title, cards: loose }] : [])];
    return h(
      "div.groups",
      { key: id },
      parts.map((part) => h("span", {}, h("small", {}, part.label), group(part.cards))),
    );
  };
  return [...(sets.length ? [h("div.groups", {}, sets.map(group))] : []), ...others.map(hand)];
}

/**
 * @param {Table} table
 * @param {Seat} player
 */
function showPlayer(table, player) {
  // Only sets are shown here: a sheet stays open, and other cards may be turned over meanwhile.
  const sets = table.playback.zones.filter((zone) => zone.owner === player.name && zone.shape === "sets");
  openSheet({
    title: player.name,
    view: () => [
      h("p.person", {}, avatar(player.name, table.players), h("strong", {}, player.score)),
      openCards(sets),
      note("eye", badgesOf(player)),
      note("lock", player.fingerprint && t("page.key", "Key: {fingerprint}", { fingerprint: player.fingerprint })),
    ],
  });
}
