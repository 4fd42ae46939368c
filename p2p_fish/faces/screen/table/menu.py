"""All that can be done at a table besides playing, as the items of a menu."""

from collections.abc import Callable, Iterable
from functools import partial

from p2p_fish.actions import Action, action
from p2p_fish.faces.screen.frame.widgets import Item
from p2p_fish.faces.screen.pages.help import STORY
from p2p_fish.faces.screen.pages.phones import ON_PHONES
from p2p_fish.faces.screen.show.shown import grouped
from p2p_fish.locale.messages import Message
from p2p_fish.view.model import TableView

Obey = Callable[[Action], None]

LEARN = action(Message("screen.learn-this", "Learn this game in pictures"), "learn")
_PHONES = action(ON_PHONES, "web")
_TALK = action(Message("screen.say-something", "Say something"), "talk")
_STORY = action(STORY, "events")
_RULES = action(Message("screen.read-rules", "Read the rules"), "help")


def menu_items(view: TableView, obey: Obey) -> list[Item | None]:
    """Return every action of the view, what most people do next first, and then the screen's own pages."""
    offered = sorted(grouped(view["actions"]), key=lambda each: each.get("weight") != "main")
    own = [*[_PHONES] * bool(view["address"]), *[_TALK] * view["may_talk"], _STORY, LEARN, _RULES]
    # Nobody should find the finger on a way out merely because nothing else is on offer.
    leaving = [each for each in offered if is_a_way_out(each) and each.get("weight") != "main"]
    return [*items_of([*(each for each in offered if each not in leaving), *own, *leaving], obey)]


def items_of(actions: Iterable[Action], obey: Obey) -> list[Item]:
    return [Item(" ".join(each["words"]), each["label"], partial(obey, each)) for each in actions]


def is_a_way_out(offered: Action) -> bool:
    return offered["words"] in (["quit"], ["leave"])
