"""The cast of cheats. Each is an honest seat with a few lines changed, and signs correctly."""

import secrets
from dataclasses import dataclass, field, replace

import msgpack

from p2p_fish.crypto.elgamal import Cipher
from p2p_fish.crypto.group import G, pack_scalar, random_scalar
from p2p_fish.engine.model.decks import PROPERTIES_OF, RANKS, STANDARD_DECK, rank_of, tics
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.model.operations import Lay
from p2p_fish.games.asking.asking import LAID
from p2p_fish.table.message import Kind, peek, sign
from p2p_fish.table.seat import Seat
from p2p_fish.table.steps import order
from p2p_fish.table.steps.playing import Body
from p2p_fish.table.steps.proving import Mix, Prover
from p2p_fish.table.steps.step import Speaker
from p2p_fish.table.wire import pack

KEEP, MISS = Move("keep"), Move("miss")


@dataclass(frozen=True)
class Pretender(Speaker):
    """Proves as best it can that some of its cards are others."""

    disguises: dict = field(default_factory=dict)

    def read(self, cipher):
        card = super().read(cipher)
        return self.disguises.get(card, card)


def claiming(speaker, move, disguises=None):
    return order.say(Pretender(**{**vars(speaker), "move": move}, disguises=disguises or {}))


def with_state(speaker, **changes):
    return order.say(replace(speaker, state=replace(speaker.state, **changes)))


class Cheat(Seat):
    """Cheats once, at the first step of kind `at` for which `forge` returns a body."""

    at = Kind.MOVE
    struck = False

    def _say(self, speaker):
        forged = None if self.struck or speaker.state.next is not self.at else self.forge(speaker)
        self.struck |= forged is not None
        return forged or super()._say(speaker)

    def forge(self, speaker):
        return None

    @property
    def game(self):
        return self.round.game

    @property
    def hand(self):
        return self.round.hand(self.me)

    def unheld(self, cards):
        return [card for card in cards if card not in self.hand.cards and card not in self.game.down]


class SpoilsAProof(Cheat):
    """Changes one bit of its last proof, with which its body ends."""

    def forge(self, speaker):
        body = order.say(speaker)
        return body[:-1] + bytes([body[-1] ^ 1]) if len(body) > 64 else None


class FalseReveal(Cheat):
    at = Kind.REVEAL

    def forge(self, speaker):
        return order.say(replace(speaker, seed=secrets.token_bytes(32)))


class OtherKey(Cheat):
    at = Kind.REVEAL

    def forge(self, speaker):
        return order.say(replace(speaker, secret=random_scalar()))


class CopiesACard(Cheat):
    at = Kind.SHUFFLE

    def forge(self, speaker):
        pile = speaker.state.pile
        return with_state(speaker, pile=(pile[1], *pile[1:]))


class SwapsInACard(Cheat):
    at = Kind.SHUFFLE

    def forge(self, speaker):
        state = speaker.state
        return with_state(speaker, pile=state.faces.face_up(["AS"], state.pile_key) + state.pile[1:])


class SwapsWhileMixing(Cheat):
    def forge(self, speaker):
        state, hands = speaker.state, list(speaker.state.hands)
        spare = [
            slot
            for slot, cipher in enumerate(hands[self.me])
            if speaker.read(cipher) not in speaker.move.cards
        ]
        if speaker.move.verb != "give" or not spare:
            return None
        hand = list(hands[self.me])
        hand[spare[0]] = state.faces.face_up(self.unheld(self.charter.rules.deck.cards), state.keys[self.me])[
            0
        ]
        hands[self.me] = tuple(hand)
        return with_state(speaker, hands=tuple(hands))


class FalseShare(Cheat):
    at = Kind.SHARE

    def forge(self, speaker):
        return order.say(replace(speaker, secret=random_scalar())) if speaker.state.dealt else None


class FalseShareAtTheDeal(Cheat):
    at = Kind.SHARE

    def forge(self, speaker):
        return with_state(speaker, pile=tuple(Cipher(a + G, b) for a, b in speaker.state.pile))


class AsksForARankNotHeld(Cheat):
    def forge(self, speaker):
        if speaker.move.verb != "ask":
            return None
        rank = next(rank for rank in RANKS if rank not in map(rank_of, self.hand.cards))
        return claiming(speaker, replace(speaker.move, what=rank), {self.hand.cards[0]: f"{rank}C"})


class AsksForACardItHolds(Cheat):
    def forge(self, speaker):
        ranks = [rank_of(card) for card in self.hand.cards]
        doubled = [card for card in self.hand.cards if ranks.count(rank_of(card)) > 1]
        if speaker.move.verb == "ask" and doubled:
            return claiming(speaker, replace(speaker.move, what=doubled[0]))
        return None


class Denies(Cheat):
    def forge(self, speaker):
        return claiming(speaker, MISS) if speaker.move.verb == "give" else None


class DeniesItsOnlyCard(Denies):
    def forge(self, speaker):
        return super().forge(speaker) if len(self.hand.cards) == 1 else None


class KeepsBackOneOfThree(Cheat):
    def forge(self, speaker):
        move = speaker.move
        return claiming(speaker, replace(move, cards=move.cards[:2])) if len(move.cards) == 3 else None


class HidesALuckyDraw(Cheat):
    def forge(self, speaker):
        return claiming(speaker, KEEP) if speaker.move.verb == "show" else None


class FakesALuckyDraw(Cheat):
    """Passes off an old card, which it does hold, as the new one."""

    def forge(self, speaker):
        if self.game.step != "fished" or speaker.move != KEEP:
            return None
        old = next(card for card in self.hand.cards if rank_of(card) == self.game.wish)
        return claiming(speaker, Move("show", shown=old))


