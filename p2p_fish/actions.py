"""Something that a person may do. A terminal spells it as a command, and the page draws it as a button."""

from typing import Literal, NotRequired, TypedDict

from p2p_fish.locale.messages import Message


class Action(TypedDict):
    words: list[str]  # they run as a command line
    label: str
    # "main" is what most people do next, "button" is on show too, and any other action is in the menu.
    weight: NotRequired[Literal["main", "button"]]
    player: NotRequired[str]  # whom it is about, so that it can stand by their seat
    confirm: NotRequired[str]  # what it costs, to be read before it is done
    # Actions with the same `group` may share one button with that label, and then differ by `choice`.
    group: NotRequired[str]
    choice: NotRequired[str]
    form: NotRequired[Literal["game"]]  # a face asks for a game and its rules, and adds them to `words`


def action(label: str, *words: str) -> Action:
    return {"words": list(words), "label": label}


# The usual ways out of an error.
SOLO = action(Message("action.solo", "Play the computer"), "solo")
HOST = action(Message("action.host", "Open a table"), "host")
JOIN = action(Message("action.join", "Join a table"), "join")
TABLES = action(Message("action.tables", "Find another table"), "tables")
RESUME = action(Message("action.resume", "Return to the game"), "resume")
HISTORY = action(Message("action.history", "See past games"), "history")
LEAVE = action(Message("action.leave", "Leave"), "leave")
SIT_DOWN = action(Message("action.sit-down", "Play in the next round"), "sit-down")
AGAIN = action(Message("action.again", "Play again"), "again")
ADD_BOT = action(Message("action.addbot", "Add a computer player"), "addbot")
TAKE_OVER = action(Message("action.take-over", "I'm back: let me play"), "autoplay", "off")
