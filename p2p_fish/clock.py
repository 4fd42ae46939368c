"""The one clock for time-outs and waits. Call it as `clock.now()`, so that a test can turn it."""

import time


def now() -> float:
    """Return seconds that only ever go up."""
    return time.monotonic()
