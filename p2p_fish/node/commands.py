"""What each command of the control channel does, and how long it waits before it replies."""

import asyncio

from p2p_fish.bots.hint import hint
from p2p_fish.errors import FishError
from p2p_fish.net.chat import line_to_say
from p2p_fish.net.lobby import Lobby
from p2p_fish.node.node import Node
from p2p_fish.node.opening import check_level
from p2p_fish.node.sitting import Sitting
from p2p_fish.node.status import Reply
from p2p_fish.text import MAX_NAME, clean

# A move replies all the same if the table stands still this long, since a seat that stalls says nothing.
_STANDSTILL_SECONDS = 10.0
_OTHER_VOTES_SECONDS = 1.0


class Commands:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._since_move = 0  # the place in the story after the reply to this player's last move

    async def run(self, command: str, args: list[str], timeout: float | None) -> Reply:
        node = self._node
        if node.ending.is_set():
            raise self._ended()
        node.status()  # so that what happened earlier isn't told as this command's news
        place = node.story.length
        match command, args:
            case "status", []:
                pass
            case "wait", []:
                return await self._wait(timeout)
            case "hint", []:
                return await self._hint()
            case (("ask" | "give" | "lay" | "keep"), _):
                await self._move([command, *args])
                reply = self.reply(place)
                self._since_move = node.story.length
                return reply
            case "say", _:
                self._say(" ".join(args))
            case "start", []:
                if node.sitting:
                    raise FishError("The game has begun already: `status` shows it.")
                self._lobby("start the game").start()
            case "admit", [name]:
                self._lobby("let someone in").admit(name)
            case "kick", [name]:
                self._lobby("send someone away").kick(name)
            case "addbot", [] | [_]:
                level = args[0] if args else node.plan.level
                check_level(level)
                node.add_bot(self._lobby("add a bot"), level)
            case "again", []:
                self._sitting().again()
                self._since_move = node.story.length
                await node.until(self._said_again, _OTHER_VOTES_SECONDS)
            case "drop", _:
                self._sitting().votes.drop(args)
                await self._after_vote()
            case "stay", []:
                self._sitting().votes.stay()
                await self._after_vote()
            case _:
                raise FishError(f'"{clean(command, MAX_NAME)}" is not a command in that form: try `help`.')
        return self.reply(place)

    def reply(self, place: int) -> Reply:
        """Return the status, and the news since this place in the story."""
        return {"status": self._node.status(), "news": self._node.story.since(place)}

    async def _wait(self, timeout: float | None) -> Reply:
        came = await self._node.until(self._wait_is_over, timeout)
        if self._node.ending.is_set():
            raise self._ended()
        return self.reply(self._since_move) | {"timed_out": not came}

    def _wait_is_over(self) -> bool:
        sitting = self._node.sitting
        return bool(sitting and (sitting.choices or sitting.paused or sitting.is_over()))

    async def _move(self, words: list[str]) -> None:
        sitting = self._sitting()
        sitting.play(words)
        await self._settle(sitting, past=sitting.current.mine.head)

    async def _after_vote(self) -> None:
        sitting = self._sitting()
        sitting.wake()
        if await self._node.until(lambda: not sitting.paused, _OTHER_VOTES_SECONDS):
            await self._settle(sitting, past=b"")

    async def _settle(self, sitting: Sitting, past: bytes) -> None:
        """Wait until all has happened that needs nobody's choice. `past` is a head to leave behind."""

        def head() -> bytes:
            return sitting.current.mine.head

        def settled() -> bool:
            return sitting.is_over() or sitting.paused or (head() != past and sitting.needs_a_person)

        def settled_or_moved() -> bool:
            return settled() or head() != before

        while not settled():
            before = head()
            if not await self._node.until(settled_or_moved, _STANDSTILL_SECONDS):
                return

    def _said_again(self) -> bool:
        seats = self._sitting().current
        return seats.mine.me in seats.willing

    async def _hint(self) -> Reply:
        sitting = self._sitting()
        mine, names = sitting.current.mine, sitting.current.charter.names
        if mine.result:
            raise FishError("The game is over, so there is no hint: say `again` for another round.")
        if sitting.paused:
            raise FishError("The game is paused, so there is no hint yet: wait for everyone to be back.")
        if not (sitting.choices and mine.round):
            raise FishError("It isn't your move, so there is no hint yet: wait for your turn.")
        advice = await asyncio.to_thread(hint, mine.round.view(mine.me), names)
        reply = self.reply(self._node.story.length)
        return reply | {"hint": {"move": advice.move.words(names), "reason": advice.reason}}

    def _say(self, text: str) -> None:
        node = self._node
        if node.endpoint:
            node.endpoint.side.say(text)
        else:
            node.said(node.profile.name, line_to_say(text))

    def _lobby(self, deed: str) -> Lobby:
        if self._node.sitting:
            raise FishError(f"The game has begun, so it is too late to {deed}.")
        if not isinstance(self._node.lobby, Lobby):
            raise FishError(f"Only the host can {deed}: ask them.")
        return self._node.lobby

    def _sitting(self) -> Sitting:
        if not self._node.sitting:
            raise FishError("The game hasn't begun yet: wait for the host to start it.")
        return self._node.sitting

    def _ended(self) -> FishError:
        return self._node.failure or FishError(f"{self._node.profile.name} has got up from the table.")
