"""A message as plain data, so that it can be stored now and put into any language later."""

from typing import Any

from p2p_fish.locale.messages import Message, Plural


def as_data(value: object) -> Any:
    """Text that is no single message, such as a list, keeps only its English."""
    if not isinstance(value, Message):
        return value if isinstance(value, int) else str(value)
    english = value.forms[:2] if isinstance(value, Plural) else [value.english]
    return [value.code, *english, {name: as_data(each) for name, each in value.arguments.items()}]


def from_data(data: Any) -> Any:
    if not isinstance(data, list):
        return data
    *texts, arguments = data
    return (Plural if texts[2:] else Message)(
        *texts, **{name: from_data(each) for name, each in arguments.items()}
    )
