// A seat or a watcher's place at a table: takes each new view, and shows the room, the play or the result.

import { actionButtons, freeActions, noticeViews, smallButton } from "../actions.js";
import { announce, app, onTv, openSheet, redraw, sittings } from "../app.js";
import { card, useFaces } from "../art/cards.js";
import { focus, h } from "../dom.js";
import { attempt } from "../requests.js";
import { lessonOffer, offered } from "../screens/lesson.js";
import { changeGame } from "../screens/setup.js";
import { invitationView } from "../screens/welcome.js";
import { remember, settings } from "../settings.js";
import { play, ring, speak } from "../sound.js";
import { Choosing } from "../table/choosing.js";
import { fit } from "../table/fit.js";
import { confetti } from "../table/flight.js";
import { Playback, travelOf } from "../table/playback.js";
import { tableView } from "../table/table.js";
import { button, named, roundButton } from "../widgets.js";
import { joined, t, tn } from "../words.js";
import { showMenu, watchersNote } from "./menu.js";
import { roomView } from "./room.js";
import { betweenDeals, sheetButton } from "./scores.js";
import { hideButton, share } from "./sharing.js";
import { Talk } from "./talk.js";

/** @import {Action, GameChoice, News, SeatUpdate, TableView} from "../types.js" */

const MOST_NEW = 3; // cards that come together and are still pointed out; more are a deal
const MOST_UNCROWDED = 9; // cards in a hand
const EARLY_MS = 4000;
const LAST_LOOK_MS = { step: 2500, slow: 2500, normal: 1500, fast: 400 };

/** @param {TableView} view */
const sceneOf = ({ zones, seats, turn }) => ({ zones, scores: seats.map((seat) => seat.points), turn, travel: [] });

/** @param {TableView} view */
const lineUp = ({ round, seats }) => JSON.stringify([round, seats.map((seat) => seat.name)]);

/** The hand in which a slip of the finger is likely, or costs a match. @param {TableView} view */
function tightZones({ zones, game, you }) {
  const hands = zones.filter((zone) => zone.owner === you && zone.shape === "fan" && !settings.pictures);
  return hands.filter((zone) => game.sheet || zone.count > MOST_UNCROWDED).map((zone) => zone.id);
}

/** @param {TableView} view */
export const ownSeat = ({ seats, room }) => [...seats, ...(room ? room.seats : [])].find((seat) => seat.you);

