"""The prompt and its narrator, against a seat that shows a given status and notes what it is told."""

import threading

import pytest

from p2p_fish.client.home import Home, Preferences
from p2p_fish.client.printing import show_wrapped
from p2p_fish.faces.text.menu import pick
from p2p_fish.faces.text.narrator import Narrator
from p2p_fish.faces.text.prompt import Prompt
from tests.text.tables import EIGHTS, Reader, act, ended, fishing, laying, position, table, view_of


class StillSeat:
    def __init__(self, status, view):
        self.reply = {"status": status, "view": view or view_of(status), "news": []}
        self.later = []
        self.calls = []
        self.ended = threading.Event()

    def call(self, *words):
        if words[0] in ("read", "usage"):
            return Reader(self.reply["status"]).call(*words)
        self.calls.append(" ".join(words))
        return self.reply

    def watch(self):
        yield self.reply
        yield from self.later
        self.ended.wait()


class Script:
    def __init__(self, lines):
        self._lines = list(lines)

    def read(self):
        if not self._lines:
            raise EOFError
        return self._lines.pop(0)

    def interrupt(self):
        self._lines.clear()


def piped(status, *lines, view=None, preferences=None):
    """Return what reached the seat, and what was printed."""
    seat, printed = StillSeat(status, view), []

    def show(*told):
        printed.extend(told)

    narrator = Narrator(seat, show, choosing=True)
    prompt = Prompt(seat, narrator, Script(lines), show, preferences, invite_browsers=None)
    prompt.run()
    seat.ended.set()
    narrator.wait_until(lambda status: False)
    return seat.calls, printed


def test_a_letter_picks_the_choice_that_it_stands_beside():
    calls, printed = piped(laying(), " B.", "c", "z")
    assert calls == ["lay 3-star-orange 5-star-orange", "keep"]
    assert {f"  b: {calls[0]}", f"  c: {calls[1]}"} < set(printed)


def test_a_letter_answers_a_question_that_it_fits_and_otherwise_stays_a_choice():
    def an_eight_is_listed_second(status):
        return len(status["moves"]) > 4 and [len(move) for move in status["moves"][:2]] == [2, 3]

    status = position(EIGHTS, "Ben", where=an_eight_is_listed_second)
    first, (_, eight, _), *_ = status["moves"]
    assert piped(status, eight, "d", "hnad", "a")[0] == [f"play {eight} D", " ".join(first)]


def test_again_agrees_only_to_the_terms_that_were_told():
    assert piped(table("Ben"), "play again", view=ended(moment="seen"))[0] == ["if-at seen again"]


def test_the_next_rounds_deck_is_chosen_as_in_a_shell():
    assert piped(table("Ben"), "terms memory --cards animals")[0] == ["terms memory sets=animals"]


def test_the_words_of_any_action_are_sent_as_they_are():
    view = view_of(table("Ben"), actions=[act("shoo cat"), act("kick -hi-")])
    assert piped(table("Ben"), "shoo cat", "kick -hi-", view=view)[0] == ["shoo cat", "kick -hi-"]


def test_a_person_is_told_what_leaving_costs_and_asked_first():
    view = view_of(table("Ben"), actions=[act("leave", confirm="You can't win.")])
    calls, printed = piped(table("Ben"), "leave", "", view=view, preferences=Preferences(Home()))
    assert calls == [] and "You can't win." in printed
    assert piped(table("Ben"), "leave", "yes", view=view, preferences=Preferences(Home()))[0] == ["leave"]


