"""A result as it is stored and reported. This loads nothing heavy, so every face can use it."""

from collections.abc import Mapping
from typing import Any, TypedDict


class ResultJson(TypedDict):
    winners: list[str]
    verified: bool
    cheaters: list[str]
    dropped: list[str]  # voted out for silence
    left: list[str]  # said goodbye
    cancelled: bool  # someone went before the deal
    signed_by: list[str]  # the people whose computers signed the ending
    one_sided: bool  # too few computers voted the others out, so the ending rests on their word
    barred: list[str]  # forfeit, because another seat of their computer cheated
    unopened: list[str]  # winners who went before they showed their hands
    divided: bool  # the game's file ran differently on two computers, which ended the round
    autoplayed: list[str]  # the people for whom the computer made a move
    sides: list[list[str]]  # partners, who win or lose together; empty if each plays alone
    deals: list[list[int]]  # a match's score sheet: for each deal, the points by seat


def tallied(result: Mapping[str, Any]) -> list[str]:
    """The winners that a tally counts. One who never opened might be hiding an omission."""
    return (
        [] if result["one_sided"] else [name for name in result["winners"] if name not in result["unopened"]]
    )
