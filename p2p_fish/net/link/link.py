"""One TLS connection that carries frames, and the handshake by which each end learns the other's key."""

import asyncio
import contextlib
import errno
import secrets
import socket
import ssl
from collections.abc import Iterable

from p2p_fish import clock
from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity, signed_by
from p2p_fish.net import limits
from p2p_fish.net.addresses import Address
from p2p_fish.net.link import frames, tls
from p2p_fish.net.link.frames import Frame, Hello, TableListing, Welcome
from p2p_fish.net.link.packets import keep_packets_small
from p2p_fish.table.wire import VERSION, Malformed

_CLOSING_SECONDS = 1.0


class LinkError(Exception):
    """The link is dead, or the peer broke its rules. Never evidence: only a signed message is that."""


class NoRoute(LinkError):
    """This computer's own system says that the address can't be reached."""


class OtherVersion(LinkError):
    def __init__(self, version: int) -> None:
        super().__init__(f"protocol version {version}")
        self.version = version


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, dialled: bool) -> None:
        self.dialled = dialled
        self.address = Address(*(writer.get_extra_info("peername") or ("", 0))[:2])
        self.key = b""  # the peer's, once it is proved
        self.nonce = b""  # from the listener's Welcome
        self.secret = b""  # the listener's: `nonce` commits to it
        self.offer: TableListing | None = None
        self.opened = clock.now()
        self.closed = False
        self._reader = reader
        self._unread = bytearray()
        self._waiting_since: float | None = None  # for the peer's next byte, by the loop's clock
        self._silence_timer: asyncio.TimerHandle | None = None
        self._writer = writer
        self._transport = writer.transport
        self._frame_limit = limits.OFFER_FRAME if dialled else limits.SMALL_FRAME
        self._messages = limits.Allowance(limits.MESSAGES if dialled else limits.LOBBY_FRAMES)
        self._bytes = limits.Allowance(limits.BYTES)

    def promote(self) -> None:
        """The peer has a seat in a game, and may send as much as a game needs."""
        self._frame_limit = limits.FRAME
        self._messages = limits.Allowance(limits.MESSAGES)

    @property
    def backlog(self) -> int:
        return 0 if self.closed or self._writer.is_closing() else self._transport.get_write_buffer_size()

    def send(self, frame: Frame) -> None:
        self.write(frames.write_frame(frame))

    def write(self, data: bytes) -> None:
        """Never waits, so a peer that stops reading holds up nobody. It loses its link instead."""
        if self.backlog > limits.BACKLOG:
            self.abort()
        elif not self.closed and not self._writer.is_closing():
            self._writer.write(data)

    async def receive(self) -> Frame:
        """Return the next frame. Raises LinkError or Malformed, after which the link is of no use."""
        if self._unread:
            await asyncio.sleep(0)  # frames that are already here would otherwise starve other links
        header = await self._read(frames.LENGTH_SIZE)
        size = frames.read_length(header, self._frame_limit)
        self.charge(1, size)
        return frames.read_frame(await self._read(size))

    def charge(self, messages: int, size: int = 0) -> None:
        if not (self._messages.take(messages) and self._bytes.take(size)):
            raise LinkError("over its rate")

    def close(self) -> None:
        if not self.closed:
            self._mark_closed()
            if not self._writer.is_closing():
                self._writer.close()

    def abort(self) -> None:
        """Close, and free at once all that is unsent."""
        self._mark_closed()
        self._transport.abort()

    async def linger(self) -> None:
        """Close, and wait for the peer to have read our last words."""
        self.close()
        with contextlib.suppress(OSError):
            await self._writer.wait_closed()

    def say_hello(self, identity: Identity) -> None:
        """Prove our key to the listener. Naming its key keeps it from passing the proof on to another."""
        self.send(Hello(identity.public, identity.sign(hello_digest(self.key, self.nonce, identity.public))))

    async def check_version(self) -> None:
        version = frames.read_preamble(await self._read(frames.PREAMBLE_SIZE))
        if version != VERSION:
            raise OtherVersion(version)

    def _mark_closed(self) -> None:
        self.closed = True
        if self._silence_timer:
            self._silence_timer.cancel()  # it would keep the link's buffers in memory

    async def _read(self, size: int) -> bytes:
        try:
            while len(self._unread) < size and not self.closed:
                if not (piece := await self._next_piece()):
                    raise LinkError("closed")
                self._unread += piece
        except OSError as error:
            raise LinkError(type(error).__name__) from None
        if self.closed:
            raise LinkError("closed")
        data = bytes(self._unread[:size])
        del self._unread[:size]
        return data

    async def _next_piece(self) -> bytes:
        """Silence is timed by the piece: a long frame on a bad network is slow, but not silent."""
        self._waiting_since = asyncio.get_running_loop().time()
        if not self._silence_timer:
            self._check_silence()
        try:
            return await self._reader.read(self._frame_limit)
        finally:
            self._waiting_since = None

    def _check_silence(self) -> None:
        """One timer serves for all the pieces that come before it is due."""
        loop, self._silence_timer = asyncio.get_running_loop(), None
        if self._waiting_since is None:
            return
        if loop.time() < (deadline := self._waiting_since + limits.SILENCE):
            self._silence_timer = loop.call_at(deadline, self._check_silence)
        else:
            self._reader.set_exception(TimeoutError())


