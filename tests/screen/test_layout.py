"""Everything fits, shows without colour, and stays inside the terminal's encoding."""

import random
import re
from itertools import combinations
from pathlib import Path

import pytest
from rich.color import ColorSystem

from p2p_fish.client.games import game_info
from p2p_fish.engine.model.decks import COLOURS
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round
from p2p_fish.faces import screen as package
from p2p_fish.faces.screen.art.choice import Hotspot
from p2p_fish.faces.screen.art.look import BASIC, DAY, NIGHT, style_of, terminal_palette
from p2p_fish.plugins.catalog import GAMES, make_rules
from p2p_fish.view.round import news_of, show_round
from tests.screen.driver import on_a_loop
from tests.screen.staged import (
    NAMES,
    card_pick,
    drawn,
    ended,
    event,
    my_turn,
    offer,
    player_pick,
    seat_of,
    shown,
    staged,
    text_of,
    view_of,
)

ASK = event(
    view_of(), "ask", "Ben", "Ben asks Cleo for fours.", target="Cleo", speech="Any fours?", signs=["4"]
)
TICS = ["1-star-red", "1-star-cyan", "3-circle-violet", "4-star-red"]
ASKING = ("go-fish", "quartet", "go-ticking")
BUILT_IN = list(GAMES)
LARGEST = {"memory": {"cards": "52"}, "tic-memory": {"cards": "30"}, "quartet": {"hand": "8"}}


def played(game, players=0, rules=None, seed=1):
    """Play a game at random from an open deck. Yield the first player's view before each move."""
    players = players or game_info(game)["sizes"][-1]
    rng, names = random.Random(seed), NAMES[:players]
    round_ = Round(make_rules(game, rules or {}), players, 0, careful=True)
    deck = round_.game.deck.cards
    dealer, showing, told = OpenDealer(round_, rng.sample(deck, len(deck)), rng), None, 0
    while (seat := dealer.speaker()) is not None:
        status = {
            "players": [{"name": name} for name in names],
            "phase": "playing",
            "warnings": [],
            "waiting_for": names,
            "offers": [],
        }
        show_round(status, round_, 0, round_.moves(0))
        view = view_of(game, names, offers=status["offers"], zones=status["zones"], moment=told)
        view |= {"game": status["playing"], "headline": status["prompt"]}
        showing = showing or shown(view)
        showing.hear(view, [each | {"scene": scene()} for each, scene in news_of(round_, 0, names, told)])
        showing.catch_up()
        told = len(round_.events)
        yield showing
        round_.play(rng.choice(round_.moves(seat)))


def has_a_place_for_every_pick(showing, canvas):
    spots = canvas.spots
    assert set(showing.table.choice.offered) <= spots.keys()
    assert all(canvas.region.contains_region(spot) for spot in spots.values())
    assert all(
        canvas.spot_at(*spots[spot].offset) == spot for spot in showing.table.choice.picks if spot in spots
    )
    assert not any(one.overlaps(other) for one, other in combinations(spots.values(), 2))
    for text in (*(seat["name"] for seat in showing.table.seats), showing.bar()[0]):
        assert text in " ".join(text_of(canvas).split())


@pytest.mark.slow
@pytest.mark.parametrize("game", BUILT_IN)
def test_the_most_players_of_each_game_fit_the_smallest_window_and_a_large_one(game):
    turns = (showing for showing in played(game, rules=LARGEST.get(game)) if showing.table.choice.has_moves)
    for _, showing in zip(range(5), turns, strict=False):
        for size in ((80, 23), (140, 44)):
            has_a_place_for_every_pick(showing, drawn(showing, *size))


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 23), (100, 29), (200, 59)])
@pytest.mark.parametrize("game", ASKING)
def test_with_six_players_and_any_hand_every_choice_has_a_place_of_its_own(game, size):
    for cards in range(1, 40, 2):
        showing = shown(my_turn(game, cards), [ASK])
        canvas = drawn(showing, *size)
        has_a_place_for_every_pick(showing, canvas)
        assert "Ben asks Cleo" in text_of(canvas)


