"""Crazy Eights, a whole game for p2p-fish. Change it, and then try `p2p-fish check-game` on this file."""

from collections.abc import Iterator, Sequence

from p2p_fish import kit

DISCARD = kit.Zone("discard", "Discard pile")


class CrazyEights(kit.Game):
    """Be the first to play all your cards.

    On your turn, play a card of the same suit or the same rank as the top of the discard pile.
    An eight is wild: play it on anything, and name the suit that must come next.

    If you can't play, draw a card, and the turn passes. When the pile runs out, the discards are
    shuffled to make a new one.
    """

    title = "Crazy Eights"
    about = "Match the suit or the rank, and be first to play all your cards."
    ages = "6+"
    cover = "8S 8H"
    deck = kit.STANDARD_DECK
    zones = (kit.PILE, kit.HAND, DISCARD)
    scored_in = "card"

    # What everyone at the table knows, besides where the cards lie.
    named_suit = ""  # by whoever played the eight on top
    turns = 0

    # The rules.

    def begin(self) -> None:
        self.do(kit.Deal(7 if len(self.seats) == 2 else 5), kit.Flip(kit.PILE, DISCARD))

    def is_wild(self, card: kit.Card) -> bool:
        return kit.rank_of(card) == "8"

    def fits(self, card: kit.Card) -> bool:
        top = self.top(DISCARD)
        suit = self.named_suit or kit.suit_of(top)
        return self.is_wild(card) or kit.suit_of(card) == suit or kit.rank_of(card) == kit.rank_of(top)

    def moves(self, hand: kit.Hand) -> Iterator[kit.Move]:
        """Every move that the player with this hand may make."""
        playable = [card for card in hand if self.fits(card)]
        for card in playable:
            for suit in kit.SUITS if self.is_wild(card) else [""]:
                yield kit.Move("play", cards=(card,), what=suit)
        if not playable:
            yield kit.Move("draw" if self.pile else "pass")

    def effects(self, move: kit.Move) -> list[kit.Effect]:
        """What a move does. HoldsNone makes the player prove that they have nothing to play."""
        if move.verb == "play":
            return [kit.Lay(move.cards, DISCARD, what=move.what)]
        cannot_play = kit.HoldsNone(self.deck.where(self.fits))
        return [cannot_play, kit.Draw() if move.verb == "draw" else kit.Announce("pass")]

    def after(self, move: kit.Move) -> None:
        self.turns += 1
        if move.verb == "play":
            self.named_suit = move.what
        if not self.counts[self.speaker]:
            self.do(kit.End("out", self.speaker))

    def go_on(self) -> None:
        """What happens next, whenever nothing is left to do."""
        if self.turns == 500:  # every game must be sure to end
            self.do(kit.End())
        elif not self.pile and self.count(DISCARD) > 1:
            self.do(kit.Reshuffle(DISCARD, keep=1))
        elif self.turn is None:
            self.do(kit.Turn(self.seats[0]))
        else:
            self.do(kit.Turn(self.next_seat()))

    def score(self, seat: kit.SeatNo) -> int:
        return self.counts[seat]

    def winners(self, seats: Sequence[kit.SeatNo]) -> list[kit.SeatNo]:
        fewest = min(self.score(seat) for seat in seats)
        return [seat for seat in seats if self.score(seat) == fewest]

    # The words. `say` knows who is listening, so it says "You play" to one and "Ben plays" to another.

    def note(self, say: kit.Words) -> str:
        return f"The suit is {self.deck.say(self.named_suit)}." if self.named_suit else ""

    def prompt(self, hand: kit.Hand, say: kit.Words) -> str:
        if any(self.fits(card) for card in hand):
            return f"Your turn: play a card on {say.cards([self.top(DISCARD)])}. {self.note(say)}"
        return f"You have nothing to play: {'draw a card' if self.pile else 'pass'}."

    def why_not(self, words: Sequence[str], hand: kit.Hand, say: kit.Words) -> str:
        if any(card in words and not self.fits(card) for card in hand):
            return f"That card doesn't match. {self.prompt(hand, say)}"
        return super().why_not(words, hand, say)

    def tell(self, event: kit.Event, say: kit.Words) -> kit.Told | str | None:
        player = event.player
        if event.kind == "play" and event.what:
            suit = self.deck.say(event.what)
            played = f"{say.does(player, 'play')} {say.cards(event.cards)}, and it is {suit} now."
            return kit.Told(played, speech=f"{suit.capitalize()}!", signs=[event.what])
        if event.kind == "pass":
            return f"{say.does(player, 'pass')}."
        if event.what == "out":
            return f"{say.does(player, 'have')} no cards left!"
        return super().tell(event, say)

    @classmethod
    def lesson(cls, rules: kit.Rules) -> list[kit.Page]:
        return [
            kit.Page("Play a card with the same suit, or the same number or letter.", ["5H", "KH 5C"]),
            kit.Page("Which can go on the top one?", ["9S", "4D 2S JH"], right="2S", why="Both are spades."),
            kit.Page("An eight goes on anything, and you choose the next suit.", ["8C 8D 8H 8S"]),
            kit.Page("If you can't play, draw a card. The first with no cards wins.", ["?"]),
        ]
