// The host's page: the invitation, the controls for everyone at once, and the frame round the tables.

import { actionButtons, noticeViews } from "../actions.js";
import { app, closeSheet, openSheet, redraw, toast } from "../app.js";
import { byId, h, render } from "../dom.js";
import { connect, link } from "../link/connection.js";
import { button, chips, note, roundButton } from "../widgets.js";
import { loadWords, t, words } from "../words.js";
import { host, order, run } from "./orders.js";
import { followResults, resultsView } from "./results.js";
import { loadGames, seatingView } from "./seating.js";
import { tablesView } from "./tables.js";

/** @import {HostState, InvitationView} from "../types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** @param {InvitationView} invitation */
function invitationView({ qr, address, code }) {
  return h(
    "div.invitation",
    {},
    h("img.qr", { src: qr, alt: t("page.host-qr", "The QR code by which players come in") }),
    h("p", {}, t("page.host-open", "With no camera, open"), h("b", {}, address)),
    h("p", {}, t("page.host-code", "and type the code"), h("b", {}, code)),
  );
}

/** @param {HostState} state */
function doorView({ invitation }) {
  const title = t("page.host-come", "Come and play");
  const enlarge = () => openSheet({ title, view: () => host.state && invitationView(host.state.invitation) });
  const here = { href: invitation.url, target: "_blank", rel: "noopener" };
  return h(
    "section.panel",
    { key: "door" },
    h("h2", {}, title),
    invitationView(invitation),
    h(
      "div.buttons",
      {},
      h("a.button.go", here, t("page.host-play", "Play here too")),
      button("qr", t("page.host-enlarge", "Bigger"), enlarge),
      button("again", t("page.host-renew", "New code"), () => order("new-invitation")),
    ),
  );
}

/** @param {HostState} state */
function rulesView({ talk, names, pause }) {
  /** @type {Record<string, string>} */
  const talks = {
    free: t("page.host-talk-free", "Free"),
    phrases: t("page.host-talk-phrases", "Phrases only"),
    off: t("page.host-talk-off", "Off"),
  };
  /** @type {Record<string, string>} */
  const namings = { free: t("page.host-names-free", "Their own"), given: t("page.host-names-given", "Given") };
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    order("pause", String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("text")));
  };
  const message = h("input", { name: "text", maxlength: 200, autocomplete: "off" });
  /** @type {(label: string, command: string, labels: Record<string, string>, chosen: string) => import("../dom.js").View} */
  const mode = (label, command, labels, chosen) =>
    chips(
      label,
      Object.keys(labels),
      chosen,
      (each) => order(command, each),
      (each) => labels[each],
    );
  return h(
    "section.panel",
    {},
    h(
      "form.line",
      { onsubmit },
      h("label.field", {}, t("page.host-message", "A message for all"), message),
      h("button.button", {}, t("page.host-pause", "Pause all")),
    ),
    note("pause", pause !== null && t("page.host-paused", "Every page is covered until you go on.")),
    mode(t("page.host-talk", "Talk"), "talk", talks, talk),
    mode(t("page.host-names", "Names"), "names", namings, names),
  );
}

/** @param {HostState} state */
function hostView(state) {
  const main = state.actions.filter((action) => action.weight === "main");
  const others = state.actions.filter((action) => !main.includes(action));
  return h(
    "main.host",
    {},
    h(
      "header",
      {},
      h("h1", {}, t("page.host-title", "The host's page")),
      h("div.buttons", {}, actionButtons(main, run, { class: "go" }), actionButtons(others, run)),
    ),
    h("div.column", {}, state.in_class ? [rulesView(state), doorView(state)] : [doorView(state), rulesView(state)]),
    h(
      "div.column",
      {},
      state.requests.length > 0 && h("div.notices", { role: "status" }, noticeViews(state.requests, run)),
      state.in_class ? [tablesView(state), seatingView(state)] : [seatingView(state), tablesView(state)],
      resultsView(state),
    ),
  );
}

function messages() {
  const close = roundButton("close", t("page.close-message", "Close the message"), () => toast(""));
  return h(
    "div.messages",
    { role: "alert" },
    !link.inTouch && !link.stopped && h("p.message.lost", {}, t("page.out-of-touch", "Out of touch. Trying again…")),
    app.toast && h("div.message", {}, h("p.grow", {}, app.toast.text), close),
  );
}

app.draw = () => {
  const stopped = link.stopped && t("page.host-stopped", "The game has stopped. You can close this page.");
  const [ending, { sheet }] = [stopped || host.refused, app];
  const view = ending ? h("main", {}, h("h1.sorry", {}, ending)) : words.loaded && host.state && hostView(host.state);
  render(byId("app"), view, !sheet && messages());
  const close = roundButton("close", t("page.close", "Close"), closeSheet);
  const heading = sheet && h("div.heading", {}, h("h2", { id: "sheet-title" }, sheet.title), close);
  render(dialog, sheet && [heading, h("div.sheet-body", { key: sheet.title }, sheet.view()), messages()]);
  if (sheet && !dialog.open) dialog.showModal();
  if (!sheet && dialog.open) dialog.close();
};

dialog.addEventListener("close", () => dialog.open || closeSheet());

connect({
  onHost(state) {
    if (!host.state) Promise.all([loadWords(state.language), loadGames()]).then(redraw);
    Object.assign(host, { state, refused: "" });
    followResults(state);
    redraw();
  },
  onRefused(sentence) {
    host.refused = sentence;
    redraw();
  },
  onLink: redraw,
});
