"""The errors that people see."""

from typing import NotRequired, TypedDict

from p2p_fish.actions import Action


class Failure(TypedDict):
    """An error as it crosses a channel."""

    error: str
    code: str
    actions: list[Action]
    private: NotRequired[bool]


class FishError(Exception):
    """Something was refused or failed.

    The message is one plain sentence with the cause and the way out, and names no command: each of `actions`
    is a way out that a face can spell or draw. A `private` error names this computer's files or options, so
    it is shown only to the computer's own user.
    """

    private = False

    def __init__(self, message: str, *actions: Action, private: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.code: str = getattr(message, "code", "refused")
        self.actions = list(actions)
        self.private |= private

    def as_json(self) -> Failure:
        failure: Failure = {"error": self.message, "code": self.code, "actions": self.actions}
        return failure | {"private": True} if self.private else failure

    @staticmethod
    def from_json(failure: Failure) -> "FishError":
        error = FishError(failure["error"], *failure["actions"], private=failure.get("private", False))
        error.code = failure["code"]
        return error
