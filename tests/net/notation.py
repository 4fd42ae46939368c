"""Writes the frames' types as protocol/network.md does, so that a test can hold the two alike."""

import json
import typing

from msgspec import inspect as types

from p2p_fish.net.link import frames


def every_frame():
    """Return a line for each frame, and then for each part that they share."""
    parts = {}
    lines = [_struct(types.type_info(kind), parts) for kind in typing.get_args(frames.Frame)]
    return lines + [f"{name} = {text}" for name, text in parts.items()]


def _struct(kind, parts):
    items = [f'"{kind.tag}"'] if kind.tag else []
    for field in kind.fields:
        default = "" if field.required else f" = {_value(field.default)}"
        items.append(f"{field.name}: {_type(field.type, parts)}{default}")
    return f"[{', '.join(items)}]"


def _type(kind, parts):
    match kind:
        case types.StructType(tag=None):
            name = kind.cls.__name__
            parts[name] = _struct(kind, parts)
            return name
        case types.StructType():
            return f'"{kind.tag}" frame'
        case types.UnionType():
            return " or ".join(_type(each, parts) for each in kind.types)
        case types.VarTupleType():
            return f"{kind.min_length or 0}..{kind.max_length} of {_type(kind.item_type, parts)}"
        case types.TupleType():
            return f"[{', '.join(_type(each, parts) for each in kind.item_types)}]"
        case types.BytesType():
            assert kind.min_length == kind.max_length
            return f"bin{kind.max_length or ''}"
        case types.StrType():
            return f"text{kind.max_length}"
        case types.IntType():
            return "serial" if (kind.ge, kind.lt) == (0, 2**62) else f"{kind.ge}..{kind.le}"
    return {types.BoolType: "bool", types.NoneType: "nil"}[type(kind)]


def _value(value):
    return "nil" if value is None else json.dumps(value)
