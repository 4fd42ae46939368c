"""The view as lines of text, for the prompt and the shell.

No name stands in a column, so a screen reader can read every line and no name can break one.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from p2p_fish.client.printing import indented
from p2p_fish.faces.text import action_lines, card_text, match_lines, offer_lines, zone_lines
from p2p_fish.faces.text.phrases import figures, labelled, noted
from p2p_fish.locale.messages import Message, Plural, listed
from p2p_fish.view.spelling import program_elsewhere

if TYPE_CHECKING:
    from p2p_fish.view.model import SeatView, TableView, Terms
    from p2p_fish.view.status import News, Reply


class Reader(NamedTuple):
    at_prompt: bool = False  # where a letter or Enter can make a move
    sees_grids: bool = False  # they are on show elsewhere, and are left out of lines that last
    order: str = ""  # the code of the way to sort the hand, if not the game's own


IN_A_SHELL = Reader()
NOTHING_YET = Message("story.nothing", "Nothing has happened yet.")


def story(news: Iterable[News]) -> list[str]:
    return [item["text"] for item in news if "text" in item]


def story_and_next(reply: Reply) -> list[str]:
    """Return what happened, and then what the table waits for."""
    return story(without_last_turn(reply["news"])) + next_step(reply["view"])


def without_last_turn(news: list[News]) -> list[News]:
    """Leave out a closing "It is Ben's turn", which `next_step` says better."""
    return news[:-1] if news and news[-1]["event"] == "turn" else news


def heading(view: TableView) -> str:
    title = noted(view["heading"], [view["subheading"]])
    return Message("line.heading", "{title}. You are {name}.", title=title, name=view["you"])


def table(view: TableView, reader: Reader = IN_A_SHELL) -> list[str]:
    """Return all that the player may want to know, and all that they may do."""
    lines = [heading(view)]
    if view["stage"] in ("playing", "paused"):
        seats = [labelled(who(seat), zone_lines.holdings(seat, view)) for seat in view["seats"]]
        lines += [
            *indented(*seats),
            *match_lines.sides(view),
            *match_lines.sheet(view),
            *match_lines.last_trick(view),
            *match_lines.choosing(view),
            *zone_lines.middle(view),
            *_grids(view, reader),
            *offer_lines.own_cards(view, reader.order),
        ]
    lines += [*ending(view), *room(view), *_watchers(view), *invitation(view), *_asked_of_you(view, reader)]
    return lines + action_lines.in_the_menu(view)


def next_step(view: TableView, reader: Reader = IN_A_SHELL) -> list[str]:
    """Return what the table waits for, with all that the player needs to do their part."""
    before = (
        ["", *offer_lines.before_a_move(view, reader.order)]
        if view["offers"]
        else [*ending(view), *room(view)]
    )
    return [*before, *_grids(view, reader), *_asked_of_you(view, reader)]


def _asked_of_you(view: TableView, reader: Reader) -> list[str]:
    notices = [line for notice in view["notices"] for line in action_lines.notice_lines(notice)]
    return [*notices, *question(view, reader), *action_lines.on_show(view)]


def question(view: TableView, reader: Reader) -> list[str]:
    return (
        offer_lines.how_to_move(view, reader.at_prompt, reader.sees_grids)
        if view["offers"]
        else [view["headline"]]
    )


def on_request(view: TableView, part: str) -> list[str]:
    if part == "trick":
        return match_lines.last_trick(view) or [Message("trick.none", "No trick has been taken yet.")]
    return match_lines.sheet(view) or scores((who(seat), seat["score"]) for seat in view["seats"])


def hand(view: TableView, order: str = "") -> list[str]:
    you = next((seat for seat in view["seats"] if seat["you"]), None)
    if not you:
        return [Message("hand.no-seat", "You have no seat in this round, so you have no cards.")]
    groups = zone_lines.own_hand(view, order)
    if not groups:
        if not view["zones"] or any(zone["name"] == "hand" for zone in view["zones"]):
            return [Message("hand.empty", "You have no cards.")]
        no_hands = Message("hand.none-in-game", "Nobody holds cards in their hand in this game.")
        return [no_hands, labelled(who(you), zone_lines.holdings(you, view))]
    wanted = {pick.get("sign", "") for pick in offer_lines.picks(view)}
    count = Plural("hand.count", "You have {count} card:", "You have {count} cards:", sum(map(len, groups)))
    lines = [card_text.group_line(group, wanted, zone_lines.is_by_suit(view, order)) for group in groups]
    return [count, *indented(*lines), *zone_lines.own_melds(view)]


def ending(view: TableView) -> list[str]:
    """Return the scores, the verdict and the evening's tally. Empty unless a round is over."""
    if not (outcome := view["outcome"]):
        return []
    lines = [*zone_lines.opened_hands(view), *match_lines.sheet(view)]
    lines += scores((who(row["seat"]), row["seat"]["score"]) for row in outcome["rows"])
    lines += [outcome["headline"], *outcome["remarks"]]
    if view["round"] > 1:
        wins = figures((seat["name"], seat["wins"]) for seat in view["seats"])
        lines.append(Message("line.wins-here", "Wins at this table: {wins}.", wins=wins))
    return lines