class ShowsACardNotHeld(Cheat):
    def forge(self, speaker):
        if speaker.move != MISS:
            return None
        card = self.unheld(STANDARD_DECK.having(self.game.wish))[0]
        return claiming(speaker, Move("give", cards=(card,)), {self.hand.cards[0]: card})


class KeepsABook(Cheat):
    def forge(self, speaker):
        return claiming(speaker, KEEP) if speaker.move.verb == "lay" else None


class KeepsAStartingPair(KeepsABook):
    def forge(self, speaker):
        return super().forge(speaker) if self.game.step == "dealt" else None


class KeepsADuePair(KeepsABook):
    def forge(self, speaker):
        due = self.game.step != "dealt" and KEEP not in self.game.moves(self.hand)
        return super().forge(speaker) if due else None


class PassesTheWrongCard(Cheat):
    def forge(self, speaker):
        if speaker.move.verb != "give":
            return None
        asked = speaker.move.hidden
        wrong = [card for card in self.hand.cards if self.game.wish not in PROPERTIES_OF[card]]
        return claiming(speaker, speaker.move, {wrong[0]: asked, asked: wrong[0]}) if wrong else None


class PassesACardNotHeld(Cheat):
    def forge(self, speaker):
        if speaker.move != MISS:
            return None
        card = next(card for card in self.unheld(PROPERTIES_OF) if self.game.wish in PROPERTIES_OF[card])
        return claiming(speaker, Move("give", hidden=card), {self.hand.cards[0]: card})


class LaysCardsThatDontTic(Cheat):
    def forge(self, speaker):
        pair = self.hand.cards[0], self.hand.cards[-1]
        if self.game.step != "dealt" or tics(*pair):
            return None
        prover = Prover(speaker, KEEP)
        proofs = prover.prove(speaker.context(0), Mix()), prover.prove(speaker.context(1), Lay(pair, LAID))
        return pack(Body("lay", None, "", pair, None, proofs))


class LaysAKeptPairLate(Cheat):
    def play(self, move):
        super().play(KEEP if KEEP in self.choices else move)

    def forge(self, speaker):
        old = [card for card in self.hand.cards if card != self.hand.new]
        kept = [(a, b) for index, a in enumerate(old) for b in old[index + 1 :] if tics(a, b)]
        if self.game.step == "fished" and kept:
            return claiming(speaker, Move("lay", cards=kept[0], shown=kept[0][0]))
        return None


class SaysNonsense(Cheat):
    def forge(self, speaker):
        return msgpack.packb({"verb": ["ask"] * 9})


class MovesOutOfTurn(Cheat):
    def _act_once(self):
        final = self.log.final
        if self.struck or final.state.next is not Kind.MOVE or self._has_the_move or final.heard:
            return super()._act_once()
        self.struck = True
        return self._sign(Kind.MOVE, final.next_place, final.head, pack(Body("keep", None, "", (), None, ())))


class TwoFaced(Cheat):
    """Tells seat 0 something else, which is just as valid."""

    other = None

    def forge(self, speaker):
        others = [move for move in self.game.moves(self.hand) if move != speaker.move]
        return self.tell_both(speaker, replace(speaker, move=others[0])) if others else None

    def tell_both(self, speaker, twin):
        final = self.log.final
        slot = peek(self.log.chain[1].acks[self.me].blob).slot._replace(kind=self.at, place=final.next_place)
        self.other = sign(self._identity, self.charter.id, slot, final.head, order.say(twin))
        return order.say(speaker)

    def version_for(self, receiver, blob):
        return (
            self.other.blob if receiver == 0 and self.other and peek(blob).slot == self.other.slot else blob
        )


class TwoShuffles(TwoFaced):
    at = Kind.SHUFFLE

    def forge(self, speaker):
        return self.tell_both(speaker, speaker)


class TwoAcks(Cheat):
    def version_for(self, receiver, blob):
        message = peek(blob)
        if receiver or message.kind is not Kind.ACK or message.place.step != 9:
            return blob
        self.struck = True
        return sign(self._identity, self.charter.id, message.slot, secrets.token_bytes(32)).blob


class ReplaysAnotherStep(Cheat):
    """Says again what it said before, about the very same hand."""

    said = None

    def forge(self, speaker):
        if speaker.move != MISS:
            return None
        occasion = speaker.state.hands[self.me], self.game.wish
        if self.said and self.said[0] == occasion:
            return self.said[1]
        self.said = occasion, order.say(speaker)
        return None


class ReplaysAnotherGame(Cheat):
    """Has the same key as in another game, and gives the proof that it made there."""

    at = Kind.REVEAL

    def forge(self, speaker):
        return order.say(replace(speaker, head=secrets.token_bytes(32)))


class ReplaysAnotherSeat(Cheat):
    at = Kind.SHARE

    def _speak(self):
        final = self.log.final
        copying = not self.struck and final.state.next is self.at and final.state.dealt
        return False if copying and not final.heard else super()._speak()

    def forge(self, speaker):
        return next(iter(self.log.final.heard.values()))[0].body if speaker.state.dealt else None


class FalseOpening(Cheat):
    at = Kind.OPEN

    def forge(self, speaker):
        return pack((pack_scalar(random_scalar()),))


class FalseBlinding(Cheat):
    at = Kind.BLIND

    def forge(self, speaker):
        return with_state(speaker, blinded=speaker.state.blinded[::-1])


class FalseTags(Cheat):
    at = Kind.TAG

    def forge(self, speaker):
        return with_state(speaker, blinded=speaker.state.blinded[::-1])
