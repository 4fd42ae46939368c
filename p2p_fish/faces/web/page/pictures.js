// Playing without reading: each screen says what it is, and a choice speaks at the first tap and is made at the second.

import { app } from "./app.js";
import { all } from "./dom.js";
import { settings } from "./settings.js";
import { speak } from "./sound.js";

/** @type {HTMLElement | null} The choice that has spoken. */
let heard = null;
let said = "";

/** @param {HTMLElement} element */
const wordsOf = (element) => element.dataset.say || element.getAttribute("aria-label") || element.textContent || "";

/** @param {HTMLElement | null} choice */
function mark(choice) {
  if (heard) heard.removeAttribute("data-heard");
  if (choice) choice.setAttribute("data-heard", "");
  [heard, said] = [choice, choice ? wordsOf(choice) : ""];
}

/** @param {MouseEvent} event */
function speakFirst(event) {
  const choice = /** @type {Element} */ (event.target).closest("a, button, summary");
  if (!settings.pictures || !(choice instanceof HTMLElement) || choice.matches("[aria-disabled=true]")) return;
  if (choice === heard && wordsOf(choice) === said) return mark(null);
  event.preventDefault();
  event.stopPropagation();
  mark(choice);
  speak(said);
}
addEventListener("click", speakFirst, true);

let introduced = "";

/** Say what a screen or sheet that has just come is for. A table speaks for itself. */
export function introduce() {
  const parts = app.sheet
    ? all("dialog h2, .sheet-body > p:not(.teaching):not(.why):not(.note)")
    : all(".page h1, .page .waiting");
  const text = settings.pictures ? parts.map(wordsOf).join("\n").trim() : "";
  if (text !== introduced) speak(text, !app.sheet || app.sheet.holdsPlay);
  introduced = text;
}
