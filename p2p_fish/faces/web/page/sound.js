// Short sounds, made on the spot, and the browser's own voice.

import { append, byId, h } from "./dom.js";
import { settings } from "./settings.js";
import { words } from "./words.js";

const FLASH_MS = 1500;

/** Each note is its pitch in hertz, its start and its length in seconds. */
const TUNES = {
  tap: [[660, 0, 0.06]],
  no: [[196, 0, 0.12]],
  turn: [
    [587, 0, 0.12],
    [880, 0.11, 0.25],
  ],
  ring: [
    [1175, 0, 0.2],
    [880, 0.2, 0.2],
    [1175, 0.4, 0.2],
    [880, 0.6, 0.5],
  ],
  talk: [
    [988, 0, 0.06],
    [1319, 0.06, 0.1],
  ],
  good: [
    [523, 0, 0.12],
    [659, 0.09, 0.12],
    [784, 0.18, 0.3],
  ],
  bad: [
    [330, 0, 0.16],
    [262, 0.14, 0.3],
  ],
  big: [
    [196, 0, 0.14],
    [196, 0.15, 0.14],
    [262, 0.3, 0.14],
    [392, 0.45, 0.5],
  ],
  win: [
    [523, 0, 0.15],
    [659, 0.13, 0.15],
    [784, 0.26, 0.15],
    [1047, 0.39, 0.25],
    [784, 0.6, 0.12],
    [1047, 0.72, 0.7],
  ],
};

/** @type {AudioContext | null} */
let audio = null;

// Browsers stay silent until a sound and a word have each been started by a tap or a key.
function unlock() {
  if (!audio && window.speechSynthesis) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  if (!audio && window.AudioContext) audio = new AudioContext();
  if (settings.sound && audio && audio.state !== "running") audio.resume();
}
addEventListener("click", unlock, true);

/**
 * @param {AudioContext} context
 * @param {number} start
 * @param {number} length
 */
function fading(context, start, length) {
  const gain = context.createGain();
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(0.2, start + 0.01);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  gain.connect(context.destination);
  return gain;
}

/** @param {keyof typeof TUNES | "card"} name */
export function play(name) {
  if (!settings.sound || !audio || audio.state !== "running") return;
  if (name === "card") return swish(audio);
  for (const [frequency, after, length] of TUNES[name]) {
    const start = audio.currentTime + after;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    note.connect(fading(audio, start, length));
    note.start(start);
    note.stop(start + length);
  }
}

/** Call for the player in every way that the device has: it rings, buzzes and flashes. */
export function ring() {
  play("ring");
  if (audio && navigator.vibrate) navigator.vibrate([250, 120, 250]);
  const flash = append(byId("air"), h("i.flash"));
  setTimeout(() => flash.remove(), FLASH_MS);
}

/** @param {AudioContext} context */
function swish(context) {
  const length = 0.16;
  const buffer = context.createBuffer(1, Math.round(context.sampleRate * length), context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: 2400 });
  noise.connect(filter).connect(fading(context, context.currentTime, length));
  noise.start();
}

// Apple's voices for fun, and its robotic ones, which Safari lists like any other.
const JOKES =
  /eloquence|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Pipe Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b|speech\.synthesis\.voice/;

/** The best voice for the player's language, among those that the browser says are on this device. */
export function localVoice() {
  const tag = (/** @type {string} */ language) => language.toLowerCase().split(/[-_]/);
  const [language] = tag(words.language);
  const regions = [...navigator.languages, "zh-CN"].map(tag).filter(([each]) => each === language);
  /** @param {SpeechSynthesisVoice} voice */
  const worth = (voice) =>
    2 * Number(regions.some(([, region]) => region === tag(voice.lang)[1])) + Number(voice.default);
  return (window.speechSynthesis ? speechSynthesis.getVoices() : [])
    .filter((voice) => voice.localService && tag(voice.lang)[0] === language)
    .filter((voice) => !JOKES.test(voice.name) && !JOKES.test(voice.voiceURI))
    .sort((one, other) => worth(other) - worth(one))[0];
}
// Some browsers load their voices only once they have been asked for.
localVoice();

/**
 * Read this aloud, in place of whatever is being read. The promise ends with the reading.
 * @param {string} text
 * @param {boolean} [afterwards] wait for what is being read
 * @returns {Promise<unknown>}
 */
export function speak(text, afterwards = false) {
  const voice = text && (settings.voice || settings.pictures) && !document.hidden && localVoice();
  if (!voice) return Promise.resolve();
  if (!afterwards) speechSynthesis.cancel();
  const reading = new SpeechSynthesisUtterance(text);
  Object.assign(reading, { voice, lang: voice.lang.replace(/_/g, "-"), rate: settings.pace === "fast" ? 1.3 : 1 });
  return new Promise((done) => {
    reading.onend = reading.onerror = done;
    // Not every browser reports the end.
    setTimeout(done, 1000 + 90 * text.length);
    speechSynthesis.speak(reading);
  });
}

export const hush = () => window.speechSynthesis && speechSynthesis.cancel();
