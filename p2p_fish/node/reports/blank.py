"""A status in which nothing has happened yet."""

import os
from collections.abc import Collection

from p2p_fish.crypto.identity import fingerprint
from p2p_fish.engine.model.rules import Rules
from p2p_fish.table.charter import Charter
from p2p_fish.view.round import before_the_deal
from p2p_fish.view.status import PlayerStatus, Status


def undealt_status(
    charter: Charter, you: str, away: Collection[bytes], new_keys: Collection[bytes] = ()
) -> Status:
    status = blank_status(charter.title, charter.rules, you)
    status["phase"], status["round"], status["head"] = "dealing", charter.played + 1, charter.id.hex()
    for seat, player in zip(charter.seats, charter.players, strict=True):
        shown = blank_player(player.name, player.key, player.level, charter.runner_name(seat), new_keys)
        shown["online"] = charter.keys[charter.person(seat)] not in away
        status["players"].append(shown)
    return status


def blank_player(
    name: str, key: bytes, level: str, runner: str | None, new_keys: Collection[bytes]
) -> PlayerStatus:
    return {
        "name": name,
        "cards": 0,
        "score": 0,
        "laid": [],
        "online": True,
        "away": False,
        "team": None,
        "left": False,
        "bot": level or None,
        "fingerprint": fingerprint(key),
        "new_key": key in new_keys,
        "runner": runner,
        "autoplay": None,
    }


def blank_status(title: str, rules: Rules, you: str) -> Status:
    playing, pile = before_the_deal(rules)
    return {
        "phase": "lobby",
        "game": rules.game,
        "rules": dict(rules.values),
        "you": you,
        "pid": os.getpid(),
        "address": None,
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
        "tally_autoplayed": {},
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
