"""Finds out why tables can't be seen or joined."""
