// Shows a game's events one at a time, at the player's pace. The game itself never waits for it.

import { announce, app, redraw, sleep } from "../app.js";
import { settings } from "../settings.js";
import { hush, play, speak } from "../sound.js";
import { joined } from "../words.js";
import { fly } from "./flight.js";

/** @import {News, Scene} from "../types.js" */

/** In milliseconds: a card's way, the time to take in an event, and the least for cards that must be learnt. */
const PACES = {
  step: { flight: 650, dwell: 0, linger: 0 },
  slow: { flight: 900, dwell: 1900, linger: 4000 },
  normal: { flight: 600, dwell: 950, linger: 2500 },
  fast: { flight: 280, dwell: 200, linger: 1500 },
};
// Further behind than this, the showing hurries; and further than that, it jumps to the present.
const HURRY_AFTER = 30;
const WATCHER_HURRIES_AFTER = 10; // to keep up with the players in the room
const JUMP_AFTER = 200;

export class Playback {
  /** @param {(news: News) => void} told hears each event as it is shown or skipped */
  constructor(told) {
    this.told = told;
    /** @type {News[]} */ this.queue = [];
    /** @type {Scene | null} */ this.scene = null;
    /** @type {Scene | null} The table as it is now, to show once the queue is empty. */ this.present = null;
    /** @type {News | null} The last event that had something to tell. */ this.event = null;
    /** Whether that event's bubble or banner is still up. */
    this.fresh = false;
    this.behind = false;
    this.flying = false;
    this.awaitsTap = false;
    this.live = true;
    /** Nothing is shown while another screen covers the table. */
    this.paused = false;
    this.watching = false;
    /** The player has only a few seconds in which to answer. */
    this.urgent = false;
    /** Other players may be in earshot. */
    this.discreet = false;
    this.readUntil = 0;
    this.stillUntil = 0;
    /** @type {Promise<unknown> | null} The voice, while it reads the last event. */ this.reading = null;
    this.wake = () => {};
    this.fading = 0;
  }

  /**
   * @param {News[]} news
   * @param {Scene | null} present
   */
  add(news, present) {
    this.present = present;
    this.queue.push(...news);
    if (this.live && this.queue.length > JUMP_AFTER) this.skip();
    if (!this.behind) this.run();
  }

  /** Forget what is left. */
  stop() {
    this.queue.length = 0;
    if (!this.paused) hush();
    this.next();
  }

  /** Tell what is left without showing it. */
  skip() {
    for (const news of this.queue.splice(0)) {
      this.told(news);
      if (news.text && isEventful(news)) this.event = news;
    }
    this.fresh = false;
    this.scene = this.present || this.scene;
    this.stop();
  }

  /** Stop waiting, and go on to the next event. */
  next() {
    this.readUntil = this.stillUntil = 0;
    this.reading = null;
    this.awaitsTap = false;
    this.wake();
  }

  get zones() {
    return this.scene ? this.scene.zones : [];
  }

  get pace() {
    const pace = PACES[settings.pace] || PACES.normal;
    const late = this.live && this.queue.length > (this.watching ? WATCHER_HURRIES_AFTER : HURRY_AFTER);
    return this.urgent || (late && settings.pace !== "step") ? PACES.fast : pace;
  }

  async run() {
    this.behind = true;
    while (this.queue.length) {
      const waiting = this.waitBefore(this.queue[0]);
      if (waiting) await Promise.race([waiting, new Promise((done) => (this.wake = () => done(null)))]);
      else await this.show(/** @type {News} */ (this.queue.shift())).catch(console.error);
    }
    this.behind = false;
    this.scene = this.present || this.scene;
    redraw();
  }

  /**
   * What must pass before this event is shown, or null if nothing must.
   * @param {News} news
   * @returns {Promise<unknown> | null}
   */
  waitBefore(news) {
    if (this.paused || (app.sheet && app.sheet.holdsPlay)) return sleep(200);
    if (!isEventful(news) || this.urgent) return null;
    if (this.awaitsTap && settings.pace === "step") return sleep(500);
    const until = Math.max(this.readUntil, travelOf(news).length ? this.stillUntil : 0);
    if (until > performance.now()) return sleep(until - performance.now());
    return this.pace === PACES.fast ? null : this.reading;
  }

  /** @param {News} news */
  async show(news) {
    const { flight, dwell, linger } = this.pace;
    this.told(news);
    if (news.text) announce(news.text);
    const eventful = isEventful(news);
    if (eventful) {
      Object.assign(this, { event: news, fresh: true, awaitsTap: false });
      this.reading = speak(this.discreet && isSecret(news) ? "" : aloud(news)).then(() => {
        if (this.event === news) this.reading = null;
      });
      if (news.mood || travelOf(news).length) play(news.mood || "card");
    }
    this.flying = true;
    await fly(travelOf(news), flight, () => {
      this.scene = news.scene || this.scene;
      app.draw();
      return !this.paused;
    });
    this.flying = false;
    if (!eventful) return;
    const time = dwell * (news.mood === "big" ? 2 : news.speech ? 1.5 : 1);
    this.readUntil = performance.now() + (news.text ? time : 0);
    this.stillUntil = performance.now() + (news.linger ? linger : 0);
    this.awaitsTap = Boolean(news.text);
    clearTimeout(this.fading);
    this.fading = setTimeout(() => this.fade(news), Math.max(time, 1200) + 500);
    redraw();
  }

  /** @param {News} news */
  fade(news) {
    if (this.event === news && !(this.behind && settings.pace === "step")) this.fresh = false;
    redraw();
  }
}

/** @param {News | null} news */
export const travelOf = (news) => (news && news.scene ? news.scene.travel : []);

/** A child who can't read hears a question as its player would ask it. @param {News} news */
const aloud = ({ player, speech, text = "" }) => (settings.pictures && speech ? joined([player, speech], ": ") : text);

/** Whose turn it is shows on the table, so that news takes no time of its own. @param {News} news */
function isEventful(news) {
  return Boolean(travelOf(news).length || (news.text && news.event !== "turn"));
}

/** Whether the news may name a card that the others didn't see: one that went between hidden zones. @param {News} news */
function isSecret({ scene }) {
  if (!scene) return false;
  const open = (/** @type {string} */ id) => scene.zones.some((zone) => zone.id === id && zone.seen_by === "all");
  const hidden = (/** @type {string} */ id) => scene.zones.some((zone) => zone.id === id && zone.seen_by === "owner");
  return scene.travel.some(
    ({ card, source, to }) => card && (hidden(source) || hidden(to)) && !open(source) && !open(to),
  );
}
