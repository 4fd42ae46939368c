// Lays out the cards of each zone as large as its box allows. It runs after every redraw.

import { stillness } from "../app.js";
import { all, setVars } from "../dom.js";

const TALL = 1.4; // a card's height, in widths
const FINGER = 34; // the least of a card to leave showing for a tap, in pixels, while there is any choice

/** @typedef {{x: number, y: number, turn?: number}} Spot */
/** @typedef {(count: number, width: number, height: number, box: HTMLElement) => {size: number, spots: Spot[]}} Layout */

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

/**
 * @template T
 * @param {T[]} choices
 * @param {(choice: T) => number} worth
 */
const best = (choices, worth) => choices.reduce((one, other) => (worth(other) > worth(one) ? other : one));

/** A grid keeps its columns while the window keeps its width, since players remember where cards lie. @type {Map<string, number>} */
const columnsKept = new Map();

/** @type {Record<string, Layout>} */
const LAYOUTS = {
  stack(count, width, height) {
    const size = Math.min(width, height / TALL) * 0.94;
    const [x, y] = [(width - size) / 2, (height - size * TALL) / 2];
    return { size, spots: upTo(count).map(() => ({ x, y })) };
  },

  // One row that overlaps as much as it must.
  row(count, width, height, box) {
    const size = Math.min(height / TALL, width / (1 + Math.min(0.4, 0.1 * (count - 1))));
    const most = Math.min(size * Number(box.dataset.step), (width - size) / Math.max(1, count - 1));
    // Sets that have no room to be read lie in a neat pile.
    const step = box.dataset.shape === "sets" && most < size * 0.7 ? Math.min(most, size * 0.06) : most;
    const left = (width - size - step * (count - 1)) / 2;
    return { size, spots: upTo(count).map((n) => ({ x: left + n * step, y: (height - size * TALL) / 2 })) };
  },

  // A place for each player's card, with room for a name below it.
  trick(count, width, height, box) {
    const [places, label] = [Math.max(count, Number(box.dataset.places)), 22];
    const size = Math.min(width / places / 1.1, (height - label) / TALL);
    const step = Math.min(width / places, Math.max(size * 1.25, 80));
    setVars(box, { step: `${Math.floor(step)}px` });
    const [left, y] = [(width - step * (places - 1) - size) / 2, (height - label - size * TALL) / 2];
    return { size, spots: upTo(count).map((n) => ({ x: left + n * step, y })) };
  },

  // Up to four overlapping rows, in which each card's corner can be read and tapped.
  fan(count, width, height) {
    const [drop, shown] = [0.52, 0.34];
    const plans = [1, 2, 3, 4].map((rows) => {
      const across = Math.ceil(count / rows);
      const size = Math.min(height / (TALL * (1.14 + drop * (rows - 1))), width / (1.2 + shown * (across - 1)));
      const step = across > 1 ? Math.min(size * 0.8, (width - size * 1.2) / (across - 1)) : size * 0.8;
      return { rows, across, size, step };
    });
    const { rows, across, size, step } = best(plans, (plan) => plan.size * Math.min(1, plan.step / FINGER) ** 2);
    const top = (height - size * TALL * (1 + drop * (rows - 1))) / 2;
    const spots = upTo(count).map((n) => {
      const row = Math.floor(n / across);
      const fromMiddle = (n % across) - (Math.min(across, count - row * across) - 1) / 2;
      const bend = rows === 1 ? fromMiddle / Math.max(3, (across - 1) / 2) : 0;
      const y = top + size * (row * TALL * drop + 0.07 * bend ** 2 - 0.05);
      return { x: (width - size) / 2 + fromMiddle * step, y, turn: bend * 6 };
    });
    return { size, spots };
  },

  grid(count, width, height, box) {
    const gap = 0.09;
    const sizeAt = (/** @type {number} */ columns) =>
      Math.min(width / (columns * (1 + gap)), height / (Math.ceil(count / columns) * (TALL + gap)));
    const liking = (/** @type {number} */ columns) =>
      columns === Number(box.dataset.columns) ? 1.15 : count % columns ? 1 : 1.08;
    const key = `${count} ${innerWidth} ${box.dataset.columns}`;
    const columns =
      columnsKept.get(key) ||
      best(
        upTo(count).map((n) => n + 1),
        (each) => sizeAt(each) * liking(each),
      );
    columnsKept.set(key, columns);
    const size = sizeAt(columns);
    const [across, down] = [size * (1 + gap), size * (TALL + gap)];
    const left = (width - columns * across + size * gap) / 2;
    const top = (height - Math.ceil(count / columns) * down + size * gap) / 2;
    return {
      size,
      spots: upTo(count).map((n) => ({ x: left + (n % columns) * across, y: top + Math.floor(n / columns) * down })),
    };
  },
};

