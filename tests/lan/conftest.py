import os

import pytest

from tests.lan.network import Lan, why_unavailable


@pytest.fixture
def lan(tmp_path):
    if reason := why_unavailable():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    network = Lan(tmp_path)
    yield network
    network.close()


@pytest.fixture
def ann(lan):
    return lan.computer("Ann")


@pytest.fixture
def ben(lan):
    return lan.computer("Ben")


@pytest.fixture
def cy(lan):
    return lan.computer("Cy")
