"""From a plan to a stage."""

import contextlib
import secrets
from pathlib import Path

from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, worded
from p2p_fish.net import limits
from p2p_fish.net.addresses import chosen_interface, local_hosts, no_network
from p2p_fish.net.discovery.finding import call_on
from p2p_fish.net.refusals import refused
from p2p_fish.node import game_files
from p2p_fish.node.arriving import coming_back
from p2p_fish.node.arriving.asking_in import join
from p2p_fish.node.arriving.resuming import resume_as_asked, turn_from_other_tables
from p2p_fish.node.control.arranging import add_bot
from p2p_fish.node.history import archive
from p2p_fish.node.keys import bot_identity
from p2p_fish.node.last_setup import remember_setup
from p2p_fish.node.names import bot_name, chosen_name, friendly_name
from p2p_fish.node.node import Node
from p2p_fish.node.stages.hosting import Hosting
from p2p_fish.node.stages.seated import sit_down
from p2p_fish.node.stages.watching import Watching
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.store.home import Home
from p2p_fish.store.profile import InUse, Profile
from p2p_fish.store.store import SavedTable
from p2p_fish.table.charter import NONCE_SIZE, Charter, Player
from p2p_fish.text import MAX_TITLE, clean
from p2p_fish.view.plan import Plan

_NEW_NAME_TRIES = 3


def check(plan: Plan) -> None:
    """Refuse a plan that can't work, before anything is written."""
    game_files.load(plan.game_files)
    if plan.kind not in ("solo", "host"):
        return
    rules = _rules(plan)
    if plan.bots < 0:
        raise FishError(
            Message(
                "plan.negative-bots",
                "The number of computer players can't be less than none: choose 0 or more.",
            )
        )
    rules.check(max(1 + plan.bots, rules.info.players[0] if plan.kind == "host" else 2))
    if plan.kind == "host" and plan.players is not None:
        rules.check(plan.players)
        if plan.bots >= plan.players:
            raise FishError(
                Message(
                    "plan.few-seats",
                    "You and the computer players need {needed} seats, and the table has {seats}: "
                    "give it more.",
                    needed=plan.bots + 1,
                    seats=plan.players,
                )
            )


def take_profile(plan: Plan) -> Profile:
    home = Home(Path(plan.home) if plan.home else None)
    name = None if plan.name is None else chosen_name(plan.name)
    if plan.kind == "resume":
        return Profile(home, coming_back.game_to_resume(home, name, plan.target).name)
    if name is not None:
        return Profile(home, name)
    # Two terminals that start at once may both want the same default.
    for each in archive.free_names(home) + [friendly_name(home.names()) for _ in range(_NEW_NAME_TRIES)]:
        with contextlib.suppress(InUse):
            return Profile(home, each)
    raise FishError(
        Message("plan.names-in-use", "Every name that was tried is in use on this computer: choose one.")
    )


async def take_seat(node: Node) -> None:
    """Return once seated, or knocking."""
    if node.plan.kind == "resume":
        await resume_as_asked(node)
    elif node.plan.kind == "join":
        await join(node)
    elif node.plan.kind == "watch":
        await _watch(node)
    else:
        turn_from_other_tables(node)
        (_solo if node.plan.kind == "solo" else _host)(node)
        remember_setup(node.plan)


def _solo(node: Node) -> None:
    plan = node.plan
    players = [
        Player(
            node.profile.name, node.identity.public, secrets.token_bytes(NONCE_SIZE), computer=node.computer
        )
    ]
    for _ in range(max(plan.bots, 1)):
        name, nonce = bot_name([each.name for each in players]), secrets.token_bytes(NONCE_SIZE)
        players.append(Player(name, bot_identity(node.secret, nonce).public, nonce, 0, plan.level))
    charter = Charter.new(_title(node), _rules(plan), players)
    sit_down(node, SavedTable(charter.table, node.secret, solo=True), charter)


def _host(node: Node) -> None:
    plan = node.plan
    if not local_hosts(chosen_interface(plan.interface)):
        raise no_network()
    hosting = Hosting(node, _title(node), _rules(plan))
    for _ in range(plan.bots):
        add_bot(node, plan.level)
    hosting.review()


async def _watch(node: Node) -> None:
    interface = chosen_interface(node.plan.interface)
    link = await call_on(node.plan.target, interface, "watch")
    try:
        if link.offer is None:
            raise refused("elsewhere")
        spectator = Watching(node, interface, link).table.spectator
    except FishError:
        link.close()
        raise
    await node.until(lambda: spectator.answered)
    await node.until(lambda: spectator.caught_up or spectator.words, limits.HANDSHAKE)


def _rules(plan: Plan) -> Rules:
    return make_rules(plan.game, plan.rules)


def _title(node: Node) -> str:
    usual = worded(Message("table.title", "{name}'s table", name=node.profile.name), node.plan.language)
    return clean(node.plan.title or "", MAX_TITLE) or clean(usual, MAX_TITLE)