def scores(rows: Iterable[tuple[str, str]]) -> list[str]:
    lines = indented(*(labelled(name, score) for name, score in rows))
    return [Message("line.scores", "Scores:"), *lines] if lines else []


def room(view: TableView) -> list[str]:
    """Return who plays the coming round, and what, unless that is as in the round just ended."""
    coming = view["room"]
    if not coming or (view["outcome"] and not coming["changed"]):
        return []
    terms, seats = coming["terms"], listed(map(who, coming["seats"]))
    return [
        Message("line.room", "{room}: {players}.", room=coming["title"], players=seats),
        terms_line(terms),
        *unusual_rules(terms),
    ]


def how_to_change_terms(view: TableView) -> list[str]:
    terms = view["room"]["terms"] if view["room"] else view["terms"]
    how = Message(
        "line.change-terms",
        'Between rounds, the host changes it with "terms GAME RULE=VALUE". "games" lists the games.',
    )
    return [terms_line(terms), how]


def terms_line(terms: Terms) -> str:
    rules = rules_line({rule["key"]: rule["value"] for rule in terms["rules"]})
    return Message(
        "line.terms",
        "The game is {title}. {rules}",
        title=noted(terms["title"], [terms["deck"]["title"] if terms["deck"] else None]),
        rules=rules,
    )


def rules_line(rules: Mapping[str, str]) -> str:
    usual = Message("line.usual-rules", "Rules: the usual ones.")
    # A deck of one's own is among the rules, with a line for each set.
    settings = ", ".join(f"{key}={value}" for key, value in rules.items() if "\n" not in value)
    return Message("line.rules", "Rules: {rules}.", rules=settings) if settings else usual


def unusual_rules(terms: Terms) -> list[str]:
    return [
        Message(
            "line.house-rule",
            "House rule {key}={value}: {help}.",
            key=rule["key"],
            value=rule["value"],
            help=rule["help"],
        )
        for rule in terms["rules"]
        if not rule["usual"]
    ]


def invitation(view: TableView) -> list[str]:
    has_room = view["stage"] == "waiting" and view["room"] and view["room"]["free"]
    if not (has_room and view["hosting"] and view["join_command"]):
        return []
    join = f"{program_elsewhere()} join"
    how = Message(
        "line.invitation", 'On the other computer, run "{command}". If it finds no table, run:', command=join
    )
    return [how, *indented(view["join_command"])]


def who(seat: SeatView) -> str:
    """Return a name with all that sets this player apart: "Otter (hard bot, run by Ben, away)"."""
    you = Message("line.you", "you") if seat["you"] else None
    return noted(seat["name"], [you, *(badge["text"] for badge in seat["badges"])])


def hint(reply: Reply) -> list[str]:
    advice, view = reply["hint"], reply["view"]
    shown = (offer_lines.as_shown(each, view) for each in view["offers"] if each["words"] == advice["move"])
    return [
        Message("line.hint", 'Try "{move}".', move=" ".join(next(shown, advice["move"]))),
        advice["reason"],
    ]


def hands_on(is_on: bool) -> str:
    on = Message("line.hands-on", "Hands-on play is on.")
    return on if is_on else Message("line.hands-off", "Hands-on play is off.")


def out_of_time(view: TableView) -> str:
    return Message(
        "wait.timed-out", "Time ran out before it was your move. {headline}", headline=view["headline"]
    )


def _watchers(view: TableView) -> list[str]:
    names = view["watchers"]
    return [Message("line.watchers", "Watching: {names}.", names=listed(names))] if names else []


def _grids(view: TableView, reader: Reader) -> list[str]:
    return [] if reader.sees_grids or view["outcome"] else zone_lines.grids(view)
