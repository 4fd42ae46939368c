"""The links between the computers of a table in play."""