export class Sitting {
  /**
   * @param {TableView} view
   * @param {SeatUpdate} update
   */
  constructor(view, update) {
    this.player = update.player;
    this.now = view;
    this.talk = new Talk(this);
    this.playback = new Playback((news) => this.talk.add(news));
    this.playback.paused = true;
    this.choosing = new Choosing([], () => {});
    this.noChoice = this.choosing;
    this.hint = "";
    /** It tells of the present, so it is taken up only when the showing has reached that. */
    this.game = view.game;
    /** What has been sounded and spoken already: the present choice, the round's result, and notices. */
    this.greeted = { choosing: this.choosing, outcome: Boolean(view.outcome), notices: [""] };
    /** The last event stays in view until then, before the result covers it. */
    this.lookUntil = 0;
    if (this.player === app.player && /^#\/(solo|host|learn)/.test(location.hash))
      history.replaceState(history.state, "", "/");
    this.receive(view, update);
  }

  get shown() {
    return !this.playback.paused;
  }

  /** This browser's other players at the same table. @returns {Sitting[]} */
  get mates() {
    const { seats, room } = this.now;
    const keys = [...seats, ...(room ? room.seats : [])].map((seat) => seat.fingerprint);
    return [...sittings.values()].filter((other) => {
      const seat = other !== this && ownSeat(other.now);
      return seat && keys.includes(seat.fingerprint);
    });
  }

  /** Its own screen, that of another player of this device, or the curtain. */
  route() {
    return share(this);
  }

  fit() {
    fit();
  }

  close() {
    this.playback.paused = true;
  }

  end() {
    this.playback.stop();
    sittings.delete(this.player);
  }

  /**
   * @param {TableView} view
   * @param {SeatUpdate} update
   */
  receive(view, { news, fresh, reset }) {
    const [before, { playback }] = [this.now, this];
    this.now = view;
    if (reset) {
      // News that is sent again from the start has all that was still to be told.
      playback.stop();
      this.talk.log = [];
    }
    if (!fresh || lineUp(before) !== lineUp(view)) {
      playback.skip();
      playback.scene = null;
      if (view.round !== before.round) playback.event = null;
    }
    if (!view.outcome) this.greeted.outcome = false;
    if (view.hands_on !== before.hands_on) remember({ handsOn: view.hands_on }, this.player);

    const opening = news.map((each) => each.event).lastIndexOf("round");
    const toShow = news.filter((each, n) => {
      if (fresh && each.scene && n > opening) return true;
      this.tell(each, fresh);
      return false;
    });
    if (view.outcome && toShow.length) this.lookUntil = Infinity;
    if (before.moment !== view.moment || JSON.stringify(view.offers) !== JSON.stringify(this.choosing.offers)) {
      // A choice that is half made survives the moves of others, as long as it is still on offer.
      const earlier = this.choosing;
      this.choosing = new Choosing(view.offers, (words) => this.move(words), tightZones(view));
      this.choosing.carryOn(earlier);
      this.noChoice.early = earlier.early || this.noChoice.early;
      this.hint = "";
    }
    playback.watching = !view.seats.some((seat) => seat.you);
    playback.discreet = view.seats.some((seat) => !seat.bot && !seat.you);
    playback.urgent = Boolean(this.choosing.unasked);
    playback.add(toShow, sceneOf(view));
    this.greetNotices();
  }

  /**
   * Tell news that has nothing to show on the table.
   * @param {News} news
   * @param {boolean} fresh
   */
  tell(news, fresh) {
    const { event, text } = news;
    this.talk.add(news, fresh && this.shown);
    if (!text || event === "say") return;
    if (event !== "turn" && !this.playback.behind)
      Object.assign(this.playback, { event: { event, text }, fresh: false });
    if (fresh && this.shown) announce(text);
  }

  /**
   * @param {string[]} words
   * @param {GameChoice} [choice]
   */
  send(words, choice) {
    return attempt("do", { player: this.player, words, moment: this.now.moment, choice });
  }

  /** @param {string[]} words */
  async move(words) {
    const { choosing } = this;
    // Whoever moves has seen enough of the last event, and needs no lesson.
    this.playback.next();
    if (this.shown) offered(this.now.terms.game);
    // Those who share this device have read the score sheet together.
    const { sheet } = this.now.game;
    for (const mate of sheet && sheet.open ? this.mates : []) {
      if (!mate.choosing.sent && mate.now.offers.some((offer) => String(offer.words) === String(words)))
        mate.choosing.choose(words);
    }
    if (!(await this.send(words))) choosing.reopen();
    redraw();
  }

  /** @param {Action} action */
  async run({ words, form, weight }) {
    const { choosing, now } = this;
    if (form) return changeGame(now.room || now, (choice) => this.send(words, choice));
    // Those who share this device go on, or go, together.
    const shares = (/** @type {Sitting} */ mate) =>
      weight && mate.now.actions.some((each) => each.weight && String(each.words) === String(words));
    for (const mate of this.mates.filter(shares)) await mate.send(words);
    const { hint } = (await this.send(words)) || {};
    if (!hint || choosing !== this.choosing) return;
    const label = choosing.follow(hint.move);
    this.hint = hint.reason;
    speak(hint.reason);
    announce(joined([label, hint.reason], ". "));
  }

  /** @param {Parameters<typeof noticeViews>[0]} [notices] */
  notices(notices = this.now.notices) {
    const { terms, outcome, room } = this.now;
    const lesson = !notices.length && !app.sheet && !outcome && this.shown && ownSeat(this.now) && lessonOffer(terms);
    const run = (/** @type {Action} */ action) => this.run(action);
    // A room has its main actions at its foot.
    const main = outcome || room || onTv() ? [] : freeActions(this.now).filter((action) => action.weight === "main");
    const buttons =
      main.length > 0 && h("div.notice", {}, h("div.buttons", {}, actionButtons(main, run, { class: "go" })));
    const views = [...noticeViews(notices, run), buttons, lesson];
    const label = t("page.notices", "Notices");
    return views.some(Boolean) && h("section.notices", { "aria-label": label, tabindex: 0 }, views);
  }

  view() {
    const { playback, now } = this;
    playback.paused = false;
    useFaces(now.game.faces);
    if (!playback.behind && this.lookUntil === Infinity) {
      const ms = LAST_LOOK_MS[settings.pace];
      this.lookUntil = performance.now() + ms;
      setTimeout(redraw, ms + 20);
    }
    const showing = playback.behind || performance.now() < this.lookUntil;
    if (!(now.room || now.outcome) || (showing && now.zones.length)) return this.table();
    this.greetOutcome();
    return roomView(this);
  }

  table() {
    const { playback, now } = this;
    // A chance to interrupt won't wait for the showing.
    const choosing = playback.behind && !this.choosing.unasked ? this.noChoice : this.choosing;
    const yourMove = choosing.offers.length > 0 && !choosing.sent;
    if (yourMove) this.greetChoice();
    if (yourMove) this.takeEarlyTap();
    if (!playback.behind || this.game.title !== now.game.title) this.game = now.game;
    const arrived = travelOf(playback.event);
    const interlude = !playback.behind && this.interlude();
    const { hinted } = choosing;
    const table = {
      players: now.seats,
      you: playback.watching ? "" : now.you,
      game: this.game,
      playback,
      choosing,
      chatter: this.talk.chatter,
      prompt:
        playback.behind || choosing.sent || interlude || now.outcome
          ? ""
          : choosing.refusal || this.hint || choosing.prompt || now.headline,
      newCards: [
        playback.behind ? null : now.new_card,
        ...(arrived.length > MOST_NEW ? [] : arrived.map((each) => each.card)),
      ],
      aside: hinted && !choosing.sent ? t("page.hint", "Hint: {move}", { move: hinted.label }) : "",
      bar: this.bar(),
      controls: this.controls(),
      notices: this.notices(),
      interlude,
      corner:
        onTv() &&
        h("aside.corner", { "aria-label": t("page.invitation", "Invitation") }, invitationView(), watchersNote(now)),
    };
    const { sheet } = this.game;
    return sheet && sheet.open && !playback.behind && !now.outcome ? betweenDeals(table, sheet) : tableView(table);
  }

  /** What stands beside the prompt. */
  controls() {
    const { playback } = this;
    if (playback.behind && playback.awaitsTap && settings.pace === "step") {
      queueMicrotask(focusNext);
      return button("next", t("page.next", "Next"), () => playback.next(), {
        class: "go",
        key: "on",
        "data-pick": "next",
      });
    }
    if (playback.behind)
      return roundButton("skip", t("page.skip", "Skip to now"), () => playback.skip(), { key: "on", class: "skip" });
    const run = (/** @type {Action} */ action) => this.run(action);
    const actions = onTv() || this.now.outcome ? [] : freeActions(this.now);
    const small = actions.filter((action) => action.weight === "button" || action.words[0] === "hint");
    return [small.map((action) => smallButton(action, run)), hideButton(this)];
  }

  /** What takes the middle of the table during the shuffle. */
  interlude() {
    if (this.now.stage !== "dealing") return null;
    return h(
      "div.shuffling",
      {},
      h(
        "span.riffle",
        {},
        [0, 1, 2, 3].map((n) => card(null, { vars: { n } })),
      ),
      h("p", {}, this.now.headline),
      h("small", {}, t("page.shuffling", "Everyone shuffles, so nobody can stack the deck or peek.")),
    );
  }

  bar() {
    const { heading, subheading, watchers } = this.now;
    const showWatchers = () => openSheet({ title: t("page.watchers", "Watchers"), view: () => watchersNote(this.now) });
    const watching = tn("page.watching-count", "{count} is watching", "{count} are watching", watchers.length);
    return [
      roundButton("menu", t("page.menu", "Menu"), () => showMenu(this)),
      h("div.grow.titles", {}, h("h1", { tabindex: -1 }, heading), subheading && h("small", {}, named(subheading))),
      watchers.length > 0 &&
        ownSeat(this.now) &&
        roundButton("eye", watching, showWatchers, { "data-count": watchers.length, class: "calm" }),
      !this.now.outcome && sheetButton(this.game),
      this.talk.button(),
    ];
  }

  /** A place that was tapped while the player's own last card was still turning counts now. */
  takeEarlyTap() {
    const [{ early }, { event }] = [this.noChoice, this.playback];
    this.noChoice.early = null;
    if (!early || !event || event.player !== this.now.you || settings.pictures) return;
    const { tap, at } = early;
    const isOpen = this.now.zones.some(({ id, owner, shape }) => id === tap.zone && owner === null && shape === "grid");
    if (isOpen && performance.now() - at < EARLY_MS && this.choosing.tap(tap)) redraw();
  }

  greetChoice() {
    const { greeted, playback, now } = this;
    if (greeted.choosing === this.choosing || app.sheet) return;
    const again = greeted.choosing.sent && playback.event && playback.event.player === now.you;
    greeted.choosing = this.choosing;
    announce(now.headline);
    queueMicrotask(focusNext);
    // A prompt may name a card that has just come.
    if (!(playback.discreet && now.new_card)) speak(now.headline, true);
    if (!again) play("turn");
  }

  greetNotices() {
    const { notices } = this.now;
    const fresh = notices.filter((notice) => !this.greeted.notices.includes(notice.text));
    this.greeted.notices = notices.map((notice) => notice.text);
    if (fresh.some((notice) => notice.rings)) ring();
    for (const { text, rings } of this.shown ? fresh : []) {
      announce(text);
      if (rings || settings.pictures) speak(text, true);
    }
  }

  greetOutcome() {
    const { outcome } = this.now;
    if (this.greeted.outcome || !outcome) return;
    for (const each of [this, ...this.mates]) each.greeted.outcome = true;
    announce(joined([outcome.headline, ...outcome.remarks], " "));
    speak(outcome.headline, true);
    queueMicrotask(() => focus("h1"));
    const here = [this, ...this.mates].map((each) => each.now.you);
    const won = outcome.rows.some((row) => row.won && (this.playback.watching || here.includes(row.seat.name)));
    if (!settings.celebrate || !won) return;
    play("win");
    confetti();
  }
}

let byKeys = false;
addEventListener("keydown", (event) => (byKeys = !(event.target instanceof HTMLInputElement) || event.key === "Tab"));
addEventListener("pointerdown", () => (byKeys = false));

/** For a player at a keyboard, give the focus to what is to be picked, if it has nowhere better to be. */
function focusNext() {
  const focused = document.activeElement || document.body;
  if (byKeys && !app.sheet && focused.matches("body, h1, [aria-disabled=true]")) focus('[data-pick="next"]');
}
