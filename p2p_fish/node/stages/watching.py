"""Someone who follows a table with no seat at it."""

from collections.abc import Collection

from p2p_fish.net.addresses import Address
from p2p_fish.net.link.link import Link
from p2p_fish.node.node import Node
from p2p_fish.node.stages.stage import Stage
from p2p_fish.node.stages.watched_table import WatchedTable
from p2p_fish.view.build.facts import Facts


class Watching(Stage):
    def __init__(self, node: Node, interface: str | None, link: Link) -> None:
        super().__init__(node.fail)
        self.table = WatchedTable(node, interface, link)
        node.enter(self)
        self.tasks.spawn(self.table.spectator.run(link))

    def facts(self, new_keys: Collection[bytes]) -> Facts:
        return self.table.facts()

    @property
    def host_address(self) -> Address | None:
        return self.table.spectator.address

    def names(self) -> dict[bytes, str]:
        return self.table.people

    def ways_in(self) -> dict[bytes, list[Address]]:
        feeder = self.table.spectator.feeder
        return {feeder.key: [feeder.address]} if feeder and self.table.has_room else {}
