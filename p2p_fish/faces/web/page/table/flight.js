// Cards that travel between zones or turn over, and the confetti of a win.

import { sleep, stillness } from "../app.js";
import { card } from "../art/cards.js";
import { all, append, byId, h } from "../dom.js";

/** @import {Travel} from "../types.js" */

/**
 * The element that stands for a travelling card in a zone: the card, else its place, else the zone's last card.
 * @param {string} zone
 * @param {string | null} name
 * @param {number | undefined} place
 * @param {Set<Element>} used those that stand for other cards of this event
 */
function locate(zone, name, place, used) {
  const box = all("[data-zone]").find((each) => each.dataset.zone === zone);
  if (!box) return null;
  const items = all("[data-place]", box).filter((each) => each.offsetWidth);
  const free = items.filter((each) => !used.has(each));
  const [item] = [
    ...free.filter((each) => name && JSON.parse(each.dataset.holds || "[]").includes(name)),
    ...free.filter((each) => each.dataset.cards === name),
    ...free.filter((each) => each.dataset.place === String(place)),
    ...free.filter((each) => !each.dataset.cards && !each.dataset.holds).reverse(),
  ];
  if (item && box.dataset.shape !== "sets") used.add(item);
  const seat = box.closest(".seat");
  const shown = item || items[items.length - 1] || (seat && seat.querySelector(".avatar")) || box;
  const { left, top, width, height } = shown.getBoundingClientRect();
  const size = shown instanceof HTMLElement && shown !== box ? shown.offsetWidth : Math.min(width, height / 1.4);
  // The top of a stack stays in sight while a card flies to it.
  const arrives = box.dataset.shape === "stack" ? undefined : item;
  return { item, arrives, x: left + width / 2, y: top + height / 2, size };
}

/**
 * Redraw the table, and show these cards going from where they were to where they are.
 * @param {Travel[]} travel
 * @param {number} ms for one card's way
 * @param {() => boolean} draw gives whether the table is still on show
 * @returns {Promise<unknown>} ends when all have landed
 */
export function fly(travel, ms, draw) {
  if (stillness.matches || document.hidden) {
    draw();
    return Promise.resolve();
  }
  const [left, reached] = [new Set(), new Set()];
  const starts = travel.map((each) => locate(each.source, each.card, each.source_place, left));
  if (!draw()) return Promise.resolve();
  const ends = travel.map((each) => locate(each.to, each.card, each.to_place, reached));
  const gap = Math.min(ms * 0.22, (ms * 1.2) / travel.length);
  const middle = { x: innerWidth / 2, y: innerHeight * 0.45, size: 50 };
  const landings = travel.map((each, n) => {
    const [start, end] = [starts[n] || middle, ends[n]];
    if (each.source === each.to) {
      if (end && end.item) end.item.animate({ transform: ["scale(0, 1.1)", "none"] }, ms * 0.5);
      return ms * 0.5;
    }
    const goal = end || { ...middle, size: 1 };
    // A face is shown large on its way, so that everyone sees what went.
    const largest = Math.max(start.size, goal.size, each.card ? Math.min(innerWidth, innerHeight) * 0.2 : 0);
    /** @type {(x: number, y: number, size: number, turn: number) => Keyframe} */
    const frame = (x, y, size, turn) => ({
      transform: `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${size / largest})`,
      opacity: 1,
    });
    const flier = append(byId("air"), card(each.card, { vars: { size: `${largest}px` } }));
    const halfway = frame((start.x + goal.x) / 2, (start.y + goal.y) / 2, largest, n % 2 ? 6 : -6);
    const timing = { duration: ms, delay: n * gap, easing: "ease-in-out" };
    const flight = flier.animate(
      [frame(start.x, start.y, start.size, 0), halfway, frame(goal.x, goal.y, goal.size, 0)],
      timing,
    );
    if (end && end.arrives) end.arrives.animate({ opacity: [0, 0] }, ms + n * gap);
    flight.onfinish = () => flier.remove();
    return ms + n * gap;
  });
  return sleep(Math.max(0, ...landings));
}

/** @param {Element} element */
export function shake(element) {
  if (!stillness.matches) element.animate({ transform: ["none", "translateX(-5px)", "translateX(5px)", "none"] }, 200);
}

export function confetti() {
  if (stillness.matches) return;
  for (let n = 0; n < 70; n++) {
    const piece = append(byId("air"), h("i.confetti", { vars: { hue: n * 47 } }));
    const [x, drift] = [Math.random() * innerWidth, (Math.random() - 0.5) * 240];
    const path = [
      `translate(${x}px, -30px) rotate3d(1, 1, 1, 0deg)`,
      `translate(${x + drift}px, ${innerHeight + 30}px) rotate3d(1, 1, 1, ${720 + drift * 3}deg)`,
    ];
    const timing = { duration: 2200 + Math.random() * 1600, delay: Math.random() * 900, easing: "ease-in" };
    piece.animate({ transform: path, opacity: [1, 1] }, timing).onfinish = () => piece.remove();
  }
}
