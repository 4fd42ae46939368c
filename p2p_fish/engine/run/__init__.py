"""Runs a game, for play, audit and simulation alike."""
