"""There is always a way on: random evenings, run from nothing but what each person's view offers."""

import contextlib
import random
import time

import pytest

from p2p_fish.errors import FishError
from p2p_fish.net import limits
from tests.node.players import Killed, eventually, offered

pytestmark = pytest.mark.slow

SHORT = {"game": "war", "rules": {"battles": "2"}}
NAMES = ("Ben", "Cy", "Di", "Ed")
# What someone who wants to play takes, the first that is offered.
KEEN = ("admit", "stay", "start", "again", "cover", "drop", "fill", "addbot", "kick")


class Evening:
    def __init__(self, room, turn_clock, seed):
        self.rng = random.Random(seed)
        self.room, self.turn_clock = room, turn_clock
        self.seats = [room.host(private=seed % 3 == 0, **SHORT)]
        self.names = list(NAMES)
        self.walked_off, self.crashed, self.story = set(), [], []

    def views(self, seats):
        seen = {}
        for seat in seats:
            try:
                seen[seat] = seat.view
            except FishError:
                failure = seat.ended()
                assert failure is None or isinstance(failure, Killed) or failure.actions, self.story
                self.seats.remove(seat)
        return seen

    def here(self):
        """Return the views of those who are at their screens, once nothing moves any more."""
        before, deadline = None, time.monotonic() + 5
        while (now := self.views(list(self.seats))) != before and time.monotonic() < deadline:
            before = now
            time.sleep(0.15)
        for view in now.values():
            assert view["headline"] and "leave" in offered(view)
            assert all(
                action in view["actions"] for notice in view["notices"] for action in notice["actions"]
            )
        return {seat: view for seat, view in now.items() if seat.name not in self.walked_off}

    def do(self, seat, words):
        """Whatever is offered is accepted, unless the table has moved on and it is offered no more."""
        self.story.append((seat.name, *words))
        for last_try in (False, True):
            try:
                seat(*words)
                return
            except FishError as refusal:
                view = self.here().get(seat)
                if not view or words not in [each["words"] for each in view["actions"] + view["offers"]]:
                    return
                assert not last_try, (refusal, view, self.story)

    def arrive(self):
        addresses = [view["address"] for view in self.here().values() if view["address"]]
        if self.names and addresses:
            kind, name = self.rng.choice(("join", "join", "watch")), self.names.pop(0)
            self.story.append((name, kind))
            with contextlib.suppress(FishError):  # full, or its host has just gone
                self.seats.append(self.room.sit(kind, name, target=self.rng.choice(addresses)))

    def crash(self):
        if len(self.seats) > 1:
            seat = self.seats.pop(self.rng.randrange(len(self.seats)))
            self.story.append((seat.name, "crashes"))
            seat.kill()
            self.crashed.append(seat)

    def come_back(self):
        if self.crashed:
            seat = self.crashed.pop()
            self.story.append((seat.name, "resumes"))
            with contextlib.suppress(FishError):  # there was no seat to keep
                self.seats.append(self.room.resume(seat))

    def walk_off(self):
        if len(here := list(self.here())) > 1:
            seat = self.rng.choice(here)
            self.story.append((seat.name, "walks off"))
            self.walked_off.add(seat.name)
            if self.rng.random() < 0.5:
                self.do(seat, ["person", "away"])

    def wait(self):
        self.story.append("a minute passes")
        self.turn_clock(limits.STALL)
        time.sleep(3 * limits.HEARTBEAT)

    def act(self):
        if here := self.here():
            seat, view = self.rng.choice(list(here.items()))
            choices = [each for each in view["actions"] + view["offers"] * 4 if each["words"][0] != "quit"]
            weights = [
                0.1 if each["words"][0] in ("leave", "kick") else 4 if each.get("weight") == "main" else 1
                for each in choices
            ]
            self.do(seat, self.rng.choices(choices, weights)[0]["words"])

    def play_on(self):
        """Those who are here play a round to its end, whoever else has gone."""
        ended = {view["round"] for view in self.here().values() if view["outcome"]}
        for _ in range(60):
            here = self.here()
            # Someone with no seat yet has no vote, so they can't go on without a computer that has crashed.
            players = {seat: view for seat, view in here.items() if view["table_id"] or not self.crashed}
            players = {seat: view for seat, view in players.items() if view["may_talk"]}
            if not players or any(
                view["outcome"] and view["round"] not in ended for view in players.values()
            ):
                return
            steps = [(seat, words) for seat, view in players.items() if (words := keen_step(view, here))]
            for seat, words in steps[:1] if steps and steps[0][1][0] in ("fill", "addbot", "kick") else steps:
                self.do(seat, words)
            if not steps:
                self.wait()
        raise AssertionError((self.story, self.here()))


