// The settings, and the choice of a language.

import { app, closeSheet, openSheet } from "../app.js";
import { h } from "../dom.js";
import { remember, settings } from "../settings.js";
import { hush, localVoice, play, speak } from "../sound.js";
import { button, chips, toggle } from "../widgets.js";
import { t } from "../words.js";

/** @import {Pace} from "../settings.js" */

export function languageButton() {
  const { languages = [], language } = app.state || {};
  const choose = (/** @type {string} */ id) => {
    closeSheet();
    remember({ language: id });
  };
  const choices = languages.map(({ id, label }) =>
    h(
      "button.chip",
      { type: "button", lang: id.replace("_", "-"), "aria-pressed": id === language, onclick: () => choose(id) },
      label,
    ),
  );
  const title = t("page.language", "Language");
  const show = () => openSheet({ title, view: () => h("div.chips", {}, choices) });
  return languages.length > 1 && button("globe", title, show);
}

/** @param {boolean} withHandsOn at a table, that is one of the view's actions */
export function settingsView(withHandsOn) {
  const setSound = (/** @type {boolean} */ sound) => {
    remember({ sound });
    play("good");
  };
  const setVoice = (/** @type {boolean} */ voice) => {
    remember({ voice });
    if (voice) speak(t("page.hello", "Hello!"));
    else hush();
  };
  /** @type {Record<Pace, string>} */
  const paces = {
    step: t("page.pace-step", "Step"),
    slow: t("page.pace-slow", "Slow"),
    normal: t("page.pace-normal", "Normal"),
    fast: t("page.pace-fast", "Fast"),
  };
  const noVoice = localVoice() ? "" : t("page.no-voice", "This device has no voice for your language");
  const byHand = t("page.hands-on-about", "Do every step yourself, as with real cards");
  return [
    chips(
      t("page.pace", "Pace"),
      /** @type {Pace[]} */ (Object.keys(paces)),
      settings.pace,
      (pace) => remember({ pace }),
      (pace) => paces[pace],
    ),
    toggle("sound", t("page.sounds", "Sounds"), settings.sound, setSound),
    !settings.pictures && toggle("talk", t("page.read-aloud", "Read aloud"), settings.voice, setVoice, noVoice),
    toggle("party", t("page.celebrations", "Celebrations"), settings.celebrate, (celebrate) => remember({ celebrate })),
    withHandsOn &&
      toggle("hand", t("page.hands-on", "Hands-on"), settings.handsOn, (handsOn) => remember({ handsOn }), byHand),
    app.player &&
      toggle(
        "paw",
        t("page.pictures", "Play without reading"),
        settings.pictures,
        (pictures) => remember({ pictures }),
        noVoice,
      ),
    languageButton(),
  ];
}

export const showSettings = () => openSheet({ title: t("page.settings", "Settings"), view: () => settingsView(true) });
