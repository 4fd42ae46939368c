"""Frames, limits and the pages that state them."""

import contextlib
import re
import subprocess
import sys
import typing
from pathlib import Path

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_fish import text
from p2p_fish.net import limits
from p2p_fish.net.discovery.announcement import SERVICE
from p2p_fish.net.link import frames
from p2p_fish.net.room.safety_words import WORDS
from p2p_fish.node import news_feed
from p2p_fish.node.control import server
from p2p_fish.table import message, record, wire
from p2p_fish.table.log import gossip, holdings
from tests.net.notation import every_frame

ROOT = Path(__file__).parents[2]
TAGS = {kind.__struct_config__.tag: kind for kind in typing.get_args(frames.Frame)}
UNITS = {"KiB": 2**10, "MiB": 2**20}

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 2**63)
    | st.text(max_size=3)
    | st.sampled_from([b"", bytes(32)]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from(sorted(TAGS)), st.lists(values, max_size=4))
def test_a_frame_is_read_as_it_was_written_or_cleanly_refused(tag, fields):
    with contextlib.suppress(wire.Malformed):
        frame = frames.read_frame(msgpack.packb([tag, *fields]))
        assert frames.read_frame(frames.write_frame(frame)[4:]) == frame


@pytest.mark.parametrize("size", [1, 100, message.MAX_MESSAGE])
def test_every_batch_of_mail_fits_a_frame(size):
    messages = [bytes(size)] * min(10_000, 3 * limits.FRAME // size)
    batches = frames.batches(messages)
    for batch in batches:
        written = frames.write_frame(frames.Mail(batch))
        assert frames.read_length(written[:4], limits.FRAME) and frames.read_frame(written[4:])
    assert [each for batch in batches for each in batch] == messages


def test_the_longest_answer_fits_a_frame():
    assert gossip.MAX_BATCH + 5 * limits.MAIL + 64 <= limits.FRAME


def test_an_allowance_refills_at_its_rate_up_to_its_burst(monkeypatch):
    clock = type("time", (), {"now": 0.0, "monotonic": lambda: clock.now})
    monkeypatch.setattr("p2p_fish.clock.now", clock.monotonic)
    allowance = limits.Allowance(limits.Rate(2, 3))
    taken = []
    for clock.now in (0, 1, 100):
        taken.append(sum(allowance.take() for _ in range(10)))
    assert taken == [3, 2, 3]


def test_the_specification_states_every_limit_as_it_is():
    stated = {}
    for value, name in re.findall(
        r"\| ([^|]+) \| `(\w+)` \|\n", (ROOT / "protocol/network.md").read_text("utf-8")
    ):
        numbers = re.findall(r"(\d[\d,]*(?:\.\d+)?)(?: ([KM]iB))?", value)
        amounts = tuple(float(number.replace(",", "")) * UNITS.get(unit, 1) for number, unit in numbers)
        stated[name] = amounts if len(amounts) > 1 else amounts[0]
    elsewhere = {
        text: ("MAX_NAME", "MAX_TITLE", "MAX_CHAT"),
        message: ("MAX_MESSAGE",),
        holdings: ("MAX_ASIDE",),
        record: ("MAX_RECORD",),
        server: ("MAX_REQUEST",),
        news_feed: ("MAX_NEWS",),
    }
    actual = {name: value for name, value in vars(limits).items() if name.isupper()}
    actual |= {name: getattr(module, name) for module, names in elsewhere.items() for name in names}
    assert stated == actual


def test_the_specification_has_every_frame_with_its_fields_and_the_words():
    page = "".join(each.read_text("utf-8") for each in ROOT.glob("protocol/*.md"))
    for tag, kind in TAGS.items():
        fields = "".join(f", {field.name}" for field in msgspec.structs.fields(kind))
        assert f'`["{tag}"{fields}]`' in page
    assert " ".join(WORDS) in " ".join(page.split()) and f"`{SERVICE}`" in page


@pytest.mark.parametrize("line", every_frame(), ids=lambda line: line.split()[0].strip('[",]'))
def test_the_specification_gives_every_frames_types(line):
    assert line in " ".join((ROOT / "protocol/network.md").read_text("utf-8").split())


def test_the_event_loop_prints_nothing_across_the_screen():
    noisy = """
import asyncio, logging
from p2p_fish.net.tasks import run_quietly

async def noise():
    logging.getLogger("asyncio").warning("socket.send() raised exception.")
    asyncio.get_running_loop().call_soon(lambda: 1 / 0)
    await asyncio.sleep(0)

run_quietly(noise())
"""
    done = subprocess.run([sys.executable, "-c", noisy], capture_output=True, cwd=ROOT, check=True)
    assert done.stdout + done.stderr == b""
