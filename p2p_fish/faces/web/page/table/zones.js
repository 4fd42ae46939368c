// Draws one zone of any game, with whatever in it can be tapped.

import { announce, redraw } from "../app.js";
import { card, cardWords, hasCorner } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { remember, settings } from "../settings.js";
import { play, speak } from "../sound.js";
import { roundButton } from "../widgets.js";
import { joined, t, tn } from "../words.js";
import { shake } from "./flight.js";

/** @import {Child, Props} from "../dom.js" */
/** @import {ZoneView as Zone} from "../types.js" */
/** @import {Choosing, Tap} from "./choosing.js" */

// More backs than this in a small fan show nothing that its count doesn't.
const MOST_BACKS = 12;

/**
 * The attributes of a button that makes one of these taps.
 * @param {Choosing} choosing
 * @param {Tap[]} taps
 * @returns {Props}
 */
export function tappable(choosing, ...taps) {
  const tap = taps.find((each) => choosing.stateOf(each)) || taps[taps.length - 1];
  const state = choosing.stateOf(tap);
  const made = choosing.madeBy(tap);
  return {
    type: "button",
    "data-say": made && made.label,
    "data-pick": state || null,
    "data-hinted": choosing.isHinted(tap),
    "aria-pressed": state ? state === "chosen" : null,
    "aria-disabled": !state,
    tabindex: state ? 0 : -1,
    onclick(/** @type {Event} */ event) {
      if (choosing.sent || !choosing.offers.length) choosing.early = { tap: taps[0], at: performance.now() };
      if (choosing.tap(tap)) play("tap");
      else if (choosing.offers.length && !choosing.sent) {
        play("no");
        choosing.refusal = tap.whyNot || "";
        if (tap.whyNot) announce(tap.whyNot);
        speak(choosing.refusal);
        shake(/** @type {Element} */ (event.currentTarget));
      }
      redraw();
    },
  };
}

/** The tick on what is chosen, or the finger on what a hint suggests. @param {Props} props from `tappable` */
export function marker(props) {
  if (props["data-pick"] === "chosen") return h("span.marker", {}, icon("tick"));
  return props["data-hinted"] && h("span.marker.hinted", {}, icon("hand"));
}

/** @param {Zone} zone */
const zoneLabel = ({ title, count }) =>
  tn("page.zone", "{title}: {count} card", "{title}: {count} cards", count, { title });

/** What a zone holds, in words. @param {Zone} zone */
export function zoneWords(zone) {
  const faces = zone.cards.filter(Boolean).map(cardWords);
  const shown = zone.shape === "stack" ? faces.slice(-1) : faces;
  return joined([zoneLabel(zone), ...shown], ", ");
}

/**
 * @param {Zone} zone
 * @param {Choosing | null} choosing null for a small picture in which nothing is tapped
 * @param {(string | null)[]} [newCards]
 */
export function zoneView(zone, choosing, newCards = []) {
  const own = { key: zone.id, "data-zone": zone.id, "data-shape": zone.shape };
  if (zone.shape === "stack") return h("span.cards", { ...own, "data-fit": "stack" }, stack(zone, choosing));
  if (!choosing || (zone.shape === "sets" && !choosing.reaches(zone.id))) {
    const step = zone.shape === "sets" ? 1.25 : zone.cards.some(Boolean) ? 0.9 : 0.3;
    return h(
      "span.cards",
      { ...own, "data-fit": "row", "data-step": step, role: "img", "aria-label": zoneWords(zone) },
      small(zone),
    );
  }
  const layout = {
    "data-fit": zone.shape === "grid" || !zone.cards.every(hasCorner) ? "grid" : "fan",
    "data-columns": zone.columns,
  };
  const items = sorted(zone).map((name, index) =>
    item(
      zone,
      name,
      name ? zone.cards.indexOf(name) + 1 : index + 1,
      choosing,
      name !== null && newCards.includes(name),
    ),
  );
  return h("span.cards", { ...own, ...layout, role: "group", "aria-label": zoneLabel(zone) }, items);
}

/**
 * @param {Zone} zone
 * @param {string | null} name
 * @param {number} place
 * @param {Choosing} choosing
 * @param {boolean} isNew
 */
