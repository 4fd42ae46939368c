"""Teaches a game under the rules in force: as text, and as pages of pictures with practice."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.faults import fault_in_game
from p2p_fish.engine.model.moves import as_cards
from p2p_fish.engine.model.rules import Rules

WIDTH = 76


@dataclass(frozen=True)
class Page:
    """A sentence over rows of cards, each written as "7H 7S ?", where "?" is a back.

    With `right` it is practice: the learner chooses among `answers`, or else among the last row's cards.
    """

    text: str
    rows: Sequence[str] = ()
    answers: Sequence[str] = ()
    right: str = ""  # one of `answers`, or the cards that are right
    why: str = ""


TIC_LESSON = (
    Page(
        "Every card has a number, a shape and a colour. This one is 3, stars, and orange.", ["3-star-orange"]
    ),
    Page(
        "Two cards Tic when just one thing is different. Here it is the colour.",
        ["3-star-orange 3-star-cyan"],
    ),
    Page(
        "Do these Tic?",
        ["2-circle-red 4-circle-red"],
        ["Yes", "No"],
        "Yes",
        "The shape and the colour are the same. Only the number is different.",
    ),
    Page(
        "Do these Tic?",
        ["1-square-yellow 1-triangle-violet"],
        ["Yes", "No"],
        "No",
        "Two things are different: the shape, and the colour too.",
    ),
    Page(
        "Which card Tics with the top one?",
        ["5-crescent-cyan", "2-star-cyan 5-square-cyan 5-circle-red"],
        right="5-square-cyan",
        why="The number and the colour are the same. Only the shape is different.",
    ),
)
"""The first pages for any game with the TIC deck."""


def lesson_pages(rules: Rules) -> list[Any]:
    """Return the lesson in the form of client.picture.LessonPage."""
    try:
        return [_as_json(page) for page in rules.info.lesson(rules)]
    except Exception as error:
        raise fault_in_game(rules.info, error, "lesson") from None


def _as_json(page: Page) -> dict[str, Any]:
    rows: list[list[Card | None]] = [
        [None if card == "?" else card for card in row.split()] for row in as_cards(page.rows)
    ]
    answers = list(page.answers) or ([card for card in rows[-1] if card] if page.right else [])
    right = [page.right] if page.answers else page.right.split()
    return {"text": page.text, "rows": rows, "answers": answers, "right": right, "why": page.why}


def how_to_play(rules: Rules) -> list[str]:
    """Return the game's rules as paragraphs."""
    try:
        return [paragraph.strip() for paragraph in as_cards(rules.info.how_to_play(rules)) if paragraph]
    except Exception as error:
        raise fault_in_game(rules.info, error, "how_to_play") from None


def teach(rules: Rules) -> str:
    game = rules.info
    lesson = [
        _wrap(text, "", "   " if text[:1].isdigit() else "") for text in (game.title, *how_to_play(rules))
    ]
    house_rules = [
        _wrap(f"{rule.key}={rules[rule.key]}: {rule.help} ({rule.allowed}).", "  ", "      ")
        for rule in game.house_rules
    ]
    if house_rules:
        lesson.append("\n".join(["House rules (change one with --rule KEY=VALUE):", *house_rules]))
    return "\n\n".join(lesson)


def _wrap(text: str, first: str, later: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
