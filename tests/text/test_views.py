"""Any game's table, and the people around it, as lines of text."""

import re

import pytest

from p2p_fish.faces.text import views
from p2p_fish.faces.text.action_lines import help_lines
from p2p_fish.faces.text.lesson_lines import give_lesson
from tests.text import tables
from tests.text.tables import EIGHTS, TRICKS, act, ended, seat, table, view_of

AT_A_TERMINAL = views.Reader(at_prompt=True, sees_grids=True)


def text(lines):
    return "\n".join(lines)


def position(*args, **options):
    return view_of(tables.position(*args, **options))


def test_a_move_is_asked_for_with_all_that_bears_on_it():
    assert re.fullmatch(
        r"\nBen has \d+ cards\. The pile has \d+ cards\.\nYour cards: [\w, ]+\n"
        r'Your turn: ask Ben for cards like one of yours\. For example, type "ask Ben \w+"\.',
        text(views.next_step(position("go-fish", "Ben"))),
    )


def test_the_hand_says_what_is_lacking_where_one_asks_for_a_card():
    status = tables.quartet("Ben")
    view = view_of(status, zones=[{"name": "hand", "owner": "Ann", "cards": status["hand"]}])
    assert "  three sevens: 7C 7D 7H; you lack spades" in views.hand(view)


def test_a_neighbours_fan_says_which_places_there_are():
    view = position("old-maid", "Ben")
    assert f'from 1 to {view["seats"][1]["cards"]}, as in "take 1"' in views.next_step(view)[-1]


def test_a_discard_pile_shows_its_top_and_a_trick_who_played_what():
    view = position(EIGHTS, "Ben", where=lambda status: status["zones"][-1]["count"] == 3)
    assert f"Discard pile: {view['zones'][-1]['cards'][-1]}, on top of 2 more." in views.next_step(view)
    view = position(
        TRICKS, "Ben", where=lambda now: any(z["id"] == "trick:1" and z["count"] for z in now["zones"])
    )
    assert re.search(r"Played: \w+ \(Ben\)\.", text(views.next_step(view)))


def test_a_grid_has_lettered_places_and_is_left_out_of_lines_that_last_where_it_is_shown_live():
    def one_up_and_two_gone(status):
        cards = status["zones"][0]["cards"]
        return len(list(filter(None, cards))) == 1 and cards.count("") == 2

    view = position("memory", "Ben", where=one_up_and_two_gone, cards="12")
    grid = view["zones"][0]
    ((place, card),) = [
        (place, card) for place, card in zip(grid["places"], grid["cards"], strict=True) if card
    ]
    drawn = text(views.table(view))
    assert f"[{place}]" in drawn and f"Face up now: {card} at {place}." in drawn and drawn.count("--") == 2
    assert place not in text(views.table(view, AT_A_TERMINAL) + views.next_step(view, AT_A_TERMINAL))


def test_a_game_of_luck_shows_stacks_and_enter_makes_its_move():
    view = position("war", "Ben")
    assert re.search(r"  Ben: .*Stack: 26 cards", text(views.table(view)))
    assert views.next_step(view, AT_A_TERMINAL)[-1].endswith('Type "flip", or just press Enter.')


def test_a_seat_is_shown_with_its_badges_and_watchers_by_name():
    seats = [seat("Ann"), seat("Otter", "hard bot", "run by Ben")]
    shown = text(views.table(view_of(table(), seats=seats, watchers=["Di"])))
    assert all(words in shown for words in ("Ann (you)", "Otter (hard bot, run by Ben)", "Watching: Di."))


def test_a_result_is_in_the_order_of_the_view_whatever_the_scores():
    assert views.ending(ended()) == [
        "Scores:",
        "  Ben: 2 books",
        "  Ann (you): 9 books",
        "Ben wins!",
        "Checked.",
    ]


def test_the_next_round_is_shown_only_if_it_differs():
    view = ended()
    assert "Next" not in text(views.table(view))
    view["room"]["changed"] = True
    assert "Next: Ann (you).\nThe game is Go Fish. Rules: ask=rank, book=4." in text(views.table(view))


@pytest.mark.parametrize("stage", ["waiting", "dealing", "playing", "paused", "result"])
def test_every_action_and_notice_is_offered_even_of_a_kind_that_the_face_has_never_met(stage):
    answer = act("shoo cat", "Shoo the cat")
    levels = [act(f"dance {way}", group="Dance") for way in ("slowly", "fast")]
    actions = [answer, *levels, act("sing", weight="main"), act("nap", confirm="You miss a turn.")]
    notices = [{"text": "The cat is on the table.", "actions": [answer]}]
    view = view_of(table("Ben"), stage=stage, actions=actions, notices=notices)
    for lines in (views.table(view), help_lines(view, {})):
        assert all(text(lines).count(f'"{" ".join(each["words"])}"') == 1 for each in actions)
    assert 'The cat is on the table.\n  "shoo cat": Shoo the cat' in text(views.next_step(view))
    assert "You miss a turn." in text(help_lines(view, {}))


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [(["b"], "Right!"), (["", "what?", "2s"], "Right!"), (["a"], "Not quite. The answer: 2")],
)
def test_practice_waits_for_an_answer_and_says_why(typed, verdict):
    page = {
        "text": "Which?",
        "rows": [["4D", "2S"]],
        "answers": ["4D", "2S"],
        "right": ["2S"],
        "why": "Spades.",
    }
    printed = []
    give_lesson([page], lambda *lines: printed.extend(lines), iter(typed).__next__)
    assert printed[-1].startswith(verdict) and printed[-1].endswith("Spades.")
