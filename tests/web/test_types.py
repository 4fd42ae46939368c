import runpy
from pathlib import Path


def test_the_pages_types_are_those_that_python_defines():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_page_types.py"))
    stale = script["TARGET"].read_text(encoding="utf-8") != script["generated"]()
    assert not stale, "run scripts/make_page_types.py"
