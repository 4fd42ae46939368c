"""Compiles the catalogs into a wheel. An editable install compiles them when they are first used."""

import tempfile
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CATALOGS = "p2p_fish/locale/po"


class CompileCatalogs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        for source in Path(self.root, CATALOGS).glob("*.po") if version != "editable" else ():
            binary = Path(self._folder.name, f"{source.stem}.mo")
            with source.open("rb") as text, binary.open("wb") as stream:
                write_mo(stream, read_po(text, abort_invalid=True))
            build_data["force_include"][str(binary)] = f"{CATALOGS}/{binary.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
