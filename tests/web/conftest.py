import contextlib

import pytest

from p2p_fish.faces.web import limits
from p2p_fish.net.limits import Rate
from tests.web.serving import Page, Refusal, serve


@pytest.fixture
def web(home):
    """A server of this test's own. It is cheap for as long as nobody takes a seat."""
    with serve(home) as server:
        yield server


@pytest.fixture(scope="package")
def shared_web(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "ARRIVALS", Rate(100, 100))
        serving = serve(tmp_path_factory.mktemp("web") / "home")
        server = serving.__enter__()
    yield server
    serving.__exit__(None, None, None)


@pytest.fixture
def enter(shared_web):
    """Return a function that lets a named browser into the shared server. All get up after the test."""
    pages = []

    def enter(name=None, **more):
        pages.append(Page.entered(shared_web.invitation().url, name, **more))
        return pages[-1]

    yield enter
    for page in pages:
        if page.closed:
            page.connect()
        for player in [player for player, view in page.views.items() if view]:
            with contextlib.suppress(Refusal):
                page.call("do", player=player, words=["leave"])
        page.close()
