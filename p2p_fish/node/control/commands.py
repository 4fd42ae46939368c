"""What each command of the control channel does, and how long it waits before it replies."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from p2p_fish.bots.hint import hint
from p2p_fish.bots.levels import read_level
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net.mesh.chat import line_to_say
from p2p_fish.net.room.guest import Guest
from p2p_fish.net.room.lobby import Lobby
from p2p_fish.node import game_files
from p2p_fish.node.control.typed_moves import read_move, usage_at
from p2p_fish.node.last_setup import remember_setup
from p2p_fish.node.node import Node
from p2p_fish.node.seated.life import BETWEEN_ROUNDS, SENT_AWAY, RoundState
from p2p_fish.node.seated.next_round import NextRound
from p2p_fish.node.seated.session import Session
from p2p_fish.node.seated.votes import Votes
from p2p_fish.node.stages import hosting
from p2p_fish.plugins.catalog import FILES, find_game, is_file
from p2p_fish.text import MAX_NAME, clean, fold
from p2p_fish.view.build.news import told
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import News, Reply
from p2p_fish.view.verbs import COMMAND_WORDS, as_command, without_move

# A move replies all the same if the table stands still this long, since a seat that stalls says nothing.
_STANDSTILL_SECONDS = 10.0
_OTHER_VOTES_SECONDS = 1.0
_FOR_WATCHERS = ("status", "wait", "events", "read", "usage", "load-game", "if-at")


class Commands:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._since_move = 0  # the place in the news feed after the reply to this player's last move

    async def run(self, command: str, args: list[str], timeout: float | None) -> Reply:
        node = self._node
        if node.ending.is_set():
            raise self._ended()
        status = node.status()  # so that what happened earlier isn't told as this command's news
        place = node.feed.length
        if node.plan.kind == "watch" and command not in _FOR_WATCHERS:
            raise FishError(
                "You are watching, and have no say at this table: to play, `leave` and then `join`."
            )
        match command, args:
            case "status", []:
                pass
            case "wait", [] | ["through-pause"]:
                return await self._wait(timeout, through_pause=bool(args))
            case "hint", []:
                return await self._hint()
            case "if-at", [moment, first, *rest]:
                self._check_moment(moment)
                return await self.run(first, rest, timeout)
            case "move", [_, *_]:
                return await self._move(args, place)
            case "move-at", [head, *words] if words:
                return await self._move(words, place, head)
            case "read", [line, *offered]:
                return self.reply(place) | {"reading": read_move(line, offered, status)}
            case "usage", []:
                return self.reply(place) | {"usage": usage_at(status), "game_file": FILES.get(status["game"])}
            case "events", []:
                return self._reply_with(node.feed.this_round)
            case "say", _:
                self._say(" ".join(args))
            case "start", []:
                if node.session:
                    raise FishError("The game has begun already: `status` shows it.")
                self._lobby("start the game").start()
            case "admit", [name]:
                self._admit(name)
            case "kick", [name]:
                self._kick(name)
            case "addbot", [] | [_]:
                self._add_bot(args[0] if args else node.plan.level)
            case "terms", []:
                self._between_rounds()
            case "terms", _:
                self._set_terms(args)
            case "load-game", [path]:
                find_game(path)
                if node.session:
                    game_files.remember(node.store, node.session.table.secret)
                    node.session.evening.negotiation.look_for_game_again()
            case "again", _:
                self._again(args)
            case "agree", [terms]:
                self._again([], terms)
            case "autoplay", [] | [_]:
                self._autoplay(args[0] if args else Plan.level)
            case "hands-on", ["on" | "off" as switch]:
                self._hands_on(switch == "on")
            case "drop", _:
                self._voter().drop(args)
                await self._after_vote()
            case "stay", []:
                self._voter().stay()
                await self._after_vote()
            case _ if command not in COMMAND_WORDS:
                return await self._move([command, *args], place)
            case _:
                raise FishError(f'"{clean(command, MAX_NAME)}" is not a command in that form: try `help`.')
        if node.session and command != "status":
            node.session.advance()
            node.session.wake()
        return self.reply(place)

    def reply(self, place: int, scenes: bool = False) -> Reply:
        """Return the status, and the news since this place in the news feed."""
        return self._reply_with(lambda: self._node.feed.since(place, scenes))

    def _reply_with(self, news: Callable[[], list[News]]) -> Reply:
        view, status = self._node.report()  # first, as it tells all that is final
        return {"view": view, "status": status, "news": [told(each, view["you"]) for each in news()]}

    def _check_moment(self, moment: str) -> None:
        """A choice counts only at the table that its person saw."""
        view = self._node.report()[0]
        if view["moment"] != moment:
            if view["room"]:
                raise FishError(
                    Message(
                        "command.terms-changed",
                        "The host has just changed the next round: look at it, and agree again.",
                    )
                )
            raise FishError(
                Message(
                    "command.moved-on",
                    "The game has moved on since you chose that: look at the table, and choose again.",
                )
            )

    async def _wait(self, timeout: float | None, through_pause: bool) -> Reply:
        ends_at = ("over",) if through_pause else ("over", "paused")

        def is_over() -> bool:
            if self._node.plan.kind == "watch":
                return self._node.status()["phase"] in ends_at
            session = self._node.session
            return bool(session and (session.choices or session.state.phase in ends_at))

        came = await self._node.until(is_over, timeout)
        if self._node.ending.is_set():
            raise self._ended()
        return self.reply(self._since_move) | {"timed_out": not came}

    async def _move(self, words: list[str], place: int, chosen_at: str | None = None) -> Reply:
        """Play a move, or an entry of `moves`. One that was chosen at a head counts only at that head."""
        session = self._session()
        if chosen_at not in (None, session.current.mine.head.hex()):
            raise FishError(
                "The game has moved on since you chose that: look at the table, and choose again."
            )
        session.play(without_move(words))
        await self._settle(session, past=session.current.mine.head)
        reply = self.reply(place, scenes=True)
        self._since_move = self._node.feed.length
        return reply

    async def _after_vote(self) -> None:
        session = self._session()
        session.advance()
        session.wake()
        if await self._node.until(lambda: session.state.phase != "paused", _OTHER_VOTES_SECONDS):
            await self._settle(session, past=b"")

    async def _settle(self, session: Session, past: bytes) -> None:
        """Wait until all has happened that needs nobody's choice. `past` is a head to leave behind."""

        def head() -> bytes:
            return session.current.mine.head

        def settled() -> bool:
            stands_still = session.state not in (
                RoundState.DEALING,
                RoundState.PLAYING,
                RoundState.CALLED_OFF,
            )
            return stands_still or (head() != past and session.needs_a_person)

        def settled_or_moved() -> bool:
            return settled() or head() != before

        while not settled():
            before = head()
            if not await self._node.until(settled_or_moved, _STANDSTILL_SECONDS):
                return

    async def _hint(self) -> Reply:
        session = self._session()
        mine, names = session.current.mine, session.current.charter.names
        if mine.result:
            raise FishError("The game is over, so there is no hint: say `again` for another round.")
        if session.state is RoundState.PAUSED:
            raise FishError("The game is paused, so there is no hint yet: wait for everyone to be back.")
        if not (session.choices and mine.round):
            raise FishError("It isn't your move, so there is no hint yet: wait for your turn.")
        choices = session.choices
        advice = await asyncio.to_thread(hint, mine.round.view(mine.me), names)
        # Of several moves that need no choice, a hands-on player is offered only one.
        move = advice.move if advice.move in choices else choices[0]
        reply = self.reply(self._node.feed.length)
        return reply | {"hint": {"move": as_command(move.words(names)), "reason": advice.reason}}

    def _say(self, text: str) -> None:
        node = self._node
        if node.endpoint:
            node.endpoint.role.say(text)
        else:
            node.said(node.profile.name, line_to_say(text))

    def _autoplay(self, level: str) -> None:
        wanted = None if fold(level) == "off" else self._level(level)
        if self._node.session:
            self._node.session.set_autoplay(wanted)
        else:
            self._node.plan = replace(self._node.plan, auto=wanted)
            self._node.goes_along = wanted is not None

    def _level(self, typed: str) -> str:
        node = self._node
        if node.plan.runner and is_file(typed):
            raise FishError("A browser can't name a file: choose easy, normal or hard.")
        level = read_level(typed)
        if node.session:
            game_files.remember(node.store, node.session.table.secret)
        return level

    def _hands_on(self, hands_on: bool) -> None:
        self._node.plan = replace(self._node.plan, hands_on=hands_on)
        if self._node.session:
            self._node.session.set_hands_on(hands_on)

    # The lobby: the first, or the one between rounds.

    def _again(self, terms: list[str], seen: str | None = None) -> None:
        node = self._node
        if not terms and isinstance(node.lobby, Guest) and node.lobby.place:
            return  # a latecomer agreed by joining
        if not terms and self._session().state in (RoundState.DEALING, RoundState.CALLED_OFF):
            return  # said twice
        if terms:
            self._set_terms(terms)
        self._between_rounds().evening.agree(seen)
        self._since_move = node.feed.length

    def _set_terms(self, words: list[str]) -> None:
        session, plan = self._between_rounds(), self._node.plan
        rules = hosting.set_terms(session.evening.negotiation, words)
        session.evening.review()
        if not plan.runner and plan.kind in ("solo", "host"):
            remember_setup(replace(plan, game=rules.game, rules=dict(rules.values)))

    def _add_bot(self, level: str) -> None:
        level = self._level(level)
        if self._node.session:
            session = self._between_rounds("The game has begun: add a bot once this round is over.")
            hosting.add_bot(session.evening.negotiation, session.table.secret, level)
        else:
            self._node.add_bot(self._lobby("add a bot"), level)

    def _admit(self, name: str) -> None:
        node = self._node
        if node.session:
            hosting.need_to_host(node.session.evening.negotiation, "let someone in")
        else:
            self._lobby("let someone in")
        if not node.endpoint:
            raise FishError("Nobody can knock at a game against the computer: `host` a table for that.")
        node.endpoint.door.admit(name)

    def _kick(self, name: str) -> None:
        node, status = self._node, self._node.status()
        coming = status["next"]
        playing = [each["name"] for each in (coming["players"] if coming else status["players"])]
        if (
            status["host"]
            and fold(name) not in map(fold, playing)
            and node.endpoint
            and node.endpoint.gallery.kick(name)
        ):
            return
        if node.session:
            hosting.send_away(node.session, node.endpoint.door if node.endpoint else None, name)
        else:
            self._lobby("send someone away").kick(name)

    def _voter(self) -> Votes | NextRound:
        session = self._session()
        return session.evening if session.state in BETWEEN_ROUNDS else session.votes

    def _between_rounds(self, refusal: str | None = None) -> Session:
        session = self._session()
        session.advance()
        if session.evening.negotiation.sent_away:
            raise FishError(SENT_AWAY)
        if usual := session.state.value.no_terms:
            raise FishError(refusal if refusal and session.state is not RoundState.OUT else usual)
        return session

    def _lobby(self, deed: str) -> Lobby:
        if not isinstance(self._node.lobby, Lobby):
            raise FishError(f"Only the host can {deed}: ask them.")
        return self._node.lobby

    def _session(self) -> Session:
        node = self._node
        if isinstance(node.lobby, Guest) and node.lobby.place:
            raise FishError("You have a place in the next round: wait for it to be dealt.")
        if not node.session:
            raise FishError("The game hasn't begun yet: wait for the host to start it.")
        return node.session

    def _ended(self) -> FishError:
        return self._node.failure or FishError(f"{self._node.profile.name} has got up from the table.")
