"""Turns a file that a person saved into text."""

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decoded(data: bytes) -> str | None:
    """Return None if the bytes are not text.

    No sample is judged for how much it looks like prose, since that takes a short list with "H₂O" in it
    for cp1252.
    """
    from charset_normalizer import from_bytes  # every seat loads this module, and few read a file

    best = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    return None if best is None else str(best)