/** Share a box among the small zones in the middle of the table. @param {HTMLElement} box */
function fitCells(box) {
  const count = box.childElementCount;
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [wide, label] = [box.dataset.fans === undefined ? 1.2 : 1.45, 1.6 * rem];
  const sizeAt = (/** @type {number} */ columns) =>
    Math.min(
      box.clientWidth / columns / wide,
      (box.clientHeight / Math.ceil(count / columns) - label) / TALL,
      (box.dataset.fans === undefined ? 6 : 8) * rem,
    );
  const columns = best(
    upTo(count).map((n) => count - n),
    sizeAt,
  );
  const size = Math.max(0, sizeAt(columns));
  const width = Math.min(box.clientWidth / columns, Math.max(size * wide * 1.1, 6 * rem));
  setVars(box, { "cell-width": `${Math.floor(width) - 1}px`, "cell-height": `${Math.floor(size * TALL + label)}px` });
}

/** @type {WeakMap<HTMLElement, Spot>} */
const lastSpot = new WeakMap();

/** @param {HTMLElement} box */
function fitCards(box) {
  const items = all(":scope > *", box);
  const [width, height] = [box.clientWidth, box.clientHeight];
  if (!items.length || !width || !height) return () => {};
  const { size, spots } = LAYOUTS[String(box.dataset.fit)](items.length, width, height, box);
  return () => {
    setVars(box, { size: `${size.toFixed(1)}px` });
    items.forEach((item, n) => {
      const [spot, was] = [spots[n], lastSpot.get(item)];
      if (was && was.x === spot.x && was.y === spot.y && was.turn === spot.turn) return;
      lastSpot.set(item, spot);
      setVars(item, {
        x: `${spot.x.toFixed(1)}px`,
        y: `${spot.y.toFixed(1)}px`,
        turn: `${(spot.turn || 0).toFixed(1)}deg`,
      });
      if (was && box.dataset.fit === "fan" && !stillness.matches) {
        const turned = `rotate(${spot.turn || 0}deg)`;
        item.animate(
          { transform: [`translate(${was.x - spot.x}px, ${was.y - spot.y}px) ${turned}`, turned] },
          { duration: 220, easing: "ease-out" },
        );
      }
    });
  };
}

/** Put a speech bubble as near as it can be to its speaker, and point its tail at them. @param {HTMLElement} bubble */
function aim(bubble) {
  const [speaker] = all(".speaking .avatar");
  if (!speaker) return;
  const room = all(".middle")[0].getBoundingClientRect();
  const { left, width } = speaker.getBoundingClientRect();
  const [mouth, own] = [left + width / 2 - room.left, bubble.offsetWidth];
  const x = Math.max(0, Math.min(room.width - own, mouth - own / 2));
  setVars(bubble, { x: `${x}px`, tail: `${Math.max(24, Math.min(own - 24, mouth - x))}px` });
}

/** Make long sentences smaller, then leave out the older one, before letting them push the cards about. @param {HTMLElement} band */
function fitWords(band) {
  const room = Number.parseFloat(getComputedStyle(band).minHeight);
  for (const squeeze of ["none", "smaller", "latest"]) {
    band.dataset.squeeze = squeeze;
    if (band.offsetHeight <= room + 1) return;
  }
}

export function fit() {
  all(".telling.live").forEach(fitWords);
  all(".spots").forEach(fitCells);
  // All are measured before any is changed, so that the browser lays the page out once.
  for (const place of all("[data-fit]").map(fitCards)) place();
  all(".bubble").forEach(aim);
}