def keen_step(view, here):
    if view["offers"]:
        return view["offers"][0]["words"]
    present = {each["you"] for each in here.values()}
    seats = view["room"]["seats"] if view["room"] else view["seats"]
    offline = {seat["name"] for seat in seats if not seat["here"]} - present
    voted = [each for each in view["notices"] if each["code"] == "notice.your-vote"]

    def about(name, word):
        return [word, name] in [each["words"] for each in view["actions"]]

    wanted = {
        "stay": lambda each: any(name in voted[0]["text"] for name in present),
        "drop": lambda each: each["player"] not in present and not about(each["player"], "nudge"),
        "cover": lambda each: each["player"] not in present,
        "fill": lambda each: each["weight"] == "main",
        "addbot": lambda each: each["weight"] == "main",
        "kick": lambda each: each.get("player") in offline,
    }
    for word in KEEN:
        for action in view["actions"]:
            if action["words"][0] == word and wanted.get(word, bool)(action):
                return action["words"]
    return None


@pytest.mark.parametrize("seed", range(6))
def test_there_is_always_a_way_on(room, turn_clock, monkeypatch, seed):
    monkeypatch.setattr(limits, "HEARTBEAT", 0.2)
    monkeypatch.setattr(limits, "LOBBY_PATIENCE", 2)
    evening = Evening(room, turn_clock, seed)
    happenings = {
        evening.act: 12,
        evening.arrive: 3,
        evening.wait: 2,
        evening.walk_off: 1.5,
        evening.crash: 1,
        evening.come_back: 1,
    }
    evening.arrive()
    for _ in range(2):
        for happen in evening.rng.choices(list(happenings), list(happenings.values()), k=9):
            happen()
        evening.play_on()


@pytest.mark.parametrize("stage", ["waiting", "playing", "result"])
@pytest.mark.parametrize("who", ["Ann", "Ben"])
def test_there_is_a_way_on_whoever_walks_off_at_whatever_stage(room, turn_clock, monkeypatch, stage, who):
    monkeypatch.setattr(limits, "HEARTBEAT", 0.2)
    evening = Evening(room, turn_clock, seed=1)
    [ann] = evening.seats
    evening.seats.append(room.join(ann))
    if stage == "playing":
        ann("start")
    elif stage == "result":
        evening.play_on()
    evening.walked_off.add(who)
    evening.play_on()
    [view] = evening.here().values()
    assert view["outcome"]["verified"] and view["round"] == 1 + (stage == "result")


def test_a_whole_evening_runs_from_the_actions_and_moves_of_the_status(room):
    ann = room.host(private=True, **SHORT)
    players = [ann, room.join(ann)]

    def step(wanted, until):
        for player in players:
            now = player.status
            actions = [
                each["words"] for word in wanted for each in now["actions"] if each["words"][0] == word
            ]
            for words in (now["moves"] or actions)[:1]:
                player(*words)
        return all(until(player.status) for player in players)

    eventually(lambda: step(["admit"], lambda now: len(now["players"]) == 2))
    eventually(lambda: step(["start"], lambda now: now["result"]))
    players.append(room.sit("watch", "Cy", target=str(ann.address)))
    eventually(
        lambda: step(["admit", "sit-down"], lambda now: now["next"] and len(now["next"]["players"]) == 3)
    )
    eventually(lambda: step(["again"], lambda now: now["round"] == 2 and now["hand"] + now["zones"]))
    eventually(lambda: step([], lambda now: now["result"]))
    assert all(
        player.status["result"]["verified"] and len(player.status["players"]) == 3 for player in players
    )
    for player in players:
        assert "leave" in offered(player.status)
        player("leave")
        assert player.ended() is None