function item(zone, name, place, choosing, isNew) {
  const own = { key: zone.shape === "grid" ? place : name || place, "data-place": place, "data-cards": name || null };
  if (name === "") return h("span.item.gap", own);
  const props = tappable(
    choosing,
    { kind: "place", zone: zone.id, value: String(place) },
    { kind: "card", zone: zone.id, value: name || "", whyNot: (zone.refusals || {})[name || ""] },
  );
  const where = zone.places ? zone.places[place - 1] : !name && String(place);
  const melds = meldsOf(zone);
  const meld = melds.find((each) => name && each.cards.includes(name));
  const label = joined([where, isNew && t("page.new-card", "New"), cardWords(name), meld && meld.label], ": ");
  return h(
    "button.item",
    { ...own, ...props, "aria-label": label },
    card(name),
    meld && h("span.meld", { "data-meld": melds.indexOf(meld) % 3 }),
    marker(props) || (isNew && h("span.marker.new", {}, icon("star"))),
  );
}

/** @param {Zone} zone */
const meldsOf = ({ groups = [] }) => groups.filter((group) => !group.code.endsWith("loose"));

/** What the cards that are in no meld come to: "Deadwood 23". @param {Zone} zone */
export const looseWords = (zone) =>
  (zone.groups || []).filter((group) => !meldsOf(zone).includes(group)).map((group) => group.label);

/** @param {Zone} zone */
function ordersOf({ orders = [], groups = [], cards }) {
  const grouped = new Set([...groups.flatMap((group) => group.cards), ...cards]);
  const melded = { code: "", label: t("page.by-groups", "Sort into groups"), cards: [...grouped] };
  return orders.length && groups.length ? [melded, ...orders] : orders;
}

/** @param {Zone} zone */
const orderOf = (zone) =>
  Math.max(
    0,
    ordersOf(zone).findIndex((order) => order.code === settings.order),
  );

/** @param {Zone} zone */
const sorted = (zone) => (ordersOf(zone)[orderOf(zone)] || zone).cards;

/** Goes on to the next way to sort a hand. @param {Zone} zone */
export function sortButton(zone) {
  const orders = ordersOf(zone);
  if (orders.length < 2) return null;
  const { code, label } = orders[(orderOf(zone) + 1) % orders.length];
  return roundButton("sort", label, () => remember({ order: code }), { key: "sort", class: "quiet" });
}

/** @param {Zone} zone */
function small(zone) {
  if (zone.shape === "sets") {
    return (zone.sets || []).map((set, index) =>
      h(
        "span.item.set",
        { "data-place": index + 1, "data-holds": JSON.stringify(set) },
        set.slice(-2).map((name) => card(name)),
      ),
    );
  }
  if (!zone.count && zone.seen_by === "all") return [h("span.item.gap")];
  const cards = zone.cards.some(Boolean) ? zone.cards.filter((name) => name !== "") : zone.cards.slice(0, MOST_BACKS);
  return cards.map((name, index) =>
    h(
      "span.item",
      { "data-place": index + 1, "data-cards": name },
      card(name),
      index === cards.length - 1 && !zone.cards.some(Boolean) && count(zone),
    ),
  );
}

/** @param {Zone} zone */
const count = (zone) => h("span.count", { "aria-hidden": true }, zone.count);

/**
 * @param {Zone} zone
 * @param {Choosing | null} choosing
 * @returns {Child}
 */
function stack(zone, choosing) {
  const top = zone.cards[zone.cards.length - 1] || null;
  const own = {
    "data-place": 1,
    "data-cards": top,
    "aria-label": zoneWords(zone),
    class: [!zone.count && "gap", zone.count > 2 && "thick"],
  };
  const parts = zone.count ? [card(top), count(zone)] : [];
  if (!choosing) return h("span.item", { ...own, role: "img" }, parts);
  const props = tappable(
    choosing,
    { kind: "place", zone: zone.id, value: "" },
    { kind: "card", zone: zone.id, value: top || "" },
  );
  return h("button.item", { ...own, ...props }, parts, marker(props));
}
