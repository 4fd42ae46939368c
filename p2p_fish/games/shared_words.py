"""Words that several of the built-in games use."""

from p2p_fish.kit import Message, Plural, joined

CLASSIC = Message("preset.classic", "Classic")
SHORT = Message("preset.short", "Short")
LONG = Message("preset.long", "Long")
SMALL_CHILDREN = Message("preset.small-children", "Small children")
YES, NO = Message("lesson.yes", "Yes"), Message("lesson.no", "No")


def numbered(*rules: str) -> list[str]:
    return [joined([f"{number}.", rule]) for number, rule in enumerate(rules, 1)]


def counted_pairs(count: int) -> str:
    return Plural("score.pairs", "{count} pair", "{count} pairs", count=count)
