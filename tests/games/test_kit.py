"""What the kit promises an author, on small games written for each promise."""

import random
import textwrap

import pytest

from p2p_fish import kit
from p2p_fish.bots.secrets import Secrets
from p2p_fish.engine.model.moves import BACK, Move
from p2p_fish.engine.model.parts import Moves
from p2p_fish.engine.run.round import Round
from p2p_fish.engine.run.telling import Teller
from p2p_fish.locale.messages import worded
from p2p_fish.node.reports.blank import undealt_status
from p2p_fish.plugins import catalog
from p2p_fish.view.round import news_of, result_line, show_round, standings
from tests.games.files import CUCKOO, EIGHTS, EUCHRE, FACE_DOWN_PATHS, GOOFSPIEL, MEDLEY
from tests.games.helpers import ANN, BEN, CY, NAMES, Dealer, Stacked
from tests.table.helpers import Table as RealTable
from tests.table.helpers import make_charter


@pytest.fixture(autouse=True)
def _games(file_games):
    for path in FACE_DOWN_PATHS:
        catalog.find_game(str(path))


@pytest.fixture
def game(tmp_path):
    """Load a game from the members of its class, and return its name."""

    def load(members):
        path = tmp_path / "mine.py"
        path.write_text(
            "from p2p_fish.kit import *\n"
            'ROW = Zone("row", "Row", "fan", sort=True)\n'
            'DOWN = Zone("down", "Down", seen_by="nobody")\n'
            'MINE = Zone("mine", "Mine", seen_by="nobody", each=True)\n'
            'SETS = Zone("sets", "Sets", "sets")\n'
            "class Mine(Game):\n"
            "    zones = (PILE, HAND, ROW, DOWN, MINE, SETS)\n"
            + textwrap.indent(textwrap.dedent(members), "    "),
            encoding="utf-8",
        )
        return catalog.find_game(str(path)).name

    return load


def status_of(round_, you, answered=False):
    players = len(round_.game.counts)
    charter, _ = make_charter(players, round_.game.name, dict(round_.game.rules.values))
    status = undealt_status(charter, "Tv" if you is None else charter.names[you], ())
    status["phase"] = "playing"
    show_round(status, round_, you, () if you is None or answered else round_.moves(you))
    return worded(status)


def zone(status, id_):
    return next(each for each in status["zones"] if each["id"] == id_)


def told(round_, you=None):
    return [news.get("text") for news, _ in news_of(round_, you, NAMES, 0)]


LAYS_ONE = """
    def begin(self):
        self.do(Deal(3))
    def moves(self, hand):
        return [Move("play", cards=card) for card in hand]
    def effects(self, move):
        return [Lay(move.cards, {zone})]
"""


def test_a_card_laid_in_a_zone_that_nobody_sees_is_told_to_nobody(game):
    table = Stacked(game(LAYS_ONE.format(zone="DOWN")), "2C 3C 4C")
    assert table.engine.heard(Move("play", cards="3C")) == (Move("play", cards=BACK), ["3C"])
    table.say("Ann: play 3C")
    assert "Ann put 3C" in table.story(seen_by=ANN)
    assert "Ann put ?" in table.story(seen_by=BEN)
    assert "3C" not in repr((table.round.view(BEN), vars(table.game), status_of(table.round, None)))


ENDS = """
    def go_on(self):
        super().go_on() if any(self.counts) else self.do(End())
"""
KEEPS_THE_MOVE = """
    def after(self, move):
        self.last = move
    def score(self, seat):
        return len(self.last.cards) if self.ending else 0
"""
READS = {
    "at once": """
    def after(self, move):
        self.last = RANKS.index(rank_of(move.cards[0]))
    """,
    "with no error": """
    def score(self, seat):
        return sum(card in self.deck.having("C", "D") for card in self.places(DOWN).values())
    """,
    "at the end": """
    def score(self, seat):
        return sum(map(self.deck.place.get, self.places(DOWN).values())) if self.ending else 0
    """,
    "to allow a move": """
    def allows(self, move):
        return move.cards[0] in self.deck.cards
    """,
}


