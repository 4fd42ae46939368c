"""All that can be done at a table besides playing, as the items of a menu."""

from collections.abc import Callable, Iterable
from functools import partial

from p2p_fish.actions import Action, action
from p2p_fish.faces.screen.drawing.hands import has_open_hands
from p2p_fish.faces.screen.frame.widgets import Item
from p2p_fish.faces.screen.pages.help import SCORES_AND_HANDS, STORY
from p2p_fish.faces.screen.pages.phones import ON_PHONES
from p2p_fish.faces.screen.show.shown import Showing, grouped
from p2p_fish.locale.messages import Message

Obey = Callable[[Action], None]

LEARN = action(Message("screen.learn-this", "Learn this game in pictures"), "learn")
LAST_TRICK = action(Message("screen.last-trick", "Last trick"), "last_trick")
SCORES = action(SCORES_AND_HANDS, "sheet")
SORT = action(Message("screen.sort", "Sort"), "sort")
_PHONES = action(ON_PHONES, "web")
_TALK = action(Message("screen.say-something", "Say something"), "talk")
_STORY = action(STORY, "events")
_RULES = action(Message("screen.read-rules", "Read the rules"), "help")


def own_actions(showing: Showing) -> list[Action]:
    """Return what the screen itself offers just now."""
    view, table = showing.latest, showing.table
    conditions = (
        (
            LAST_TRICK,
            any(zone["shape"] == "trick" for zone in showing.view["zones"]) and not showing.view["outcome"],
        ),
        (SCORES, "sheet" in table.game or (showing.view["outcome"] and has_open_hands(table))),
        (SORT, any("orders" in zone for zone in showing.view["zones"])),
        (_PHONES, view["address"]),
        (_TALK, view["may_talk"]),
    )
    return [*(each for each, holds in conditions if holds), _STORY, LEARN, _RULES]


def menu_items(showing: Showing, obey: Obey) -> list[Item | None]:
    """Return every action of the view, what most people do next first, and then the screen's own pages."""
    offered = sorted(grouped(showing.latest["actions"]), key=lambda each: each.get("weight") != "main")
    # Nobody should find the finger on a way out merely because nothing else is on offer.
    leaving = [each for each in offered if is_a_way_out(each) and each.get("weight") != "main"]
    return [
        *items_of([*(each for each in offered if each not in leaving), *own_actions(showing), *leaving], obey)
    ]


def items_of(actions: Iterable[Action], obey: Obey) -> list[Item]:
    return [Item(" ".join(each["words"]), each["label"], partial(obey, each)) for each in actions]


def is_a_way_out(offered: Action) -> bool:
    return offered["words"] in (["quit"], ["leave"])
