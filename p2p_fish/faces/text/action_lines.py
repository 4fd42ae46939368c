"""The view's actions and notices, and an error's ways out, as things to type."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from p2p_fish.actions import Action
from p2p_fish.client.printing import indented
from p2p_fish.client.typed import COMMANDS
from p2p_fish.errors import FishError
from p2p_fish.faces.text.phrases import labelled
from p2p_fish.locale.messages import Message, listed
from p2p_fish.view.spelling import explained, in_a_shell

if TYPE_CHECKING:
    from p2p_fish.view.model import Notice, TableView


def to_type(action: Action) -> str:
    return '"' + " ".join([*action["words"], *["GAME RULE=VALUE"] * ("form" in action)]) + '"'


def action_lines(actions: Iterable[Action], with_costs: bool = False) -> list[str]:
    """Return a line for each action, or for each group of them."""
    groups: dict[str, list[Action]] = {}
    for action in actions:
        groups.setdefault(action.get("group") or to_type(action), []).append(action)
    lines = []
    for group in groups.values():
        first = group[0]
        lines.append(labelled(listed(map(to_type, group), "or"), first.get("group") or first["label"]))
        if with_costs and "confirm" in first:
            lines += indented(first["confirm"])
    return indented(*lines)


def notice_lines(notice: Notice) -> list[str]:
    later = [labelled(in_a_shell(each), each["label"]) for each in notice.get("afterwards", [])]
    return [notice["text"], *action_lines(notice["actions"]), *indented(*later)]


def on_show(view: TableView) -> list[str]:
    """Return the actions that another face would show as buttons, the main ones first."""
    buttons = [each for each in _unanswering(view) if "weight" in each]
    return action_lines(sorted(buttons, key=lambda each: each["weight"] != "main"))


def in_the_menu(view: TableView) -> list[str]:
    """Return the other actions in short. `help` says what they do."""
    words = [to_type(each) for each in _unanswering(view) if "weight" not in each]
    return [Message("line.also", "You can also type {commands}.", commands=listed(words, "or"))] * bool(words)


def _unanswering(view: TableView) -> list[Action]:
    answers = [each["words"] for notice in view["notices"] for each in notice["actions"]]
    return [each for each in view["actions"] if each["words"] not in answers]


def offered(view: TableView, *words: str) -> Action | None:
    return next((each for each in view["actions"] if each["words"] == list(words)), None)


def refusal(error: FishError) -> str:
    """Return an error as the prompt says it. A way out that is no command of the prompt needs a shell."""
    return explained(error, lambda way: to_type(way) if way["words"][0] in COMMANDS else in_a_shell(way))


def help_lines(view: TableView, moves: Mapping[str, str]) -> list[str]:
    """`moves` has a line of help for each of the game's verbs."""
    own = {
        "hand": Message("help.hand", "Show your cards"),
        "status": Message("help.status", "Show the whole table"),
        "rules": Message("help.rules", "Read how to play"),
        "learn": Message("help.learn", "Learn it in pictures, with practice"),
        "games": Message("help.games", "List the games"),
        "pace": Message("help.pace", "Choose how fast play is told"),
    }
    if any("orders" in zone for zone in view["zones"]):
        own["hand suit"] = Message("help.by-suit", "Sort your cards by suit")
        own["hand rank"] = Message("help.by-rank", "Sort your cards by rank")
    if any(zone["shape"] == "trick" for zone in view["zones"]):
        own["status trick"] = Message("help.trick", "Show the last trick")
    if "sheet" in view["game"]:
        own["status sheet"] = Message("help.sheet", "Show the score sheet")
    if view["may_talk"] and view["address"]:
        own["say TEXT"] = Message("help.say", "Talk to the table")
    if view["address"]:
        own["web"] = Message("help.web", "Let phones and tablets join")
    return [
        Message("help.heading", "You can type:"),
        *indented(*(labelled(f'"{words}"', label) for words, label in own.items()), *moves.values()),
        *action_lines(view["actions"], with_costs=True),
    ]
