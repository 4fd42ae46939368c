"""The machinery, with a small catalog of its own."""

import json
import os

import pytest

from p2p_fish.client.languages import language_names, page_catalog
from p2p_fish.locale import catalogs, languages
from p2p_fish.locale.extracting import messages_in, template, update
from p2p_fish.locale.messages import Message, Plural, listed, speak, worded
from p2p_fish.plugins import catalog, copies
from tests.cli.shell import fish
from tests.text.tables import fishing, parse, quartet

RUSSIAN = (
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
)


def po(entries, plurals="nplurals=2; plural=(n != 1);"):
    text = f'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: {plurals}\\n"\n'
    for code, english, *forms in entries:
        text += f'\nmsgctxt "{code}"\nmsgid "{english}"\n'
        if forms[1:]:
            text += f'msgid_plural "{english}s"\n' + "".join(
                f'msgstr[{n}] "{form}"\n' for n, form in enumerate(forms)
            )
        else:
            text += f'msgstr "{forms[0]}"\n'
    return text


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "po"
    folder.mkdir()
    french = [
        ("language.name", "English", "Français"),
        ("seat.none", "You are not at a table.", "Tu n'es pas à une table."),
        ("away", "{name} is away.", "{nom} est absent."),
        ("typing.ace", "ace, aces", "as"),
        ("typing.king", "king, kings", "roi, rois"),
        ("typing.7", "seven, sevens", "sept, 七"),
        ("typing.spades", "spade, spades", "pique, piques, 黑桃"),
        (
            "typing.fillers",
            "do you have, give me, please, any, the, of, and, card, cards",
            "as-tu, des, de, le",
        ),
    ]
    (folder / "fr.po").write_text(po(french), "utf-8")
    (folder / "ru.po").write_text(
        po([("cards", "{count} card", "{count} карта", "{count} карты", "{count} карт")], RUSSIAN), "utf-8"
    )
    for module in (languages, catalogs):
        monkeypatch.setattr(module, "FOLDER", folder)
    monkeypatch.setattr(catalogs, "_game_files", [])
    caches = (languages.language_codes, catalogs.catalog, page_catalog)
    for cache in caches:
        cache.cache_clear()
    yield folder
    for cache in caches:
        cache.cache_clear()


def test_plurals_and_lists_follow_the_language():
    counts = [Plural("cards", "{count} card", "{count} cards", count) for count in (21, 3, 5)]
    assert worded(listed(counts), "ru") == "21 карта, 3 карты и 5 карт"
    assert worded(listed(counts), "../po/ru") == "21 cards, 3 cards and 5 cards"


def test_a_translation_with_a_mistake_falls_back_on_english():
    assert worded(Message("away", "{name} is away.", name="Ben"), "fr") == "Ben is away."


def test_an_edited_catalog_is_compiled_again(folder):
    assert language_names() == {"en": "English", "fr": "Français", "ru": "English"}
    (folder / "fr.po").write_text(po([("language.name", "English", "Québécois")]), "utf-8")
    os.utime(folder / "fr.mo", (0, 0))
    catalogs.catalog.cache_clear()
    assert language_names()["fr"] == "Québécois"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "pt_BR:ru:fr"}, "ru"),
        ({"LANG": "fr_FR", "P2P_FISH_LANGUAGE": "en"}, "en"),
        ({"LANG": "pt_BR", "P2P_FISH_LANGUAGE": "RU"}, "ru"),
    ],
)
def test_the_language_is_the_chosen_one_or_else_the_systems(monkeypatch, variables, language):
    for name in ("P2P_FISH_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, "C" * (name == "LANG")))
    assert languages.default_language() == language


def test_a_failure_has_the_same_code_in_every_language():
    failure = json.loads(fish("status", "--json", "--language", "fr-FR", status=1).stdout)
    assert failure["error"].startswith("Tu n'es pas à une table.") and failure["code"] == "seat.none"
    assert "en, fr or ru" in fish("status", "--language", "tlh", status=2).stderr


def test_the_pseudo_language_is_longer_and_keeps_arguments_and_commands():
    english = "Somebody called {name} should run `p2p-fish resume` to carry on."
    pseudo = worded(Message("x", english, name="Ben"), languages.PSEUDO)
    assert "Ben" in pseudo and "`p2p-fish resume`" in pseudo and "Somebody" not in pseudo
    assert len(worded(Message("x", "a" * 50), languages.PSEUDO)) == 70


@pytest.mark.parametrize(
    ("line", "status", "wish"),
    [
        ("Ben, as-tu des rois ?", fishing("Ben", "Cy"), "Ben K"),
        ("ask ben le as de pique", quartet("Ben"), "Ben AS"),
        ("ask ben as", quartet("Ben"), "Ben AS"),
        ("ben 黑桃七", quartet("Ben"), "Ben 7S"),
        ("ask Roi sept", fishing("Roi", "Ben"), "Roi 7"),
        ("ask ben kings", fishing("Ben"), "Ben K"),
    ],
)
def test_cards_are_typed_in_the_players_language(line, status, wish):
    speak("fr")
    assert parse(line, status) == ["ask", *wish.split()]


def test_a_page_gets_its_messages_with_plurals_by_category(tmp_path):
    (tmp_path / "a.js").write_text(
        'x.at(1); `${tn("cards", "{count} card", "{count} cards", n)}`; t("hi", \'H\' + "i")'
    )
    messages = page_catalog(tmp_path, "ru-RU")
    assert (messages["hi"], messages["cards"]["few"], messages["cards"]["many"]) == (
        "Hi",
        "{count} карты",
        "{count} карт",
    )


def test_a_changed_english_keeps_its_translation_for_review(tmp_path, folder):
    source = tmp_path / "a.py"
    source.write_text(
        'Message("language.name", "British")\nsay.sentence(0, "won", "You win.", "{name} wins.")'
    )
    assert update(folder / "fr.po", template(messages_in([source]), tmp_path), "fr") == 3
    text = (folder / "fr.po").read_text("utf-8")
    assert '#, fuzzy\nmsgctxt "language.name"\nmsgid "British"\nmsgstr "Français"' in text
    assert 'msgctxt "won.you"' in text and "typing" not in text


def test_a_games_catalog_lies_beside_it_goes_with_its_copies_and_leaves_it_the_same_game(tmp_path):
    file = tmp_path / "quick.py"
    file.write_text(
        "from p2p_fish.games.war import War\nfrom p2p_fish.kit import Message\n\n\n"
        'class Quick(War):\n    title = Message("quick.title", "Quick")\n'
    )
    revision = catalog.find_game(str(file)).revision
    (tmp_path / "quick.fr.po").write_text(po([("quick.title", "Quick", "Rapide")]), "utf-8")
    (tmp_path / "quick.ru.po").write_bytes(b"\xff\xfe not a catalog")
    game = catalog.find_game(str(file))
    assert (game.revision, worded(game.title, "fr"), worded(game.title, "ru")) == (
        revision,
        "Rapide",
        "Quick",
    )
    assert copies.add(tmp_path / "added", game).with_name("quick.fr.po").exists()
    copies.remove(tmp_path / "added", "quick")
    assert not list((tmp_path / "added").iterdir())


def test_names_that_are_written_from_the_right_keep_their_places_in_a_list():
    assert listed(["אבי", "בני", "Cy"]) == "\u2066אבי\u2069, \u2066בני\u2069 and Cy"
