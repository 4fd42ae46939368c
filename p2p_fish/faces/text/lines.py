"""Where the prompt's lines come from when they can't be edited: a pipe, a file or a dumb terminal."""

import contextlib
import queue
import sys
import threading

MAX_LINE = 2000


class PipedLines:
    """Reads on a thread of its own, so that the end of the seat can end a wait for input."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=1)
        self._interrupted = False
        threading.Thread(target=self._pump, name="input", daemon=True).start()

    def read(self) -> str:
        """Return the next line, or only the start of one that is too long, or raise EOFError."""
        while not self._interrupted:
            try:
                line = self._lines.get(timeout=0.25)
            except queue.Empty:
                continue
            if line is None:
                self.interrupt()
            else:
                return line
        raise EOFError

    def interrupt(self) -> None:
        self._interrupted = True

    def _pump(self) -> None:
        if sys.stdin:
            with contextlib.suppress(OSError, ValueError):
                self._pass_on(sys.stdin.fileno(), sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig")
        self._lines.put(None)

    def _pass_on(self, descriptor: int, encoding: str) -> None:
        # Not sys.stdin itself: Python can't shut down while a thread holds the lock of that buffer.
        with open(descriptor, encoding=encoding, errors="replace", closefd=False) as stream:
            while line := stream.readline(MAX_LINE + 1):
                self._lines.put(line.removesuffix("\n"))
                while line and not line.endswith("\n"):
                    line = stream.readline(2**20)
