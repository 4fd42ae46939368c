"""Every game, played to its end by taps on a phone."""

import pytest

from p2p_fish.plugins.catalog import GAMES
from tests.page.phone import SMALL, Phone, rules_of, winners

pytestmark = pytest.mark.slow

SHORT = {
    "go-fish": {"book": "2", "hand": "21"},
    "quartet": {"book": "2"},
    "go-ticking": {"deck": "20", "length": "full-deck"},
    "old-maid": {},
    "tic-maid": {},
    "memory": {"cards": "12"},
    "tic-memory": {"cards": "12"},
    "war": {"battles": "3"},
    "tic-war": {"battles": "3"},
    "crazy-eights": {},
    "cheat": {"plays": "10"},
    "gin-rummy": {"deals": "1"},
    "golf": {"deals": "1"},
    "literature": {},
    "hearts": {"deals": "1"},
    "spades": {"deals": "1"},
}


def ask_once_and_declare(phone):
    """Asking at random would go on for hundreds of turns."""
    phone.await_move()
    phone.spy()
    while not phone.sent:
        phone.touch()
    while phone.await_move():
        sent = len(phone.sent)
        if (declare := phone.page.locator(".tray .move", has_text="Declare")).count():
            declare.tap()
            if (halves := phone.page.locator("dialog .move")).count():
                halves.first.tap()
        while len(phone.sent) == sent:
            phone.touch()


def play_from_the_first_screen(phone, game, title, rules):
    """The house rules are those that this phone chose last time."""
    last = {"rules": rules, "preset": "", "bots": 1, "level": "easy"}
    phone.start_afresh(SMALL, setups={f"solo {game}": last}, offered=[game])
    phone.tap("Play the computer")
    phone.pick_game(title)
    phone.tap("Play")
    (ask_once_and_declare if game == "literature" else Phone.play_to_the_end)(phone)
    view = phone.view
    outcome = view["outcome"]
    assert (view["terms"]["game"], outcome["verified"]) == (game, True)
    assert rules_of(view).items() >= rules.items()
    assert phone.page.locator(".verdict").inner_text() == outcome["headline"]
    assert phone.page.locator(".crowned").count() == len(winners(view))
    assert phone.page.locator(".points").all_inner_texts() == [
        row["seat"]["score"] for row in outcome["rows"]
    ]


@pytest.mark.parametrize("game", SHORT)
def test_a_game_is_played_to_its_end_by_taps(ann, game):
    play_from_the_first_screen(ann, game, GAMES[game].title, SHORT[game])


def test_a_game_from_a_file_is_played_to_its_end_by_taps(ann):
    play_from_the_first_screen(ann, "goofspiel", "Goofspiel", {})
