// Draws whatever actions and notices a view or a refusal has. An action that is new to the page needs no change here.

import { closeSheet, openSheet } from "./app.js";
import { icon } from "./art/icons.js";
import { h } from "./dom.js";
import { button, confirmFirst, roundButton } from "./widgets.js";

/** @import {Child, Props} from "./dom.js" */
/** @import {IconName} from "./art/icons.js" */
/** @import {Action, Notice} from "./types.js" */
/** @typedef {(action: Action) => unknown} Run */

/** By an action's first word. Any other gets an arrow. @type {Record<string, IconName>} */
const PICTURES = {
  addbot: "robot",
  admit: "tick",
  again: "again",
  autoplay: "robot",
  cover: "robot",
  drop: "skip",
  fill: "robot",
  "hands-on": "hand",
  here: "hand",
  hint: "hint",
  history: "crown",
  host: "people",
  kick: "close",
  leave: "door",
  nudge: "bell",
  partner: "people",
  quit: "pause",
  seen: "tick",
  "sit-down": "play",
  solo: "robot",
  start: "play",
  stay: "clock",
  terms: "cards",
};

/** @param {Action} action */
const pictureOf = (action) => PICTURES[action.words[0]] || "next";

/**
 * Run an action, once its person has read what it costs.
 * @param {Action} action
 * @param {Run} run
 */
function choose(action, run) {
  if (action.confirm) return confirmFirst(action.label, action.confirm, () => run(action));
  closeSheet();
  return run(action);
}

/**
 * A button for each action. Those of one group share a button, which asks which of them is meant.
 * @param {Action[]} actions
 * @param {Run} run
 * @param {Props} [props]
 */
export function actionButtons(actions, run, props = {}) {
  /** @type {(action: Action, label: string) => import("./dom.js").View} */
  const one = (action, label) =>
    button(pictureOf(action), label, () => choose(action, run), { "aria-label": action.label, ...props });
  return actions.flatMap((action) => {
    const { group } = action;
    const others = actions.filter((each) => group && each.group === group);
    if (!group || others.length < 2) return [one(action, action.label)];
    const view = () =>
      h(
        "div.buttons",
        {},
        others.map((each) => one(each, each.choice || each.label)),
      );
    return action === others[0]
      ? [button(pictureOf(action), group, () => openSheet({ title: group, view }), props)]
      : [];
  });
}

/** @type {(action: Action, run: Run) => import("./dom.js").View} */
export const smallButton = (action, run) => roundButton(pictureOf(action), action.label, () => choose(action, run));

/**
 * A view's actions that no notice has a button for.
 * @param {{actions: Action[], notices: Notice[]}} view
 */
export function freeActions({ actions, notices }) {
  const answers = notices.flatMap((notice) => notice.actions.map((action) => String(action.words)));
  return actions.filter((action) => !answers.includes(String(action.words)));
}

/**
 * @param {string} text
 * @param {string} tone
 * @param {Child} buttons
 */
export function noticeView(text, tone, buttons) {
  return h(
    "div.notice",
    { key: text, "data-tone": tone },
    h("p", {}, tone === "warning" && icon("warn"), h("span", {}, text)),
    h("div.buttons", {}, buttons),
  );
}

/**
 * @param {Notice[]} notices
 * @param {Run} run
 */
export const noticeViews = (notices, run) =>
  notices.map(({ text, tone, actions }) => noticeView(text, tone, actionButtons(actions, run)));
