"""The ways to come to a table."""
