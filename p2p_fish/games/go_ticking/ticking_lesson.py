"""Teaches Go Ticking, under the rules in force."""

from p2p_fish.games.go_ticking.ticking_rules import HAND_SIZE
from p2p_fish.games.shared_words import numbered
from p2p_fish.kit import TIC_LESSON, Message, Page, Rules


def paragraphs(rules: Rules) -> list[str]:
    if rules.values["length"] == "quick":
        end = Message("ticking.rules.quick", "The game ends as soon as a hand is empty, or the pile is.")
    else:
        end = Message(
            "ticking.rules.full",
            "An empty hand draws {hand} new cards. The game ends when the pile is empty.",
            hand=HAND_SIZE,
        )
    return [
        Message("ticking.rules.goal", "Lay down the most pairs to win. Equal top scores share the win."),
        Message(
            "ticking.rules.tic",
            "Each card has a number (1 to 5), a shape (circle, crescent, triangle, square, star) and a "
            "colour (violet, cyan, yellow, orange, red). Two cards Tic when exactly two of these are the "
            "same: 3-star-orange Tics with 3-star-red and with 5-star-orange, but not with 3-circle-red.",
        ),
        *numbered(
            Message(
                "ticking.rules.deal",
                "The game uses {deck} cards, and everyone gets {hand}.",
                deck=rules["deck"],
                hand=HAND_SIZE,
            ),
            Message(
                "ticking.rules.pairs",
                "First, everyone lays down all their pairs that Tic. If a card could go in two pairs, you "
                "choose: lay 3-star-orange 3-star-red",
            ),
            Message(
                "ticking.rules.ask",
                "On your turn, ask another player for a number, a shape or a colour. You needn't have it "
                "yourself: ask Ben orange",
            ),
            Message(
                "ticking.rules.give",
                "If they have it, they choose one such card and pass it to you face down: give "
                "2-circle-orange. If it Tics with one of your cards, you lay that pair and go again. If "
                "not, you keep it and the turn passes.",
            ),
            Message(
                "ticking.rules.miss",
                'If they don\'t, they say "Go Ticking!" and you draw a card. If it is what you asked for '
                "and it Tics, you lay the pair and go again. If it only Tics, you may lay the pair or say: "
                "keep. Then, or if it does not Tic, the turn passes.",
            ),
            Message(
                "ticking.rules.new",
                "A pair must have your new card in it, so a pair that you kept can't be laid later.",
            ),
            end,
        ),
        Message("ticking.rules.credit", "TIC is a deck by Brain Floss Co."),
    ]


PAGES = (
    *TIC_LESSON,
    Page(
        Message("ticking.lesson.goal", "Lay down pairs that Tic. Whoever lays the most wins."),
        ["2-square-cyan 2-square-red"],
    ),
    Page(
        Message(
            "ticking.lesson.ask",
            "On your turn, ask someone for a number, a shape or a colour. They give you one card like that.",
        ),
        ["4-circle-red ?"],
    ),
    Page(
        Message(
            "ticking.lesson.which",
            "You have this card, and ask for circles. Which card would you like to get?",
        ),
        ["4-circle-red", "1-circle-cyan 4-circle-yellow 2-circle-violet"],
        right="4-circle-yellow",
        wrong=dict.fromkeys(
            ["1-circle-cyan", "2-circle-violet"],
            Message("ticking.lesson.only-shape", "Only the shape is the same. Two things must be the same."),
        ),
        why=Message(
            "ticking.lesson.why", "It has the same number and the same shape, so it Tics, and you go again."
        ),
    ),
    Page(
        Message(
            "ticking.lesson.miss",
            'If they have none, they say "Go Ticking!", and you take a card from the pile.',
        ),
        ["?"],
    ),
)
