"""What one may do about someone who keeps the table waiting: nudge them, cover for them, or vote."""

from p2p_fish.actions import action
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net.room.door import named
from p2p_fish.node.attendance import AskKind
from p2p_fish.node.node import Node
from p2p_fish.node.seated.votes import NO_VOTE
from p2p_fish.view.build.facts import Facts, Someone

LATE = Message("command.late", "You have a place in the next round: wait for it to be dealt.")


def ask(node: Node, what: AskKind, typed: str) -> None:
    """Ask something of a person's own seat."""
    facts = node.report().facts
    who = named(typed, facts.people)
    if who.name == facts.you:
        raise FishError(Message("people.yourself", "That is your own name: choose someone else."))
    if what == "cover" and who.autoplay:
        return  # the others have agreed already
    if not who.online:
        text = Message(
            "people.out-of-reach",
            "{name}'s computer is out of reach, and only it has their cards: "
            "wait, or vote to carry on without them.",
            name=who.name,
        )
        raise FishError(
            text, action(Message("action.drop", "Carry on without {name}", name=who.name), "drop", who.name)
        )
    if not who.overdue:
        raise FishError(
            Message(
                "people.not-yet",
                "Give {name} time: that is for when the table has waited a minute for someone, "
                "or 20 seconds for someone who is away.",
                name=who.name,
            )
        )
    if what == "drop" and facts.coming and who.name != facts.coming["host"]:
        raise FishError(LATE)  # a host is here, whose vote it is
    if what == "drop" and who.name not in facts.may_drop:
        text = Message(
            "people.too-few",
            "Too few would be left without {name}: let the computer play for them.",
            name=who.name,
        )
        raise FishError(text)
    node.attendance.ask(what, who.key)


def take_back_vote(node: Node) -> None:
    if not any(each.what == "drop" for each in node.attendance.mine.asks):
        raise FishError(NO_VOTE)
    node.attendance.take_back("drop")


def overdue_host(facts: Facts) -> Someone | None:
    """Return the host of a first round, if they keep it waiting."""
    host = facts.coming["host"] if facts.first and facts.coming else None
    return next((each for each in facts.people if each.name == host != facts.you and each.overdue), None)
