"""The package's own messages, and each language's catalog of them."""

import functools
import re
from collections import defaultdict

import pytest
from babel.messages.pofile import read_po

from p2p_fish.engine.model.animals import ANIMAL_WORDS
from p2p_fish.engine.model.decks import STANDARD_DECK, TIC_DECK
from p2p_fish.locale.extracting import is_translated, messages_in, placeholders
from p2p_fish.locale.languages import FOLDER, language_codes
from p2p_fish.locale.messages import speak, worded
from tests.text.tables import giving, parse, position, quartet

PACKAGE = FOLDER.parents[1]
EACH_LANGUAGE = pytest.mark.parametrize("language", language_codes()[1:])


@functools.cache
def found():
    return list(messages_in([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]))


@pytest.mark.slow
def test_every_code_and_its_english_are_literals_that_can_be_extracted():
    # The two calls inside `Words.sentence` pass on what its callers wrote.
    assert not [
        f"{each.file}:{each.line}" for each in found() if not each.code and each.file.name != "wording.py"
    ]


def test_a_code_has_one_english():
    english = defaultdict(set)
    for each in found():
        english[each.code].add(each.english)
    assert len(english) > 100
    assert not {code: texts for code, texts in english.items() if len(texts) > 1}


@EACH_LANGUAGE
def test_every_message_is_translated_with_the_same_arguments(language):
    with (FOLDER / f"{language}.po").open("rb") as stream:
        catalog = read_po(stream, abort_invalid=True)
    missing, different = set(), set()
    for code, english, *_ in filter(lambda each: each.code, found()):
        message = catalog.get(english[0], code)
        if not message or message.fuzzy or not is_translated(message.string):
            missing.add(code)
            continue
        # A form may spell its count out, as "a card" does.
        optional = {"count"} if english[1:] else set()
        wanted = placeholders(" ".join(english)) | optional
        forms = message.string if message.pluralizable else [message.string]
        if any(
            placeholders(form) | optional != wanted or re.search("[{}]", re.sub(r"{\w[^{}]*}", "", form))
            for form in forms
        ):
            different.add(code)
        if message.pluralizable and (tuple(message.id), len(forms)) != (english, catalog.num_plurals):
            different.add(code)
    assert (missing, different) == (set(), set()), "run scripts/messages.py, and translate these"


@pytest.mark.slow
@EACH_LANGUAGE
@pytest.mark.parametrize("deck", [STANDARD_DECK, TIC_DECK], ids=lambda deck: deck.kind)
def test_a_card_can_be_typed_as_the_language_names_it(language, deck):
    speak(language)
    verb, status = (["give"], giving()) if deck is TIC_DECK else (["ask", "Ben"], quartet("Ben"))
    for card in deck.cards[:: 3 if deck is TIC_DECK else 1]:
        for name in (worded(deck.say(card)), card):
            assert parse(" ".join([*verb, name]), status) == [*verb, card], name


@EACH_LANGUAGE
def test_every_animal_is_asked_for_as_the_language_names_it(language):
    speak(language)
    status = worded(position("go-fish", "Ben", sets="animals"))
    for name, animal in ANIMAL_WORDS.items():
        assert parse(f"ask Ben {worded(animal.one)}", status) == ["ask", "Ben", name]
