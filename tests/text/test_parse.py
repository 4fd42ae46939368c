import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_fish.client.typed import COMMANDS, Unclear, parse_move
from tests.text.tables import Reader, fishing, giving, laying, parse, quartet, table, ticking


def question(line, status):
    with pytest.raises(Unclear) as caught:
        parse(line, status)
    return caught.value


@pytest.mark.parametrize(
    "line",
    [
        "ask Ben K",
        "ASK BEN k",
        "  ask   ben ,  k !! ",
        "ask Ben king",
        "ask Ben kings",
        "ask ben Ks",
        "ask ben k's",
        "ask kings Ben",
        "ask for kings from Ben",
        "ask Ben for a king",
        "Ben, do you have any kings?",
        "Do you have any kings, Ben?",
        "ben have you got a king please",
        "Give me all your kings, Ben",
        "please ask Ben if he has kings",
        "ask b k",
        "be kings",
        "ask ＢＥＮ Ｋ",
        "Ben, kings? 🙂",
    ],
)
def test_an_ask_may_be_put_in_many_ways(line):
    assert parse(line, fishing("Ben", "Cy")) == ["ask", "Ben", "K"]


@pytest.mark.parametrize(
    ("typed", "rank"),
    [
        ("a", "A"),
        ("as", "A"),
        ("AS", "A"),
        ("an ace", "A"),
        ("10s", "10"),
        ("a ten", "10"),
        ("7S", "7"),
        ("sixes", "6"),
    ],
)
def test_ranks_are_read_as_words_and_plurals(typed, rank):
    assert parse(f"ask Ben {typed}", fishing("Ben", "Cy")) == ["ask", "Ben", rank]


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("AS", "AS"),
        ("as", "AS"),
        ("7s", "7S"),
        ("ace of spades", "AS"),
        ("the A of hearts", "AH"),
        ("a ten of diamonds", "10D"),
        ("10♥", "10H"),
        ("10 h", "10H"),
        ("heart ace", "AH"),
        ("sevens", "7S"),
    ],
)
def test_where_one_asks_for_a_card_as_is_the_ace_of_spades(typed, card):
    assert parse(f"ask Ben {typed}", quartet("Ben", "Cy")) == ["ask", "Ben", card]


@pytest.mark.parametrize(
    ("typed", "wish"),
    [
        ("moon", "crescent"),
        ("any moons", "crescent"),
        ("purple", "violet"),
        ("something blue", "cyan"),
        ("an orange card", "orange"),
        ("an orange one", "orange"),
        ("threes", "3"),
        ("number one", "1"),
        ("★", "star"),
    ],
)
def test_tic_properties_have_everyday_names(typed, wish):
    assert parse(f"Ben, do you have {typed}?", ticking("Ben", "Cy")) == ["ask", "Ben", wish]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("zoe", "Zoë"),
        ("soren", "Søren"),
        ("mary ann", "Mary Ann"),
        ("maryann", "Mary Ann"),
        ("mar", "Mary Ann"),
        ("otter", "Happy Otter"),
        ("obrien", "O'Brien"),
        ("🐟", "🐟"),
        ("小", "小明"),
        ("???", "???"),
        ("ben", "Ben"),
        ("ben 2", "Ben 2"),
    ],
)
def test_names_need_no_accents_and_only_their_start(typed, name):
    status = fishing(
        "Zoë", "Søren", "Mary Ann", "Happy Otter", "O'Brien", "🐟", "小明", "???", "Ben", "Ben 2"
    )
    assert parse(f"ask {typed} 7", status) == ["ask", name, "7"]


def test_no_name_is_needed_when_only_one_player_can_be_asked():
    assert parse("kings", fishing("Ben")) == ["ask", "Ben", "K"]
    assert parse("do you have a 7?", fishing("Dora", "Abe", "Cy", only="Cy")) == ["ask", "Cy", "7"]
    assert parse("ask k", fishing("Kim")) == ["ask", "Kim", "K"]


@pytest.mark.parametrize(
    ("line", "status", "move"),
    [
        ("ask King 7", fishing("King", "Ben"), "King 7"),
        ("ask ben king", fishing("King", "Ben"), "Ben K"),
        ("ask king king", fishing("King", "Ben"), "King K"),
        ("king, any aces?", fishing("King", "Ace"), "King A"),
        ("ask king for ace", fishing("King", "Ace"), "King A"),
        ("ask for king from ace", fishing("King", "Ace"), "Ace K"),
        ("do you have a king", fishing("King"), "King K"),
        ("ask Violet red", ticking("Violet", "Red"), "Violet red"),
        ("violet, do you have red", ticking("Violet", "Red"), "Violet red"),
        ("ask violet purple", ticking("Violet", "Ben"), "Violet violet"),
        ("Do, do you have any kings?", fishing("Do", "Ben"), "Do K"),
        ("Ben, do you have any kings?", fishing("Do", "Ben"), "Ben K"),
        ("ask do kings", fishing("Do", "Ben"), "Do K"),
        ("Hint, any kings?", fishing("Hint", "Ben"), "Hint K"),
        ("ask 7 K", fishing("7", "K"), "7 K"),
        ("ask k 7", fishing("Kim", "Ben"), "Kim 7"),
    ],
)
def test_players_may_be_named_like_wishes_fillers_and_commands(line, status, move):
    assert parse(line, status) == ["ask", *move.split()]


