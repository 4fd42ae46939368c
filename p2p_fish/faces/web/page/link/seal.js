// Seals this page's messages against listeners. docs/browsers.md has the format, and wire/seal.py the other end.

import { BASE_POINT, chacha20, concatenate, decrypt, encrypt, x25519 } from "./ciphers.js";

const FRAME = 1024;
const HEAD = 3;
const NOTHING = new Uint8Array(0);

/** @param {number} count */
function nonce(count) {
  const bytes = new Uint8Array(12);
  new DataView(bytes.buffer).setUint32(4, count, true);
  new DataView(bytes.buffer).setUint32(8, count / 2 ** 32, true);
  return bytes;
}

/** Start an exchange of keys. `offer` goes to the server, and its answer to `accept`. */
export function exchange() {
  const secret = crypto.getRandomValues(new Uint8Array(32));
  return {
    offer: concatenate([x25519(secret, BASE_POINT)]),
    accept: (/** @type {Uint8Array} */ answer) => new Seal(x25519(secret, answer)),
  };
}

/** An empty message is a heartbeat, and is not padded. */
export class Seal {
  /** @param {Uint8Array} shared */
  constructor(shared) {
    if (!shared.some(Boolean)) throw new Error("the server's key is not a key");
    const keys = chacha20(shared, 1, new TextEncoder().encode("p2p-fish key"), new Uint8Array(64));
    this.up = keys.subarray(0, 32);
    this.down = keys.subarray(32);
    this.sent = 0;
    this.received = 0;
    /** @type {Uint8Array[]} */
    this.pieces = [];
  }

  /** @param {Uint8Array} message */
  wrap(message) {
    const frames = [];
    for (let start = 0; start < message.length; start += FRAME - HEAD) {
      const piece = message.subarray(start, start + FRAME - HEAD);
      const head = [Number(start + piece.length < message.length), piece.length & 255, piece.length >> 8];
      frames.push(concatenate([head, piece, new Uint8Array(FRAME - HEAD - piece.length)]));
    }
    return (frames.length ? frames : [NOTHING]).map((frame) => encrypt(this.up, nonce(this.sent++), frame));
  }

  /**
   * Gives the message that this frame completes, if any. Throws if the frame isn't the server's next.
   * @param {Uint8Array} frame
   */
  unwrap(frame) {
    const plain = decrypt(this.down, nonce(this.received++), frame);
    if (!plain) throw new Error("a frame was changed on its way");
    if (!plain.length) return NOTHING;
    this.pieces.push(plain.subarray(HEAD, HEAD + plain[1] + 256 * plain[2]));
    return plain[0] ? null : concatenate(this.pieces.splice(0));
  }
}
