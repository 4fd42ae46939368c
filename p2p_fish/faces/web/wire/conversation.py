"""One page's WebSocket: the exchange of keys, then its calls one way, and pushes the other."""

import asyncio
import contextlib
import functools
import typing
import zlib
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar

import msgspec
from aiohttp import WSMsgType, web
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from p2p_fish.client.network import Allowance
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.shapes import Call, CallReply, Hello, Push
from p2p_fish.faces.web.wire.files import TOO_FAST
from p2p_fish.faces.web.wire.seal import TAG, TO_SERVER, BrokenSeal, Seal
from p2p_fish.locale.messages import ENGLISH, Message, worded

_Form = TypeVar("_Form")
_MALFORMED = Message("web.malformed", "That request is not in a form that the server knows: reload the page.")
TOO_LONG = Message("web.too-long", "That was too long: try something shorter.")
# Until a page is let in, it may say only a little, and each of its frames counts as several.
_STRANGERS_LONGEST, _STRANGERS_COST = 8000, 20


class Party(Protocol):
    """The server's side of what is said: for a player's page, or for the host's."""

    language: str
    changed: asyncio.Event

    @property
    def is_in(self) -> bool: ...

    def hear(self) -> None: ...

    def news(self) -> Push:
        """Return what has changed since this was last asked."""

    def run(self, call: Call) -> Awaitable[object]: ...

    def explain(self, error: Exception) -> FishError: ...

    def close(self) -> None: ...


class Conversation:
    def __init__(self, request: web.Request) -> None:
        self.socket = web.WebSocketResponse(timeout=1, compress=False, max_msg_size=2 * (TO_SERVER + TAG))
        self.request = request
        self.party: Party | None = None
        self._frames = Allowance(limits.REQUESTS)
        self._replies: list[CallReply] = []
        self._calls: set[asyncio.Task[None]] = set()
        self._inflates = False
        self._stopping = False

    async def hold(self, greet: Callable[[Hello], Party]) -> None:
        """Return when the page has gone, or has sent anything that it shouldn't."""
        await self.socket.prepare(self.request)
        with contextlib.suppress(BrokenSeal, OSError, FishError):
            own = X25519PrivateKey.generate()
            self._seal = Seal(own, await self._frame(), at_server=True, longest=_STRANGERS_LONGEST)
            await self.socket.send_bytes(own.public_key().public_bytes_raw())
            hello = decode(await self._message(), Hello)
            self._inflates, self.party = hello.inflates, greet(hello)
            pushing = asyncio.create_task(self._push(self.party))
            try:
                while True:
                    self._begin(self.party, await self._message())
            finally:
                for task in (pushing, *self._calls):
                    task.cancel()
                self.party.close()

    def say_stopped(self) -> None:
        self._stopping = True
        if self.party:
            self.party.changed.set()

    async def _frame(self) -> bytes:
        async with asyncio.timeout(limits.SILENCE):
            frame = await self.socket.receive()
        if frame.type is not WSMsgType.BINARY:
            if self.party:
                self.party.hear()  # it was there until now
            raise ConnectionError
        cost = 1 if self.party and self.party.is_in else _STRANGERS_COST
        while not self._frames.take(cost):
            await asyncio.sleep(cost / limits.REQUESTS.each_second)
        return bytes(frame.data)

    async def _message(self) -> bytes:
        while True:
            message = self._seal.unwrap(await self._frame())
            if self.party:
                self.party.hear()
                self._seal.longest = limits.CALL if self.party.is_in else _STRANGERS_LONGEST
            if message:
                return message

    def _begin(self, party: Party, message: bytes) -> None:
        """A call is its number, a space, and JSON. So even one that can't be read gets its reply."""
        number, _, body = message.partition(b" ")
        task = asyncio.create_task(self._answer(party, decode(number, int), body))
        self._calls.add(task)
        task.add_done_callback(self._calls.discard)

    async def _answer(self, party: Party, number: int, body: bytes) -> None:
        reply: CallReply = {"number": number}
        try:
            if len(body) >= limits.CALL - len(f"{number} "):
                raise FishError(TOO_LONG)
            if len(self._calls) > limits.OPEN_CALLS:
                raise FishError(TOO_FAST)
            reply["answer"] = await party.run(Call(number, *decode(body, tuple[str, msgspec.Raw])))
        except Exception as error:
            reply["failure"] = party.explain(error).as_json()
        self._replies.append(reply)
        party.changed.set()

    async def _push(self, party: Party) -> None:
        """A reply goes with the changes that its call made. A page that reads slowly skips some views."""
        beat = 0.0
        try:
            while not self._stopping:
                party.changed.clear()
                push = party.news()
                if self._replies:
                    push["replies"], self._replies = self._replies, []
                if push:
                    await self._send(push, party.language)
                if (now := asyncio.get_running_loop().time()) >= beat:
                    beat = now + limits.HEARTBEAT
                    await self._send({})  # the page answers it, also when its own timers are held back
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout_at(beat):
                        await party.changed.wait()
            await self._send({"stopped": True})
        except OSError:
            pass
        except Exception as error:
            party.explain(error)
        await self.socket.close()

    async def _send(self, push: Push, language: str = ENGLISH) -> None:
        """The encoder hands over each message that it meets, to be put into words."""
        message = (
            msgspec.json.encode(push, enc_hook=lambda text: str(worded(text, language))) if push else b""
        )
        for frame in self._seal.wrap(zlib.compress(message) if message and self._inflates else message):
            await self.socket.send_bytes(frame)


def decode(body: bytes | msgspec.Raw, form: type[_Form]) -> _Form:
    try:
        return msgspec.json.decode(body, type=form)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise FishError(_MALFORMED) from None


@functools.cache
def signatures(calls: type) -> dict[str, tuple[Any, Any]]:
    """Return what each call of a class takes and gives. Each of its public methods is a call."""
    hints = {
        name: typing.get_type_hints(each) for name, each in vars(calls).items() if not name.startswith("_")
    }
    return {name: (each.get("wish"), each["return"]) for name, each in hints.items()}


async def dispatch(calls: object, call: Call) -> object:
    kind: type = type(calls)
    if not (signature := signatures(kind).get(call.name)):
        raise FishError(_MALFORMED)
    return await getattr(calls, call.name)(*[decode(call.args, signature[0])] if signature[0] else [])
