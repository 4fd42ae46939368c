"""Writes the page's types.js from the Python definitions. tests/web/test_types.py fails if it is stale."""

import typing
from pathlib import Path

from msgspec import inspect

from p2p_fish.faces.web import calls, shapes
from p2p_fish.faces.web.host.page import HostCalls
from p2p_fish.faces.web.wire.conversation import signatures

TARGET = Path(shapes.__file__).with_name("page") / "types.js"
HEADING = "// Generated from the Python definitions by scripts/make_page_types.py.\n"
CALLS = {"Calls": calls.Calls, "HostCalls": HostCalls}
PLAIN = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.BytesType: "string",  # in base64
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


class Types:
    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.members: dict[str, list[str]] = {}

    def of(self, annotation: object) -> str:
        return self.spell(inspect.type_info(annotation))

    def spell(self, info: inspect.Type) -> str:
        match info:
            case inspect.LiteralType():
                return " | ".join(f'"{each}"' if isinstance(each, str) else str(each) for each in info.values)
            case inspect.UnionType():
                return " | ".join(map(self.spell, info.types))
            case inspect.ListType() | inspect.VarTupleType():
                item = self.spell(info.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self.spell, info.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {self.spell(info.value_type)}>"
            case inspect.TypedDictType() | inspect.StructType():
                return self.define(info)
        return PLAIN[type(info)]

    def define(self, info: inspect.TypedDictType | inspect.StructType) -> str:
        name = info.cls.__name__
        if name not in self.classes:
            self.classes[name] = info.cls
            order = list(typing.get_type_hints(info.cls))
            fields = sorted(info.fields, key=lambda each: order.index(each.name))
            self.members[name] = [
                f"{each.name}{'' if each.required else '?'}: {self.spell(each.type)}" for each in fields
            ]
        assert self.classes[name] is info.cls, f"two types are called {name}"
        return name


def generated() -> str:
    types = Types()
    types.of(shapes.Push), types.of(shapes.Hello)
    for name, methods in CALLS.items():
        types.members[name] = [
            f"{call}: [{types.of(takes) if takes else 'object'}, {types.of(gives)}]"
            for call, (takes, gives) in signatures(methods).items()
        ]
    blocks = [
        "".join(["/**\n * @typedef {{\n", *(f" *   {each},\n" for each in members), f" * }}}} {name}\n */\n"])
        for name, members in sorted(types.members.items())
    ]
    return "\n".join([HEADING, *blocks, "export {};\n"])


if __name__ == "__main__":
    TARGET.write_text(generated(), encoding="utf-8", newline="\n")
