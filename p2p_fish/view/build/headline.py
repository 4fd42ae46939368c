"""The one line that says what is asked of a person, or whom they wait for."""

from p2p_fish.locale.messages import Message, Plural, listed
from p2p_fish.view.build.facts import Facts
from p2p_fish.view.status import NextRoundView, Progress

_GETTING_READY = Message("headline.getting-ready", "Getting the cards ready.")
# What each step is called, and how much of the whole way lies before it and after it.
_STEPS = {
    "commit": (_GETTING_READY, 0.0, 0.1),
    "reveal": (_GETTING_READY, 0.1, 0.2),
    "shuffle": (Message("headline.shuffling", "Shuffling the cards."), 0.2, 0.9),
    "deal": (Message("headline.dealing", "Dealing the cards."), 0.9, 1.0),
    "rebuild": (Message("headline.rebuilding", "Making a new pile."), 0.0, 1.0),
    "open": (Message("headline.checking", "Checking everyone's cards."), 0.0, 1.0),
}


def headline(facts: Facts) -> str:
    status = facts.shown.status
    if facts.between_rounds:
        if facts.coming:
            return (_first_round if facts.first else _next_round)(facts, facts.coming)
        return Message("headline.over", "The game is over.")
    if status["moves"]:
        return status["prompt"] or Message("headline.your-turn", "Your turn.")
    others = facts.others(status["waiting_for"])
    if facts.stage == "paused":
        return _pause(facts, others)
    if progress := status["progress"]:
        doing = _STEPS.get(progress["stage"], _STEPS["commit"])[0]
        return (
            Message("headline.step", "{doing} Waiting for {names}.", doing=doing, names=listed(others))
            if others
            else doing
        )
    if others:
        return status["prompt"] or Message("headline.waiting", "Waiting for {names}.", names=listed(others))
    return _GETTING_READY if facts.stage == "dealing" else Message("headline.moving", "The cards are moving.")


def share_done(progress: Progress) -> float:
    _, start, end = _STEPS.get(progress["stage"], _STEPS["commit"])
    return round(start + (end - start) * progress["done"] / max(progress["of"], 1), 2)


def _first_round(facts: Facts, coming: NextRoundView) -> str:
    status = facts.status
    if status["words"]:
        return Message("headline.knocking", "Waiting for the host to let you in.")
    if status["seats"] and (free := status["seats"] - len(status["players"])) > 0:
        return Plural(
            "headline.more", "Waiting for {count} more player.", "Waiting for {count} more players.", free
        )
    if not status["host"]:
        return Message("headline.host-starts", "Waiting for {name} to start the game.", name=coming["host"])
    if not facts.suits(len(status["players"])):
        return Message("headline.alone", "Waiting for players to join.")
    return Message("headline.you-start", "Waiting for you to start the game, once everyone is here.")


def _next_round(facts: Facts, coming: NextRoundView) -> str:
    if facts.in_play:
        return Message("headline.late", "You have a seat in the next round.")
    keen = [each["name"] for each in coming["players"] if each["agreed"] and not each["bot"]]
    if coming["agreed"]:
        if slow := [name for name in coming["waiting_for"] if name not in keen] or facts.away:
            return Message("headline.to-agree", "Waiting for {names} to play again.", names=listed(slow))
        return Message("headline.all-agreed", "Everyone has agreed to play again.")
    if keen:
        return Plural(
            "headline.keen",
            "{names} wants to play again.",
            "{names} want to play again.",
            len(keen),
            names=listed(keen),
        )
    return Message("headline.over", "The game is over.")


def _pause(facts: Facts, others: list[str]) -> str:
    if away := facts.away:
        return Plural(
            "headline.away",
            "The game is paused: {names} is away.",
            "The game is paused: {names} are away.",
            len(away),
            names=listed(away),
        )
    if others:
        return Message(
            "headline.voting",
            "The game is paused: waiting for {names} to agree on who plays on.",
            names=listed(others),
        )
    return Message("headline.all-voting", "The game is paused until everyone agrees on who plays on.")
