"""Puts a node on the network, as a host, a guest or a player who returns."""

from p2p_fish.net.addresses import chosen_interface
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.room.guest import Guest
from p2p_fish.node import game_files
from p2p_fish.node.node import Node
from p2p_fish.node.seated.left_tables import LeftTables
from p2p_fish.node.stages.on_show import show_of
from p2p_fish.store.store import Ticket
from p2p_fish.text import MAX_NAME, clean
from p2p_fish.view.plan import Plan


def listen(node: Node, port: int) -> Endpoint:
    node.endpoint = Endpoint(
        node.identity, node.profile.folder, chosen_interface(node.plan.interface), port, node
    )
    node.endpoint.gallery.show = lambda: show_of(node.session or node.lobby)
    node.endpoint.parcel = LeftTables(node.store).parcel
    return node.endpoint


def be_guest(node: Node, endpoint: Endpoint, ticket: Ticket) -> Guest:
    game_files.remember(node.store, ticket.secret)
    is_open = node.lobby is not None
    guest = node.lobby = endpoint.role = Guest(
        endpoint, node.profile.name, computer_name(node.plan), ticket, node.store.keep_ticket, node.begin
    )
    if not is_open:
        endpoint.open(guest)
    return guest


def computer_name(plan: Plan) -> str:
    return clean(plan.runner or "", MAX_NAME)