def test_at_a_terminal_a_long_line_breaks_between_words_and_a_link_stays_whole(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    link = "http://192.0.2.5:8000/#" + "a-b" * 9
    show_wrapped("  Your cards: 2C 3C 4C 5C 10D 10H 10S", "", link)
    assert capsys.readouterr().out.splitlines() == ["  Your cards: 2C 3C 4C 5C 10D", "    10H 10S", "", link]


def test_a_letter_is_still_an_ace_in_go_fish():
    assert piped(fishing("Ben"), "a")[0] == ["ask Ben A"]


def test_a_line_copied_from_a_shell_works():
    assert piped(fishing("Ben"), "p2p-fish ask Ben 7")[0] == ["ask Ben 7"]


def test_a_move_on_anothers_turn_is_refused_at_once_and_a_wait_can_time_out():
    calls, printed = piped(
        table("Ben", turn="Ben", waiting_for=["Ben"], prompt="Waiting for Ben to ask."),
        "ask Ben",
        "wait --timeout 0.01",
    )
    assert calls == []
    assert printed[-2:] == [
        "It is not your turn to ask. Waiting for Ben to ask.",
        "Time ran out before it was your move. Waiting for Ben to ask.",
    ]


def test_lines_are_not_held_up_by_a_player_who_has_not_said_again():
    calls, printed = piped(
        table("Ben"), "say come on", view=ended(stage="waiting", headline="Waiting for Ben.")
    )
    assert (calls, printed[-1]) == (["say come on"], "Waiting for Ben.")


def told_at(pace, *replies):
    """Return what a narrator prints of these replies, with a star for each ring of the bell."""
    seat, printed = StillSeat(table("Ben"), replies[0]["view"]), []
    seat.later = replies[1:]
    narrator = Narrator(seat, lambda *lines: printed.extend(lines), choosing=True, pace=pace)
    narrator.ring = lambda: printed.append("*")
    narrator.start()
    assert narrator.wait_until(lambda view: view is replies[-1]["view"], 60)
    seat.ended.set()
    return printed


def plays(count):
    return [
        {"event": "ask", "n": n, "text": f"Ask {n}.", "scene": {"zones": []}} for n in range(1, count + 1)
    ]


def test_the_story_catches_up_with_a_game_that_has_gone_on_to_another_round():
    first, later = view_of(table("Ben")), view_of(table("Ben", round=5))
    printed = told_at("step", {"view": first}, {"view": first, "news": plays(9)}, {"view": later, "news": []})
    assert "Ask 9." in printed


def test_the_bell_rings_once_for_a_turn_and_once_for_a_notice_that_calls():
    mine, theirs = view_of(fishing("Ben")), view_of(table("Ben", turn="Ben"))
    nudged = mine | {"notices": [{"code": "nudge", "text": "Ben nudges you.", "actions": [], "rings": True}]}
    replies = [
        {"view": dict(view), "news": []} for view in (theirs, mine, mine, nudged, nudged, theirs, mine)
    ]
    assert told_at(None, *replies[:3]).count("*") == 1
    printed = told_at(None, *replies)
    assert (printed.count("*"), printed.count("Ben nudges you.")) == (3, 1)


def test_a_notice_repeats_neither_the_headline_nor_itself_when_it_gains_an_answer():
    view = view_of(table("Ben", turn="Ben", waiting_for=["Ben"]), headline="Ben is slow.")
    notice = {"code": "slow", "text": "Ben is slow.", "rings": False}
    answers = [act("drop Ben"), act("nudge Ben")]
    later = [view | {"notices": [notice | {"actions": answers[:count]}]} for count in (1, 2)]
    printed = told_at(None, *({"view": each, "news": []} for each in (view, *later)))
    assert printed == ["Ben is slow.", '  "drop Ben": Do it', '  "nudge Ben": Do it']


@pytest.mark.parametrize(
    ("line", "index"),
    [
        ("2", 1),
        (" 3. ", 2),
        ("TICKING", 2),
        ("go fish", 0),
        ("go", None),
        ("4", None),
        ("0", None),
        ("", None),
    ],
)
def test_a_menu_takes_a_number_or_words_that_fit_one_choice(line, index):
    assert pick(line, 3, ["go-fish", "quartet", "go-ticking"]) == index
