"""The sentences for the table's own news: talk, and who comes and goes. A game words its own events."""

from p2p_fish.engine.model.rules import Rules
from p2p_fish.locale.messages import Message, joined, listed
from p2p_fish.view.status import News


def described(rules: Rules) -> str:
    """Return "Go Fish (book=2)"."""
    unusual = [
        f"{rule.key}={rules[rule.key]}" for rule in rules.info.house_rules if rules[rule.key] != rule.default
    ]
    unusual += [rules.sets.title] if rules.sets else []
    if not unusual:
        return rules.info.title
    return Message(
        "news.game-with-rules", "{title} ({rules})", title=rules.info.title, rules=joined(unusual, ", ")
    )


def told(news: News, you: str) -> News:
    """Return the news with its sentence for this listener."""
    name = news.get("player", "")
    match news["event"]:
        case "say":
            talk = news["text"]
            yours = Message("news.you-say", "You say: {talk}", talk=talk)
            if later := news.get("later"):
                yours = Message(
                    "news.you-say-later",
                    "You say: {talk} (not sent to {names} yet)",
                    talk=talk,
                    names=listed(later),
                )
            theirs = Message("news.says", "{name} says: {talk}", name=name, talk=talk)
            return news | {"speech": talk, "text": yours if name == you else theirs}
        case _ if "text" in news:
            return news
        case "join" if name == you:
            text = Message("news.you-join", "You sit down at the table.")
        case "join":
            text = Message("news.joins", "{name} sits down at the table.", name=name)
        case "part" if name == you:
            text = Message("news.you-part", "You leave the table.")
        case "part":
            text = Message("news.parts", "{name} leaves the table.", name=name)
        case "away":
            text = Message("news.away", "{name} is away.", name=name)
        case "back":
            text = Message("news.back", "{name} is back.", name=name)
        case "round":
            text = Message("news.round", "Round {number} begins.", number=news["what"])
        case _:
            return news
    return news | {"text": text}
