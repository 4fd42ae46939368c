"""The seat's end of the control channel. node/control/channel.py describes it."""

import asyncio
import contextlib
import json
import os
import secrets
import socket
import stat
import sys
import tempfile
from pathlib import Path
from typing import cast

import msgspec

from p2p_fish import clock
from p2p_fish.actions import RESUME
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import ENGLISH, Message, worded
from p2p_fish.node.control.channel import SEAT_FILE, VERSION, SeatFile, proof
from p2p_fish.node.control.commands import Commands
from p2p_fish.node.node import Node
from p2p_fish.node.stages.seated import Seated
from p2p_fish.store.database import StoreError
from p2p_fish.store.home import write_private
from p2p_fish.store.store import STORE_FILE

MAX_REQUEST = 256 * 1024  # room for a deck of one's own, in JSON's escapes
_SILENT_SPELLS, _SPELL_SECONDS = 5, 1.0  # for which a caller may say nothing
_LAST_WORDS_SECONDS = 1.0
_FIRST_FACE_SECONDS = 15.0
_WATCH_GAP_SECONDS = 0.02
_REST_SECONDS = 0.3
_IDLE_SECONDS = 1.0
_CHECK_SECONDS = 1.0
# The file is padded, so that the reason for an end can be written into it even when the disk is full.
_SEAT_FILE_SIZE = 2048
_SOCKET_NAME = "seat.sock"


class _Request(msgspec.Struct):
    token: str
    command: str
    args: list[str] = []
    timeout: float | None = None
    language: str = ENGLISH


class _Challenge(msgspec.Struct):
    challenge: str | None = None


