"""All that a person may do now, besides a move, talk, and answering a notice."""

from collections.abc import Iterator, Mapping
from typing import Literal

from p2p_fish.actions import ADD_BOT, AGAIN, LEAVE, SIT_DOWN, Action, action
from p2p_fish.locale.messages import Message, joined
from p2p_fish.view.build.facts import Facts, missing_players
from p2p_fish.view.build.seats import LEVEL_NAMES

_AUTOPLAY = action(Message("action.autoplay", "Let the computer play for me"), "autoplay")
_AUTOPLAY_AT = {
    "easy": Message("action.autoplay-easy", "Let the easy computer player play for me"),
    "normal": Message("action.autoplay-normal", "Let the normal computer player play for me"),
    "hard": Message("action.autoplay-hard", "Let the hard computer player play for me"),
}
_ADD_BOT_AT = {
    "easy": Message("action.addbot-easy", "Add an easy computer player"),
    "normal": Message("action.addbot-normal", "Add a normal computer player"),
    "hard": Message("action.addbot-hard", "Add a hard computer player"),
}
_FILL = action(Message("action.fill", "Fill the empty seats with computer players"), "fill")


def actions(facts: Facts) -> Iterator[Action]:
    if facts.may_sit_down:
        label = Message("action.sit-down-now", "Play too") if facts.first else SIT_DOWN["label"]
        yield SIT_DOWN | {"label": label, "weight": "main" if facts.between_rounds else "button"}
    if facts.status["watching"]:
        yield action(Message("action.stop-watching", "Stop watching"), "leave") | {"weight": "button"}
        return
    if facts.in_the_round:
        yield from _in_play(facts)
    elif facts.between_rounds and not facts.out:
        yield from _going_on(facts)
    if facts.status["host"]:
        yield from _hosting(facts)
    yield from _getting_up(facts)


def _in_play(facts: Facts) -> Iterator[Action]:
    status, luck = facts.status, facts.own.rules.info.luck
    if status["moves"] and not luck:
        yield action(Message("action.hint", "Hint"), "hint")
    if facts.me and not facts.me.autoplay:
        yield from _by_level(_AUTOPLAY, _AUTOPLAY_AT, luck)
    if status["hands_on"]:
        yield action(Message("action.hands-off", "Leave the small steps to the program"), "hands-on", "off")
    else:
        yield action(Message("action.hands-on", "Do every step myself"), "hands-on", "on")


def _going_on(facts: Facts) -> Iterator[Action]:
    coming = facts.coming
    if facts.first:
        if facts.status["host"] and facts.suits(len(facts.next_players)):
            yield action(Message("action.start", "Start the game"), "start") | {"weight": "main"}
    elif coming and not coming["agreed"] and not coming["problem"]:
        changed = Message("action.play-other", "Play {title}", title=coming["title"])
        yield AGAIN | {"label": changed if coming["changed"] else AGAIN["label"], "weight": "main"}


def _hosting(facts: Facts) -> Iterator[Action]:
    if facts.between_rounds and facts.next_rules and facts.free_seats:
        seated, luck = len(facts.next_players), facts.next_rules.info.luck
        missing = missing_players(facts.next_rules, seated, facts.status["seats"] or 0)
        needed: Literal["main", "button"] = "button" if facts.suits(seated) else "main"
        if missing > 1:
            yield _FILL | {"weight": needed}
        for each in _by_level(ADD_BOT, _ADD_BOT_AT, luck):
            yield each | {"weight": "button" if missing > 1 else needed}
    if facts.between_rounds:
        yield action(Message("action.terms", "Change the game"), "terms") | {
            "weight": "button",
            "form": "game",
        }
    if facts.between_rounds and facts.suits(len(facts.next_players)):
        yield from _partners(facts)
    staying = [facts.you] if facts.between_rounds else [each["name"] for each in facts.status["players"]]
    for player in facts.next_players:
        if player["name"] not in staying:
            yield _send_away(player["name"], is_person=not player["bot"])
    playing = {each["name"] for each in facts.next_players}
    yield from (_send_away(name, is_person=True) for name in facts.status["watchers"] if name not in playing)


def _partners(facts: Facts) -> Iterator[Action]:
    ours = next((each["team"] for each in facts.next_players if each["name"] == facts.you), None)
    group = Message("action.partners", "Choose your partner")
    for name in (each["name"] for each in facts.next_players if each["team"] != ours):
        label = Message("action.partner", "Play with {name} as your partner", name=name)
        yield action(label, "partner", name) | {"weight": "button", "group": group, "choice": name}


def _send_away(name: str, is_person: bool) -> Action:
    kick = action(Message("action.kick", "Send {name} away", name=name), "kick", name) | {"player": name}
    cost = Message("confirm.kick", "{name} loses their place at this table.", name=name)
    return kick | {"confirm": cost} if is_person else kick


def _getting_up(facts: Facts) -> Iterator[Action]:
    if facts.in_the_round:
        kept = Message("confirm.quit", "Your cards are kept, and the game waits for you.")
        yield action(Message("action.quit", "Stop for now"), "quit") | {"confirm": kept}
        yield action(Message("action.leave-for-good", "Leave for good"), "leave") | {
            "confirm": _cost_of_leaving(facts)
        }
    elif facts.status["host"] and facts.first:
        yield action(Message("action.close", "Close the table"), "leave") | {"weight": "button"}
    else:
        yield LEAVE | {"weight": "main" if facts.out and not facts.may_sit_down else "button"}


def _cost_of_leaving(facts: Facts) -> str:
    status = facts.status
    if facts.play_is_over:
        return Message("confirm.leave-late", "Play is over, so your score stands, but you lose your seat.")
    bots = (
        any(each["bot"] and each["runner"] == facts.you for each in status["players"]) and status["address"]
    )
    return joined(
        [
            Message("confirm.leave", "You give up your cards, and can't win this round."),
            Message("confirm.leave-bots", "Your computer players go with you.") if bots else None,
        ]
    )


def _by_level(plain: Action, labels: Mapping[str, str], luck: bool) -> list[Action]:
    """In a game of pure luck, no level plays better than another."""
    if luck:
        return [plain]
    return [
        action(label, *plain["words"], level) | {"group": plain["label"], "choice": LEVEL_NAMES[level]}
        for level, label in labels.items()
    ]
