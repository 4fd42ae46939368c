// Narrows the game's offers tap by tap, until one is left; or gathers the cards of a move that has parts.

/** @import {OfferView as Offer, PickView as Pick} from "../types.js" */
/** @typedef {{kind: Pick["kind"], value: string, zone?: string, whyNot?: string}} Tap A card's value is the card itself. */

/** @type {(one: Tap, other: Tap) => boolean} */
const same = (one, other) => one.kind === other.kind && one.value === other.value && one.zone === other.zone;

/** @type {(tap: Tap, pick: Pick) => boolean} */
function makes(tap, pick) {
  if (tap.kind !== pick.kind || (tap.zone && tap.zone !== pick.zone)) return false;
  return tap.kind === "card" ? (pick.cards || []).includes(tap.value) : tap.value === pick.value;
}

/**
 * The picks that these taps leave to be made, or null if the taps aren't all part of the move.
 * @param {Pick[]} picks
 * @param {Tap[]} taps
 * @returns {Pick[] | null}
 */
function unmade(picks, [tap, ...others]) {
  if (!tap) return picks;
  for (const pick of picks) {
    const left =
      makes(tap, pick) &&
      unmade(
        picks.filter((each) => each !== pick),
        others,
      );
    if (left) return left;
  }
  return null;
}

/** @param {Pick} pick */
const onTheTable = (pick) => pick.kind === "card" || pick.kind === "place";

export class Choosing {
  /**
   * @param {Offer[]} offers
   * @param {(words: string[]) => void} send
   * @param {string[]} [tight] the zones in which a finger may slip, so that a tap there is confirmed
   */
  constructor(offers, send, tight = []) {
    this.offers = offers;
    this.send = send;
    /** @type {Tap[]} */ this.taps = [];
    /** @type {Offer | undefined} */ this.hinted = undefined;
    /** @type {string[]} What a hinted move has for its offer's parts. */ this.hintedParts = [];
    /** @type {Offer | undefined} The offer whose cards are being gathered. */ this.building = undefined;
    this.tight = tight;
    /** @type {{tap: Tap, at: number} | null} The last tap that came while there was nothing to choose. */
    this.early = null;
    /** Why the card that was tapped last can't be played. */
    this.refusal = "";
    /** The group of options that is open, where there is no room for all. */
    this.group = "";
    this.sent = false;
    this.reopen();
  }

  /** The offer that lets a chance to interrupt go by. It has no button: the seat sends it after a while. */
  get unasked() {
    return this.offers.find((offer) => offer.unasked_after !== undefined);
  }

  get parts() {
    return this.building && this.building.parts;
  }

  /** What is to be chosen next, once a move has been begun. */
  get prompt() {
    if (this.parts) return this.offers.length > 1 ? this.parts.prompt : "";
    const next = this.taps.length ? this.remaining().flatMap(({ left }) => soonest(left)) : [];
    return next.map((pick) => pick.prompt).find(Boolean) || "";
  }

  /** Go on from where an earlier choice was, as far as that is still on offer. @param {Choosing} earlier */
  carryOn({ offers, taps, building, group, sent }) {
    if (sent) return;
    if (JSON.stringify(offers) === JSON.stringify(this.offers)) {
      Object.assign(this, { taps, group, building: building && this.offers[offers.indexOf(building)] });
    } else if (!this.parts && this.remaining(taps).length) this.taps = taps;
  }

  /** The offers that the taps so far allow, each with the picks that it still needs. */
  remaining(taps = this.taps) {
    return this.offers.flatMap((offer) => {
      const left = unmade(offer.picks, taps);
      return left ? [{ offer, left }] : [];
    });
  }

  /**
   * "chosen"; "next" for what is best tapped now; "open" for what else may be; or "" for what is no part of any move.
   * @param {Tap} tap
   */
  stateOf(tap) {
    if (this.taps.some((made) => same(made, tap))) return "chosen";
    if (this.sent) return "";
    const { parts } = this;
    if (parts) {
      if (tap.kind !== "card" || tap.zone !== parts.zone || !parts.cards.includes(tap.value)) return "";
      return this.taps.length < parts.most ? "next" : "open";
    }
    if (!this.remaining([tap]).length) return "";
    const next = this.remaining().some(({ left }) => soonest(left).some((pick) => makes(tap, pick)));
    return next ? "next" : "open";
  }

