// A game's cards and house rules as they are being chosen. The server says what they come to.

import { redraw } from "../app.js";
import { icon } from "../art/icons.js";
import { h, typedIn } from "../dom.js";
import { call, Refusal } from "../link/connection.js";
import { chips, note } from "../widgets.js";
import { t } from "../words.js";
import { minutesWords } from "./games.js";

/** @import {HouseRuleInfo, ListedGame, Setup} from "../types.js" */
/** @typedef {{rules?: Record<string, string>, preset?: string, players?: number, cards?: string, tableDeck?: string}} Changes */

/** Stands for the deck that a table has already, which may be on nobody's shelf. */
export const AT_THE_TABLE = "at the table";

export class TermsForm {
  /**
   * @param {ListedGame} game
   * @param {Changes} first
   */
  constructor(game, first) {
    this.game = game;
    /** @type {Record<string, string>} */ this.rules = {};
    /** Its id. It is followed as the number of players changes. */
    this.preset = "";
    this.cards = "";
    this.tableDeck = "";
    this.players = game.players[0];
    /** @type {Setup | null} */ this.setup = null;
    this.problem = "";
    this.asked = 0;
    this.change(first);
  }

  get choice() {
    const { game, preset, rules, cards } = this;
    const own = cards === AT_THE_TABLE;
    const deck = own ? { sets: this.tableDeck } : /** @type {Record<string, string>} */ ({});
    return {
      game: game.game,
      cards: (!own && cards) || null,
      preset: preset || null,
      rules: { ...(preset ? {} : rules), ...deck },
    };
  }

  /** @param {Changes} changes */
  async change(changes) {
    Object.assign(this, changes);
    redraw();
    const asked = ++this.asked;
    /** @type {Setup | Refusal} */
    const answer = await call("setup", { ...this.choice, players: this.players }).catch((refusal) => refusal);
    if (asked !== this.asked) return;
    if (answer instanceof Refusal) this.problem = answer.message;
    else {
      const isFirst = !this.setup;
      const { sets: _, ...rules } = answer.rules;
      Object.assign(this, { setup: answer, rules, problem: "" });
      if (isFirst && this.matching) this.preset = this.matching.id;
    }
    redraw();
  }

  /** The preset that the rules come to, if any. */
  get matching() {
    return (this.setup ? this.setup.presets : []).find(({ id, rules }) =>
      this.preset
        ? id === this.preset
        : Object.entries(rules).every(([key, value]) => key === "sets" || this.rules[key] === value),
    );
  }

  /** @param {(preset: Setup["presets"][0]) => unknown} [chosen] */
  presetsView(chosen = () => {}) {
    const presets = this.setup ? this.setup.presets : [];
    const { matching } = this;
    const options = presets.map((preset) =>
      h(
        "button.chip.preset",
        {
          type: "button",
          key: preset.id,
          "aria-pressed": preset === matching,
          onclick: () => [chosen(preset), this.change({ preset: preset.id })],
        },
        h("span.grow", {}, preset.title, h("small", {}, preset.about)),
        preset.minutes > 0 && h("span.minutes", {}, icon("clock"), minutesWords(preset.minutes)),
      ),
    );
    const legend = h("legend", {}, t("page.presets", "How to play it"));
    return presets.length > 1 && h("fieldset.field", { key: "presets" }, legend, h("div.presets", {}, options));
  }

  rulesView() {
    const rules = this.game.house_rules.map((rule) => this.ruleView(rule));
    return (
      rules.length > 0 && h("details", { key: "rules" }, h("summary", {}, t("page.house-rules", "House rules")), rules)
    );
  }

  /** @param {HouseRuleInfo} rule */
  ruleView({ key, help, choices, choice_labels, numbers, default: usual }) {
    const value = this.rules[key] || usual;
    const set = (/** @type {string} */ to) => this.change({ rules: { ...this.rules, [key]: to }, preset: "" });
    const words = numbers && choices.every((choice) => /^\d+$/.test(choice)) ? [] : choices;
    const [min, max] = numbers || [];
    const onchange = (/** @type {Event} */ event) => set(typedIn(event) || usual);
    const range = words.length
      ? t("page.or-range", "Or a number from {min} to {max}", { min, max })
      : t("page.range", "A number from {min} to {max}", { min, max });
    return h(
      "div.rule",
      { key },
      words.length > 0 && chips(help, words, value, set, (each) => choice_labels[each] || each),
      numbers &&
        h(
          "label.field",
          {},
          !words.length && help,
          h("small", {}, range),
          h("input", { name: key, type: "number", min, max, value: /^\d+$/.test(value) ? value : "", onchange }),
        ),
    );
  }

  notes() {
    const { setup, problem, players } = this;
    const length =
      setup &&
      setup.minutes &&
      t("page.length", "About {minutes} min for {players} players", { minutes: setup.minutes, players });
    return h(
      "div.notes",
      { role: "status" },
      problem ? note("warn", problem) : setup && [note("warn", setup.warning), note("clock", length || "")],
    );
  }
}
