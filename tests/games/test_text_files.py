"""Text as people's programs save it."""

import pytest

from p2p_fish.plugins.text_files import decoded

WESTERN = ["", "book=2", "niño,child\r\n", "cœur,heart\n€,euro\n", "2×3,6\n½,50%\n", "# règles d’été\n"]
OTHER = ["H₂O,water\nCO₂,gas\n", "🐱,gato\n", "猫,cat\n", "кот,cat\n", "♥,♠\n★,☆\n", "שלום,hello\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_even_a_very_short_file_is_read_as_it_was_written(encoding):
    texts = WESTERN if encoding == "cp1252" else WESTERN + OTHER
    assert [decoded(text.encode(encoding)) for text in texts] == texts


def test_a_picture_is_not_text():
    assert decoded(b"\x89PNG\r\n\x1a\n\x00\x81\x8d\x8f") is None
