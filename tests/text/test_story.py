import io
import random
import re
import unicodedata

import pytest

from p2p_fish.bots.simulate import simulate
from p2p_fish.client.printing import show, show_json
from p2p_fish.engine.model.decks import STANDARD_DECK, TIC_DECK
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.run.engine import Engine
from p2p_fish.engine.run.telling import Teller
from p2p_fish.faces.text import card_text, complete, views
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.view.round import story_of
from tests.text.tables import fishing, giving, laying, parse, position, quartet, view_of

NAMES = ["Ann", "Ben", "Cy"]


def told(game, item, **values):
    """Return what Ann reads of this event."""
    seats = {key: NAMES.index(item[key]) for key in ("player", "target") if key in item}
    event = Event(item["event"], what=item.get("what", ""), cards=tuple(item.get("cards", ())), **seats)
    words = Teller(Engine(make_rules(game, values), 3, 0), NAMES, 0).tell(event)
    return words.text if words else None


def news(event, player="Ben", **fields):
    return {"event": event, "player": player, **fields}


@pytest.mark.parametrize(
    ("item", "sentence"),
    [
        (news("ask", "Ann", target="Ben", what="6"), "You ask Ben for sixes."),
        (news("ask", target="Ann", what="QH"), "Ben asks you for the queen of hearts."),
        (news("give", target="Ann", cards=["7C", "7D"]), "Ben gives you two sevens."),
        (news("miss", target="Ann", what="7"), 'Ben says "Go Fish!"'),
        (news("draw", cards=[None]), "Ben draws a card."),
        (news("draw", "Ann", cards=["10D"]), "You draw the ten of diamonds."),
        (news("show", cards=["AS"]), "Lucky draw! Ben shows the ace of spades."),
        (news("lay", "Ann", cards=["KC", "KD", "KH", "KS"]), "You lay down a book of kings!"),
        (news("out", "Ann"), "You are out of cards."),
    ],
)
def test_go_fish_is_told_in_a_childs_words(item, sentence):
    assert told("go-fish", item) == sentence


def test_a_book_of_two_is_told_as_a_pair():
    assert told("go-fish", news("lay", cards=["2C", "2D"]), book="2") == "Ben lays down a pair of twos!"


@pytest.mark.parametrize(
    ("item", "sentence"),
    [
        (news("ask", target="Cy", what="3"), "Ben asks Cy for a number 3 card."),
        (news("ask", target="Cy", what="orange"), "Ben asks Cy for an orange card."),
        (news("give", target="Cy", cards=[None]), "Ben gives Cy a card, face down."),
        (news("give", target="Ann", cards=["1-star-red"]), "Ben gives you a card with 1 red star."),
        (news("miss", target="Ann", what="3"), 'Ben says "Go Ticking!"'),
        (news("draw", cards=[None] * 8), "Ben draws 8 new cards."),
    ],
)
def test_go_ticking_is_told_in_its_own_words(item, sentence):
    assert told("go-ticking", item) == sentence


@pytest.mark.parametrize("game", ["go-fish", "quartet", "go-ticking"])
def test_every_event_of_a_released_game_has_a_sentence(game):
    for round_ in simulate(make_rules(game, {}), ["easy"] * 3, 3, seed=1, keep_events=True).rounds:
        assert all(item["text"] for item in story_of(round_, NAMES, finished=True))


@pytest.mark.parametrize("deck", [STANDARD_DECK, TIC_DECK])
def test_every_card_that_the_story_names_can_be_typed_back(deck):
    assert len({deck.say(card) for card in deck.cards}) == len(deck.cards)
    for card in random.Random(1).sample(deck.cards, 30):
        for spelling in (deck.say(card), card_text.short_card(card), card):
            if deck is TIC_DECK:
                assert parse(f"give {spelling}", giving()) == ["give", card]
            else:
                assert parse(f"ask Ben {spelling}", quartet("Ben")) == ["ask", "Ben", card]


@pytest.mark.parametrize(
    ("game", "verbs", "sentence"),
    [
        ("go-fish", {"ask"}, r"Your turn: ask Ben or Cy for cards like one of yours\."),
        ("go-ticking", {"give"}, r"(Ben|Cy) wants an? [\w ]+ card: choose one to give\."),
        ("go-ticking", {"lay", "keep"}, r"Your new card \(\d \w+ \w+\) Tics: lay down a pair, or keep it\."),
    ],
)
def test_on_your_move_the_table_waits_for_what_the_game_asks(game, verbs, sentence):
    status = position(game, "Ben", "Cy", where=lambda status: {move[0] for move in status["moves"]} == verbs)
    assert re.fullmatch(sentence, status["prompt"])


def test_completion_follows_the_legal_moves():
    def completions(words, start, status):
        return complete.completions(words, start, view_of(status))

    assert completions([], "st", fishing("Ben")) == ["status", "start", "stay"]
    assert completions(["ask"], "z", fishing("Ben", "Zoë")) == ["Zoë"]
    assert completions(["ask"], "", fishing("Ben", "Cy", only="Cy")) == ["Cy"]
    assert completions(["ask", "zoe"], "", fishing("Ben", "Zoë")) == ["A", "7", "10", "K"]
    assert completions(["give"], "3", giving()) == ["3-star-orange"]
    assert completions(["lay", "3-star-red"], "", laying()) == ["3-star-orange"]


HOSTILE = ["\x1b[2J\x1b]0;x\x07", "[/x][@click=quit]", "\u202eneB", "\x9b31m\r\x08", "\udcff", "🐟小明 Zoë…"]


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp437", "cp1252"])
@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_text_is_printed_harmlessly_in_any_encoding(name, encoding):
    status = fishing(name)
    view = view_of(status, subheading=name)
    lines = [*views.table(view), *views.story_and_next({"view": view, "news": [news("say", text=name)]})]
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    show(*lines, stream=stream)
    printed = stream.buffer.getvalue().decode(encoding).split("\n")[:-1]
    assert len(printed) == len(lines)
    assert not [char for line in printed for char in line if unicodedata.category(char).startswith("C")]


@pytest.mark.parametrize(
    ("name", "spelled"), [("Zoë Søren…", "Zoe Soren..."), ("小明", "{5C0F}{660E}"), ("🐟", "{1F41F}")]
)
def test_a_name_that_the_terminal_cannot_show_can_be_typed_as_it_is_shown(name, spelled):
    stream = io.TextIOWrapper(io.BytesIO(), "ascii", newline="")
    show(name, stream=stream)
    assert stream.buffer.getvalue().decode() == spelled + "\n"
    assert parse(f"ask {spelled} 7", fishing(name, "小红", "🦀"))[1] == name


def test_commands_are_spelled_for_this_computer_but_never_in_json(monkeypatch, capsys):
    monkeypatch.setenv("P2P_FISH_COMMAND", "py -m p2p_fish")
    show("Run `p2p-fish resume`.")
    show_json("Run `p2p-fish resume`.")
    assert capsys.readouterr().out == 'Run `py -m p2p_fish resume`.\n"Run `p2p-fish resume`."\n'


@pytest.mark.parametrize(("encoding", "printed"), [("utf-8", "a\u200cb\n"), ("ascii", "ab\n")])
def test_joiners_are_printed_where_the_terminal_has_them(encoding, printed):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    show("a\u200cb", stream=stream)
    assert stream.buffer.getvalue().decode(encoding) == printed