class Server:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._commands = Commands(node)
        self._commands_run = 0
        self._file = node.profile.folder / SEAT_FILE
        self._token = secrets.token_hex(32)
        self._server: asyncio.Server | None = None
        self._socket: Path | None = None
        self._seat = SeatFile(node.profile.name)
        self._callers: set[asyncio.Task[None]] = set()
        self._ended = asyncio.Event()
        self._scenes_until = clock.now() + _FIRST_FACE_SECONDS

    async def open(self) -> SeatFile:
        store = self._node.profile.folder / STORE_FILE
        inode = store.stat().st_ino
        seat = await self._listen()
        self._node.tasks.spawn(self._stay_reachable(store, inode))
        return seat

    async def _listen(self) -> SeatFile:
        if self._server:
            self._server.close()
        listener, self._socket = _listen(self._node.profile.folder, self._socket)
        self._server = await asyncio.start_server(self._accept, sock=listener, limit=MAX_REQUEST)
        port = 0 if self._socket else listener.getsockname()[1]
        path = str(self._socket or "")
        self._seat = SeatFile(
            self._node.profile.name, self._token, path, port, pid=os.getpid(), version=VERSION
        )
        write_private(self._file, _padded(self._seat), synced=False)
        return self._seat

    async def _stay_reachable(self, store: Path, inode: int) -> None:
        """Replace the socket or the seat file if it is deleted. With its store gone, the seat ends."""
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            if _is_gone(store, inode):
                text = Message(
                    "seat.store-gone",
                    "The seat ended, as {path} was moved, replaced or deleted: "
                    "once it is back, return to the game.",
                    path=str(store),
                )
                raise StoreError(text, RESUME, private=True)
            if self._socket and not self._socket.is_socket():
                await self._listen()
            elif not self._file.exists():
                write_private(self._file, _padded(self._seat), synced=False)

    def stop_listening(self) -> None:
        if not self._server:
            return
        self._server.close()
        with contextlib.suppress(OSError):
            if self._file.read_bytes() != _padded(self._seat):
                return  # the home was made anew, and these files are another seat's
            if failure := self._node.failure:
                with self._file.open("r+b") as stream:
                    stream.write(
                        _padded(SeatFile.ended(self._node.profile.name, failure, self._node.plan.language))
                    )
            else:
                self._file.unlink()
        if self._socket:
            _remove(self._socket, self._node.profile.folder)

    async def close(self) -> None:
        """Give those who wait for the seat's end their replies. By now its name is free again."""
        self._ended.set()
        if self._callers:
            await asyncio.wait(self._callers, timeout=_LAST_WORDS_SECONDS)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(self._serve(reader, writer))
        self._callers.add(task)
        task.add_done_callback(self._callers.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with contextlib.suppress(OSError):
                try:
                    request = await self._read(reader, writer)
                except FishError as refusal:
                    await _send(writer, refusal.as_json())
                    return
                # A caller that hangs up shouldn't leave a `wait` or a watch behind.
                work = asyncio.create_task(self._answer(request, writer))
                try:
                    hang_up = asyncio.create_task(reader.read(1))
                    await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
                finally:
                    work.cancel()
                    hang_up.cancel()
        finally:
            writer.close()
            with contextlib.suppress(OSError):
                await writer.wait_closed()

    async def _read(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> _Request:
        try:
            # Python's json, unlike msgspec's, takes the lone surrogates that a shell can pass on.
            line = json.loads(await _next_line(reader))
            if challenge := msgspec.convert(line, _Challenge).challenge:
                writer.write(proof(self._token, challenge))
                line = json.loads(await _next_line(reader))
            request = msgspec.convert(line, _Request)
        except (ValueError, RecursionError, msgspec.ValidationError):
            raise FishError(
                Message("seat.bad-request", "That command is too long, or not in a form that the seat knows.")
            ) from None
        if not secrets.compare_digest(request.token.encode("utf-8", "replace"), self._token.encode()):
            raise FishError(Message("seat.not-yours", "This seat obeys only the user who started it."))
        return request

    async def _answer(self, request: _Request, writer: asyncio.StreamWriter) -> None:
        node = self._node
        answer: object
        try:
            if request.command == "watch":
                answer = await self._watch(writer, request.args == ["at-rest"], request.language)
            elif request.command in ("leave", "quit"):
                place = node.feed.length
                node.end(for_good=request.command == "leave")
                await self._ended.wait()
                answer = self._commands.reply(place)
            elif request.command == "move-at" and request.args[1:]:
                self._commands_run += 1
                await self._commands.move_at(request.args[0], request.args[1:])
                answer = {}
            else:
                self._commands_run += 1
                answer = await self._commands.run(request.command, request.args, request.timeout)
        except ConnectionError:
            return
        except Exception as error:
            if isinstance(error, StoreError) or not isinstance(error, FishError):
                node.fail(error)
            if node.ending.is_set():
                await self._ended.wait()
            answer = (node.failure or cast(FishError, error)).as_json()
        await _send(writer, answer, request.language)

    async def _watch(self, writer: asyncio.StreamWriter, at_rest: bool, language: str) -> object:
        """`at_rest` spares a busy computer the steps between one choice and the next."""
        node, place, shown = self._node, 0, None
        # The face that started the seat has missed nothing yet. A later one hears the past without scenes.
        scenes, self._scenes_until = clock.now() < self._scenes_until, 0.0
        while True:
            if last := node.ending.is_set():
                await self._ended.wait()
            change = node.next_change()
            reply = self._commands.reply(place, scenes)
            place, scenes, progress = node.feed.length, True, self._progress()
            if reply["news"] or (reply["view"], reply["status"]) != shown:
                shown = reply["view"], reply["status"]
                await _send(writer, reply, language)
            if last:
                return {}
            await asyncio.sleep(_WATCH_GAP_SECONDS)
            if not node.ending.is_set():
                await change.wait()
            if at_rest:
                await self._wait_for_rest(progress)

    async def _wait_for_rest(self, shown: object) -> None:
        """A change with no step, news or command is seldom seen, so it can wait."""
        node = self._node

        def is_at_rest() -> bool:
            session = node.stage.session if isinstance(node.stage, Seated) else None
            return not session or not session.is_moving or session.state.phase == "over"

        if await node.until(lambda: not shown or self._progress() != shown, _IDLE_SECONDS):
            await node.until(is_at_rest, _REST_SECONDS)

    def _progress(self) -> tuple[int, int, bytes] | None:
        """Return how far things have come, or None outside a round."""
        node = self._node
        if not isinstance(node.stage, Seated) or node.stage.session.state.phase == "over":
            return None
        return self._commands_run, node.feed.length, node.stage.session.current.mine.head


async def _next_line(reader: asyncio.StreamReader) -> bytes:
    """Wait in short spells. However long the seat is busy, as with a slow disk, the caller loses only one."""
    for _ in range(_SILENT_SPELLS):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_SPELL_SECONDS):
                return await reader.readline()
    raise TimeoutError


async def _send(writer: asyncio.StreamWriter, answer: object, language: str = ENGLISH) -> None:
    writer.write(json.dumps(answer if language == ENGLISH else worded(answer, language)).encode() + b"\n")
    await writer.drain()


def _listen(folder: Path, before: Path | None) -> tuple[socket.socket, Path | None]:
    """Prefer a Unix socket, which works with no network at all, in a folder that only the owner can enter."""
    if sys.platform != "win32":
        # A socket's path holds about a hundred bytes, and some file systems hold no sockets.
        for at_home in (True, False):
            listener, path = socket.socket(socket.AF_UNIX), None
            try:
                path = (folder if at_home else _temporary_folder(before)) / _SOCKET_NAME
                path.unlink(missing_ok=True)
                listener.bind(str(path))
                path.chmod(0o600)
                return listener, path
            except OSError:
                listener.close()
                if path:
                    _remove(path, folder)
    try:
        return socket.create_server(("127.0.0.1", 0)), None
    except OSError:
        raise FishError(
            Message(
                "seat.no-socket", "This computer lets p2p-fish open no local socket: try another --home."
            ),
            private=True,
        ) from None


def _temporary_folder(before: Path | None) -> Path:
    """Return the folder of the socket before, if it can be had again, since faces still call there."""
    if before and sys.platform != "win32":
        with contextlib.suppress(OSError):
            before.parent.mkdir(0o700, exist_ok=True)
            found = before.parent.lstat()
            if (found.st_uid, found.st_mode) == (os.getuid(), stat.S_IFDIR | 0o700):
                return before.parent
    return Path(tempfile.mkdtemp(prefix="p2p-fish-"))


def _is_gone(path: Path, inode: int) -> bool:
    try:
        return path.stat().st_ino != inode
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)


def _remove(path: Path, profile: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink(missing_ok=True)
        if path.parent != profile:
            path.parent.rmdir()


def _padded(seat: SeatFile) -> bytes:
    return json.dumps(seat._asdict()).encode().ljust(_SEAT_FILE_SIZE)
