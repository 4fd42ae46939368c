"""Turns a bug in a face into one sentence and a small report, as for a bug in a seat."""

from p2p_fish.node.crash import CRASH_FILE, explain

__all__ = ["CRASH_FILE", "explain"]
