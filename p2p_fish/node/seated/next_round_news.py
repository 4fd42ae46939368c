"""Tells what has changed about the next round: its terms, who is in it, who hosts, and who plays a seat."""

from dataclasses import dataclass, replace

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, Plural, listed
from p2p_fish.node.news_feed import NewsFeed
from p2p_fish.node.seated.next_round import NextRound
from p2p_fish.table.next_round.terms import Terms
from p2p_fish.view.build.news import described
from p2p_fish.view.build.seats import LEVEL_NAMES


@dataclass(frozen=True)
class _Seen:
    terms: Terms
    host: bytes | None
    autoplay: frozenset[bytes]
    left_out: bool
    over: bool


class NextRoundNews:
    def __init__(self, next_round: NextRound, feed: NewsFeed) -> None:
        self._next_round = next_round
        self._negotiation = next_round.negotiation
        self._feed = feed
        self._seen = self._look()

    def tell(self) -> None:
        before, now = self._seen, self._look()
        if now == before:
            return
        negotiation, self._seen, notice = self._negotiation, now, self._feed.notice
        if negotiation.ending and not before.over:
            # Someone may have seen the end before us, and gone home already.
            everyone = replace(before.terms, staying=negotiation.ending.stayers)
            before = replace(before, terms=everyone, host=negotiation.last.keys[0])
        names = self._next_round.people
        if now.left_out:
            if not before.left_out and negotiation.ending and not negotiation.mine.gone:
                notice(self._next_round.why_left_out().message)
            return
        self._tell_who(before.terms, now.terms)
        if now.terms.id != before.terms.id:
            notice(_agreed_to(now.terms))
        if now.host != before.host and now.host and negotiation.ending:
            theirs = Message("news.host", "{name} is the host now.", name=names[now.host])
            notice(
                Message("news.you-host", "You are the host now.") if now.host == negotiation.key else theirs
            )
        for key in now.autoplay - before.autoplay:
            theirs = Message("news.autoplay", "The computer is playing for {name}.", name=names[key])
            notice(
                Message("notice.autoplay", "The computer is playing for you.")
                if key == negotiation.key
                else theirs
            )
        for key in before.autoplay - now.autoplay:
            theirs = Message("news.playing-again", "{name} is playing again.", name=names[key])
            notice(
                Message("news.you-play-again", "You are playing again.") if key == negotiation.key else theirs
            )

    def _tell_who(self, before: Terms, now: Terms) -> None:
        ending = self._negotiation.ending
        # Those who go during a round are told of by its own events.
        old = {each.key: each.name for each in (before.players() if ending else before.added())}
        new = {each.key: each.name for each in (now.players() if ending else now.added())}
        if not ending:
            for key in new.keys() - old.keys():
                self._feed.notice(
                    Message("news.has-place", "{name} has a place in the next round.", name=new.pop(key))
                )
        self._feed.tell_who_came_and_went(old, new)

    def _look(self) -> _Seen:
        negotiation = self._negotiation
        autoplay = frozenset(key for key in negotiation.last.keys if negotiation.note_of(key).autoplay)
        return _Seen(
            negotiation.terms, negotiation.host, autoplay, negotiation.left_out, bool(negotiation.ending)
        )


def _agreed_to(terms: Terms) -> Message:
    """Return all that a person agrees to: the game, its rules and the bots."""
    if isinstance(terms.rules, FishError):
        return Message(
            "news.next-unplayable", "The next round is a game that this computer can't play as it stands."
        )
    game = described(terms.rules)
    bots = [
        Message(
            "news.bot-at-level",
            "{name} ({level})",
            name=each.name,
            level=LEVEL_NAMES.get(each.level, each.level),
        )
        for each in terms.players()
        if each.level
    ]
    if not bots:
        return Message("news.next-game", "The next round is {game}, with no bots.", game=game)
    return Plural(
        "news.next-game-bots",
        "The next round is {game}, with the bot {bots}.",
        "The next round is {game}, with the bots {bots}.",
        len(bots),
        game=game,
        bots=listed(bots),
    )
