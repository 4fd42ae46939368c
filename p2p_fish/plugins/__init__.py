"""Which games there are, and what is loaded from people's files."""

ADDED_GAMES = "P2P_FISH_ADDED_GAMES"
"""The variable in which the command line tells every process that it starts where the added games are."""
