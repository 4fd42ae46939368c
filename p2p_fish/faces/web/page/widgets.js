// The controls that several screens use.

import { closeSheet, openSheet, redraw } from "./app.js";
import { icon } from "./art/icons.js";
import { h } from "./dom.js";
import { t, tn } from "./words.js";

/** @import {Child, Props} from "./dom.js" */
/** @import {IconName} from "./art/icons.js" */

/** The labels of the buttons whose work is under way, so that a double tap does it once. */
const busy = new Set();

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export async function once(label, action) {
  if (busy.has(label)) return;
  busy.add(label);
  redraw();
  try {
    await action();
  } finally {
    busy.delete(label);
    redraw();
  }
}

/**
 * @param {IconName | null} picture
 * @param {string} label
 * @param {() => unknown} action
 * @param {Props} [props]
 */
export function button(picture, label, action, props = {}) {
  const name = props["aria-label"] || label;
  const own = { type: "button", key: name, "aria-busy": busy.has(name), onclick: () => once(name, action) };
  return h("button.button", { ...own, ...props }, picture && icon(picture), label && h("span", {}, label));
}

/**
 * A button that shows only its picture.
 * @param {IconName} picture
 * @param {string} label
 * @param {() => unknown} action
 * @param {Props} [props]
 */
export function roundButton(picture, label, action, props = {}) {
  return button(picture, "", action, {
    "aria-label": label,
    title: label,
    ...props,
    class: `round ${props.class || ""}`,
  });
}

/**
 * One choice among a few.
 * @template {string | number} T
 * @param {string} label
 * @param {T[]} values
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 * @param {(value: T) => Child} [show]
 */
export function chips(label, values, chosen, choose, show = String) {
  const chip = (/** @type {T} */ value) =>
    h(
      "button.chip",
      { type: "button", key: value, "aria-pressed": value === chosen, onclick: () => choose(value) },
      show(value),
    );
  return h("fieldset.field", { key: label }, h("legend", {}, label), h("div.chips", {}, values.map(chip)));
}

/**
 * @param {IconName} picture
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} set
 * @param {string} [about]
 */
export function toggle(picture, label, on, set, about) {
  return h(
    "button.toggle",
    { type: "button", key: label, role: "switch", "aria-checked": on, onclick: () => set(!on) },
    icon(picture),
    h("span.grow", {}, label, about && h("small", {}, about)),
    h("span.knob", {}, icon(on ? "tick" : "close")),
  );
}

/**
 * A form with one line to type in.
 * @param {string} label
 * @param {Props} input
 * @param {string} send the button's label
 * @param {(text: string, form: HTMLFormElement) => unknown} submit
 */
export function lineForm(label, input, send, submit) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    once(send, () => submit(String(new FormData(form).get("line")), form));
  };
  return h(
    "form.line",
    { onsubmit },
    h("label.field", {}, label, h("input", { name: "line", required: true, autocomplete: "off", ...input })),
    h("button.button.go", { "aria-busy": busy.has(send) }, send),
  );
}

/**
 * @param {string} title
 * @param {() => unknown} back
 * @param {Child[]} more
 */
export function heading(title, back, ...more) {
  return h(
    "header.heading",
    {},
    roundButton("back", t("page.back", "Back"), back),
    h("h1", { tabindex: -1 }, title),
    ...more,
  );
}

/**
 * @param {IconName} picture
 * @param {Child} text
 */
export const note = (picture, text) =>
  text && h("p.note", { "data-kind": picture }, icon(picture), h("span", {}, text));

/**
 * Ask before something that can't be undone.
 * @param {string} label of what would be done
 * @param {string} cost
 * @param {() => unknown} action
 */
export function confirmFirst(label, cost, action) {
  const agree = () => {
    closeSheet();
    return action();
  };
  const buttons = () => [
    button("close", t("page.no", "No"), closeSheet),
    button("tick", label, agree, { class: "danger" }),
  ];
  openSheet({ title: label, view: () => [h("p", {}, cost), h("div.buttons", {}, buttons())] });
}

/** @param {number} wins */
export const winsView = (wins) =>
  wins > 0 &&
  h(
    "span.wins",
    { role: "img", "aria-label": tn("page.wins", "{count} win", "{count} wins", wins) },
    icon("crown"),
    wins,
  );

/** A name that can't turn the text around it, whichever way it is written. @param {string} name */
export const named = (name) => h("bdi.name", {}, name);