def learnt_from(round_):
    secrets = Secrets()
    secrets.hear_events(round_)
    return secrets.lines()[-1]


def test_a_game_that_only_keeps_a_move_never_sends_its_face_down_card(game):
    table = RealTable(2, game(LAYS_ONE.format(zone="DOWN") + ENDS + KEEPS_THE_MOVE))
    assert table.finish().result.verified
    for seat in table.seats:
        assert list(seat.round.game.places(seat.round.game.zones[3]).values()) == [None] * 6
        assert not Teller(seat.round.engine, NAMES, seat.me).note()


@pytest.mark.parametrize("when", READS)
def test_a_game_that_reads_its_face_down_cards_still_plays_and_says_that_they_are_no_secret(game, when):
    table = Stacked(game(LAYS_ONE.format(zone="DOWN") + ENDS + READS[when]), "2C 3C 4C 5C 6C 7C")
    assert "no secret" in Teller(table.engine, NAMES, ANN).note()
    for name, rank in zip(["Ann", "Ben"] * 3, "253647", strict=True):
        table.say(f"{name}: play {rank}C")
    assert table.game.ending == "over"
    assert "Ann play ?" in table.story(seen_by=BEN)
    assert not any("four" in text for text in told(table.round, BEN))
    assert "every computer knows" in learnt_from(table.round)


def test_a_players_count_of_cards_is_of_their_hand(game):
    table = Stacked(game(LAYS_ONE.format(zone="MINE")), "2C 3C 4C")
    table.say("Ann: play 3C")
    assert [player["cards"] for player in status_of(table.round, BEN)["players"]] == [2, 3]


def test_a_zone_can_be_sorted(game):
    table = Stacked(game(LAYS_ONE.format(zone="ROW")), "7H 5H 4H 6H 8H 9H")
    for line in ("Ann: play 7H", "Ben: play 6H", "Ann: play 5H", "Ben: play 8H", "Ann: play 4H"):
        table.say(line)
    assert zone(status_of(table.round, None), "row")["cards"] == ["4H", "5H", "6H", "7H", "8H"]


def test_a_card_can_be_added_to_a_set(game):
    members = LAYS_ONE.replace("{zone}", "SETS, at=1 if len(self.sets(SETS)) > 1 else 0")
    table = Stacked(game(members), "7H 7S 4H 6H 8H 9H")
    for line in ("Ann: play 7H", "Ben: play 6H", "Ann: play 7S"):
        table.say(line)
    assert table.game.sets(table.game.zones[-1]) == [("7H", "7S"), ("6H",)]


@pytest.mark.parametrize("seed", range(10))
def test_a_face_down_card_is_never_one_that_was_reshuffled_later(game, seed):
    name = game("""
        def begin(self):
            self.do(Shift(PILE, DOWN, 1), *[Flip(PILE, ROW)] * 51, Reshuffle(ROW), Turn(0), Flip(DOWN), End())
        def moves(self, hand):
            return [Move("wait")]
    """)
    dealer = Dealer(catalog.make_rules(name, {}), 3, seed)
    dealer.speaker()
    if seed % 2:
        dealer.leave([2])
    dealer.round.play(Move("wait"))
    dealer.speaker()
    assert len({event.cards for event in dealer.round.events if event.kind == "flip"}) == 52


def test_an_announcement_and_a_shift_are_told_plainly(game):
    name = game("""
        def begin(self):
            self.do(Flip(PILE, ROW), Announce("last-card", 0, what="H"), Shift(ROW, MINE.of(1)), End())
    """)
    assert told(Stacked(name, "2C").round)[1:3] == ["Ann: last card hearts.", "Ben takes the two of clubs."]


