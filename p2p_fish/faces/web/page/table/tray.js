// What a move needs besides the cards on the table: its options, its buttons, and a declaration's sheet.

import { closeSheet, openSheet, redraw } from "../app.js";
import { cardWords, namedCard, sign } from "../art/cards.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h, typedIn } from "../dom.js";
import { button, named, roundButton } from "../widgets.js";
import { joined, t } from "../words.js";
import { marker, tappable } from "./zones.js";

/** @import {OfferView, PartsView, PickView} from "../types.js" */
/** @import {Table} from "./table.js" */

const MOST_GROUPS = 3;
const ROOM_FOR_ALL = 740; // pixels of height, for more groups than that
const MOST_NUMBERS = 16; // a longer range is a slider

/** The options of a move, and the moves that are only a button. @param {Table} table */
export function tray(table) {
  const { choosing } = table;
  const all = choosing.options();
  const folds = all.length > MOST_GROUPS && innerHeight < ROOM_FOR_ALL;
  const open = folds ? all.filter(({ group }) => group === choosing.group) : all;
  const groups = open.map(({ group, picks }) => {
    const range = picks.length > MOST_NUMBERS && picks.every((pick) => pick.number !== undefined);
    const label = group || t("page.options", "Options");
    const choices = range ? slider(table, picks, label) : picks.map((pick) => option(table, pick));
    return h("div.options", { key: group, role: "group", "aria-label": label }, choices);
  });
  const buttons = folds && open.length ? [] : moveButtons(table, choosing.buttons());
  const folders = folds && (open.length ? backButton(table) : all.map((each) => folder(table, each.group, each.picks)));
  const kinds = [all.length > 0 && "filled", folds && !open.length && "folded"];
  return all.length + buttons.length > 0 && h("div.tray", { class: kinds }, folders, groups, buttons);
}

/**
 * On a small screen, each group of options is a button that opens it.
 * @param {Table} table
 * @param {string} group
 * @param {PickView[]} picks
 */
function folder({ choosing }, group, picks) {
  const hinted = picks.some(({ value }) => choosing.isHinted({ kind: "option", value }));
  const props = { "data-pick": "next", "data-hinted": hinted };
  const onclick = () => {
    choosing.group = group;
    redraw();
  };
  return h("button.option", { type: "button", key: group, onclick, ...props }, group, marker(props));
}

/** @param {Table} table */
function backButton({ choosing }) {
  return roundButton("back", t("page.back", "Back"), () => choosing.reopen());
}

/**
 * @param {Table} table
 * @param {PickView} pick
 */
function option({ choosing, game }, { value, label, sign: name, number }) {
  const props = tappable(choosing, { kind: "option", value });
  const picture = sign(name, game.deck) || (number === undefined ? label : number);
  return h("button.option", { key: value, ...props, "aria-label": label, title: label }, picture, marker(props));
}

/**
 * @param {Table} table
 * @param {PickView[]} picks
 * @param {string} label
 */
function slider({ choosing }, picks, label) {
  const chosen = picks.findIndex(({ value }) => choosing.stateOf({ kind: "option", value }) === "chosen");
  const set = (/** @type {number} */ n) => {
    if (picks[n] && n !== chosen) choosing.tap({ kind: "option", value: picks[n].value });
    redraw();
  };
  const oninput = (/** @type {Event} */ event) => set(Number(typedIn(event)));
  const { label: now } = picks[Math.max(0, chosen)];
  const range = { type: "range", min: 0, max: picks.length - 1, value: Math.max(0, chosen), oninput };
  return [
    h("b.amount", {}, now),
    roundButton("minus", t("page.less", "Less"), () => set(Math.max(0, chosen - 1))),
    h("input", { ...range, "aria-label": label, "aria-valuetext": now }),
    roundButton("plus", t("page.more-amount", "More"), () => set(chosen + 1), { "data-pick": chosen < 0 && "next" }),
  ];
}

/**
 * Offers of one group share a button, which asks which of them is meant.
 * @param {Table} table
 * @param {OfferView[]} offers
 */
export function moveButtons(table, offers) {
  const { choosing } = table;
  /** @type {(label: string, among: OfferView[], action: () => void) => import("../dom.js").View} */
  const one = (label, among, action) => {
    const onclick = () => {
      action();
      redraw();
    };
    const aside = choosing.offers.some((offer) => offer.picks.length) && !among[0].picks.length;
    const props = {
      "data-pick": aside ? "open" : "next",
      "data-hinted": among.some((offer) => offer === choosing.hinted),
    };
    return h(
      "button.button.move",
      { type: "button", key: label, class: !aside && "go big", onclick, ...props },
      icon("tick"),
      h("span", {}, label),
      marker(props),
    );
  };
  const start = (/** @type {OfferView} */ offer) => {
    closeSheet();
    if (offer.parts && offer.parts.kind === "players") declare(table, offer, offer.parts);
    else choosing.press(offer);
  };
  const plain = (/** @type {OfferView} */ offer) => one(offer.label, [offer], () => start(offer));
  return offers.flatMap((offer) => {
    const { group } = offer;
    const others = offers.filter((each) => group && each.group === group);
    if (!group || others.length < 2) return [plain(offer)];
    const view = () => h("div.buttons", {}, others.map(plain));
    return offer === others[0] ? [one(group, others, () => openSheet({ title: group, view }))] : [];
  });
}

/** The buttons that make, or give up, the move that has been put together. @param {Table} table */
export function confirmation(table) {
  const { choosing } = table;
  const giveUp = choosing.building && choosing.offers.length > 1 && !choosing.sent;
  return [
    ...moveButtons(table, choosing.ready()),
    giveUp && roundButton("close", t("page.cancel", "Cancel"), () => choosing.reopen()),
  ].filter(Boolean);
}

/**
 * Ask who holds each card. Those that the player can see in their own hand are filled in.
 * @param {Table} table
 * @param {OfferView} offer
 * @param {PartsView} parts
 */
function declare({ choosing, players, playback, you }, offer, parts) {
  const own = playback.zones.filter((zone) => zone.owner === you).flatMap((zone) => zone.cards);
  const hinted = offer === choosing.hinted ? choosing.hintedParts : [];
  const holders = parts.cards.map((name) => {
    if (hinted.includes(name)) return hinted[hinted.indexOf(name) + 1];
    return own.includes(name) && parts.players.includes(you) ? you : "";
  });
  /** @type {(name: string, n: number) => import("../dom.js").View} */
  const row = (name, n) => {
    const choices = parts.players.map((player) => {
      const onclick = () => {
        holders[n] = player;
        redraw();
      };
      const state = { "aria-pressed": holders[n] === player, "data-pick": holders.indexOf("") === n && "next" };
      const label = joined([cardWords(name), player], ": ");
      return h(
        "button.chip",
        { type: "button", key: player, "aria-label": label, onclick, ...state },
        avatar(player, players),
        named(player),
      );
    });
    return h("div.holder", { key: name }, namedCard(name), choices);
  };
  const send = () => {
    closeSheet();
    choosing.choose([...parts.words, ...parts.cards.flatMap((name, n) => [name, holders[n]])]);
  };
  const view = () => {
    const whole = holders.every(Boolean);
    return [
      h("p", {}, parts.prompt),
      h("div.holders", {}, parts.cards.map(row)),
      button("tick", offer.label, send, { class: "go", disabled: !whole, "data-pick": whole && "next" }),
    ];
  };
  openSheet({ title: offer.label, view });
}
