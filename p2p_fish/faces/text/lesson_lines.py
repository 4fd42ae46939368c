"""A game's lesson in lines: a picture at a time, with practice."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase

from p2p_fish.faces.text.card_text import BACK, short_card
from p2p_fish.locale.messages import Message, joined, listed, worded
from p2p_fish.view.picture import LessonPage
from p2p_fish.words import split

_STOP = (["quit"], ["stop"], ["exit"], ["skip"])


def give_lesson(
    pages: Sequence[LessonPage], show: Callable[..., None], read: Callable[[], str] | None
) -> None:
    """Teach page by page. With no `read`, or once it raises EOFError, the rest comes with its answers."""
    for number, page in enumerate(pages, start=1):
        show(
            "",
            Message(
                "lesson.page",
                "{number} of {pages}: {text}",
                number=number,
                pages=len(pages),
                text=page["text"],
            ),
            *_picture(page),
        )
        try:
            if read and page["answers"]:
                if not _practise(page, show, read):
                    return
                continue
            if read and number < len(pages):
                show(Message("lesson.go-on", 'Press Enter to go on, or type "stop".'))
                if split(read()) in _STOP:
                    return
        except EOFError:
            read = None
        if page["answers"]:
            show(joined([_right(page), page["why"]]))


def _picture(page: LessonPage) -> list[str]:
    return [
        "    " + " ".join(f"[{_spelt(card, page) if card else BACK}]" for card in row) for row in page["rows"]
    ]


def _practise(page: LessonPage, show: Callable[..., None], read: Callable[[], str]) -> bool:
    """Ask until there is an answer, and say whether it is right. False if the learner stops."""
    answers = dict(zip(ascii_lowercase, page["answers"], strict=False))
    show(*(f"  {letter}: {worded(_spelt(answer, page))}" for letter, answer in answers.items()))
    while True:
        show(Message("lesson.letter", "Type the letter of your answer."))
        if (words := split(read())) in _STOP:
            return False
        fitting = [
            answer for answer in answers.values() if words and set(words) <= set(split(worded(answer)))
        ]
        if chosen := answers.get(" ".join(words)) or (fitting[0] if len(fitting) == 1 else None):
            wrong = joined(
                [Message("lesson.wrong", "Not quite."), page.get("wrong", {}).get(chosen), _right(page)]
            )
            show(
                joined([Message("lesson.right", "Right!") if chosen in page["right"] else wrong, page["why"]])
            )
            return True


def _right(page: LessonPage) -> str:
    answers = listed([_spelt(answer, page) for answer in page["right"]], "or")
    return Message("lesson.answer", "The answer: {answers}.", answers=answers)


def _spelt(answer: str, page: LessonPage) -> str:
    if face := page.get("faces", {}).get(answer):
        return worded(face["words"])
    return short_card(answer) if any(answer in row for row in page["rows"]) else answer
