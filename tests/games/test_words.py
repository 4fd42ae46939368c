"""All that a built-in game says is a message, so that each player can have it in their own language."""

import random

import pytest

from p2p_fish.bots.checking import tables
from p2p_fish.bots.hint import hint
from p2p_fish.engine.model.lesson import how_to_play, lesson_pages
from p2p_fish.engine.run.telling import Teller
from p2p_fish.locale.messages import Translatable
from p2p_fish.plugins.catalog import BUILT_IN, make_rules
from p2p_fish.view.offers import offers_of
from tests.games.helpers import ANN, BEN, NAMES, Dealer, Stacked


def is_worded(text, plain=()):
    """A message's arguments are messages too, but for names, numbers and what is typed."""
    if not isinstance(text, Translatable):
        return not any(word.islower() and word.isalpha() for word in str(text).split()) or text in plain
    arguments = getattr(text, "arguments", {})
    parts = [value for key, value in arguments.items() if key not in ("move", "typed", "example")]
    return all(is_worded(each, plain) for each in [*parts, *getattr(text, "items", [])])


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.name)
def test_what_a_game_says_of_itself_is_in_messages(game):
    said = [game.title, game.about, *(rule.help for rule in game.house_rules), *game.verbs.values()]
    said += [zone.heading for zone in game.zones]
    said += [text for preset in game.presets for text in (preset.title, preset.about)]
    for rules, _ in tables(game):
        said += how_to_play(rules)
        said += [text for page in lesson_pages(rules) for text in (page["text"], page["why"]) if text]
    assert [text for text in said if not (isinstance(text, Translatable) and is_worded(text))] == []


@pytest.mark.slow
@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.name)
def test_what_a_game_says_in_play_is_in_messages(game):
    rules = make_rules(game.name, game.presets[0].values(game.players[-1]) if game.presets else {})
    players = game.players[-1]
    dealer, rng, said = Dealer(rules, players, 1, careful=True), random.Random(1), []
    round_, names = dealer.round, NAMES[:players]
    for number, seat in enumerate(dealer.speakers()):
        move, hand = rng.choice(round_.moves(seat)), round_.hand(seat)
        if number % 7 == 0 and number < 60 and (round_.is_choice(seat) or round_.is_chore(move)):
            mine, other = Teller(round_.engine, names, seat), Teller(round_.engine, names, None)
            said += [mine.prompt(hand), mine.offer(move, hand).label, mine.why_not(["nonsense"], hand)]
            said += [offer.get("group") for offer in offers_of(round_.moves(seat), hand, seat, mine, names)]
            assert not mine.faults
            said += [other.waiting(), other.note(), hint(round_.view(seat), names).reason]
        round_.play(move)
    for seat in (0, None):
        teller = Teller(round_.engine, names, seat)
        told = filter(None, map(teller.tell, round_.seen_by(seat)))
        said += [text for each in told for text in (each.text, each.speech)]
        said += [teller.result(), teller.score(2)]
    assert {
        text for text in said if text and not (isinstance(text, Translatable) and is_worded(text))
    } == set()


def test_the_result_of_old_maid_says_who_is_left_with_her():
    table = Stacked("old-maid")
    while table.engine.due():
        table.round.play(table.round.moves(table.game.speaker)[0])
        table.settle()
    loser, winner = (ANN, BEN) if table.hand(ANN) else (BEN, ANN)
    assert Teller(table.engine, table.names, loser).result() == "You are left with the Old Maid!"
    assert Teller(table.engine, table.names, winner).result() == f"{NAMES[loser]} is left with the Old Maid!"
