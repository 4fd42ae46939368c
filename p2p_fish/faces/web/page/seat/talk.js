// A table's talk, and the story of its game so far.

import { announce, app, closeSheet, openSheet, redraw } from "../app.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { attempt } from "../requests.js";
import { settings } from "../settings.js";
import { play, speak } from "../sound.js";
import { button, lineForm, named, roundButton } from "../widgets.js";
import { listed, t } from "../words.js";

/** @import {News} from "../types.js" */

const LOG_LINES = 300;
const CHAT_MS = 6000;

const phrases = () => (app.state ? app.state.phrases : []);

/** A child who can't read hears only the fixed phrases. @param {News} news */
const isForThisPlayer = ({ event, speech }) =>
  event !== "say" || !settings.pictures || phrases().some((phrase) => phrase.label === speech);

export class Talk {
  /** @param {import("./sitting.js").Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
    /** @type {News[]} */ this.log = [];
    /** @type {string[]} What this player has said, and the server has yet to take. */ this.unsent = [];
    /** @type {Map<string, string>} What each player has just said. */ this.chatter = new Map();
    this.unread = 0;
  }

  /**
   * @param {News} news
   * @param {boolean} [aloud]
   */
  add(news, aloud = false) {
    const { event, player = "", speech = "", text, later } = news;
    if (!text) return;
    // Only the words are kept: a scene may show a card that is face down by now.
    this.log = [...this.log.slice(-LOG_LINES), { event, player, speech, text, later }];
    if (event !== "say" || !aloud || !isForThisPlayer(news)) return;
    announce(text);
    this.chatter.set(player, speech);
    setTimeout(() => this.chatter.get(player) === speech && this.chatter.delete(player) && redraw(), CHAT_MS);
    if (player === this.sitting.now.you) return;
    this.unread += 1;
    play("talk");
    speak(text, true);
  }

  /**
   * @param {string} line
   * @param {string} [phrase] its id
   */
  async say(line, phrase) {
    this.unsent.push(line);
    redraw();
    await attempt("say", { player: this.sitting.player, ...(phrase ? { phrase } : { text: line }) });
    this.unsent.splice(this.unsent.indexOf(line), 1);
    redraw();
  }

  button() {
    const title = t("page.talk", "Talk and story");
    const show = () => openSheet({ title, view: () => this.view() });
    return roundButton(this.unsent.length ? "clock" : "talk", title, show, { "data-count": this.unread || null });
  }

  view() {
    const { seats, you, may_talk } = this.sitting.now;
    const mode = may_talk && app.state ? app.state.talk : "off";
    this.unread = 0;
    /** @type {(player: string, speech: string, unsent?: string) => import("../dom.js").View} */
    const said = (player, speech, unsent) =>
      h(
        "li.said",
        { class: unsent && "unsent" },
        avatar(player, seats),
        h("span", {}, named(player), h("bdi", {}, speech), unsent && h("small", {}, icon("clock"), unsent)),
      );
    const lines = this.log
      .filter(isForThisPlayer)
      .map(({ event, player = "", speech = "", text, later = [] }) =>
        event === "say"
          ? said(
              player,
              speech,
              later.length ? t("page.sent-later", "Not sent yet to {names}", { names: listed(later) }) : "",
            )
          : h("li", {}, text),
      );
    const quick = phrases().map(({ id, label }) =>
      button(settings.pictures ? "talk" : null, label, () => {
        closeSheet();
        this.say(label, id);
      }),
    );
    const send = (/** @type {string} */ line, /** @type {HTMLFormElement} */ form) => {
      form.reset();
      this.say(line);
    };
    return [
      // The list is drawn from its end, so that it stays scrolled to the newest line.
      h(
        "div.log",
        { tabindex: 0, role: "group", "aria-label": t("page.story", "The story so far") },
        h(
          "ol",
          {},
          lines,
          this.unsent.map((line) => said(you, line, t("page.unsent", "Not sent yet"))),
        ),
      ),
      mode !== "off" && h("div.quick", {}, quick),
      mode === "free" &&
        !settings.pictures &&
        lineForm(t("page.say", "Say something"), { maxlength: 200 }, t("page.send", "Send"), send),
    ];
  }
}
