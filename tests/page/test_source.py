"""The page's own code."""

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("check", ["types", "lint", "versions"])
def test_the_page_passes(npm, check):
    done = npm("run", check)
    assert done.returncode == 0, done.stdout + done.stderr
