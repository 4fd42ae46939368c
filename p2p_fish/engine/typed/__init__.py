"""Reads a typed line as a move."""
