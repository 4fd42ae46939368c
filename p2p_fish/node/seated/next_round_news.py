"""Tells what has changed about the next round: its terms, who is in it, who hosts, and who plays a seat."""

from dataclasses import dataclass, replace

from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import listed
from p2p_fish.node.news_feed import NewsFeed
from p2p_fish.node.seated.life import SENT_AWAY
from p2p_fish.table.next_round.negotiation import Negotiation
from p2p_fish.table.next_round.terms import Terms
from p2p_fish.table.next_round.votes import Entrant

_LEFT_OUT = "The others go on without you. `leave`, and `join` their table to come back."


@dataclass(frozen=True)
class _Seen:
    terms: Terms
    host: bytes | None
    autoplay: frozenset[bytes]
    left_out: bool
    over: bool


class NextRoundNews:
    def __init__(self, negotiation: Negotiation, feed: NewsFeed) -> None:
        self._negotiation = negotiation
        self._feed = feed
        self._seen = self._look()

    def tell(self) -> None:
        before, now = self._seen, self._look()
        if now == before:
            return
        negotiation, self._seen = self._negotiation, now
        if negotiation.ending and not before.over:
            # Someone may have seen the end before us, and gone home already.
            everyone = replace(before.terms, staying=negotiation.ending.stayers)
            before = replace(before, terms=everyone, host=negotiation.last.keys[0])
        names = dict(zip(negotiation.last.keys, negotiation.last.names, strict=True))
        if now.left_out:
            if not before.left_out and negotiation.ending and not negotiation.mine.gone:
                self._notice(SENT_AWAY if negotiation.sent_away else _LEFT_OUT)
            return
        self._tell_who(before.terms, now.terms)
        if now.terms.id != before.terms.id:
            self._notice(f"The next round is {described(now.terms)}.")
        if now.host != before.host and now.host and negotiation.ending:
            self._notice(
                "You are the host now."
                if now.host == negotiation.key
                else f"{names[now.host]} is the host now."
            )
        for key in now.autoplay ^ before.autoplay:
            you = key == negotiation.key
            if key in now.autoplay:
                self._notice(f"The computer is playing for {'you' if you else names[key]}.")
            else:
                self._notice("You are playing again." if you else f"{names[key]} is playing again.")

    def _tell_who(self, before: Terms, now: Terms) -> None:
        ending, last = self._negotiation.ending, now.last
        # Those who go during a round are told of by its own events.
        stayers = {last.keys[seat] for seat in ending.stayers} if ending else set()
        old, new = before.players(), now.players()
        for each in old:
            if each not in new and (each.key in stayers or each in before.proposal.added):
                self._feed.add({"event": "part", "player": each.name})
        for each in new:
            if each not in old and not ending:
                self._notice(f"{each.name} has a place in the next round.")
            elif each not in old:
                self._feed.add({"event": "join", "player": each.name})

    def _look(self) -> _Seen:
        negotiation = self._negotiation
        autoplay = frozenset(key for key in negotiation.last.keys if negotiation.note_of(key).autoplay)
        return _Seen(
            negotiation.terms, negotiation.host, autoplay, negotiation.left_out, bool(negotiation.ending)
        )

    def _notice(self, text: str) -> None:
        self._feed.add({"event": "notice", "text": text})


def described(terms: Terms) -> str:
    """Return "Go Fish (book=2), with the bot Minnow": all that a person agrees to."""
    if isinstance(terms.rules, FishError):
        return "a game that this computer can't play as it stands: `status` says why"
    return _game(terms.rules) + _bots([each for each in terms.players() if each.runner])


def _game(rules: Rules) -> str:
    usual = {rule.key: rule.default for rule in rules.info.house_rules}
    unusual = [f"{key}={value}" for key, value in rules.values.items() if usual.get(key) != value]
    return rules.info.title + (f" ({', '.join(unusual)})" if unusual else "")


def _bots(bots: list[Entrant]) -> str:
    names = listed([f"{each.name} ({each.level})" for each in bots])
    return f", with the {'bot' if len(bots) == 1 else 'bots'} {names}" if bots else ", with no bots"
