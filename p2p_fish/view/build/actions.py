"""All that a person may do now, besides a move, talk, and answering a notice."""

from collections.abc import Iterator, Mapping

from p2p_fish.actions import ADD_BOT, AGAIN, LEAVE, SIT_DOWN, Action, action
from p2p_fish.locale.messages import Message
from p2p_fish.view.build.facts import Facts
from p2p_fish.view.build.notices import is_on_autoplay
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
    if not is_on_autoplay(facts):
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
        too_few = not facts.suits(len(facts.next_players))
        for each in _by_level(ADD_BOT, _ADD_BOT_AT, facts.next_rules.info.luck):
            yield each | {"weight": "main" if too_few else "button"}
    if facts.between_rounds:
        yield action(Message("action.terms", "Change the game"), "terms") | {
            "weight": "button",
            "form": "game",
        }
    staying = [facts.you] if facts.between_rounds else [each["name"] for each in facts.status["players"]]
    for player in facts.next_players:
        if player["name"] not in staying:
            yield _send_away(player["name"], is_person=not player["bot"])
    seated = {each["name"] for each in facts.next_players}
    yield from (_send_away(name, is_person=True) for name in facts.status["watchers"] if name not in seated)


def _send_away(name: str, is_person: bool) -> Action:
    kick = action(Message("action.kick", "Send {name} away", name=name), "kick", name) | {"player": name}
    cost = Message("confirm.kick", "{name} loses their place at this table.", name=name)
    return kick | {"confirm": cost} if is_person else kick


def _getting_up(facts: Facts) -> Iterator[Action]:
    if facts.in_the_round:
        kept = Message("confirm.quit", "Your cards are kept, and the game waits for you.")
        lost = Message("confirm.leave", "You give up your cards, and can't win this round.")
        yield action(Message("action.quit", "Stop for now"), "quit") | {"confirm": kept}
        yield action(Message("action.leave-for-good", "Leave for good"), "leave") | {"confirm": lost}
    elif facts.status["host"] and facts.first:
        yield action(Message("action.close", "Close the table"), "leave") | {"weight": "button"}
    else:
        yield LEAVE | {"weight": "main" if facts.out and not facts.may_sit_down else "button"}


def _by_level(plain: Action, labels: Mapping[str, str], luck: bool) -> list[Action]:
    """In a game of pure luck, no level plays better than another."""
    if luck:
        return [plain]
    return [
        action(label, *plain["words"], level) | {"group": plain["label"], "choice": LEVEL_NAMES[level]}
        for level, label in labels.items()
    ]
