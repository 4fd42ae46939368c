"""What each command of the control channel does, and how long it waits before it replies."""

import asyncio
from collections.abc import Callable

from p2p_fish.actions import SIT_DOWN, action
from p2p_fish.bots.hint import hint
from p2p_fish.bots.levels import read_level
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.node import attending, game_files
from p2p_fish.node.arriving.asking_in import ask_again
from p2p_fish.node.control import arranging, people
from p2p_fish.node.control.typed_moves import read_move, usage_at
from p2p_fish.node.node import Node
from p2p_fish.node.seated.life import BETWEEN_ROUNDS, RoundState
from p2p_fish.node.seated.next_round import NextRound
from p2p_fish.node.seated.session import Session
from p2p_fish.node.seated.votes import Votes
from p2p_fish.node.stages.joining import Joining
from p2p_fish.node.stages.seated import Seated
from p2p_fish.node.stages.watching import Watching
from p2p_fish.plugins.catalog import FILES, find_game, is_file
from p2p_fish.text import MAX_NAME, clean, fold
from p2p_fish.view.build.news import told
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import News, Reply
from p2p_fish.view.verbs import COMMAND_WORDS, as_command, without_move

# A move replies all the same if the table stands still this long, since a seat that stalls says nothing.
_STANDSTILL_SECONDS = 10.0
_OTHER_VOTES_SECONDS = 1.0
_MOVING = (RoundState.DEALING, RoundState.PLAYING, RoundState.CALLED_OFF)
_MOVED_ON = Message(
    "command.moved-on", "The game has moved on since you chose that: look at the table, and choose again."
)


