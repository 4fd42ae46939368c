"""Puts a node's state into the status."""
