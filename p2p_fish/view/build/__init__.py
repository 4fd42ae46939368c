"""Builds the view from what a node knows. All that a person may do, and every word of it, is decided here."""