class Commands:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._since_move = 0  # the place in the news feed after the reply to this player's last move

    async def run(self, command: str, args: list[str], timeout: float | None) -> Reply:
        node = self._node
        place = await self._begin()
        match command, args:
            case "status", []:
                pass
            case "wait", [] | ["through-pause"]:
                return await self._wait(timeout, through_pause=bool(args))
            case "events", []:
                return self._reply_with(node.feed.this_round)
            case "read" | "usage", _ if isinstance(node.stage, Watching) and node.report().facts.on_hearsay:
                return self.reply(place) | {"reading": {}, "usage": {}, "game_file": None}
            case "read", [line, *offered]:
                own = node.report().facts.own
                return self.reply(place) | {"reading": read_move(line, offered, own.status, own.rules)}
            case "usage", []:
                own = node.report().facts.own
                usage, file = usage_at(own.status, own.rules), FILES.get(own.rules.game)
                return self.reply(place) | {"usage": usage, "game_file": file}
            case "if-at", [moment, first, *rest]:
                self._check_moment(moment)
                return await self.run(first, rest, timeout)
            case "load-game", [path]:
                self._load_game(path)
            case "person", ["away" | "here" | "paused" | "covered" as how]:
                self._hear_of_person(how)
            case "seen", [code]:
                node.attendance.seen.add(code)
                node.changed()
            case "sit-down", []:
                attending.tapped(node)
                await ask_again(node)
            case _ if isinstance(node.stage, Watching):
                text = Message("command.watching", "You are watching, and have no say at this table.")
                raise FishError(text, SIT_DOWN)
            case _:
                return await self._act(command, args, place)
        return self.reply(place)

    async def move_at(self, moment: str, words: list[str]) -> None:
        """Like `if-at MOMENT move`, for a caller who follows the seat and so needs no view in reply."""
        place = await self._begin()
        if (
            not isinstance(stage := self._node.stage, Seated)
            or stage.session.current.mine.head.hex() != moment
        ):
            raise FishError(_MOVED_ON)
        attending.tapped(self._node)
        await self._move(words, place)

    async def _begin(self) -> int:
        """Return the place in the news feed at which a command's own news begins."""
        node = self._node
        if not await node.until(lambda: not node.has_got_up):
            raise self._ended()
        attending.attend(node)
        node.stage.tell()
        return node.feed.length

    async def _act(self, command: str, args: list[str], place: int) -> Reply:
        """Run a command that shows that our person is at the table."""
        node = self._node
        attending.tapped(node)
        match command, args:
            case "hint", []:
                return await self._hint()
            case "move", [_, *_]:
                await self._move(args, place)
                return self.reply(place, scenes=True)
            case _ if command not in COMMAND_WORDS:
                await self._move([command, *args], place)
                return self.reply(place, scenes=True)
            case "drop", _ if isinstance(node.stage, Seated):
                self._voter().drop(args)
                await self._after_vote()
            case "stay", [] if isinstance(node.stage, Seated):
                self._voter().stay()
                await self._after_vote()
            case _:
                self._do(command, args)
                attending.attend(node)
                node.stage.review()
                node.changed()
        return self.reply(place)

    def reply(self, place: int, scenes: bool = False) -> Reply:
        """Return the view, and the news since this place in the news feed."""
        return self._reply_with(lambda: self._node.feed.since(place, scenes))

    def _do(self, command: str, args: list[str]) -> None:
        node = self._node
        match command, args:
            case "say", _ if node.endpoint:
                node.endpoint.say(" ".join(args))
            case "say", _ if isinstance(node.stage, Seated):
                node.stage.say_alone(" ".join(args))
            case "here", []:
                pass
            case "seen", []:
                node.attendance.covered_from = None
            case "nudge", [name]:
                people.ask(node, "nudge", name)
            case "cover", [name]:
                people.ask(node, "cover", name)
            case "drop", [name] if node.report().facts.in_the_waiting_room:
                people.ask(node, "drop", name)
            case "stay", []:
                people.take_back_vote(node)
            case "drop", _:
                self._session()
            case "partner", [name]:
                arranging.choose_partner(node, name)
            case "fill", [] | [_]:
                arranging.fill(node, self._level(args[0] if args else node.plan.level))
            case "start", []:
                arranging.start(node)
            case "admit", [name]:
                arranging.admit(node, name)
            case "kick", [name]:
                arranging.send_away(node, name)
            case "addbot", [] | [_]:
                arranging.add_bot(node, self._level(args[0] if args else node.plan.level))
            case "terms", _:
                arranging.set_terms(node, args)
            case "again", _:
                self._again(args)
            case "autoplay", [] | [_]:
                level = args[0] if args else Plan.level
                attending.set_autoplay(node, None if fold(level) == "off" else self._level(level))
            case "hands-on", ["on" | "off" as switch]:
                node.kept.hands_on = switch == "on"
                node.stage.keep()
            case _:
                text = Message(
                    "command.unknown",
                    '"{word}" is not a command in that form.',
                    word=clean(command, MAX_NAME),
                )
                raise FishError(text, action(Message("action.help", "Help"), "help"))

    def _reply_with(self, news: Callable[[], list[News]]) -> Reply:
        view, status, _ = self._node.report()  # first, as it tells all that is final
        return {"view": view, "status": status, "news": [told(each, view["you"]) for each in news()]}

    def _check_moment(self, moment: str) -> None:
        """A choice counts only at the table that its person saw."""
        view = self._node.report().view
        if view["moment"] != moment:
            new_terms = Message(
                "command.terms-changed",
                "The host has just changed the next round: look at it, and agree again.",
            )
            raise FishError(new_terms if view["room"] else _MOVED_ON)

    async def _wait(self, timeout: float | None, through_pause: bool) -> Reply:
        node, ends_at = self._node, ("over",) if through_pause else ("over", "paused")

        def is_over() -> bool:
            match node.stage:
                case Seated(session=session):
                    return bool(session.choices) or session.state.phase in ends_at
                case Watching():
                    return node.report().status["phase"] in ends_at
            return False

        came = await node.until(is_over, timeout)
        if node.ending.is_set():
            raise self._ended()
        return self.reply(self._since_move) | {"timed_out": not came}

    async def _move(self, words: list[str], place: int) -> None:
        """Play a move, or an entry of `moves`."""
        session = self._session()
        session.play(without_move(words))
        if self._node.attendance.covered_until != place:
            self._node.attendance.covered_from = None  # a move that ended a cover leaves it to be read
        await self._settle(session, past=session.current.mine.head)
        self._node.stage.tell()
        self._since_move = self._node.feed.length

    async def _after_vote(self) -> None:
        session = self._session()
        self._node.stage.review()
        if await self._node.until(lambda: session.state.phase != "paused", _OTHER_VOTES_SECONDS):
            await self._settle(session, past=b"")

    async def _settle(self, session: Session, past: bytes) -> None:
        """Wait until all has happened that needs nobody's choice. `past` is a head to leave behind."""

        def settled() -> bool:
            return (
                session.state not in _MOVING
                or session.waits_for_other_choosers
                or (session.current.mine.head != past and session.needs_a_person)
            )

        def settled_or_moved() -> bool:
            return settled() or session.current.mine.head != before

        while not settled():
            before = session.current.mine.head
            if not await self._node.until(settled_or_moved, _STANDSTILL_SECONDS):
                return

    async def _hint(self) -> Reply:
        session = self._session()
        mine, names, choices = session.current.mine, session.current.charter.names, session.choices
        if refusal := session.state.value.no_move:
            raise refusal()
        if not (choices and mine.round):
            raise FishError(
                Message("command.no-hint", "It isn't your move, so there is no hint yet: wait for your turn.")
            )
        advice = await asyncio.to_thread(hint, mine.round.view(mine.me), names)
        # Of several moves that need no choice, a hands-on player is offered only one.
        move = advice.move if advice.move in choices else choices[0]
        reply = self.reply(self._node.feed.length)
        return reply | {"hint": {"move": as_command(move.words(names)), "reason": advice.reason}}

    def _load_game(self, path: str) -> None:
        node = self._node
        find_game(path)
        game_files.remember(node.store, node.secret)
        if isinstance(node.stage, Seated):
            node.stage.session.next_round.negotiation.look_for_game_again()
            node.stage.review()

    def _hear_of_person(self, how: str) -> None:
        """The server of a browser's seat says whether anyone is at the page, or lets the computer cover."""
        node = self._node
        if how != "covered":
            node.attendance.away, node.attendance.paused = how == "away", how == "paused"
        elif not isinstance(node.stage, Watching):
            attending.cover(node)
        attending.attend(node)
        node.changed()

    def _level(self, typed: str) -> str:
        node = self._node
        if node.computer and is_file(typed):
            raise FishError(
                Message("command.no-files", "A browser can't name a file: choose easy, normal or hard.")
            )
        level = read_level(typed)
        game_files.remember(node.store, node.secret)
        return level

    def _again(self, terms: list[str]) -> None:
        node = self._node
        if not terms and isinstance(node.stage, Joining) and node.stage.late:
            return  # a latecomer agreed by joining
        session = self._session()
        if not terms and session.state in (RoundState.DEALING, RoundState.CALLED_OFF):
            return  # said twice
        session.need_to_be_between_rounds()
        if terms:
            arranging.set_terms(node, terms, to_play_now=True)
            session.next_round.review()
        session.next_round.agree()
        self._since_move = node.feed.length

    def _voter(self) -> Votes | NextRound:
        session = self._session()
        return session.next_round if session.state in BETWEEN_ROUNDS else session.votes

    def _session(self) -> Session:
        match self._node.stage:
            case Seated(session=session):
                return session
            case Joining(late=True):
                raise FishError(people.LATE)
        raise FishError(
            Message("command.not-begun", "The game hasn't begun yet: wait for the host to start it.")
        )

    def _ended(self) -> FishError:
        name = self._node.profile.name
        return self._node.failure or FishError(
            Message("command.got-up", "{name} has got up from the table.", name=name)
        )
