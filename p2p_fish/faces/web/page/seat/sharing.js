// Several players at one table and one device. Where hands are secret, a curtain comes down between their turns.

import { app, players, redraw, sittings } from "../app.js";
import { avatar } from "../art/creatures.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { clearTraces } from "../frame.js";
import { become, settings } from "../settings.js";
import { hush, play } from "../sound.js";
import { button, roundButton } from "../widgets.js";
import { joined, t } from "../words.js";

/** @import {Route, Screen} from "../app.js" */
/** @import {Sitting} from "./sitting.js" */

const AFTER_A_TURN_MS = 2000;
const A_LOOK_MS = 8000; // for one who opens the curtain out of turn

/** Whose cards are on show, since which moment, and when the curtain comes down unless they have more to do. */
const open = { /** @type {Sitting | null} */ sitting: null, moment: "", grace: 0, until: Infinity };

/** @param {Sitting} sitting */
const hasSecrets = ({ now: { outcome, game, zones } }) =>
  !outcome && !(game.sheet && game.sheet.open) && zones.some((zone) => zone.seen_by === "owner" || zone.looking);

/** @param {Sitting} sitting */
const isDue = ({ now, choosing }) =>
  (now.offers.length > 0 && !choosing.unasked) || now.actions.some((action) => action.weight === "main");

/**
 * Choose whose screen to show, or the curtain.
 * @param {Sitting} sitting that of the player who had the device last
 * @returns {Route}
 */
export function share(sitting) {
  const { mates } = sitting;
  const due = mates.find(isDue);
  // After a restart the seats come back one by one, and any of them may be at this table.
  const isShared = mates.length > 0 || players().some((player) => player.returning);
  if (isShared && [sitting, ...mates].some(hasSecrets)) {
    if (open.sitting === sitting && !hasFinished(sitting, Boolean(due))) return [sitting, () => sitting];
    open.sitting = null;
    return ["curtain", curtain];
  }
  open.sitting = null;
  // All see the same, so what one has been shown is not shown again to the next.
  for (const mate of mates) if (mate.playback.queue.length) mate.playback.skip();
  const next = due && !isDue(sitting) && !isShowing(sitting) ? due : sitting;
  if (next !== sitting) become(next.player);
  return [next, () => next];
}

/** @param {Sitting} sitting */
function isShowing({ playback }) {
  const left = Math.max(playback.readUntil, playback.stillUntil) - performance.now();
  if (left > 0) setTimeout(redraw, left + 20);
  return playback.behind || left > 0;
}

/**
 * @param {Sitting} sitting
 * @param {boolean} wanted by another player
 */
function hasFinished(sitting, wanted) {
  const { playback, now, mates } = sitting;
  // A chance to interrupt lasts only seconds, and the others have their buttons for it on the curtain.
  if (now.moment !== open.moment && mates.some((mate) => mate.choosing.unasked)) return true;
  const onTurn = playback.scene !== null && playback.scene.turn === now.you && (playback.behind || !wanted);
  if (isDue(sitting)) open.grace = settings.pace === "fast" ? AFTER_A_TURN_MS / 4 : AFTER_A_TURN_MS;
  if (isDue(sitting) || onTurn) open.until = Infinity;
  else if (open.until === Infinity) {
    open.until = performance.now() + open.grace;
    setTimeout(redraw, open.grace + 20);
  }
  return performance.now() > open.until;
}

/** For one who has looked out of turn, or has just moved. @param {Sitting} sitting */
export function hideButton(sitting) {
  const hide = () => {
    open.sitting = null;
  };
  return (
    open.sitting === sitting && !isDue(sitting) && roundButton("lock", t("page.hide-cards", "Hide my cards"), hide)
  );
}

/** @returns {Screen} */
function curtain() {
  hush();
  clearTraces();
  /** @type {Sitting | undefined} */
  let called;
  const view = () => {
    const holder = /** @type {Sitting} */ (sittings.get(app.player));
    const everyone = [holder, ...holder.mates].sort((one, other) => one.player.localeCompare(other.player));
    const due = everyone.find(isDue);
    if (due && due !== called) play("turn");
    called = due;
    const asked = everyone.find((each) => each.choosing.unasked) || holder;
    const title = due ? t("page.hand-to", "Hand it to {name}", { name: due.now.you }) : asked.now.headline;
    // A notice that all of them have tells no secret.
    const common = holder.now.notices.filter(({ text }) =>
      everyone.every((each) => each.now.notices.some((notice) => notice.text === text)),
    );
    return h(
      "main.page.welcome.curtain",
      {},
      holder.notices(common),
      h("h1", { tabindex: -1 }, title),
      h(
        "div.hands",
        {},
        everyone.map((each) => opener(each, each === due)),
      ),
      everyone.flatMap(interruptions),
    );
  };
  return { view };
}

/** A player can interrupt without opening the curtain. @param {Sitting} sitting */
function interruptions({ choosing, now }) {
  return (choosing.unasked ? choosing.buttons() : []).map((offer) =>
    button("bell", joined([now.you, offer.label], ": "), () => choosing.press(offer), { class: "go big" }),
  );
}

/**
 * @param {Sitting} sitting
 * @param {boolean} due
 */
function opener(sitting, due) {
  const onclick = () => {
    Object.assign(open, { sitting, moment: sitting.now.moment, grace: A_LOOK_MS, until: Infinity });
    become(sitting.player);
  };
  const name = sitting.now.you;
  return h(
    "button.way",
    { type: "button", key: name, class: !due && "waits", "data-pick": due && "next", onclick },
    avatar(name),
    h("strong", {}, icon("eye"), t("page.i-am", "I'm {name}: show my cards", { name })),
  );
}
