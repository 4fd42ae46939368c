// The one connection to the serving computer. It reconnects by itself, and then goes on where it was.

import { arrival, keep, kept, randomText } from "./keys.js";
import { exchange } from "./seal.js";

/** @import {Action, Calls, Failure, Hello, HostCalls, HostState, Push, SeatUpdate, State, Wishes} from "../types.js" */
/** @typedef {Calls & HostCalls} AllCalls */
/**
 * @typedef {object} Handlers
 * @property {(push: Push) => unknown} [prepare] is awaited before any other hears of that push
 * @property {(state: State) => void} [onState]
 * @property {(update: SeatUpdate) => void} [onSeat]
 * @property {(state: HostState) => void} [onHost]
 * @property {(sentence: string) => void} [onRefused]
 * @property {() => void} onLink
 */

const SILENCE_MS = 10000; // the server has a heartbeat every 4 seconds
const WAKING_MS = 4500;
const RETRY_MS = [100, 500, 1000, 2000];
const PATIENCE_MS = 2000;
const CALLS_AT_ONCE = 16;
const inflates = "DecompressionStream" in window;

export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error);
    this.code = failure.code;
    /** @type {Action[]} */
    this.actions = failure.actions;
  }
}

export const link = { inTouch: true, stillTrying: false, stopped: false };

/** @type {Handlers} */
let handlers = { onLink() {} };
/** @type {{send: (text: string) => void, drop: () => void, expect: (ms: number) => void} | null} */
let current = null;
let ready = false;
let failures = 0;
let retry = 0;
let calls = 0;
const tab = randomText();
/** @type {Required<Wishes>} */
const wishes = { languages: navigator.languages.slice(0, 20), tables: false, tv: false };
/** @type {Record<string, string>} How far each player's story has been told. */
const cursors = {};
/** @type {Map<number, {text: string, sent: boolean, slow: boolean, done: (answer: any) => void, fail: (why: Refusal) => void}>} */
const open = new Map();

/** @param {Handlers} given */
export function connect(given) {
  handlers = given;
  arrival(Boolean(given.onHost));
  // A QR code that is scanned into an open tab changes only the fragment.
  addEventListener("hashchange", () => arrival(Boolean(given.onHost)) && dial());
  addEventListener("online", dial);
  addEventListener("offline", () => current && current.drop());
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || (current ? current.expect(WAKING_MS) : dial()),
  );
  dial();
}

/**
 * The call waits for as long as the server is out of touch, and is made once.
 * @template {keyof AllCalls} Name
 * @param {Name} name
 * @param {AllCalls[Name][0]} [args]
 * @returns {Promise<AllCalls[Name][1]>}
 */
export function call(name, args) {
  return new Promise((done, fail) => {
    const number = ++calls;
    const waiting = { text: `${number} ${JSON.stringify([name, args || {}])}`, sent: false, slow: false, done, fail };
    open.set(number, waiting);
    setTimeout(() => {
      waiting.slow = true;
      report({});
    }, PATIENCE_MS);
    sendCalls();
  });
}

/** @param {Wishes} changes */
export function wish(changes) {
  const before = JSON.stringify(wishes);
  if (JSON.stringify(Object.assign(wishes, changes)) !== before && ready) call("wish", wishes).catch(() => {});
}

/**
 * The table that the QR code led to. It is kept over a reload, until it is set to null.
 * @param {null} [forget]
 */
export function invitedTo(forget) {
  if (forget === null) keep({ table: "" });
  return kept().table || null;
}

function sendCalls() {
  for (const waiting of Array.from(open.values()).slice(0, CALLS_AT_ONCE)) {
    if (!current || !ready || waiting.sent) continue;
    waiting.sent = true;
    current.send(waiting.text);
  }
}

/** @param {Partial<typeof link>} changes */
function report(changes) {
  const before = JSON.stringify(link);
  Object.assign(link, changes, { stillTrying: Array.from(open.values()).some((each) => each.slow) });
  if (JSON.stringify(link) !== before) tell(handlers.onLink, undefined);
}

/**
 * A handler's fault is reported as any uncaught one is, and the updates go on.
 * @type {<T>(handler: ((value: T) => void) | undefined, value: T) => void}
 */
function tell(handler, value) {
  try {
    if (handler) handler(value);
  } catch (error) {
    setTimeout(() => {
      throw error;
    });
  }
}

/** @param {Push} push */
function receive(push) {
  failures = 0;
  if (push.host || (push.state && !push.state.locked)) keep({ invitation: "" });
  if (push.state) tell(handlers.onState, push.state);
  if (push.host) tell(handlers.onHost, push.host);
  if (push.refused) tell(handlers.onRefused, push.refused);
  for (const update of push.seats || []) {
    cursors[update.player] = update.cursor;
    tell(handlers.onSeat, update);
  }
  for (const { number, answer, failure } of push.replies || []) {
    const waiting = open.get(number);
    open.delete(number);
    if (waiting && failure) waiting.fail(new Refusal(failure));
    else if (waiting) waiting.done(answer);
  }
  sendCalls();
  report({ inTouch: !push.stopped, stopped: Boolean(push.stopped) });
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function read(bytes) {
  if (!inflates) return JSON.parse(new TextDecoder().decode(bytes));
  const packed = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(packed.pipeThrough(new DecompressionStream("deflate"))).json();
}

function dial() {
  if (current) current.drop();
  clearTimeout(retry);
  const socket = new WebSocket(`ws://${location.host}/socket`);
  const keys = exchange();
  /** @type {import("./seal.js").Seal | null} */
  let seal = null;
  let silence = 0;
  let reading = Promise.resolve();
  const own = {
    /** @param {string} text */
    send(text) {
      if (!seal || socket.readyState !== WebSocket.OPEN) return;
      for (const frame of seal.wrap(new TextEncoder().encode(text))) socket.send(frame);
    },
    /** @param {number} ms */
    expect(ms) {
      clearTimeout(silence);
      silence = setTimeout(own.drop, ms);
    },
    drop() {
      if (current !== own) return;
      clearTimeout(silence);
      socket.close();
      current = null;
      ready = false;
      for (const waiting of open.values()) waiting.sent = false;
      retry = setTimeout(dial, RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
      // A connection that is back at the first try needs no telling.
      if (failures++) report({ inTouch: false });
    },
  };
  /** @param {Uint8Array} frame */
  async function take(frame) {
    if (current !== own) return;
    own.expect(SILENCE_MS);
    if (seal) {
      const message = seal.unwrap(frame);
      if (!message) return;
      if (!message.length) return own.send("");
      const push = await read(message);
      if (handlers.prepare) await handlers.prepare(push);
      if (current === own) receive(push);
    } else {
      seal = keys.accept(frame);
      const { key, invitation } = kept();
      /** @type {Hello} */
      const hello = { key, invitation, tab, wishes, cursors, inflates };
      own.send(JSON.stringify(hello));
      ready = true;
      sendCalls();
    }
  }
  /** @param {() => unknown} step */
  const inTurn = (step) => {
    reading = reading.then(step).then(() => {}, own.drop);
  };
  current = own;
  own.expect(SILENCE_MS);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket.send(keys.offer);
  socket.onmessage = (event) => inTurn(() => take(new Uint8Array(event.data)));
  socket.onclose = () => inTurn(own.drop);
}
