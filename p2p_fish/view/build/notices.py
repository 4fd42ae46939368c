"""What a person should know now, each with the actions that answer it."""

from collections.abc import Iterator

from p2p_fish.actions import SOLO, TABLES, Action, action
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, joined
from p2p_fish.net.room.door import knocking
from p2p_fish.view.build.facts import Facts
from p2p_fish.view.build.notice import notice
from p2p_fish.view.build.people import SEEN, about_others, about_you
from p2p_fish.view.model import Notice


def notices(facts: Facts) -> list[Notice]:
    return [
        *about_you(facts),
        *_at_the_door(facts),
        *about_others(facts),
        *_own_place(facts),
        *map(_warning, facts.troubles),
    ]


def _warning(error: FishError) -> Notice:
    return _trouble(error, SEEN | {"words": [*SEEN["words"], error.code]})


def _trouble(error: FishError, *answers: Action) -> Notice:
    shown = notice(error.message, *answers, code=error.code, tone="warning")
    return shown | {"afterwards": error.actions} if error.actions else shown


def _own_place(facts: Facts) -> Iterator[Notice]:
    if facts.out:
        yield _trouble(FishError(facts.out.message, *([] if facts.may_sit_down else [TABLES, SOLO])))
    if words := facts.status["words"]:
        yield notice(
            Message(
                "notice.words", "Read these words to the host, who should see the same: {words}", words=words
            )
        )
    if facts.between_rounds and facts.coming and (problem := facts.coming["problem"]):
        yield notice(problem, tone="warning")
    if facts.game_file and facts.between_rounds and facts.status["host"] and facts.status["address"]:
        yield notice(
            Message(
                "notice.game-file",
                "Whoever joins from another computer needs a copy of {file} from you.",
                file=facts.game_file,
            )
        )
    if facts.on_hearsay:
        yield notice(
            Message(
                "notice.hearsay",
                "This computer doesn't have this game, so it shows what the players' computers say, "
                "unchecked.",
            )
        )
    if facts.status["late"] and not facts.between_rounds:
        yield notice(Message("notice.late", "You have a seat in the next round."), tone="good")


def _at_the_door(facts: Facts) -> Iterator[Notice]:
    for guest in facts.status["knocking"] if facts.status["host"] else ():
        name = guest["name"]
        text = knocking(name, guest["words"], guest["watcher"])
        new_key = Message("notice.knock-new-key", "Take care: this is a known name with a new key.")
        admit = action(Message("action.admit", "Let {name} in", name=name), "admit", name)
        refuse = action(Message("action.refuse", "Turn {name} away", name=name), "kick", name)
        yield notice(
            joined([new_key, text]) if guest["new_key"] else text,
            *[admit] * (guest["watcher"] or facts.free_seats > 0),
            refuse,
            code=text.code,
            rings=True,
        )
