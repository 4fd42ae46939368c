"""What the prompt says about itself: on arrival, after a game, and when asked for help."""

from collections.abc import Mapping

from p2p_fish.faces.text import rooms, views
from p2p_fish.locale.messages import listed
from p2p_fish.plugins.catalog import GAMES
from p2p_fish.store.preferences import Preferences
from p2p_fish.view.status import Status


def welcome(status: Status, choosing: bool) -> list[str]:
    lines = [views.heading(status)]
    if status["phase"] == "lobby" or (status["address"] and not status["host"]):
        lines.append(rooms.rules_line(status["rules"]))
    lines += [
        f"House rule {rule.key}={status['rules'][rule.key]}: {rule.help}."
        for rule in GAMES[status["game"]].house_rules
        if status["rules"].get(rule.key, rule.default) != rule.default
    ]
    if choosing:
        lines.append('"rules" tells how to play, and "help" lists the commands.')
    if status["phase"] == "lobby" and status["host"]:
        lines += rooms.invitation(status)
    elif status["address"] or status.get("watching"):
        lines.append(f"At the table: {listed([rooms.who(player, status) for player in status['players']])}.")
    return lines


def offer_lesson(status: Status, preferences: Preferences) -> list[str]:
    """Return the offer of a lesson, the first time that this game is met here."""
    if not preferences.is_new_to(status["game"]):
        return []
    preferences.offered_lesson(status["game"])
    return [f'New to {status["playing"]["title"]}? Type "learn" for a minute of pictures and practice.']


def what_next(status: Status) -> list[str]:
    if status.get("watching"):
        return ['Stay to watch the next round, or "quit".']
    coming = status.get("next")
    if not coming:
        return ['"quit" ends here.']
    if len(coming["players"]) < 2:
        return ['"addbot" adds a computer player for another round, and "quit" ends here.']
    hosting = ['"again GAME" changes the game: "games" lists them.'] if status["host"] else []
    return ['"again" plays another round, and "quit" ends here.', *hosting]


def help_lines(status: Status, moves: Mapping[str, str]) -> list[str]:
    """`moves` has a line of help for each of the game's verbs."""
    looking = ["status: the whole table", "rules: how to play", "learn: the same in pictures, with practice"]
    pace = "pace step, slow, normal or fast: how play is told"
    if status.get("watching"):
        return ["You can type:", *(f"  {line}" for line in [*looking, pace, "quit: stop watching"])]
    luck, with_people = status["playing"]["luck"], bool(status["address"])
    in_lobby = status["phase"] == "lobby"
    offered = {
        "start: deal the cards": status["host"] and in_lobby,
        **dict.fromkeys(moves.values(), True),
        "hand: your cards": True,
        "hint: a good move, and why": not luck,
        **dict.fromkeys([*looking, pace], True),
        "hands-on on or off: do each small step of play yourself": True,
        'autoplay: the computer plays for you, until "autoplay off"': True,
        "say TEXT: talk to the table": with_people and status.get("talk", True),
        'drop PLAYER: vote to carry on without someone who is away; "stay" undoes it': with_people,
        f"addbot{'' if luck else ' easy, normal or hard'}: add a computer player": status["host"],
        "admit PLAYER: let someone in": status["host"] and status["private"],
        "kick PLAYER: send someone away": status["host"],
        "web: let phones and tablets join": with_people,
        "again: play another round": True,
        'again GAME RULE=VALUE: play another game, or by other rules; "games" lists them': status["host"],
        "quit: stop for now": True,
        "leave: give up your seat for good": True,
    }
    return ["You can type:", *(f"  {line}" for line, applies in offered.items() if applies)]
