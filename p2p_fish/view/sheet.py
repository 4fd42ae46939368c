"""The sides of a round, and the score sheet of a match."""

from collections.abc import Sequence

from p2p_fish.engine.bases.match import Match
from p2p_fish.engine.run.due import Renewing
from p2p_fish.engine.run.engine import Engine
from p2p_fish.engine.run.telling import Teller
from p2p_fish.locale.messages import Message, listed
from p2p_fish.view.picture import ScoreSheet, SheetRow, Side


def sides_of(engine: Engine, names: Sequence[str]) -> list[Side]:
    members = ([names[seat] for seat in side] for side in engine.sides())
    return [{"name": listed(players), "players": players} for players in members]


def sheet_of(engine: Engine, names: Sequence[str], teller: Teller) -> ScoreSheet | None:
    game = engine.game
    if not isinstance(game, Match) or game.rules.values.get("deals") is None:
        return None
    columns = engine.sides() or [(seat,) for seat in range(len(names))]

    def row(label: str, points: Sequence[int], remark: str = "") -> SheetRow:
        return {"label": label, "points": [points[seats[0]] for seats in columns], "remark": remark}

    return {
        "caption": teller.goal(),
        "columns": [listed(names[seat] for seat in seats) for seats in columns],
        "rows": [
            row(
                Message("sheet.deal", "Deal {number}", number=number), deal.points, teller.remark(deal.remark)
            )
            for number, deal in enumerate(game.sheet, 1)
        ],
        "total": row(Message("sheet.total", "Total"), engine.scores()),
        "open": bool(game.sheet) and (game.step == Renewing.step or bool(game.ending)),
    }