def test_all_52_cards_of_a_grid_are_whole_cards_with_their_places_at_80_by_24():
    canvas = drawn(next(played("memory", rules={"cards": "52"})))
    places = [area for spot, area in canvas.spots.items() if spot.kind == "place"]
    assert [area.size for area in places] == [(5, 3)] * 52
    assert "D13" in text_of(canvas, places[-1])


def test_in_a_grid_the_cursor_stays_by_the_card_that_was_turned():
    showings = played("memory", 2)
    showing = next(showings)
    showing.take(showing.table.choice.offered[13])
    assert next(showings).table.choice.cursor.value in ("13", "14")


def test_neither_the_table_nor_the_log_tells_where_a_face_down_card_lies():
    for _, showing in zip(range(12), played("memory", 2), strict=False):
        zones = showing.view["zones"]
        up = {showing.table.deck.face(card).corner for zone in zones for card in zone["cards"] if card}
        assert set(re.findall(r"\w+[♥♠]", text_of(drawn(showing)))) <= up
        assert not [
            line
            for line in showing.story.lines
            if re.search(r"\d", line.text) and "laid out" not in line.text
        ]


def test_a_neighbours_cards_come_to_the_middle_as_numbered_backs():
    showing = next(
        showing
        for showing in played("old-maid", 3)
        if "take" in showing.bar()[0] and showing.table.choice.has_moves
    )
    canvas = drawn(showing)
    for number, spot in enumerate(showing.table.choice.picks, 1):
        assert re.search(rf"░.*\b{number}\b", text_of(canvas, canvas.spots[spot]), re.DOTALL)
    assert "Cleo's cards" in text_of(canvas)


def test_your_partners_are_marked_even_among_six():
    canvas = drawn(next(played("literature")))
    seats = {name: text_of(canvas, canvas.spots[Hotspot("player", name)]) for name in NAMES[1:]}
    assert [name for name, text in seats.items() if "your partner" in text] == ["Cleo", "Eli"]


def test_a_big_moment_is_shouted():
    war = event(view_of(), "war", "", "War! It is between two sevens.", mood="big", speech="War!")
    canvas = drawn(shown(view_of(), [war]))
    assert "█" in text_of(canvas)
    assert war["text"] in text_of(canvas)


