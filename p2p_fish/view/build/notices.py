"""What a person should know now, each with the actions that answer it."""

from collections.abc import Iterator

from p2p_fish.actions import SOLO, TABLES, TAKE_OVER, Action, action
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, Plural, joined, listed
from p2p_fish.net.room.door import knocking
from p2p_fish.view.build.facts import Facts
from p2p_fish.view.model import Notice, Tone


def notices(facts: Facts) -> list[Notice]:
    return [*_own_place(facts), *_at_the_door(facts), *_votes(facts), *map(_trouble, facts.troubles)]


def notice(text: str, *actions: Action, code: str = "", tone: Tone = "plain", rings: bool = False) -> Notice:
    code = code or getattr(text, "code", "warning")
    return {"code": code, "text": text, "actions": list(actions), "tone": tone, "rings": rings}


def _trouble(error: FishError) -> Notice:
    shown = notice(error.message, code=error.code, tone="warning")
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
    if facts.status["late"] and not facts.between_rounds:
        yield notice(Message("notice.late", "You have a seat in the next round."), tone="good")
    if is_on_autoplay(facts):
        yield notice(Message("notice.autoplay", "The computer is playing for you."), TAKE_OVER)


def is_on_autoplay(facts: Facts) -> bool:
    players = () if facts.status["watching"] else facts.status["players"]
    return any(each["name"] == facts.you and each["autoplay"] for each in players)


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


def _votes(facts: Facts) -> Iterator[Notice]:
    votes = {voter: out for voter, out in facts.status["votes"].items() if out}
    mine = votes.pop(facts.you, [])
    drops = {name: _drop(facts, name) for name in facts.may_drop if name not in mine}
    if mine:
        text = Message("notice.your-vote", "You vote to carry on without {names}.", names=listed(mine))
        yield notice(text, action(Message("action.stay", "Take back my vote"), "stay"))
    for out in dict.fromkeys(map(tuple, votes.values())):
        voters = [voter for voter in votes if tuple(votes[voter]) == out]
        yield notice(
            Plural(
                "notice.vote",
                "{voters} votes to carry on without {names}.",
                "{voters} vote to carry on without {names}.",
                len(voters),
                voters=listed(voters),
                names=listed(out),
            ),
            *(drops.pop(name) for name in out if name in drops),
            tone="warning",
            rings=True,
        )
    for name, drop in drops.items():
        away = Message(
            "notice.away", "{name} is away. You can wait, or vote to carry on without them.", name=name
        )
        slow = Message(
            "notice.slow",
            "{name} is keeping the table waiting. You can vote to carry on without them.",
            name=name,
        )
        yield notice(away if name in facts.away else slow, drop, tone="warning")


def _drop(facts: Facts, name: str) -> Action:
    drop = action(Message("action.drop", "Carry on without {name}", name=name), "drop", name) | {
        "player": name
    }
    if facts.between_rounds:
        return drop
    return drop | {
        "confirm": Message(
            "confirm.drop", "If all the others vote for it too, {name} is out of this round.", name=name
        )
    }
