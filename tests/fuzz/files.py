"""The fuzzer's targets for the files that a person writes: house rules, and lists of cards."""

import contextlib

from p2p_fish.engine.model.sets import SETS, deck_of
from p2p_fish.errors import FishError
from p2p_fish.plugins.cards_file import read_cards
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.plugins.rules_file import parse_rules_file


class RulesFiles:
    def __init__(self):
        self.samples = [
            b'game = "quartet"\r\nbook = 2 # pairs\nask = "rank"',
            'hand = "all"'.encode("utf-16"),
        ]

    def read(self, data):
        with contextlib.suppress(FishError):
            game, values = parse_rules_file(data)
            make_rules(game or "go-fish", values)


class CardLists:
    """A list as a host's file, and as the deck in a peer's charter. What is read can be sent on."""

    def __init__(self):
        pairs = 'Animals\r\n\r\ndog,perro\n🐱,gato\n"big, bird",pájaro\ncow,vaca\nhorse,caballo\nfish,pez\n'
        families = "sep=;\n" + "".join(f"{name};{name}1;{name}2;{name}3;{name}4\n" for name in "ABCDEF")
        self.samples = [
            pairs.encode("utf-8-sig"),
            pairs.replace(",", "\t").encode("utf-16"),
            families.encode(),
        ]
        self.samples += [read_cards(each).text.encode() for each in (pairs, families)]

    def read(self, data):
        with contextlib.suppress(FishError):
            make_rules("go-fish", {SETS: data.decode(errors="replace")})
        try:
            deck = read_cards(data)
        except FishError:
            return
        assert deck_of(deck.text).text == deck.text