def test_nothing_in_the_screens_code_names_a_game_or_its_verbs():
    named = re.compile(
        r"go.fish|quartet|ticking|\bmaid\b|\bwar\b|\bbooks?\b|\"(ask|give|lay|keep|flip|miss)\"", re.I
    )
    files = Path(package.__file__).parent.rglob("*.py")
    assert not [path.name for path in files if named.search(path.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("game", ["quartet", "go-ticking"])
def test_each_of_thirty_cards_can_be_read_without_colour_at_80_by_24(game):
    showing = shown(my_turn(game, 30))
    canvas = drawn(showing, solid=False)
    for card in showing.table.zones_of("Ann")[0]["cards"]:
        text = text_of(canvas, canvas.spots[Hotspot("look", card)])
        assert all(part[:3] in text for part in showing.table.deck.face(card))


def test_the_room_of_a_large_window_goes_to_the_cards():
    showing = shown(my_turn("go-fish", 7))
    small, large = (
        drawn(showing, *size).spots[showing.table.choice.cursor] for size in ((80, 23), (140, 44))
    )
    assert large.height >= 2 * small.height


@pytest.mark.slow
def test_a_table_can_be_drawn_in_whatever_room_a_window_and_its_notices_leave():
    dealing = view_of(stage="dealing", progress=0.3)
    views = (
        my_turn("quartet", 26),
        my_turn("go-ticking", 100),
        view_of(stage="paused"),
        ended(view_of()),
        dealing,
    )
    for showing in [*(shown(each, [ASK]) for each in views), *(next(played(game)) for game in BUILT_IN[3:])]:
        for size in ((60, 12), (80, 15), (61, 20), (300, 19), (60, 90)):
            text = text_of(drawn(showing, *size))
            assert "Ann (you)" in text or showing.view["heading"] in text


@on_a_loop
async def test_a_tiny_window_says_so():
    async with staged(view_of(), size=(30, 8)) as screen:
        await screen.until(lambda: "make this window bigger" in screen.prose())


def test_while_a_pair_is_chosen_frames_show_the_partners_and_every_card_keeps_its_colour():
    offers = [offer(f"lay {TICS[0]} {card}", card_pick(TICS[0]), card_pick(card)) for card in TICS[1::2]]
    showing = shown(view_of("go-ticking", hand=TICS, offers=offers))
    showing.take(showing.table.choice.cursor)
    canvas = drawn(showing)
    places = [area for spot, area in canvas.spots.items() if spot.kind != "player"]
    assert [text_of(canvas, place)[0] for place in places] == ["┏", "┏", "▗", "╔"]
    assert [canvas._inks[place.y + 1][place.x + 1].split()[0] for place in places] == [
        "red",
        "cyan",
        "violet",
        "red",
    ]


def test_a_click_on_a_card_that_is_no_pick_lights_those_that_tic_with_it():
    showing = shown(view_of("go-ticking", hand=TICS))
    showing.take(Hotspot("look", TICS[0]))
    canvas = drawn(showing)
    assert [text_of(canvas, canvas.spots[Hotspot("look", card)])[0] for card in TICS] == ["┏", "╔", "▗", "╔"]


def test_laid_pairs_are_small_cards_and_none_is_cut_off():
    view = my_turn("go-ticking", 5, sets=[["1-crescent-yellow", "1-crescent-orange"]] * 7)
    for size in ((80, 23), (140, 44)):
        canvas = drawn(shown(view), *size)
        seat = canvas.spots[Hotspot("player", "Ben")]
        assert text_of(canvas, seat).count("1☾") in (2, 4, 6)
        assert {"yellow bold", "orange bold"} <= {ink for y in seat.line_range for _, ink in canvas.runs(y)}


def test_options_stand_in_labelled_rows():
    text = text_of(drawn(shown(my_turn("go-ticking", 5))))
    assert re.search(r"Number: .*5.*\n.*Shape: .*star.*\n.*Colour: .*red", text)


def test_what_touched_you_stays_in_the_short_log_until_you_move():
    view = my_turn("go-fish", 5, ("Ann", "Ben"))
    loss = event(view, "give", "Ann", "You give Ben three queens.", target="Ben", cards=["QC", "QD", "QH"])
    showing = shown(view, [loss, *[event(view, "draw", "Ben", f"Ben draws {n}.") for n in range(6)]])
    assert "! You give Ben three queens." in text_of(drawn(showing))
    showing.take(showing.table.choice.cursor)
    assert "queens" not in text_of(drawn(showing))


def test_only_legal_moves_come_of_any_two_picks():
    offers = [
        offer(f"ask {name} {card[0]}", card_pick(card), player_pick(name))
        for name, card in (("Cleo", "7H"), ("Cleo", "KS"), ("Dev", "KS"))
    ]
    view = view_of(hand=["7H", "9D", "KS"], offers=offers)
    spots, made = list(drawn(shown(view)).spots), set()
    for first in spots:
        for second in spots:
            showing = shown(view)
            made.add(tuple((showing.take(first) or showing.take(second) or {"words": ()})["words"]))
    assert made == {(), *(("move", *each["words"]) for each in offers)}


def test_two_moves_of_the_same_picks_are_told_apart_by_buttons():
    showing = shown(
        view_of(hand=["7H"], offers=[offer(f"{verb} 7H", card_pick("7H")) for verb in ("play", "bury")])
    )
    assert showing.take(showing.table.choice.cursor) is None
    assert "Bury 7h" in text_of(drawn(showing))
    assert showing.take(showing.table.choice.offered[1])["words"] == ["move", "bury", "7H"]


def test_every_seat_shows_its_badges_in_play_and_at_the_end():
    view = view_of(names=NAMES[:4])
    view["seats"][1:3] = seat_of("Ben", badges=["bot", "run by Cleo"]), seat_of("Cleo", badges=["new key!"])
    for each in (view, ended(view)):
        text = text_of(drawn(shown(each)))
        assert "bot, run by Cleo" in text
        assert "new key!" in text


def test_shuffling_shows_how_far_it_is_and_for_whom_it_waits():
    def shuffled(share):
        return text_of(drawn(shown(view_of(stage="dealing", progress=share, headline="Waiting for Dev."))))

    assert "Waiting for Dev." in shuffled(0.2)
    assert 0 < shuffled(0.2).count("█") < shuffled(0.8).count("█")


def test_the_end_lists_the_players_as_the_view_ranks_them_so_that_a_low_score_can_win():
    seats = [seat_of("Ben", points=2), seat_of("Ann", True, 13), seat_of("Cleo", points=5)]
    remarks = ["Cleo cheated, and can't win.", "Checked and true: the hands of all who stayed."]
    text = text_of(drawn(shown(ended(view_of(seats=seats), "Ben", "Ben wins!", remarks))))
    assert re.search(r"★ Ben +2 books.*\n.*Ann \(you\) +13 books.*\n.*Cleo +5 books", text)
    assert text.count("★") == 1
    assert all(remark in text for remark in remarks)


def contrast(style):
    def light(colour):
        parts = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    dark, bright = sorted(light(each.get_truecolor().normalized) for each in (style.color, style.bgcolor))
    return bright / dark


@pytest.mark.parametrize("palette", [NIGHT, DAY])
def test_text_has_the_contrast_that_wcag_asks_for(palette):
    words = [
        f"{ground} {ink}"
        for ground in ("", "panel")
        for ink in ("", "quiet", "accent", "good", "bad", "talk")
    ]
    for ink in (*words, *COLOURS, "paper", "paper red-suit", "flag", "picked", "loud"):
        assert contrast(style_of(ink, palette, True)) >= 4.5, ink


@pytest.mark.parametrize(
    ("name", "system"), [("256", ColorSystem.EIGHT_BIT), ("standard", ColorSystem.STANDARD)]
)
def test_the_colours_of_cards_stay_apart_on_a_terminal_with_few(name, system):
    inks = (*COLOURS, "paper", "")
    papers = {style_of(ink, terminal_palette(name), True).bgcolor.downgrade(system).number for ink in inks}
    assert len(papers) == len(inks)


def test_a_light_terminal_gets_a_light_table(monkeypatch):
    monkeypatch.setenv("COLORFGBG", "0;15")
    assert (terminal_palette("truecolor"), terminal_palette("standard")) == (DAY, BASIC)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "encoding"), [("go-fish", "ascii"), ("go-ticking", "cp1252")])
@on_a_loop
async def test_a_narrow_encoding_gets_a_stand_in_for_every_sign(game, encoding):
    view = my_turn(game, 7, ("Ann", "Zoë", "Łukasz"))
    async with staged(view, encoding=encoding) as screen:
        await screen.sees("Your turn!")
        assert ("Zoe" if encoding == "ascii" else "Zoë") in screen.text()
        assert not re.search(r"\?(?!ukasz| Help)", screen.text())
        for key, cue in (("enter", "Now pick"), ("question_mark", "How to play")):
            await screen.press(key)
            await screen.sees(cue)
            assert {len(line.encode(encoding)) for line in screen.lines()} == {80}