async def secure(connection: socket.socket, context: ssl.SSLContext) -> Link:
    """Run TLS on a connection that came in."""
    loop = asyncio.get_running_loop()
    reader = asyncio.StreamReader()
    transport, protocol = await loop.connect_accepted_socket(
        lambda: asyncio.StreamReaderProtocol(reader),
        connection,
        ssl=context,
        ssl_shutdown_timeout=_CLOSING_SECONDS,
    )
    return Link(reader, asyncio.StreamWriter(transport, protocol, reader, loop), dialled=False)


async def welcome(link: Link, key: bytes, offer: TableListing | None) -> None:
    """The listener's half of the handshake."""
    link.secret = secrets.token_bytes(32)
    link.nonce = nonce_of(link.secret)
    link.write(frames.preamble() + frames.write_frame(Welcome(link.nonce, offer)))
    await link.check_version()
    hello = await link.receive()
    if not isinstance(hello, Hello) or not signed_by(
        hello.key, hello_digest(key, link.nonce, hello.key), hello.signature
    ):
        raise Malformed("no proof of a key")
    link.key = hello.key


async def dial(addresses: Iterable[Address], key: bytes | None, seconds: float = limits.HANDSHAKE) -> Link:
    """Try all of a machine's addresses at once, and return the first link on which it shows `key`."""
    attempts = [asyncio.create_task(_dial(address, key)) for address in dict.fromkeys(addresses)]
    winner = None
    failure = LinkError("no answer")
    try:
        async with asyncio.timeout(seconds):
            waiting = set(attempts)
            while waiting:
                done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
                # In the order given, so that the best address wins a tie.
                for outcome in (attempt.result() for attempt in attempts if attempt in done):
                    if isinstance(outcome, Link):
                        winner = outcome
                        return winner
                    if isinstance(outcome, OtherVersion):
                        raise outcome
                    if isinstance(outcome, OSError) and outcome.errno == errno.EHOSTUNREACH:
                        failure = NoRoute()
    except TimeoutError:
        pass
    finally:
        for attempt in attempts:
            if not attempt.cancel() and not attempt.cancelled():
                outcome = attempt.result()
                if isinstance(outcome, Link) and outcome is not winner:
                    outcome.close()
    raise failure


def nonce_of(secret: bytes) -> bytes:
    return digest("link nonce", secret)


async def _connect(address: Address) -> socket.socket:
    connection = socket.socket()
    try:
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        keep_packets_small(connection)
        await asyncio.get_running_loop().sock_connect(connection, address)
    except BaseException:
        connection.close()
        raise
    keep_packets_small(connection)
    return connection


async def _dial(address: Address, key: bytes | None) -> Link | Exception:
    try:
        reader, writer = await asyncio.open_connection(
            sock=await _connect(address),
            ssl=tls.dialling_context(),
            server_hostname="",
            ssl_shutdown_timeout=_CLOSING_SECONDS,
        )
    except (OSError, UnicodeError) as error:
        return error
    link = Link(reader, writer, dialled=True)
    try:
        session = writer.get_extra_info("ssl_object")
        link.key = tls.key_in((session and session.getpeercert(binary_form=True)) or b"")
        if key not in (None, link.key):
            raise LinkError("another key")
        link.write(frames.preamble())
        await link.check_version()
        greeting = await link.receive()
        if not isinstance(greeting, Welcome):
            raise LinkError("no welcome")
    except BaseException as error:
        link.close()
        if isinstance(error, LinkError | Malformed):
            return error
        raise
    link.nonce, link.offer = greeting.nonce, greeting.offer
    return link


def hello_digest(listener: bytes, nonce: bytes, dialler: bytes) -> bytes:
    return digest("link hello", listener, nonce, dialler)
