"""All that a browser may ask of a seat. Nothing here can name a file, or an address of its own choosing."""

from dataclasses import replace
from typing import Literal

from p2p_fish.errors import FishError
from p2p_fish.faces.web.browser import NAMELESS_WATCHER, Browser
from p2p_fish.faces.web.entrance import Entrance
from p2p_fish.faces.web.game_choice import GameChoice, checked_level, chosen_rules
from p2p_fish.faces.web.refusals import Refused
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import Status


class Sit(GameChoice):
    kind: Literal["solo", "host", "join", "watch", "resume"]
    table: str = ""
    bots: int = 0
    level: str = "normal"
    title: str | None = None
    private: bool = False
    talk: bool = True
    watchers: bool = True
    hands_on: bool = False


class BrowserCommand(GameChoice):
    command: str
    args: tuple[str, ...] = ()
    head: str = ""


def plan_for(wish: Sit, browser: Browser, door: Entrance) -> Plan:
    if wish.kind == "watch":
        return Plan(
            "watch", name=browser.note.name or NAMELESS_WATCHER, target=str(door.table_address(wish.table))
        )
    plan = Plan(wish.kind, name=browser.name, hands_on=wish.hands_on)
    if wish.kind == "resume":
        return replace(plan, target=wish.table or None)
    if wish.kind == "join":
        return replace(plan, target=str(door.table_address(wish.table)))
    rules = chosen_rules(wish, wish.players or 1 + wish.bots)
    return replace(
        plan,
        game=rules.game,
        rules=dict(rules.values),
        bots=wish.bots,
        level=checked_level(wish.level),
        title=wish.title,
        players=wish.players,
        private=wish.private,
        talk=wish.talk,
        watchers=wish.watchers,
    )


def control_words(wish: BrowserCommand, status: Status | None) -> list[str]:
    """Return the command for the control channel."""
    match wish.command, wish.args:
        case "move", words:
            if status and wish.head != status["head"]:
                raise Refused(409, "The game has moved on since you chose that: look again.")
            return ["move-at", wish.head, *words]
        case (("again" | "terms"), []) if wish.game is not None:
            coming = status and (status.get("next") or status)
            rules = chosen_rules(wish, len(coming["players"]) if coming else None)
            return [wish.command, rules.game, *(f"{key}={value}" for key, value in rules.values.items())]
        case (("hint" | "start" | "stay" | "leave" | "quit" | "addbot" | "again"), []):
            return [wish.command]
        case (("say" | "admit" | "kick" | "agree"), [_]) | ("drop", _):
            return [wish.command, *wish.args]
        case ("hands-on", ["on" | "off"]) | ("autoplay", ["off"]):
            return [wish.command, *wish.args]
        case (("addbot" | "autoplay"), [level]):
            return [wish.command, checked_level(level)]
    raise FishError("The page can't do that: reload it.")
