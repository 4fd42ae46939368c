// X25519 (RFC 7748) and ChaCha20-Poly1305 (RFC 8439), since a page on plain HTTP has no `crypto.subtle`.
// BigInt doesn't take constant time, so no key is used for longer than one connection.

/// <reference lib="es2020.bigint" />

const [ZERO, ONE, EIGHT, SIXTY_FOUR] = [0, 1, 8, 64].map(BigInt);
const TAG = 16;

/** @param {number} power */
const twoToThe = (power) => ONE << BigInt(power);

/** @param {Uint8Array} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @param {Uint8Array} bytes the lowest first */
const toNumber = (bytes) => bytes.reduceRight((number, byte) => (number << EIGHT) | BigInt(byte), ZERO);

/** @type {(number: bigint, length: number) => Uint8Array} */
const toBytes = (number, length) =>
  Uint8Array.from({ length }, (_, n) => Number(BigInt.asUintN(8, number >> BigInt(8 * n))));

const P = twoToThe(255) - BigInt(19);
const A24 = BigInt(121665);
export const BASE_POINT = toBytes(BigInt(9), 32);

/** @param {bigint} number */
const mod = (number) => ((number % P) + P) % P;

/** By Fermat's little theorem. @param {bigint} number */
function inverse(number) {
  let result = ONE;
  for (const bit of (P - BigInt(2)).toString(2)) result = mod(result * result * (bit === "1" ? number : ONE));
  return result;
}

/**
 * The Montgomery ladder, with the names of RFC 7748, section 5.
 * @param {Uint8Array} scalar
 * @param {Uint8Array} point
 */
export function x25519(scalar, point) {
  const k = (toNumber(scalar) & (twoToThe(254) - EIGHT)) | twoToThe(254);
  const x1 = BigInt.asUintN(255, toNumber(point));
  let [x2, z2, x3, z3] = [ONE, ZERO, x1, ONE];
  for (const bit of k.toString(2)) {
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const [a, b, c, d] = [x2 + z2, x2 - z2, x3 + z3, x3 - z3];
    const [aa, bb, da, cb] = [a * a, b * b, d * a, c * b].map(mod);
    const e = aa - bb;
    [x2, z2, x3, z3] = [aa * bb, e * (aa + A24 * e), (da + cb) * (da + cb), x1 * (da - cb) * (da - cb)].map(mod);
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  return toBytes(mod(x2 * inverse(z2)), 32);
}

/** @param {Uint8Array} bytes */
const wordsOf = (bytes) => Array.from({ length: bytes.length / 4 }, (_, n) => viewOf(bytes).getUint32(4 * n, true));

/** @type {(word: number, by: number) => number} */
const rotate = (word, by) => (word << by) | (word >>> (32 - by));

/** @type {(x: Uint32Array, a: number, b: number, c: number, d: number) => void} */
function quarterRound(x, a, b, c, d) {
  x[a] += x[b];
  x[d] = rotate(x[d] ^ x[a], 16);
  x[c] += x[d];
  x[b] = rotate(x[b] ^ x[c], 12);
  x[a] += x[b];
  x[d] = rotate(x[d] ^ x[a], 8);
  x[c] += x[d];
  x[b] = rotate(x[b] ^ x[c], 7);
}

/** @type {(key: Uint8Array, counter: number, nonce: Uint8Array, data: Uint8Array) => Uint8Array} */
export function chacha20(key, counter, nonce, data) {
  const constants = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
  const state = Uint32Array.from([...constants, ...wordsOf(key), counter, ...wordsOf(nonce)]);
  const [x, result] = [new Uint32Array(16), new Uint8Array(data.length)];
  for (let start = 0; start < data.length; start += 64, state[12]++) {
    x.set(state);
    for (let round = 0; round < 10; round++) {
      for (let n = 0; n < 4; n++) quarterRound(x, n, 4 + n, 8 + n, 12 + n);
      for (let n = 0; n < 4; n++) quarterRound(x, n, 4 + ((n + 1) % 4), 8 + ((n + 2) % 4), 12 + ((n + 3) % 4));
    }
    for (let n = 0; n < 64 && start + n < data.length; n++) {
      result[start + n] = data[start + n] ^ ((x[n >> 2] + state[n >> 2]) >>> (8 * (n % 4)));
    }
  }
  return result;
}

/** @type {(key: Uint8Array, message: Uint8Array) => Uint8Array} */
export function poly1305(key, message) {
  const r = toNumber(key.subarray(0, 16)) & BigInt("0x0ffffffc0ffffffc0ffffffc0fffffff");
  const [prime, top, view] = [twoToThe(130) - BigInt(5), twoToThe(128), viewOf(message)];
  let sum = ZERO;
  for (let start = 0; start < message.length; start += 16) {
    const left = message.length - start;
    const block =
      left < 16
        ? twoToThe(8 * left) | toNumber(message.subarray(start))
        : top | (view.getBigUint64(start + 8, true) << SIXTY_FOUR) | view.getBigUint64(start, true);
    sum = ((sum + block) * r) % prime;
  }
  return toBytes(sum + toNumber(key.subarray(16)), TAG);
}

/** @param {ArrayLike<number>[]} parts */
export function concatenate(parts) {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole;
}

/** @type {(key: Uint8Array, nonce: Uint8Array, secret: Uint8Array, associated: Uint8Array) => Uint8Array} */
function tagOf(key, nonce, secret, associated) {
  const padded = [associated, secret].flatMap((part) => [part, new Uint8Array(-part.length & 15)]);
  const lengths = [associated, secret].map((part) => toBytes(BigInt(part.length), 8));
  return poly1305(chacha20(key, 0, nonce, new Uint8Array(32)), concatenate([...padded, ...lengths]));
}

/** @type {(key: Uint8Array, nonce: Uint8Array, plain: Uint8Array, associated?: Uint8Array) => Uint8Array<ArrayBuffer>} */
export function encrypt(key, nonce, plain, associated = new Uint8Array(0)) {
  const secret = chacha20(key, 1, nonce, plain);
  return concatenate([secret, tagOf(key, nonce, secret, associated)]);
}

/**
 * Gives null if the tag is wrong.
 * @type {(key: Uint8Array, nonce: Uint8Array, sealed: Uint8Array, associated?: Uint8Array) => Uint8Array | null}
 */
export function decrypt(key, nonce, sealed, associated = new Uint8Array(0)) {
  if (sealed.length < TAG) return null;
  const [secret, tag] = [sealed.subarray(0, -TAG), sealed.subarray(-TAG)];
  const differences = tagOf(key, nonce, secret, associated).reduce((bits, byte, n) => bits | (byte ^ tag[n]), 0);
  return differences ? null : chacha20(key, 1, nonce, secret);
}
