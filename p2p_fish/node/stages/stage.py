"""What a node asks of whichever stage it is in."""

from abc import abstractmethod
from collections.abc import Callable, Collection

from p2p_fish.net.addresses import Address
from p2p_fish.net.tasks import Tasks
from p2p_fish.net.watch.feed import Show
from p2p_fish.node.acquaintances import Person
from p2p_fish.node.attendance import Wait
from p2p_fish.view.build.facts import Facts


class Stage:
    def __init__(self, fail: Callable[[BaseException], None]) -> None:
        self.tasks = Tasks(fail)  # they end with the stage

    @abstractmethod
    def facts(self, new_keys: Collection[bytes]) -> Facts:
        """Return what the view and the status are built from."""

    @property
    @abstractmethod
    def host_address(self) -> Address | None:
        """Where a newcomer should call."""

    @abstractmethod
    def names(self) -> dict[bytes, str]:
        """Return the name of each person at the table, by key."""

    def playing(self) -> list[Person]:
        """Return those with whom we play."""
        return []

    def wait_for_us(self) -> Wait:
        return Wait.IS_OVER

    def company(self) -> Collection[bytes]:
        """Return the people who have a say in whether the table goes on without our person."""
        return self.names()

    def go_on(self, with_us: bool) -> None:
        """The others won't wait for our person any longer. If it is `with_us`, the computer covers by now."""

    def stalling(self) -> Collection[bytes]:
        """Return the machines that, by our own clock, have kept the table waiting for too long."""
        return ()

    def keep(self) -> None:
        """Store the seat's state, if there is a seat to return to."""

    def show(self) -> Show | None:
        """Return what we have for watchers."""
        return None

    def ways_in(self) -> dict[bytes, list[Address]]:
        """For someone with no place in the next round: the machines at which to ask for one."""
        return {}

    def tell(self) -> None:
        """Put all that has happened into the news."""

    def review(self) -> None:
        """Act on a command that has just been run."""

    async def warn_of_leaving(self) -> None:
        """The first step in getting up, at the end of which the node may be in another stage."""

    def stop(self, for_good: bool) -> None:
        """The second step: store and sign all that is left to say."""

    async def say_goodbye(self) -> None:
        """The third step: tell the others. None of these three is taken after a failure."""

    def close(self, for_good: bool, failure: Exception | None) -> None:
        """The last step: put the store in order."""
