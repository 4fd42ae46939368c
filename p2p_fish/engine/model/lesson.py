"""Teaches a game under the rules in force: as text, and as pages of pictures with practice."""

import textwrap
from typing import Any

from p2p_fish.engine.model.decks import Card, Deck
from p2p_fish.engine.model.faults import fault_in_game
from p2p_fish.engine.model.moves import as_cards
from p2p_fish.engine.model.rules import Page, Rules
from p2p_fish.engine.model.sets import faces_of
from p2p_fish.engine.model.wording import tidied
from p2p_fish.locale.messages import Message, worded

WIDTH = 76
_MAX_PARAGRAPH = 4000


_YES, _NO = Message("lesson.yes", "Yes"), Message("lesson.no", "No")
_DO_THESE_TIC = Message("lesson.tic.question", "Do these Tic?")

TIC_LESSON = (
    Page(
        Message(
            "lesson.tic.card",
            "Every card has a number, a shape and a colour. This one is 3, stars, and orange.",
        ),
        ["3-star-orange"],
    ),
    Page(
        Message("lesson.tic.rule", "Two cards Tic when just one thing is different. Here it is the colour."),
        ["3-star-orange 3-star-cyan"],
    ),
    Page(
        _DO_THESE_TIC,
        ["2-circle-red 4-circle-red"],
        [_YES, _NO],
        _YES,
        Message("lesson.tic.number", "The shape and the colour are the same. Only the number is different."),
    ),
    Page(
        _DO_THESE_TIC,
        ["1-square-yellow 1-triangle-violet"],
        [_YES, _NO],
        _NO,
        Message("lesson.tic.two-things", "Two things are different: the shape, and the colour too."),
    ),
    Page(
        Message("lesson.tic.which", "Which card Tics with the top one?"),
        ["5-crescent-cyan", "2-star-cyan 5-square-cyan 5-circle-red"],
        right="5-square-cyan",
        why=Message(
            "lesson.tic.shape", "The number and the colour are the same. Only the shape is different."
        ),
        wrong={
            "2-star-cyan": Message(
                "lesson.tic.only-colour", "Only the colour is the same. Two things must be the same."
            ),
            "5-circle-red": Message(
                "lesson.tic.only-number", "Only the number is the same. Two things must be the same."
            ),
        },
    ),
)
"""The first pages for any game with the TIC deck."""


def lesson_pages(rules: Rules) -> list[Any]:
    """Return the lesson in the form of view.picture.LessonPage."""
    try:
        return [_as_json(page, rules.deck) for page in rules.info.lesson(rules)]
    except Exception as error:
        raise fault_in_game(rules.info, error, "lesson") from None


def _as_json(page: Page, deck: Deck) -> dict[str, Any]:
    rows: list[list[Card | None]] = [
        [None if card == "?" else card for card in (row.split() if isinstance(row, str) else row)]
        for row in ([page.rows] if isinstance(page.rows, str) else page.rows)
    ]
    answers = list(page.answers) or ([card for card in rows[-1] if card] if page.right else [])
    right = [page.right] if page.right in answers else page.right.split()
    shown = {"text": page.text, "rows": rows, "answers": answers, "right": right, "why": page.why}
    extras = {"wrong": dict(page.wrong), "faces": faces_of(deck, (card for row in rows for card in row))}
    return shown | {key: value for key, value in extras.items() if value}


def how_to_play(rules: Rules) -> list[str]:
    """Return the game's rules as paragraphs."""
    try:
        return [
            tidied(paragraph, _MAX_PARAGRAPH)
            for paragraph in as_cards(rules.info.how_to_play(rules))
            if paragraph
        ]
    except Exception as error:
        raise fault_in_game(rules.info, error, "how_to_play") from None


def teach(rules: Rules) -> str:
    """Return the rules and the house rules as wrapped text, in the language of this terminal's user."""
    paragraphs = worded([rules.info.title, *how_to_play(rules)])
    lesson = [_wrap(text, "", "   " if text[:1].isdigit() else "") for text in paragraphs]
    house_rules = [
        Message(
            "lesson.house-rule",
            "{key}={value}: {help} ({allowed}).",
            key=rule.key,
            value=rules[rule.key],
            help=rule.help,
            allowed=rule.allowed,
        )
        for rule in rules.info.house_rules
    ]
    if house_rules:
        heading = Message("lesson.house-rules", "House rules (change one with --rule KEY=VALUE):")
        lesson.append(
            "\n".join([worded(heading), *(_wrap(worded(line), "  ", "      ") for line in house_rules)])
        )
    return "\n\n".join(lesson)


def _wrap(text: str, first: str, later: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
