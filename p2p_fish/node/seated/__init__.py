"""A stay at one table, from its first round to its last."""
