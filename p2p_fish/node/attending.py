"""Acts on our person's attendance: tells the others of it, lets the computer cover, and ends a cover."""

import asyncio
import contextlib

from p2p_fish.net import limits
from p2p_fish.node.node import Node
from p2p_fish.view.plan import Plan

_GAP_SECONDS = 0.05


async def keep_attending(node: Node) -> None:
    shown = None
    while True:
        change = node.next_change()
        if not node.has_got_up:
            attend(node)
            if shown != (now := (node.attendance.everyone, node.stage.stalling())):
                shown = now
                node.stage.review()
                node.changed()
        await asyncio.sleep(_GAP_SECONDS)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limits.HEARTBEAT if node.endpoint else None):
                await change.wait()


def attend(node: Node) -> None:
    attendance, stage = node.attendance, node.stage
    attendance.review(stage.wait_for_us())
    if attendance.mine.overdue and attendance.others_agree(stage.company()):
        with_us = bool(attendance.askers("cover", attendance.key))  # if they differ, the milder wish wins
        if with_us:
            cover(node)
        stage.go_on(with_us)
    if node.endpoint:
        node.endpoint.tell_of_our_person(attendance.mine)


def cover(node: Node) -> None:
    """Let the computer play until our person's next tap."""
    if not node.kept.autoplay:
        set_autoplay(node, Plan.level, covered=True)
        node.attendance.covered_from, node.attendance.covered_until = node.feed.length, None


def tapped(node: Node) -> None:
    """Our person has done something, so they are at the table."""
    node.attendance.start_afresh()
    if node.kept.covered:
        node.attendance.covered_until = node.feed.length
        set_autoplay(node, None)


def set_autoplay(node: Node, level: str | None, covered: bool = False) -> None:
    node.kept.autoplay, node.kept.goes_along, node.kept.covered = level, level is not None, covered
    node.stage.keep()
    node.stage.review()
