"""The pictures and names of the deck of animals. Each picture is an emoji that old tablets have too."""

from typing import NamedTuple

from p2p_fish.locale.messages import Message


class Animal(NamedTuple):
    picture: str
    one: str
    two: str


ANIMAL_WORDS = {
    "cow": Animal("🐮", Message("animal.cow", "a cow"), Message("animal.two-cow", "two cows")),
    "pig": Animal("🐷", Message("animal.pig", "a pig"), Message("animal.two-pig", "two pigs")),
    "dog": Animal("🐶", Message("animal.dog", "a dog"), Message("animal.two-dog", "two dogs")),
    "cat": Animal("🐱", Message("animal.cat", "a cat"), Message("animal.two-cat", "two cats")),
    "frog": Animal("🐸", Message("animal.frog", "a frog"), Message("animal.two-frog", "two frogs")),
    "lion": Animal("🦁", Message("animal.lion", "a lion"), Message("animal.two-lion", "two lions")),
    "elephant": Animal(
        "🐘", Message("animal.elephant", "an elephant"), Message("animal.two-elephant", "two elephants")
    ),
    "rabbit": Animal("🐰", Message("animal.rabbit", "a rabbit"), Message("animal.two-rabbit", "two rabbits")),
    "monkey": Animal("🐵", Message("animal.monkey", "a monkey"), Message("animal.two-monkey", "two monkeys")),
    "horse": Animal("🐴", Message("animal.horse", "a horse"), Message("animal.two-horse", "two horses")),
    "duck": Animal("🦆", Message("animal.duck", "a duck"), Message("animal.two-duck", "two ducks")),
    "sheep": Animal("🐑", Message("animal.sheep", "a sheep"), Message("animal.two-sheep", "two sheep")),
    "bee": Animal("🐝", Message("animal.bee", "a bee"), Message("animal.two-bee", "two bees")),
    "snail": Animal("🐌", Message("animal.snail", "a snail"), Message("animal.two-snail", "two snails")),
}
