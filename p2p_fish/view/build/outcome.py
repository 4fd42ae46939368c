"""How a round came out, and on whose word."""

from collections.abc import Iterator, Mapping, Sequence

from p2p_fish.locale.messages import Message, Plural, listed
from p2p_fish.table.result_json import ResultJson, tallied
from p2p_fish.view.build.facts import Facts
from p2p_fish.view.model import Outcome, ResultRow, SeatView


def outcome(facts: Facts, seats: Sequence[SeatView]) -> Outcome | None:
    shown = facts.shown
    if not (result := shown.status["result"]):
        return None
    you = next((seat["name"] for seat in seats if seat["you"]), "")
    headline, *remarks = verdict(result, shown.status["faults"], you)
    winners = tallied(result)
    # The best score doesn't win for someone who went or cheated, so they come after those who stayed.
    behind = {*result["left"], *result["dropped"], *result["cheaters"], *result["barred"]}
    ranks = [
        (seat["name"] not in winners, seat["name"] in behind and seat["name"] not in winners, standing.place)
        for seat, standing in zip(seats, shown.standings, strict=False)
    ]
    rows: list[ResultRow] = [
        {"seat": seat, "place": 1 + sum(other < rank for other in ranks), "won": seat["name"] in winners}
        for seat, rank in zip(seats, ranks, strict=False)
    ]
    return {
        "headline": headline,
        "rows": sorted(rows, key=lambda row: row["place"]),
        "remarks": [shown.result_line, *remarks] if shown.result_line else remarks,
        "verified": result["verified"],
        "record": "" if result["cancelled"] else shown.record,
    }


def verdict(result: ResultJson, faults: Mapping[str, str], you: str = "") -> list[str]:
    """Return who won, and then all else that there is to say of it, a sentence each."""
    return [
        who_won(result, you),
        *blame(result["cheaters"], faults),
        *_who_went(result, you),
        *_worth(result, you),
    ]


def blame(cheaters: Sequence[str], faults: Mapping[str, str]) -> list[str]:
    return [
        Message(
            "result.cheat-how",
            "{name} cheated, and can't win: {name} {fault}.",
            name=name,
            fault=faults[name],
        )
        if name in faults
        else Message("result.cheat", "{name} cheated, and can't win.", name=name)
        for name in cheaters
    ]


def who_won(result: ResultJson, you: str = "") -> str:
    winners, dropped = result["winners"], result["dropped"]
    others = [name for name in winners if name != you]
    if result["cancelled"]:
        return Message("result.cancelled", "The game was called off before the deal.")
    if result["divided"]:
        return Message("result.divided", "The game couldn't go on, so nobody wins.")
    if winners and not set(winners).intersection(dropped) and dropped:
        if not others:
            return Message("result.you-win-stayed", "You win, among those who stayed.")
        return Plural(
            "result.win-stayed",
            "{names} wins, among those who stayed.",
            "{names} share the win, among those who stayed.",
            len(winners),
            names=listed(winners),
        )
    if you in winners:
        shared = Message("result.you-share", "You share the win with {names}!", names=listed(others))
        return shared if others else Message("result.you-win", "You win!")
    if winners:
        return Plural(
            "result.win", "{names} wins!", "{names} share the win!", len(winners), names=listed(winners)
        )
    if you in dropped:
        return Message("result.without-you", "The others carried on without you.")
    # A seat that goes never learns how the game came out.
    if (dropped or result["left"]) and not result["verified"] and not result["cheaters"]:
        return Message("result.unknown", "No winner is known.")
    return Message("result.nobody", "Nobody wins.")


def _who_went(result: ResultJson, you: str) -> Iterator[str]:
    if barred := result["barred"]:
        yield Message(
            "result.barred",
            "{names} can't win either: a computer answers for every seat that it runs.",
            names=listed(barred),
        )
    if dropped := result["dropped"]:
        yield Plural(
            "result.dropped",
            "{names} was away, which is not cheating.",
            "{names} were away, which is not cheating.",
            len(dropped),
            names=listed(dropped),
        )
        if signers := result["signed_by"]:
            yield Message("result.signers", "That is on the word of {names}.", names=listed(signers))
    left = [name for name in result["left"] if name not in (*result["cheaters"], *result["winners"])]
    if you in left:
        yield Message("result.you-left", "You left before the end.")
    if others := [name for name in left if name != you]:
        yield Plural(
            "result.left",
            "{names} left before the end.",
            "{names} left before the end.",
            len(others),
            names=listed(others),
        )


def _worth(result: ResultJson, you: str) -> Iterator[str]:
    went = (*result["left"], *result["dropped"])
    if helped := result["autoplayed"]:
        yield Message("result.autoplayed", "The computer played for {names}.", names=listed(helped))
    if result["divided"]:
        yield Message(
            "result.divided-why",
            "This game's file runs differently on two of the computers. "
            "That is a mistake in the file, and no player's fault.",
        )
    elif result["one_sided"]:
        yield Message(
            "result.one-sided",
            "Too few computers signed this ending, so it is not verified, and counts in no tally.",
        )
    elif result["unopened"]:
        yield Plural(
            "result.unopened",
            "{names} went before showing their hand, so this win is not verified, and counts in no tally.",
            "{names} went before showing their hands, so this win is not verified, and counts in no tally.",
            len(result["unopened"]),
            names=listed(result["unopened"]),
        )
    elif result["verified"] and (went or result["cheaters"]):
        yield Message(
            "result.checked-stayers",
            "Checked and true: every signature, every proof, and the hands of all who stayed.",
        )
    elif result["verified"]:
        yield Message("result.checked", "Checked and true: every signature, every proof, and every hand.")
    elif result["cancelled"] or result["cheaters"]:
        return
    elif result["signed_by"] and you not in went:  # all who stayed opened their hands, so the rules failed
        yield Message(
            "result.game-mistake",
            "A mistake in the game's own code ended this round, which is no player's fault.",
        )
    else:
        yield Message("result.unchecked", "Not every hand could be checked.")
