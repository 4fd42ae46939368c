"""The notices about people: whom the table waits for, what can be done about it, and who is covered."""

from collections.abc import Iterator

from p2p_fish.actions import TAKE_OVER, Action, action
from p2p_fish.locale.messages import Message, Plural, joined, listed
from p2p_fish.view.build.facts import Facts, Someone
from p2p_fish.view.build.notice import notice
from p2p_fish.view.model import Notice

SEEN = action(Message("action.seen", "Got it"), "seen")
_HERE = action(Message("action.here", "I'm here"), "here")


def about_you(facts: Facts) -> Iterator[Notice]:
    if not (you := facts.me):
        return
    missed = (
        joined([Message("notice.meanwhile", "While you were away:"), *facts.missed]) if facts.missed else None
    )
    if you.covered:
        text = Message("notice.covered", "The others have let the computer play for you until you are back.")
        yield notice(joined([text, missed]), TAKE_OVER | {"words": _HERE["words"]}, code=text.code)
    elif you.autoplay:
        yield notice(Message("notice.autoplay", "The computer is playing for you."), TAKE_OVER)
    elif missed:
        yield notice(missed, SEEN, code="notice.meanwhile")
    if you.nudges:
        text = Plural(
            "notice.nudge",
            "A nudge from {names}: the table is waiting for you.",
            "{count} nudges from {names}: the table is waiting for you.",
            sum(you.nudges.values()),
            names=listed(you.nudges),
        )
        yield notice(text, _HERE, tone="warning", rings=True)
    elif you.overdue and not facts.out:
        yield notice(
            Message("notice.awaited", "The table is waiting for you."), _HERE, rings=bool(you.covers)
        )


def about_others(facts: Facts) -> Iterator[Notice]:
    votes = {voter: out for voter, out in facts.votes.items() if out}
    mine = votes.pop(facts.you, [])
    drops = {name: _drop(facts, name) for name in facts.may_drop if name not in mine}
    if mine:
        text = Message("notice.your-vote", "You vote to carry on without {names}.", names=listed(mine))
        yield notice(text, action(Message("action.stay", "Take back my vote"), "stay"))
    for out in dict.fromkeys(map(tuple, votes.values())):
        voters = [voter for voter in votes if tuple(votes[voter]) == out]
        text = Plural(
            "notice.vote",
            "{voters} votes to carry on without {names}.",
            "{voters} vote to carry on without {names}.",
            len(voters),
            voters=listed(voters),
            names=listed(out),
        )
        yield notice(text, *(drops.pop(name) for name in out if name in drops), tone="warning", rings=True)
    for who in facts.people:
        drop = [drops.pop(who.name)] if who.name in drops else []
        if who.overdue and who.online and who is not facts.me:
            yield _overdue(facts, who, drop)
        elif drop:
            gone = Message(
                "notice.away",
                "{name} is away. You can wait, or vote to carry on without them.",
                name=who.name,
            )
            yield notice(_slow(who) if who.online else gone, *drop, tone="warning")


def _overdue(facts: Facts, who: Someone, drop: list[Action]) -> Notice:
    name = who.name
    text = (
        Message("notice.walked-off", "{name} is away, and the table is waiting.", name=name)
        if who.away
        else _slow(who)
    )
    if facts.status["watching"] or facts.out:
        return notice(text, tone="warning")
    nudge = action(Message("action.nudge", "Nudge {name}", name=name), "nudge", name) | {"player": name}
    label = Message("action.cover", "Let the computer play for {name}", name=name)
    if facts.first:
        label = Message("action.cover-host", "Start, and let the computer play for {name}", name=name)
    cover = action(label, "cover", name) | {"player": name}
    asked: str = Plural(
        "notice.cover-asked",
        "{names} wants to let the computer play for {name}.",
        "{names} want to let the computer play for {name}.",
        len(who.covers),
        names=listed(who.covers),
        name=name,
    )
    if facts.you in who.covers:
        asked = Message("notice.cover-agreed", "The computer will play for {name} in a moment.", name=name)
    covers = [] if who.autoplay or facts.you in who.covers else [cover]
    return notice(
        joined([text, asked if who.covers else None]), nudge, *covers, *drop, code=text.code, tone="warning"
    )


def _slow(who: Someone) -> Message:
    return Message("notice.slow", "{name} is keeping the table waiting.", name=who.name)


def _drop(facts: Facts, name: str) -> Action:
    drop = action(Message("action.drop", "Carry on without {name}", name=name), "drop", name) | {
        "player": name
    }
    cost = Message(
        "confirm.drop", "If all the others vote for it too, {name} is out of this round.", name=name
    )
    return drop if facts.between_rounds else drop | {"confirm": cost}