@pytest.mark.parametrize(
    ("line", "status", "asks_about", "answer", "move"),
    [
        ("kings", fishing("Ben", "Cy"), "Ben or Cy", "cy", "ask Cy K"),
        ("ask be 7", fishing("Ben", "Bella"), "Ben or Bella", "bel", "ask Bella 7"),
        ("ask Ben", fishing("Ben", "Cy"), "A, 7, 10 or K", "tens", "ask Ben 10"),
        ("ask Ben 7H", fishing("Ben", "Cy"), "whole rank", "yes", "ask Ben 7"),
        ("do you have any kings?", fishing("Do", "Ben"), "Do or Ben", "do", "ask Do K"),
        (
            "ask violet red",
            ticking("Violet", "Red"),
            "ask Red for violet",
            "ask Red for violet",
            "ask Red violet",
        ),
        ("ask king", fishing("King"), "more than one way", "sevens", "ask King 7"),
        ("ask Ben 10", quartet("Ben", "Cy"), "10C, 10D or 10H", "hearts", "ask Ben 10H"),
        ("Ben, a heart?", quartet("Ben", "Cy"), "AH or 10H", "ace", "ask Ben AH"),
        ("give star", giving(), "3-star-orange or 5-star-orange", "five", "give 5-star-orange"),
        ("lay orange star 3", laying(), "Which pair", "red", "lay 3-star-orange 3-star-red"),
        ("kick b", table("Ben", "Bella"), "Ben or Bella", "bella", "kick Bella"),
        ("drop", table("Ben"), "Who do you mean: Ben?", "yes", "drop Ben"),
        ("addbot clever", table(), "easy, normal or hard", "hard", "addbot hard"),
        ("stauts", table(), "status", "yes", "status"),
        ("leave me alone", fishing("Ben"), "leave", "kings", "ask Ben K"),
    ],
)
def test_it_asks_where_it_could_guess_and_takes_the_answer(line, status, asks_about, answer, move):
    asked = question(line, status)
    assert asks_about in str(asked)
    assert parse(answer, status, asked) == move.split()


@pytest.mark.parametrize(
    ("line", "status", "reason"),
    [
        ("ask Bob 7", fishing("Ben", "Cy"), 'Nobody here is called "bob"'),
        ("ask Ben kngs", fishing("Ben", "Cy"), 'I don\'t know "kngs"'),
        ("any bananas?", fishing("Ben"), 'I don\'t know "bananas": you can ask Ben for A, 7, 10 or K'),
        ("the bananas", table("Ben"), 'I don\'t know "bananas"'),
        ("ask Ben 11", fishing("Ben"), 'I don\'t know "11"'),
        ("ask Ben 7 K", fishing("Ben"), "only one rank"),
        ("ask Ben Cy 7", fishing("Ben", "Cy"), "only one player"),
        ("ask Ben hearts", fishing("Ben"), "not a suit"),
        ("ask Ben red star", ticking("Ben"), "one number, one shape or one colour"),
        ("ask Ben green", ticking("Ben"), "violet, cyan"),
        ("ask Ben queens", quartet("Ben"), "a rank that you hold"),
        ("ask Ben", table("Ben"), "not your turn"),
        ("ask Ann", fishing("Ben"), "can't ask yourself: ask Ben"),
        ("ask Ben", fishing("Ben", "Cy", only="Cy"), "can't ask Ben now: ask Cy"),
        ("give red", giving(), "not one that you can give"),
        ("give green star", giving(), 'I don\'t know "green"'),
        ("give star", ticking("Ben"), "nothing to give"),
        ("lay 7H 7C", fishing("Ben"), "Go Ticking"),
        ("stauts", fishing("Ben"), 'do you mean "status"'),
        ("leave me alone", fishing("Ben"), 'just "leave"'),
        ("say", fishing("Ben"), "What do you want to say"),
        ("admit", table(), "Nobody is waiting"),
        ("ask " + "Ben " * 500, fishing("Ben"), "too long"),
    ],
)
def test_a_mistake_gets_a_sentence_that_says_why(line, status, reason):
    assert reason in str(question(line, status))


@pytest.mark.parametrize(
    "line",
    [
        "give 3-star-orange",
        "give orange star 3",
        "GIVE three orange stars!",
        "give Ben the 3",
        "orange star 3",
    ],
)
def test_a_card_is_its_properties_in_any_order(line):
    assert parse(line, giving()) == ["give", "3-star-orange"]


