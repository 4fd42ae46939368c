"""Statuses as a seat reports them, for testing what reads them."""

import random
from pathlib import Path

from p2p_fish.client import typed as parsing
from p2p_fish.engine.model.decks import COLOURS, NUMBERS, SHAPES
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round
from p2p_fish.node.control import typed_moves
from p2p_fish.plugins import examples
from p2p_fish.plugins.catalog import find_game, make_rules, sizes
from p2p_fish.view.round import before_the_deal, show_round

EIGHTS = str(Path(examples.__file__).with_name("crazy_eights.py"))
TRICKS, RUMMY = (str(Path(__file__).parents[1] / "games" / name) for name in ("tricks.py", "rummy.py"))


def rules_of(status):
    return make_rules(status["game"], status["rules"])


def usage_at(status):
    return typed_moves.usage_at(status, rules_of(status))


class Reader:
    """The part of a seat that reads typed moves."""

    def __init__(self, status):
        self.status = status

    def call(self, command, *args):
        if command == "usage":
            return {"view": view_of(self.status), "usage": usage_at(self.status)}
        reading = typed_moves.read_move(args[0], args[1:], self.status, rules_of(self.status))
        return {"view": view_of(self.status), "reading": reading}


def parse(line, status, asked=None):
    return parsing.parse(line, view_of(status), asked, control=Reader(status))


def seat(name, *badges, **changes):
    fields = {"you": name == "Ann", "bot": False, "here": True, "cards": 5, "score": "no books", "wins": 0}
    return {"name": name, "badges": [{"text": text} for text in badges], **fields, **changes}


def act(line, label="Do it", **more):
    return {"words": line.split(), "label": label, **more}


def view_of(status, **changes):
    """The view of a round in play."""
    rules = [{"key": key, "value": value, "usual": True} for key, value in status["rules"].items()]
    deck = {"title": "Sets", "value": status["rules"]["sets"]} if "sets" in status["rules"] else None
    return {
        "stage": "playing",
        "headline": status["prompt"] or "Waiting for Ben.",
        "heading": status["playing"]["title"],
        "subheading": "",
        "moment": status["head"],
        "terms": {"game": status["game"], "title": status["playing"]["title"], "rules": rules, "deck": deck},
        "game": status["playing"],
        "seats": [seat(each["name"], cards=each["cards"]) for each in status["players"]],
        "awaited": status["waiting_for"],
        "actions": [{"words": ["admit", each["name"]], "label": "Let in"} for each in status["knocking"]],
        "notices": [],
        "outcome": None,
        "room": None,
        "watchers": [],
        "may_talk": True,
        "hosting": True,
        "join_command": None,
        "watching": False,
        **{key: status[key] for key in ("you", "round", "turn", "zones", "offers", "new_card", "address")},
        **changes,
    }


def ended(**changes):
    """The view of a round that Ben has won."""
    rows = [{"seat": seat("Ben", score="2 books")}, {"seat": seat("Ann", score="9 books")}]
    outcome = {"headline": "Ben wins!", "rows": rows, "remarks": ["Checked."]}
    room = {"title": "Next", "changed": False, "seats": [seat("Ann")], "free": 0}
    view = view_of(table("Ben"), stage="result", headline="Over.", outcome=outcome)
    return view | {"room": room | {"terms": view["terms"]}, **changes}


def others(game, *names):
    """Return about these players, as many as the game allows beside Ann."""
    size = min(sizes(find_game(game)), key=lambda size: abs(size - 1 - len(names)))
    return [*names, "Cy", "Di"][: size - 1]


def positions(game, *others, seed=0, **values):
    """Play a real game at random, and yield Ann's status whenever she has a choice."""
    rules, rng = make_rules(find_game(game).name, values), random.Random(seed)
    round_ = Round(rules, 1 + len(others), 0, careful=True)
    dealer = OpenDealer(round_, rng.sample(rules.deck.cards, len(rules.deck.cards)), rng)
    while (seat := dealer.speaker()) is not None:
        if seat == 0 and round_.is_choice(0):
            status = table(*others, game=rules.game, rules=dict(rules.values))
            show_round(status, round_, 0, round_.moves(0))
            yield status
        round_.play(rng.choice(round_.moves(seat)))


def position(game, *others, where=lambda status: True, **values):
    """Return the first such status that fits."""
    return next(
        status
        for seed in range(200)
        for status in positions(game, *others, seed=seed, **values)
        if where(status)
    )


def player(name, **changes):
    fields = {"cards": 5, "score": 0, "laid": [], "online": True, "left": False, "bot": None}
    return {"name": name, **fields, "fingerprint": "ab12 cd34", **changes}


def table(*others, **changes):
    """Ann's status in a game of Go Fish against `others`, when she has nothing to do."""
    status = {
        "phase": "playing",
        "game": "go-fish",
        "rules": {"ask": "rank", "book": "4"},
        "you": "Ann",
        "pid": 1,
        "address": None,
        "step": 9,
        "head": "9f2c",
        "players": [player(name) for name in ("Ann", *others)],
        "pile": 30,
        "turn": "Ann",
        "waiting_for": ["Ann"],
        "hand": ["AS", "7H", "10S", "KD"],
        "moves": [],
        "result": None,
        "table": "Ann's table",
        "host": True,
        "private": False,
        "seats": None,
        "join_command": None,
        "round": 1,
        "tally": {},
        "progress": None,
        "asking": None,
        "new_card": None,
        "votes": {},
        "again": [],
        "knocking": [],
        "words": None,
        "faults": {},
        "zones": [],
        "prompt": "",
        **changes,
    }
    offers = [{"words": move, "label": "", "picks": _picks(move)} for move in status["moves"]]
    return {"playing": before_the_deal(make_rules(status["game"], {}))[0], "offers": offers, **status}


def _picks(move):
    if move[0] == "ask":
        wish = {"kind": "option", "value": move[2], "label": move[2], "sign": move[2]}
        return [wish, {"kind": "player", "value": move[1], "label": move[1]}]
    return [{"kind": "card", "value": card, "label": card, "cards": [card]} for card in move[1:]]


def asks(names, wishes):
    return [["ask", name, wish] for name in names for wish in wishes]


def fishing(*others, only=None):
    return table(*others, moves=asks([only] if only else others, ["A", "7", "10", "K"]))


def quartet(*others):
    wishes = ["AC", "AH", "AS", "7S", "10C", "10D", "10H"]
    hand = ["AD", "7C", "7D", "7H", "10S"]
    return table(*others, game="quartet", rules={"ask": "card"}, hand=hand, moves=asks(others, wishes))


def ticking(*others, **changes):
    hand = ["2-circle-orange", "3-star-orange", "3-star-red", "5-star-orange"]
    moves = asks(others, [*NUMBERS, *SHAPES, *COLOURS])
    return table(*others, **{"game": "go-ticking", "rules": {}, "hand": hand, "moves": moves, **changes})


def giving():
    moves = [["give", card] for card in ("2-circle-orange", "3-star-orange", "5-star-orange")]
    return ticking(
        "Ben", moves=moves, turn="Ben", asking={"player": "Ben", "target": "Ann", "what": "orange"}
    )


def laying():
    moves = [["lay", "3-star-orange", "3-star-red"], ["lay", "3-star-orange", "5-star-orange"], ["keep"]]
    asking = {"player": "Ann", "target": "Ben", "what": "cyan"}
    return ticking("Ben", moves=moves, new_card="3-star-orange", asking=asking)
