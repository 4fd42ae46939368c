"""Runs many seats in a few processes, for a caller with an event loop."""
