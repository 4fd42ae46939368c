"""These tests are asked for by name, so they fail, and don't skip, where something is missing."""

import pytest

from tests.systems.wine import ROOT, Wine, lacking_tools


@pytest.fixture(scope="session")
def wine():
    if lacking := lacking_tools():
        pytest.fail(f"Windows under Wine needs {', '.join(lacking)}: see docs/architecture.md")
    wine = Wine(ROOT / "build" / "wine")
    try:
        wine.set_up()
        yield wine
    finally:
        wine.close()
