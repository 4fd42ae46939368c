// Getting in: the invitation, the short code, and the wait for the serving computer.

import { app, me, onTv, openSheet, toast } from "../app.js";
import { spread } from "../art/cards.js";
import { logo } from "../art/creatures.js";
import { h } from "../dom.js";
import { attempt } from "../requests.js";
import { lineForm, note } from "../widgets.js";
import { t } from "../words.js";
import { languageButton } from "./preferences.js";

/** @import {Route, Screen} from "../app.js" */
/** @import {Child} from "../dom.js" */

/** @param {Child[]} parts */
export function welcome(...parts) {
  const cards = spread(["3-star-orange", "QH", null, "KS", "2-crescent-cyan"]);
  return h("main.page.welcome", {}, cards, h("h1", { tabindex: -1, "data-say": " " }, "p2p-fish"), ...parts);
}

/** @param {string} text */
export const swimming = (text = t("page.one-moment", "One moment…")) =>
  h("p.looking", {}, h("span.swimming", {}, logo()), text);

export const waitView = () => welcome(swimming());

/** @type {Route} */
export const WAITING = ["wait", () => ({ view: waitView })];

/** @returns {Screen} */
export function lockedScreen() {
  const enter = async (/** @type {string} */ code) => (await attempt("enter", { code })) && toast("");
  const input = { inputmode: "numeric", class: "code", maxlength: 12 };
  const view = () => {
    const { text, asks_code } = (app.state && app.state.locked) || {};
    const form =
      asks_code && lineForm(t("page.type-code", "Type the code"), input, t("page.come-in", "Come in"), enter);
    return welcome(h("section.panel", {}, form, note(asks_code ? "qr" : "door", text)), languageButton());
  };
  return { view };
}

export function invitationView() {
  const invitation = (!onTv() && (me() || {}).invitation) || (app.state && app.state.invitation);
  if (!invitation) return null;
  const { qr, address, code } = invitation;
  return h(
    "div.invitation",
    {},
    h("img.qr", { src: qr, alt: t("page.qr", "The QR code that invites a phone or tablet") }),
    h(
      "p",
      {},
      h("strong", {}, t("page.point-camera", "Point a camera here to join")),
      h("span", {}, t("page.or-type", "Or open this address, and type this code:")),
      h("b.address", {}, address),
      h("b.code", {}, code),
    ),
  );
}

export const showInvitation = () =>
  openSheet({ title: t("page.invite-someone", "Invite someone"), view: invitationView });

export const privacyNote = () => note("eye", app.state && app.state.privacy);
