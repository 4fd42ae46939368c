// A game's lesson: a page of cards at a time, some of them practice.

import { noticeView } from "../actions.js";
import { announce, closeSheet, openSheet, redraw } from "../app.js";
import { card, cardWords, namedCard, useFaces } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { all, h } from "../dom.js";
import { attempt } from "../requests.js";
import { remember, settings } from "../settings.js";
import { play, speak } from "../sound.js";
import { button, roundButton } from "../widgets.js";
import { joined, t } from "../words.js";

/** @import {LessonPage, Terms} from "../types.js" */

/** @param {string} game */
export const offered = (game) => settings.offered.includes(game) || remember({ offered: [...settings.offered, game] });

/** @param {Terms} terms */
export const rulesOf = ({ rules, deck }) =>
  Object.fromEntries([...rules.map(({ key, value }) => [key, value]), ...(deck ? [["sets", deck.value]] : [])]);

/** Offers to teach a game that is new to this player, and holds nothing up. @param {Terms} terms */
export function lessonOffer(terms) {
  const { game, title } = terms;
  if (settings.offered.includes(game)) return null;
  return noticeView(t("page.new-to", "New to {title}?", { title }), "good", [
    button("learn", t("page.show-me", "Show me how"), () => showLesson(game, rulesOf(terms)), { class: "go" }),
    roundButton("close", t("page.just-play", "Just play"), () => offered(game)),
  ]);
}

/**
 * @param {string} game
 * @param {Record<string, string>} rules
 * @param {string} [cards] a deck's id
 */
export async function showLesson(game, rules, cards) {
  /** @type {{title: string, pages: LessonPage[], text: string[]} | null} */
  const lesson = await attempt("lesson", { game, rules, cards: cards || null });
  if (!lesson) return;
  offered(game);
  const { pages } = lesson;
  let [number, answer] = [0, ""];

  const tell = (/** @type {string} */ text) => {
    speak(text);
    announce(text);
    redraw();
  };
  const turnTo = (/** @type {number} */ to) => {
    [number, answer] = [to, ""];
    for (const body of all(".sheet-body")) body.scrollTop = 0;
    tell(pages[number].text);
  };
  const verdict = () => {
    const { right, why, wrong = {} } = pages[number];
    if (right.includes(answer)) return joined([t("page.right", "Yes!"), why], " ");
    return joined([t("page.wrong", "Not quite."), wrong[answer] || t("page.try-again", "Try another.")], " ");
  };
  const respond = (/** @type {string} */ chosen) => {
    answer = chosen;
    play(pages[number].right.includes(answer) ? "good" : "no");
    tell(verdict());
  };

  const pageView = (/** @type {LessonPage} */ { text, rows, answers, right, faces }) => {
    if (faces) useFaces(faces);
    const byCard = answers.length > 0 && answers.every((each) => rows.flat().includes(each));
    const mark = (/** @type {string} */ name) =>
      name === answer &&
      (right.includes(name) ? h("span.marker", {}, icon("tick")) : h("span.marker.wrong", {}, icon("close")));
    const shown = (/** @type {string | null} */ name) =>
      name && byCard && answers.includes(name)
        ? h(
            "button.answer",
            {
              type: "button",
              "aria-label": cardWords(name),
              "aria-pressed": name === answer,
              onclick: () => respond(name),
            },
            card(name),
            mark(name),
          )
        : name === ""
          ? h("span.card.gap")
          : namedCard(name);
    const vars = { across: Math.max(1, ...rows.map((row) => row.length)), down: Math.max(1, rows.length) };
    const last = number === pages.length - 1;
    return [
      h(
        "div.lesson",
        { vars },
        rows.map((row) => h("div.lesson-row", {}, row.map(shown))),
      ),
      h("p.teaching", {}, text),
      !byCard &&
        answers.length > 0 &&
        h(
          "div.buttons",
          {},
          answers.map((each) =>
            h(
              "button.button.answer",
              { type: "button", "aria-pressed": each === answer, onclick: () => respond(each) },
              each,
              mark(each),
            ),
          ),
        ),
      answer && h("p.why", { class: right.includes(answer) && "right" }, verdict()),
      h(
        "div.pager",
        {},
        roundButton("back", t("page.last-page", "Last page"), () => turnTo(number - 1), { disabled: !number }),
        h("span.grow", {}, t("page.page", "{number} of {pages}", { number: number + 1, pages: pages.length })),
        button(
          last ? "tick" : "next",
          last ? t("page.done", "Done") : t("page.next", "Next"),
          () => (last ? closeSheet() : turnTo(number + 1)),
          {
            class: "go",
            key: "on",
          },
        ),
      ),
    ];
  };

  const inWords = () =>
    h(
      "details",
      { open: !pages.length },
      h("summary", {}, t("page.rules-in-words", "All the rules in words")),
      lesson.text.map((each) => h("p", {}, each)),
    );
  openSheet({
    title: t("page.how-to-play-game", "How to play {title}", { title: lesson.title }),
    holdsPlay: true,
    view: () => [pages.length > 0 && pageView(pages[number]), inWords()],
  });
  if (pages.length) turnTo(0);
}
