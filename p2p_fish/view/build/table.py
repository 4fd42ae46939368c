"""Puts the whole view together."""

from p2p_fish.actions import Action
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.model.sets import SETS
from p2p_fish.locale.messages import Message, joined
from p2p_fish.view.build.actions import actions
from p2p_fish.view.build.facts import Facts
from p2p_fish.view.build.headline import headline, share_done
from p2p_fish.view.build.notices import notices
from p2p_fish.view.build.outcome import outcome
from p2p_fish.view.build.seats import seats_in_the_room, seats_on_show
from p2p_fish.view.model import Room, RuleView, TableView, Terms
from p2p_fish.view.status import NextRoundView


def build_view(facts: Facts, address: str | None) -> TableView:
    own, shown = facts.status, facts.shown.status
    seats, to_know = seats_on_show(facts), notices(facts)
    answers: list[Action] = [each for notice in to_know for each in notice["actions"]]
    return {
        "stage": facts.stage,
        "headline": headline(facts),
        "heading": _heading(facts),
        "subheading": _subheading(facts),
        "table": own["table"],
        "table_id": facts.table_id,
        "private": own["private"],
        "you": facts.you,
        "hosting": own["host"],
        "watching": own["watching"],
        "moment": facts.coming["id"] if facts.between_rounds and facts.coming else shown["head"],
        "round": shown["round"],
        "terms": terms_of(facts.shown.rules),
        "game": shown["playing"],
        "seats": seats,
        "turn": shown["turn"],
        "awaited": _awaited(facts),
        "zones": shown["zones"],
        "offers": shown["offers"],
        "new_card": shown["new_card"],
        "progress": share_done(shown["progress"]) if shown["progress"] else None,
        "actions": [*answers, *actions(facts)],
        "notices": to_know,
        "outcome": outcome(facts, seats) if facts.between_rounds else None,
        "room": _room(facts, facts.coming) if facts.between_rounds and facts.coming else None,
        "watchers": own["watchers"],
        "may_talk": own["talk"] and not (own["watching"] or own["words"] or facts.out),
        "hands_on": own["hands_on"],
        "address": address,
        "join_command": own["join_command"],
    }


def terms_of(rules: Rules) -> Terms:
    shown: list[RuleView] = [
        {
            "key": rule.key,
            "label": rule.heading,
            "value": rules[rule.key],
            "shown": rule.say(rules[rule.key]),
            "help": rule.help,
            "usual": rules[rule.key] == rule.default,
        }
        for rule in rules.info.house_rules
    ]
    return {
        "game": rules.game,
        "title": rules.info.title,
        "rules": sorted(shown, key=lambda rule: rule["usual"]),
        "deck": {"title": rules.sets.title, "value": rules.values[SETS]} if rules.sets else None,
    }


def _heading(facts: Facts) -> str:
    title, number = facts.shown.rules.info.title, facts.shown.status["round"]
    return (
        Message("heading.round", "{title}, round {number}", title=title, number=number)
        if number > 1
        else title
    )


def _subheading(facts: Facts) -> str:
    status = facts.status
    table = status["table"] if status["address"] or status["watching"] else None
    return joined(
        [table, Message("heading.watching", "You are watching") if status["watching"] else None], " · "
    )


def _awaited(facts: Facts) -> list[str]:
    status = facts.shown.status
    waited_for = (
        facts.coming["waiting_for"] if facts.between_rounds and facts.coming else status["waiting_for"]
    )
    if facts.stage == "dealing" or (facts.stage == "playing" and (facts.is_moving or not status["prompt"])):
        return []
    return [
        each["name"]
        for each in status["players"]
        if each["name"] in waited_for and not (each["bot"] or each["autoplay"])
    ]


def _room(facts: Facts, coming: NextRoundView) -> Room:
    status = facts.status
    title = Message("room.next", "In the next round")
    if facts.first:
        title = (
            Message("room.private", "Private table")
            if status["private"]
            else Message("room.first", "At the table")
        )
    stayed = [each["name"] for each in facts.shown.status["players"] if not each["left"]]
    changed = coming["changed"] or stayed != [each["name"] for each in coming["players"]]
    unplayable = Terms(game=coming["game"], title=coming["title"], rules=[], deck=None)
    terms = terms_of(facts.next_rules) if facts.next_rules else unplayable
    return {
        "title": title,
        "terms": terms,
        "changed": changed,
        "seats": seats_in_the_room(facts),
        "earlier_rules": facts.earlier_rules,
        "free": facts.free_seats,
        "safety_words": status["words"] or "",
    }
