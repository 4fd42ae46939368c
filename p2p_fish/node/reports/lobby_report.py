"""Puts a lobby into the status JSON: a table's first, or the one in which a latecomer waits."""

import os
from collections.abc import Collection

from p2p_fish.crypto.identity import fingerprint
from p2p_fish.engine.model.rules import Rules
from p2p_fish.net.link.frames import NextRoundPlace
from p2p_fish.net.room.guest import Guest
from p2p_fish.net.room.lobby import Lobby
from p2p_fish.text import MAX_NAME, clean
from p2p_fish.view.round import before_the_deal
from p2p_fish.view.status import NextRoundView, PlayerStatus, Status


def lobby_status(side: Lobby | Guest, name: str, address: str | None, new_keys: Collection[bytes]) -> Status:
    terms = side.terms
    status = blank_status(terms.title, terms.rules, name, address)
    status["private"], status["seats"], status["talk"] = terms.private, terms.seats, terms.talk
    status["players"] = [
        blank_player(each.name, each.key, each.level, each.runner or None, new_keys) for each in side.players
    ]
    status["waiting_for"] = [] if terms.seats else [side.players[0].name]
    status["host"] = isinstance(side, Lobby)
    if isinstance(side, Guest):
        status["you"] = side.me.name if side.me else name
        status["words"] = side.words
        for shown, each in zip(status["players"], side.players, strict=True):
            shown["online"] = side.link is not None or each.key != side.ticket.host
        if side.place:
            status["late"], status["round"] = True, side.place.round
            tally = {clean(winner, MAX_NAME): wins for winner, wins in side.place.tally}
            status["tally"] = {each.name: 0 for each in side.players} | tally
            status["next"] = coming = _place(side, side.place, status["players"])
            status["waiting_for"] = coming["waiting_for"]
    return status


def _place(guest: Guest, place: NextRoundPlace, players: list[PlayerStatus]) -> NextRoundView:
    seated = {each.key for each in place.offer.seated}
    late = {each.name for each in guest.players if not each.level and each.key not in seated}
    agreed = late | {each.name for each in guest.players if each.key in place.agreed}
    return {
        "id": "",
        "game": guest.terms.rules.game,
        "title": guest.terms.rules.info.title,
        "rules": dict(guest.terms.rules.values),
        "changed": False,
        "host": guest.ticket.host_name,
        "players": [
            {
                "name": each["name"],
                "bot": each["bot"],
                "runner": each["runner"],
                "online": each["online"],
                "fingerprint": each["fingerprint"],
                "agreed": each["name"] in agreed or bool(each["bot"] and each["runner"] in agreed),
                "late": each["name"] in late,
            }
            for each in players
        ],
        "agreed": True,
        "waiting_for": [each["name"] for each in players if not each["bot"] and each["name"] not in agreed],
        "may_drop": [],
        "problem": None,
    }


def blank_player(
    name: str, key: bytes, level: str, runner: str | None, new_keys: Collection[bytes]
) -> PlayerStatus:
    return {
        "name": name,
        "cards": 0,
        "score": 0,
        "laid": [],
        "online": True,
        "left": False,
        "bot": level or None,
        "fingerprint": fingerprint(key),
        "new_key": key in new_keys,
        "runner": runner,
        "autoplay": None,
    }


def blank_status(title: str, rules: Rules, you: str, address: str | None) -> Status:
    playing, pile = before_the_deal(rules)
    return {
        "phase": "lobby",
        "game": rules.game,
        "rules": dict(rules.values),
        "you": you,
        "pid": os.getpid(),
        "address": address,
        "step": 0,
        "head": "",
        "players": [],
        "pile": pile,
        "turn": None,
        "waiting_for": [],
        "hand": [],
        "moves": [],
        "result": None,
        "table": title,
        "host": False,
        "private": False,
        "seats": None,
        "join_command": None,
        "round": 1,
        "tally": {},
        "progress": None,
        "asking": None,
        "new_card": None,
        "votes": {},
        "again": [],
        "knocking": [],
        "words": None,
        "faults": {},
        "playing": playing,
        "zones": [],
        "offers": [],
        "prompt": "",
        "next": None,
        "late": False,
        "talk": True,
        "watching": False,
        "watchers": [],
        "meanwhile": None,
        "hands_on": False,
        "warnings": [],
        "headline": "",
        "actions": [],
        "notices": [],
    }