  /** @param {Tap} tap */
  isHinted(tap) {
    if (this.parts)
      return this.hinted === this.building && this.hintedParts.includes(tap.value) && this.stateOf(tap) === "next";
    return (
      !this.sent &&
      Boolean(this.hinted && soonest(unmade(this.hinted.picks, this.taps) || []).some((pick) => makes(tap, pick)))
    );
  }

  /** @param {string} zone */
  reaches(zone) {
    return this.offers.some(({ picks, parts }) => (parts ? [parts] : picks).some((each) => each.zone === zone));
  }

  /** The options to show, by group. Those of a move that starts with a card wait until it is tapped. */
  options() {
    /** @type {Map<string, Map<string, Pick>>} */
    const groups = new Map();
    const others = this.taps.filter((tap) => tap.kind !== "option");
    for (const { left } of this.parts ? [] : this.remaining(others)) {
      for (const pick of left.some(onTheTable) ? [] : left.filter((each) => each.kind === "option")) {
        const group = pick.group || "";
        groups.set(group, (groups.get(group) || new Map()).set(pick.value, pick));
      }
    }
    return [...groups].map(([group, picks]) => ({ group, picks: [...picks.values()] }));
  }

  /** The offers that start with a button. */
  buttons() {
    return this.sent || this.parts ? [] : this.offers.filter((offer) => !offer.picks.length && offer !== this.unasked);
  }

  /** The offers that the taps so far have made, and that wait to be confirmed. */
  ready() {
    if (this.sent || !this.taps.length) return [];
    if (this.building && this.parts) return this.taps.length >= this.parts.least ? [this.building] : [];
    return this.remaining().flatMap(({ offer, left }, _, all) => (left.length && all.length > 1 ? [] : [offer]));
  }

  /** The move that this tap would make at once, if any. @param {Tap} tap */
  madeBy(tap) {
    if (this.parts || !["next", "open"].includes(this.stateOf(tap))) return undefined;
    const [only, ...others] = this.remaining(this.after(tap));
    const isNumber = only.offer.picks.some((pick) => pick.number !== undefined);
    return others.length || isNumber || this.tight.includes(String(tap.zone)) ? undefined : only.offer;
  }

  /** The taps, once this one has replaced those that don't go with it. @param {Tap} tap */
  after(tap) {
    if (this.parts) return [...this.taps, tap].slice(-this.parts.most);
    const kept = [tap];
    for (const made of this.taps) if (this.remaining([...kept, made]).length) kept.push(made);
    return kept;
  }

  /**
   * A second tap takes a choice back, and one that doesn't go with the earlier ones replaces them.
   * @param {Tap} tap
   * @returns {boolean} whether it is part of any move
   */
  tap(tap) {
    const state = this.stateOf(tap);
    this.refusal = "";
    if (this.sent || !state) return false;
    if (state === "chosen") {
      this.taps = this.taps.filter((made) => !same(made, tap));
      return true;
    }
    const made = this.madeBy(tap);
    this.taps = this.after(tap);
    if (made) this.choose(made.words);
    return true;
  }

  /** An offer's button makes its move, or starts on its parts. @param {Offer} offer */
  press(offer) {
    if (!offer.parts) this.choose(offer.words);
    else if (offer !== this.building) Object.assign(this, { building: offer, taps: [] });
    else this.choose([...offer.parts.words, ...this.taps.map((tap) => tap.value)]);
  }

  /** @param {string[]} words */
  choose(words) {
    this.sent = true;
    this.send(words);
  }

  /** Point out the taps of a hinted move. @param {string[]} words */
  follow(words) {
    this.reopen();
    const begins = (/** @type {string[]} */ start) => start.every((word, n) => word === words[n]);
    this.hinted = this.offers.find((offer) =>
      offer.parts ? begins(offer.parts.words) : String(offer.words) === String(words),
    );
    this.hintedParts = this.hinted && this.hinted.parts ? words.slice(this.hinted.parts.words.length) : [];
    return this.hinted ? this.hinted.label : "";
  }

  reopen() {
    const [only, ...others] = this.offers;
    const starts = only && !others.length && only.parts && only.parts.kind === "cards";
    Object.assign(this, { sent: false, taps: [], refusal: "", group: "", building: starts ? only : undefined });
  }
}

/** A move reads best as its cards, then its options, then its player. @param {Pick[]} picks */
function soonest(picks) {
  const stages = [picks.filter(onTheTable), picks.filter((pick) => pick.kind === "option"), picks];
  return stages.find((stage) => stage.length) || [];
}
