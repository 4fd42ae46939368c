// Every sentence and label, in the player's language. Write a message's code and its English as literals.

/** @typedef {Record<string, string | number>} Values */

export const words = {
  language: "en",
  loaded: false,
  /** @type {Record<string, string | Record<string, string>>} By code; a plural's forms by their CLDR category. */
  messages: {},
};

let latest = "";

/** If its catalog can't be fetched, the page stays in the language that it has. @param {string} language */
export async function loadWords(language) {
  latest = language;
  const messages = await fetch(`/words/${language}.json`)
    .then((response) => response.json())
    .catch(() => null);
  if (messages && language === latest) Object.assign(words, { language: language.replace("_", "-"), messages });
  words.loaded = true;
  document.documentElement.lang = words.language;
}

/** @type {(template: string, values: Values) => string} */
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/**
 * @param {string} code
 * @param {string} english
 * @param {Values} [values]
 */
export function t(code, english, values = {}) {
  const translated = words.messages[code];
  return fill(typeof translated === "string" ? translated : english, values);
}

/**
 * A message whose form depends on `{count}`.
 * @param {string} code
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function tn(code, one, many, count, values = {}) {
  const translated = words.messages[code];
  const [forms, language] =
    typeof translated === "object" ? [translated, words.language] : [{ one, other: many }, "en"];
  return fill(forms[new Intl.PluralRules(language).select(count)] || forms.other, { count, ...values });
}

/** "Ann, Ben and Cy". @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(words.language === "en" ? "en-GB" : words.language).format(names);

/**
 * Whole sentences or labels one after another, without those that are empty.
 * @param {unknown[]} parts
 * @param {string} between
 */
export const joined = (parts, between = " · ") => parts.filter(Boolean).join(between);

/** @param {string} when as ISO 8601 has it */
export function dated(when) {
  const date = new Date(when);
  if (Number.isNaN(date.getTime())) return "";
  return date.toLocaleString(words.language, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
}
