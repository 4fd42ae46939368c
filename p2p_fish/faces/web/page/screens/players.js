// The players of this device: adding one, changing between them, and seating several at one table.

import { app, closeSheet, go, me, openSheet, players, redraw } from "../app.js";
import { avatar, creatureNames } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h, typedIn } from "../dom.js";
import { attempt, takeSeat } from "../requests.js";
import { become, remember, settings } from "../settings.js";
import { localVoice } from "../sound.js";
import { button, confirmFirst, lineForm, named, note, once } from "../widgets.js";
import { t } from "../words.js";
import { languageButton } from "./preferences.js";
import { privacyNote, welcome } from "./welcome.js";

/** @import {Screen} from "../app.js" */
/** @import {Props} from "../dom.js" */
/** @import {Labelled} from "../types.js" */

/** @type {(name: string, action: () => unknown, props?: Props) => import("../dom.js").View} */
const personChip = (name, action, props) =>
  h(
    "button.chip.person",
    { type: "button", key: name, onclick: () => once(name, action), ...props },
    avatar(name),
    named(name),
  );

/** @param {string} id */
function changeTo(id) {
  closeSheet();
  become(id);
  go("");
}

/**
 * Asks for a name, and adds that player to this device.
 * @param {(id: string) => unknown} added
 * @param {number} suggestions how many names to offer
 */
function nameForm(added, suggestions) {
  let typed = "";
  const names = freeNames().slice(0, suggestions);
  const oninput = (/** @type {Event} */ event) => {
    typed = typedIn(event);
    redraw();
  };
  const input = { oninput, maxlength: 40, autocapitalize: "words", spellcheck: "false" };
  const choose = (/** @type {string} */ name) => addPlayer(name, added);
  return () => {
    const given = app.state !== null && app.state.names === "given";
    const form = lineForm(t("page.your-name", "What is your name?"), input, t("page.thats-me", "That's me"), choose);
    return [
      h("div.naming", {}, !given && avatar(typed.trim()), form),
      given
        ? note("eye", t("page.name-given", "Only the host sees this name. You are given another to play under."))
        : h(
            "div.chips",
            {},
            names.map((name) => personChip(name, () => choose(name))),
          ),
    ];
  };
}

function freeNames() {
  const free = creatureNames().filter((name) => !players().some((player) => player.name === name));
  const first = Math.floor(Math.random() * free.length);
  return [...free.slice(first), ...free.slice(0, first)];
}

/**
 * @param {string} name
 * @param {(id: string) => unknown} added
 */
async function addPlayer(name, added) {
  const player = await attempt("add_player", { name });
  return player && added(player.id);
}

/** A parent's way to set the page up for a child who can't read: this button, and then a creature. */
export function picturesButton() {
  const title = t("page.pictures", "Play without reading");
  const switchOn = (/** @type {string} */ id) => {
    remember({ pictures: true, language: settings.language }, id);
    changeTo(id);
  };
  const show = () => {
    const chips = [
      ...players().map(({ id, name }) => personChip(name, () => switchOn(id))),
      ...freeNames().map((name) => personChip(name, () => addPlayer(name, switchOn))),
    ];
    const view = () => [
      h("p", {}, t("page.pictures-about", "Everything is pictures and speech. Who is it for?")),
      h("div.chips.creatures", {}, chips),
      note("warn", !localVoice() && t("page.no-voice", "This device has no voice for your language")),
    ];
    openSheet({ title, view });
  };
  return button("paw", title, show);
}

/** Lets someone who has played on another device, or at another address, take their player. */
async function showOthers() {
  /** @type {Labelled[] | null} */
  const others = await attempt("others");
  if (!others) return;
  const claim = async (/** @type {string} */ player) => {
    closeSheet();
    if (await attempt("claim", { player })) changeTo(player);
  };
  const view = () =>
    others.length
      ? h(
          "div.chips",
          {},
          others.map(({ id, label }) => personChip(label, () => claim(id), { key: id })),
        )
      : h("p", {}, t("page.no-others", "Nobody else has played here."));
  openSheet({ title: t("page.which-are-you", "Which of these are you?"), view });
}

/** @returns {Screen} */
export function nameScreen() {
  const form = nameForm(changeTo, 2);
  const view = () =>
    welcome(
      h("section.panel", {}, form()),
      h(
        "div.buttons",
        {},
        picturesButton(),
        button("again", t("page.played-before", "I have played here before"), showOthers),
        me()
          ? button("back", t("page.back", "Back"), () => go(""))
          : button("tv", t("page.this-is-a-tv", "This is a TV"), () => go("/tv")),
        languageButton(),
      ),
      privacyNote(),
    );
  return { view };
}

/** The others who play on this device, each a tap away, and a way to add one. */
export function playersRow() {
  const others = players().filter(({ id }) => id !== app.player);
  const change = (/** @type {string} */ name) => t("page.change-to", "Change to {name}", { name });
  return h(
    "nav.chips.players",
    { "aria-label": t("page.device-players", "Players on this device") },
    others.map(({ id, name }) => personChip(name, () => changeTo(id), { "aria-label": change(name) })),
    h("a.chip", { href: "#/name" }, icon("plus"), h("span", {}, t("page.add-player", "Add a player"))),
  );
}

export function removeButton() {
  const { id = "", name = "" } = me() || {};
  const label = t("page.remove-player", "Remove {name} from this device", { name });
  const cost = t(
    "page.remove-player-cost",
    "The serving computer keeps their games, and its owner can let them back in.",
  );
  return button("minus", label, () => confirmFirst(label, cost, () => attempt("drop_player", { player: id })));
}

const unseated = () => players().filter((player) => player.id !== app.player && !player.seated);

/**
 * Chooses who else plays on this device.
 * @param {string[]} along their ids, which it changes
 * @param {() => void} changed
 */
export function alongView(along, changed) {
  const flip = (/** @type {string} */ id) => {
    if (along.includes(id)) along.splice(along.indexOf(id), 1);
    else along.push(id);
    closeSheet();
    changed();
  };
  const title = t("page.add-player", "Add a player");
  const add = () => openSheet({ title, view: nameForm(flip, 2) });
  return h(
    "fieldset.field",
    { key: "along" },
    h("legend", {}, t("page.who-else", "Who else plays on this device?")),
    h(
      "div.chips",
      {},
      unseated().map(({ id, name }) => personChip(name, () => flip(id), { "aria-pressed": along.includes(id) })),
      h("button.chip", { type: "button", key: "add", onclick: add }, icon("plus"), h("span", {}, title)),
    ),
  );
}

/** Seats one more of this device's players at the table where this player is. */
export function seatAnotherButton() {
  const { table } = me() || {};
  if (!table) return null;
  const title = t("page.share-device", "Add someone on this device");
  const seat = (/** @type {string} */ player) => {
    closeSheet();
    return takeSeat({ kind: "join", table, player });
  };
  const show = () => {
    const form = nameForm(seat, 2);
    const view = () => [
      h(
        "div.chips",
        {},
        unseated().map(({ id, name }) => personChip(name, () => seat(id))),
      ),
      form(),
    ];
    openSheet({ title, view });
  };
  return button("people", title, show);
}