@pytest.mark.parametrize(
    "line",
    [
        "lay 3-star-red 3-star-orange",
        "lay orange star 3 red star 3",
        "lay down 3 orange stars and 3 red stars",
        "lay red star",
        "red",
    ],
)
def test_a_pair_is_two_cards_or_enough_to_tell_it_by(line):
    assert parse(line, laying()) == ["lay", "3-star-orange", "3-star-red"]


@pytest.mark.parametrize("line", ["leave me alone", "addbot clever", "kick", "drop"])
@pytest.mark.parametrize("reply", ["no", "hi", "thanks", "what?"])
def test_what_is_no_answer_to_a_question_does_nothing(line, reply):
    with pytest.raises(Unclear):
        parse(reply, table("Ben"), question(line, table("Ben")))


def test_a_clear_but_illegal_move_is_left_for_the_seat_to_explain():
    assert parse("ask ben queens", fishing("Ben", "Cy")) == ["ask", "Ben", "Q"]
    assert parse("ask ann 7", fishing("Anna")) == ["ask", "Ann", "7"]
    assert parse("give red moon 1", giving()) == ["give", "1-crescent-red"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Status.", ["status"]),
        ("my cards", ["hand"]),
        ("?", ["help"]),
        ("Whose turn is it?", ["status"]),
        ("how do I play", ["rules"]),
        ("hint please", ["hint"]),
        ("keep it", ["keep"]),
        ("start the game", ["start"]),
        ("play again", ["again"]),
        ("add a bot", ["addbot"]),
        ("addbot h", ["addbot", "hard"]),
        ("say  Héllo, Ben: any KINGS?", ["say", "Héllo, Ben: any KINGS?"]),
        ("say :-)", ["say", ":-)"]),
        ("say \x1b[2Jboo", ["say", "[2Jboo"]),
        ("drop ben and mary ann", ["drop", "Ben", "Mary Ann"]),
        ("again --game tic-war --rule battles=5", ["again", "tic-war", "battles=5"]),
        ("play again please", ["again"]),
        ("again old maid", ["again", "old maid"]),
        ("pace SLOW", ["pace", "slow"]),
        ("hands on", ["hands-on", "on"]),
        ("hands-on off", ["hands-on", "off"]),
        ("autoplay", ["autoplay"]),
        ("autoplay off", ["autoplay", "off"]),
        ("drop mary, b", ["drop", "Mary", "Ben"]),
    ],
)
def test_the_other_commands(line, words):
    assert parse(line, table("Ben", "Mary", "Mary Ann")) == words


@pytest.mark.parametrize("line", ["hello everyone", "good luck, all", "what a lovely day"])
def test_talk_is_not_sent_unasked_but_say_is_suggested(line):
    assert f'"say {line}"' in str(question(line, fishing("Ben")))


def test_yes_sends_a_greeting():
    asked = question("hello everyone", fishing("Ben"))
    assert parse("yes", fishing("Ben"), asked) == ["say", "hello everyone"]
    assert parse("kings", fishing("Ben"), asked) == ["ask", "Ben", "K"]


@pytest.mark.parametrize("stranger", ["Benny", "Ben 2", "Ben!", "B en"])
def test_a_name_to_admit_reaches_the_seat_as_it_was_typed(stranger):
    status = table(knocking=[{"name": stranger, "words": "red fox"}])
    assert parse("admit Ben please", status) == ["admit", "Ben"]
    assert parse("Ben", status, question("admit", status)) == ["admit", "Ben"]


AWKWARD = ["King", "Do", "7", "Ben", "Ben 2", "a", "for", "ask", "Red", "A S", "!!", "Say", "É", "you"]


@given(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=5, unique=True))
@pytest.mark.slow
def test_every_legal_move_parses_to_itself_whatever_the_names(names):
    for status in (fishing(*names), quartet(*names), ticking(*names), giving(), laying()):
        for move in status["moves"]:
            assert parse(" ".join(move), status) == move
            assert parse_move(" ".join(move), Reader(status)) == move


VERBS = [*COMMANDS, "ask", "give", "lay", "keep"]
WORDS = st.sampled_from([*AWKWARD, *VERBS, "red", "star", "3", "and", "as", "hearts", "yes", ",", "one"])


@given(st.lists(st.lists(WORDS | st.text(max_size=4), max_size=5).map(" ".join), min_size=8, max_size=8))
@pytest.mark.slow
def test_any_lines_give_a_command_or_a_question(lines):
    for status in (fishing("King", "Do"), quartet("A S"), ticking("Red", "7"), giving(), laying(), table()):
        asked = None
        for line in lines:
            try:
                assert parse(line, status, asked)[0] in VERBS
            except Unclear as unclear:
                asked = unclear
                assert "\x1b" not in str(unclear)
