"""Watchers, and the computers that feed them."""
