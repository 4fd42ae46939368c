// Draws what is round every screen: notices, passing messages and the open sheet.

import { actionButtons, noticeViews } from "./actions.js";
import { app, closeSheet, go, onTv, sittings, toast } from "./app.js";
import { icon } from "./art/icons.js";
import { forgetDrawings } from "./art/pen.js";
import { all, byId, focus, h, render } from "./dom.js";
import { link } from "./link/connection.js";
import { introduce } from "./pictures.js";
import { attempt, takeSeat } from "./requests.js";
import { settings } from "./settings.js";
import { button, roundButton } from "./widgets.js";
import { t } from "./words.js";

/** @import {Route, Screen} from "./app.js" */
/** @import {Action} from "./types.js" */

/** @type {{key: unknown, player: string, screen: Screen} | null} */
let shown = null;

/** @param {() => Route} route */
export function drawFrame(route) {
  try {
    draw(...route());
  } catch (error) {
    // The next update draws its screen afresh.
    shown = null;
    const reload = button("again", t("page.reload", "Reload"), () => location.reload(), { class: "go" });
    const sorry = t("page.not-drawn", "Something went wrong on this page. Your game is safe.");
    render(byId("app"), h("main.page.welcome", {}, h("h1", {}, sorry), reload));
    console.error(error);
  }
}

/**
 * @param {unknown} key
 * @param {() => Screen} make
 */
function draw(key, make) {
  const arriving = !shown || shown.key !== key;
  if (!shown || arriving) {
    if (shown && shown.screen.close) shown.screen.close();
    if (shown && shown.player !== app.player) clearTraces();
    app.sheet = null;
    shown = { key, player: app.player, screen: make() };
    render(byId("app"));
  }
  document.documentElement.classList.toggle("pictures", settings.pictures && !onTv());
  for (const sheet of all("link[data-for]")) {
    const media = (sheet.dataset.for === "tv") === onTv() ? "all" : "not all";
    if (sheet.getAttribute("media") !== media) sheet.setAttribute("media", media);
  }
  render(byId("app"), shown.screen.view(), !app.sheet && messages());
  drawSheet();
  if (shown.screen.fit) shown.screen.fit();
  if (arriving) {
    scrollTo(0, 0);
    focus("h1");
  }
  introduce();
}

/** Take a player's cards out of what outlasts a screen: the screen reader's log, the cards in flight, and the drawings. */
export function clearTraces() {
  render(byId("told"));
  render(byId("air"));
  forgetDrawings();
}

/** The ways out of an error that are screens of the page. @type {Record<string, string>} */
const ROUTES = { solo: "/solo", host: "/host", history: "/history", join: "", tables: "", games: "/solo" };

/** @param {Action} action */
function takeWayOut(action) {
  const [[verb, table], sitting] = [action.words, sittings.get(app.player)];
  toast("");
  if (sitting) return sitting.run(action);
  return verb === "resume" ? takeSeat({ kind: "resume", table }) : go(ROUTES[verb] || "");
}

function messages() {
  const trouble = link.stillTrying
    ? t("page.still-trying", "Still trying…")
    : t("page.out-of-touch", "Out of touch. Trying again…");
  return h(
    "div.messages",
    { role: "alert" },
    !link.stopped && (link.stillTrying || !link.inTouch) && h("p.message.lost", {}, icon("warn"), trouble),
    app.state && noticeViews(app.state.notices, ({ words }) => attempt("answer", { words })),
    app.toast &&
      h(
        "div.message",
        { key: app.toast.text },
        h("p.grow", {}, app.toast.text),
        roundButton("close", t("page.close-message", "Close the message"), () => toast("")),
        h("div.buttons", {}, actionButtons(app.toast.actions, takeWayOut)),
      ),
  );
}

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
dialog.addEventListener("cancel", closeSheet);
dialog.addEventListener("close", () => dialog.open || closeSheet());
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());

function drawSheet() {
  const { sheet } = app;
  const sitting = sittings.get(app.player);
  if (!sheet && dialog.open) dialog.close();
  render(
    dialog,
    sheet && [
      h(
        "div.heading",
        {},
        h("h2", { id: "sheet-title" }, sheet.title),
        roundButton("close", t("page.close", "Close"), closeSheet),
      ),
      sitting && sitting.shown && sitting.notices(),
      h(
        "div.sheet-body",
        { key: sheet.title, tabindex: 0, role: "group", "aria-labelledby": "sheet-title" },
        sheet.view(),
      ),
      messages(),
    ],
  );
  if (sheet && !dialog.open) dialog.showModal();
}
