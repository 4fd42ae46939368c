"""The one kind of error that people see."""


class FishError(Exception):
    """Something was refused or failed. The message is one plain sentence: the cause, and the way out."""
