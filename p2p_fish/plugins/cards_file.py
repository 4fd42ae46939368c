"""Reads a deck of sets from a list that was pasted, typed, or saved by a spreadsheet."""

import csv
import io
import re
from typing import NamedTuple

from p2p_fish.engine.model.sets import (
    FAMILY_ROW,
    MAX_CARDS,
    PAIR_ROW,
    BadCards,
    Row,
    SetDeck,
    from_rows,
    tidy_cells,
)
from p2p_fish.locale.messages import Message
from p2p_fish.plugins.text_files import decoded

MAX_CARDS_FILE = 1024 * 1024
_SEPARATORS = "\t;,"
_EXCELS_HINT = re.compile(r'"?sep=([\t;,])"?[\t;,]*(?=[\r\n])', re.IGNORECASE)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")  # .xlsx, .numbers and .ods; .xls; TextEdit's


class _Reading(NamedTuple):
    """The file, if its cells are parted by one of the separators."""

    rows: list[Row]
    broken: int  # the row at which the quotes stop making sense, or 0

    @property
    def sets(self) -> list[Row]:
        return [row for row in self.rows if len(row.cells) in (PAIR_ROW, FAMILY_ROW)]


def read_cards(data: bytes | str) -> SetDeck:
    """Raise BadCards, with the row's number, for what is ambiguous or too much."""
    if len(data) > MAX_CARDS_FILE:
        raise BadCards(
            Message(
                "cards-file.too-big",
                "That is much too big for a list of cards: keep only the rows with cards.",
            )
        )
    text = data if isinstance(data, str) else None if data.startswith(_WORKBOOKS) else decoded(data)
    if text is None or "\0" in text:
        raise BadCards(
            Message("cards-file.not-text", "That file isn't plain text: save or export it as CSV UTF-8.")
        )
    text = text.lstrip("\ufeff")
    hint = _EXCELS_HINT.match(text)
    readings = [
        _read(text[hint.end() :] if hint else text, each) for each in (hint[1] if hint else _SEPARATORS)
    ]
    best = max(
        readings, key=lambda each: (len(each.sets), max((len(row.cells) for row in each.rows), default=0))
    )
    if best.broken:
        raise BadCards(
            Message(
                "cards-file.quotes",
                "The quotation marks in row {row} don't pair up: take them out, or put the whole cell "
                "between them.",
                row=best.broken,
            )
        )
    deck = from_rows(best.rows)
    for other in readings[1:] if best is not readings[0] else ():  # no cell has a tab in it, so tabs are sure
        if other is not best and not other.broken and len(other.sets) == len(best.sets):
            raise BadCards(
                Message(
                    "cards-file.ambiguous",
                    "In row {row}, either the comma or the semicolon could part the cells: put each cell "
                    "between quotation marks.",
                    row=best.sets[0].number,
                )
            )
    return deck


def _read(text: str, separator: str) -> _Reading:
    rows: list[Row] = []
    number = 0
    # A spreadsheet writes no space after a closing quotation mark, but a person may.
    lines = io.StringIO(
        re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text.replace("\r\r\n", "\n")), newline=None
    )
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
        ):
            if cells := tidy_cells([cell for cell in cells if cell][:100]):
                rows.append(Row(number, cells))
            if len(rows) > MAX_CARDS:
                break
    except csv.Error:
        return _Reading(rows, number + 1)
    return _Reading(rows, 0)