@pytest.mark.parametrize(
    ("move", "effect"),
    [
        ("hidden=card", "Pass(self.deck.cards, DOWN)"),
        ("hidden=card", "Lay([move.hidden], DOWN)"),
        ("hidden=hand.cards[:2]", "Pass(self.deck.cards, 1)"),
    ],
)
def test_a_wrong_way_to_put_cards_down_is_told_the_right_one(game, move, effect):
    members = LAYS_ONE.replace("cards=card", move).replace("Lay(move.cards, {zone})", effect)
    round_ = Stacked(game(members)).round
    assert not round_.moves(ANN)
    assert 'Lay(move.cards, zone) to a zone seen by "nobody"' in str(round_.fault)


def test_a_move_that_does_not_fit_is_told_what_would(game):
    members = LAYS_ONE.format(zone="ROW").replace("for card in hand", 'for card in hand if card[0] == "7"')
    table = Stacked(game(members), "2C 7H 7S")
    assert table.refusal("Ann: play 2C").endswith('You can say "play 7H" or "play 7S".')
    assert list(zone(status_of(table.round, ANN), "hand:0")["refusals"]) == ["2C"]


@pytest.mark.parametrize(
    "who_wins",
    [
        "lowest_wins = True",
        "def winners(self, seats):\n            return [s for s in seats if self.score(s) == 1]",
    ],
)
def test_the_game_ranks_its_players_and_words_their_scores(game, who_wins):
    name = game(f"""
        scored_in = "fault"
        {who_wins}
        def begin(self):
            self.do(End())
        def score(self, seat):
            return (5, 1, 9, 5)[seat]
        def say_result(self, say):
            return say.does(2, "have") + " the most."
    """)
    round_ = Round(catalog.make_rules(name, {}), 4, 0)
    assert standings(round_, NAMES, None) == [
        (2, "5 faults"),
        (1, "1 fault"),
        (4, "9 faults"),
        (2, "5 faults"),
    ]
    assert result_line(round_, NAMES, CY) == "You have the most."


def test_a_pick_says_what_is_to_be_chosen():
    table = Stacked(EIGHTS, "8C 2D 3D 4D 5D 6D 7D")
    offer = next(offer for offer in status_of(table.round, ANN)["offers"] if "8C" in offer["words"])
    assert [pick["prompt"] for pick in offer["picks"]] == ["Choose a card.", "Choose a suit."]


def test_a_move_with_parts_lists_some_and_knows_all():
    cards = kit.STANDARD_DECK.cards[:40]
    moves = Moves.of([kit.Choose("put", cards, range(1, 5)), kit.Assign("name", cards[:6], [0, 2])])
    assert len(moves) < 60
    assert Move("put", cards=cards[3::11]) in moves
    assert moves.named(["put", "QC", "2C"], NAMES) is None
    assert moves.named(["put", "9H", "2C"], NAMES) == Move("put", cards=("2C", "9H"))
    assert not any(Move("put", cards=each) in moves for each in ((), cards[:5], ("2C", "2C"), ("AS",)))
    named = Move("name", cards=cards[:6], seats=(0, 2, 2, 0, 0, 2))
    assert moves.named(named.words(NAMES), NAMES) == named
    assert Move("name", cards=cards[:6], seats=(0, 1, 2, 0, 0, 2)) not in moves


def test_a_look_is_shown_to_its_player_once():
    table = Stacked(CUCKOO, "7H 9S")
    assert zone(status_of(table.round, ANN), "card:0")["cards"] == ["7H"]
    for onlooker in (
        status_of(table.round, BEN),
        status_of(table.round, None),
        status_of(table.round, ANN, True),
    ):
        assert "7H" not in repr(onlooker)
    table.say("Ann: done")
    table.say("Ben: done")
    news = [(item, scene()) for item, scene in news_of(table.round, ANN, table.names, 0)]
    assert "7H" not in repr((status_of(table.round, ANN), news))
    assert table.round.view(ANN).places(table.game.zones[1].of(ANN)) == {1: "7H"}
    assert table.round.view(BEN).places(table.game.zones[1].of(ANN)) == {1: None}


