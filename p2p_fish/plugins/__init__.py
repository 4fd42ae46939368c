"""Finds, loads and checks games: built in, installed, or from a file."""
