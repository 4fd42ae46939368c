"""A frame that isn't the page's next ends its connection, and does nothing."""

import json

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from p2p_fish.faces.web.wire.seal import BrokenSeal, Seal
from tests.web.serving import a_move, next_to_move


def sealed(page, name, **args):
    [frame] = page.seal.wrap(f"99 {json.dumps([name, args | {'player': page.player}])}".encode())
    return frame


@pytest.mark.slow
def test_a_changed_reordered_or_replayed_frame_ends_the_connection_and_makes_no_move(enter):
    ann = enter("Ann")
    ann.sit("solo", game="go-fish")
    view = next_to_move(ann).view
    move = {"words": a_move(view), "moment": view["moment"]}

    def changed(tab):
        frame = sealed(tab, "do", **move)
        return [bytes([frame[0] ^ 1]) + frame[1:]]

    def reordered(tab):
        sealed(tab, "others")
        return [sealed(tab, "do", **move)]

    def replayed(tab):
        return [sealed(tab, "others")] * 2

    def replayed_from_another_connection(tab):
        other = ann.another_tab()
        other.call("others")
        return [sealed(other, "do", **move)]

    for frames in (changed, reordered, replayed, replayed_from_another_connection):
        tab = ann.another_tab()
        tab.beats = False
        tab.call("others")
        for frame in frames(tab):
            tab.send_frame(frame)
        tab.wait(lambda tab=tab: tab.closed)
    assert ann.another_tab().until(bool)["moment"] == view["moment"]
    ann.do(*move["words"])
    ann.until(lambda now: now["moment"] != view["moment"])


def test_a_message_of_any_length_crosses_in_frames_of_one_size():
    ours, theirs = X25519PrivateKey.generate(), X25519PrivateKey.generate()
    page = Seal(ours, theirs.public_key().public_bytes_raw(), at_server=False, longest=10_000)
    server = Seal(theirs, ours.public_key().public_bytes_raw(), at_server=True, longest=10_000)
    for length in (1, 1020, 1021, 1022, 2042, 2043, 9000):
        frames = page.wrap(b"x" * length)
        assert {len(each) for each in frames} == {1040}
        assert [server.unwrap(each) for each in frames] == [b""] * (len(frames) - 1) + [b"x" * length]
    with pytest.raises(BrokenSeal):
        page.unwrap(page.wrap(b"sent back to us")[0])


@pytest.mark.parametrize("key", [b"", bytes(32), bytes(33)])
def test_a_public_key_that_would_give_no_secret_is_refused(key):
    with pytest.raises(BrokenSeal):
        Seal(X25519PrivateKey.generate(), key, at_server=True, longest=1)
