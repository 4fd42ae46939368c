// This browser's key, and the invitation with which it came. Neither ever leaves it but inside the seal.

const STORED = "p2p-fish-key";
const own = { key: "", invitation: "", table: "" };

export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const kept = () => own;

/**
 * The tab's history outlives a reload, also in a browser that blocks cookies and with them all storage.
 * @param {Partial<typeof own>} changes
 * @param {string} [url]
 */
export function keep(changes, url) {
  const before = (history.state || {})[STORED];
  if (JSON.stringify(Object.assign(own, changes)) === JSON.stringify(before) && !url) return;
  history.replaceState({ ...history.state, [STORED]: own }, "", url);
}

function browsersKey() {
  const key = own.key || randomText();
  try {
    if (!localStorage.getItem(STORED)) localStorage.setItem(STORED, key);
    return localStorage.getItem(STORED) || key;
  } catch {
    return key;
  }
}

/**
 * Take what the address brings out of it: "#i=…&t=…", or the host's "#k=…", before any "#/route".
 * Tells whether there was anything.
 * @param {boolean} isHost the host's key is never stored
 */
export function arrival(isHost) {
  const [, fragment = "", route = ""] = /^#([ik]=[^#]*)(.*)/.exec(location.hash) || [];
  const brought = new URLSearchParams(fragment);
  if (!own.key) Object.assign(own, (history.state || {})[STORED]);
  const key = isHost ? brought.get("k") || own.key || randomText() : browsersKey();
  if (!fragment) keep({ key });
  else keep({ key, invitation: brought.get("i") || "", table: brought.get("t") || "" }, `/${route}`);
  return Boolean(fragment);
}