def test_a_bot_cannot_see_what_another_has_chosen_at_once():
    views = []
    for bid in ("AC", "KC"):
        table = Stacked(GOOFSPIEL)
        table.say(f"Ann: bid {bid}")
        view = table.round.view(BEN)
        views.append((view.events, view.claims, view.known, view.layout, view.game._round_state.tasks))
    assert views[0] == views[1]


def play_until(dealer, step):
    while dealer.speaker() is not None and dealer.game.step != step:
        dealer.round.play(dealer.rng.choice(dealer.round.moves(dealer.round.speaker)))


def test_only_the_first_interruption_is_carried_out_and_a_face_lets_it_go_by():
    dealer = Dealer(catalog.make_rules(MEDLEY, {}), 4, 0, careful=True)
    play_until(dealer, "call")
    _, second, third, _ = dealer.game.seats
    offers = status_of(dealer.round, second)["offers"]
    assert [(offer["words"], offer.get("unasked_after")) for offer in offers] == [
        (["call"], None),
        (["trust"], 4),
    ]
    for verb in ("trust", "call", "call"):
        dealer.round.play(Move(verb))
    assert [event.player for event in dealer.round.events if event.kind == "call"] == [third]


def test_the_picture_has_the_trick_the_sides_and_the_sheet():
    dealer = Dealer(catalog.make_rules(EUCHRE, {}), 4, 3, careful=True)
    play_until(dealer, "redeal")
    status, events = status_of(dealer.round, ANN), dealer.round.events
    names = [player["name"] for player in status["players"]]
    taken = [event for event in events if event.kind == "trick"][-1]
    plays = [event for event in events if event.kind == "play"][-len(taken.cards) :]
    assert zone(status, "trick")["last"] == {
        "cards": [event.cards[0] for event in plays],
        "played_by": [names[event.player] for event in plays],
        "taken_by": names[taken.player],
    }
    sheet = status["playing"]["sheet"]
    assert (
        [side["name"] for side in status["playing"]["sides"]]
        == sheet["columns"]
        == ["Ann and Cy", "Ben and Dee"]
    )
    assert (sheet["open"], sheet["rows"][0]["points"]) == (True, dealer.engine.scores()[:2])
    assert [offer["words"] for offer in status["offers"]] == [["ready"]]


def test_the_hands_are_opened_when_a_deal_ends():
    dealer = Dealer(catalog.make_rules(MEDLEY, {}), 3, 1, careful=True)
    play_until(dealer, "redeal")
    status = status_of(dealer.round, None)
    for seat in range(3):
        assert zone(status, f"hand:{seat}")["cards"] == list(dealer.round.hand(seat))
    play_until(dealer, "put")
    assert zone(status_of(dealer.round, None), "hand:0")["cards"] == [None] * 4


@pytest.mark.slow
@pytest.mark.parametrize("name", [MEDLEY, CUCKOO, GOOFSPIEL])
def test_no_view_holds_a_card_that_its_seat_has_not_seen(name):
    """Each seat's picture and bot's view name only cards that were in its hand, its looks, or face up."""
    dealer, rng = Dealer(catalog.make_rules(name, {}), 3, 5, careful=True), random.Random(5)
    round_ = dealer.round
    while (speaker := dealer.speaker()) is not None and not dealer.engine.layout.decks:
        for seat in range(3):
            view = round_.view(seat)
            seen = {card for event in view.events for card in event.cards}
            looked = {hop.spot.mark for event in view.events if event.player == seat for hop in event.hops}
            looked |= {mark for mark, spot in view.layout.hidden.items() if spot.keeper == seat}
            seen |= {round_.secrets.get(mark) for mark in looked}
            shown = {card for each in status_of(round_, seat)["zones"] for card in each["cards"] if card}
            assert shown | set(view.known.values()) <= seen
        round_.play(rng.choice(round_.moves(speaker)))
