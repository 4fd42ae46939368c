"""What Hearts and Spades both say."""

from p2p_fish import kit
from p2p_fish.kit import Message, Page

PLAY_HELP = Message("tricks.verb.play", 'play a card to the trick, as in "play 2C"')
SHORT_MATCH = kit.Preset(
    Message("preset.short", "Short"), Message("tricks.preset.short", "Three deals."), {"deals": "3"}
)
ONE_DEAL = kit.Preset(
    Message("preset.one-deal", "One deal"), Message("tricks.preset.one", "Thirteen tricks."), {"deals": "1"}
)
ONLY_CARD = Message("tricks.hint.only", "It is the only card that you may play.")

FOLLOW_SUIT_PAGE = Page(
    Message(
        "tricks.lesson.follow", "The top card was led, and below is your hand. Which card must you play?"
    ),
    ["9D", "AC 4D 7H KS"],
    right="4D",
    why=Message("tricks.lesson.followed", "It is a diamond, and you must follow suit if you can."),
    wrong=dict.fromkeys(
        ["AC", "7H", "KS"],
        Message("tricks.lesson.not-followed", "That is another suit, and you have a diamond."),
    ),
)


def target_rule(default: int) -> kit.HouseRule:
    return kit.HouseRule(
        "to",
        str(default),
        (),
        Message("tricks.rule.to", "The score that ends the match"),
        range(1, 10_001),
        Message("rule-label.to", "Play to"),
    )
