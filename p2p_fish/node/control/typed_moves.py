"""Hands a typed line to the game's parser, with the table as this seat's status shows it."""

from collections.abc import Sequence
from dataclasses import replace

from p2p_fish.engine.model.decks import Deck
from p2p_fish.engine.model.faults import fault_in_game
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.typed.parser import LegalMove, Part, Situation, TooSoon
from p2p_fish.engine.typed.parts import MoveWithParts
from p2p_fish.engine.typed.usage import usage
from p2p_fish.view.picture import OfferView, PickView, ZoneView
from p2p_fish.view.status import LineReading, Status
from p2p_fish.view.verbs import as_command, without_move
from p2p_fish.words import Unclear


def read_move(line: str, offered: Sequence[str], status: Status, rules: Rules) -> LineReading:
    """`offered` are the options of the question that the line may answer, each with a line for each word."""
    situation = _situation(status, rules)
    for move in map(without_move, status["moves"]):
        if line == " ".join(move):
            return {"move": as_command(move)}
    try:
        words = rules.info.parser(situation).read(line, [without_move(each.split("\n")) for each in offered])
    except TooSoon as refusal:
        return {"too_soon": refusal.message}
    except Unclear as question:
        return {"question": question.message, "options": [as_command(each) for each in question.options]}
    except Exception as error:
        return {"question": str(fault_in_game(rules.info, error)), "options": []}
    return {"move": as_command(words)} if words else {}


def usage_at(status: Status, rules: Rules) -> dict[str, str]:
    """Return a line of help for each of the game's verbs."""
    you = status["you"]
    return usage(rules, tuple(sorted((each["name"] for each in status["players"]), key=you.__ne__)))


def _situation(status: Status, rules: Rules) -> Situation:
    zones = {zone["id"]: zone for zone in status["zones"]}
    return Situation(
        deck=rules.deck,
        rules=rules.values,
        verbs=list(
            dict.fromkeys([*usage_at(status, rules), *(without_move(move)[0] for move in status["moves"])])
        ),
        you=status["you"],
        names=[player["name"] for player in status["players"]],
        others=[p["name"] for p in status["players"] if p["name"] != status["you"] and not p["left"]],
        choices=[_choice(offer, zones, rules.deck) for offer in status["offers"] if "parts" not in offer],
        with_parts=[
            MoveWithParts(
                without_move(parts["words"]),
                parts["cards"],
                parts["players"],
                parts["prompt"],
                without_move(offer["words"]),
            )
            for offer in status["offers"]
            if (parts := offer.get("parts"))
        ],
        turn=status["turn"],
        new_card=status["new_card"],
        hand=status["hand"],
        places={
            place.lower(): str(number)
            for zone in zones.values()
            for number, place in enumerate(zone.get("places", []), start=1)
        },
    )


def _choice(offer: OfferView, zones: dict[str, ZoneView], deck: Deck) -> LegalMove:
    words = without_move(offer["words"])
    picked = {each for pick in offer["picks"] for each in (pick["value"], *pick.get("cards", []))}
    parts = [_part(pick, zones, deck) for pick in offer["picks"]]
    parts += [Part(word, (word,), _properties([word], deck)) for word in words[1:] if word not in picked]
    places = [zones[pick["zone"]] for pick in offer["picks"] if pick["kind"] == "place"]
    if len(words) == len(parts) == len(places) == 1:  # "take" may name the card that lies on top
        top = [card for card in places[0]["cards"][-1:] if card]
        parts = [replace(parts[0], cards=_properties(top, deck))]
    return LegalMove(words, tuple(parts), tuple(zone["owner"] for zone in places if zone["owner"]))


def _part(pick: PickView, zones: dict[str, ZoneView], deck: Deck) -> Part:
    value, label = pick["value"], pick["label"]
    match pick["kind"]:
        case "player":
            return Part(value, (value,), player=True)
        case "card":
            return Part(label, tuple(pick["cards"]), _properties(pick["cards"], deck))
        case "place" if value and (places := zones[pick["zone"]].get("places")):
            place = places[int(value) - 1]
            return Part(place, (value, place, place[1:] + place[0]))
        case "place":
            zone = zones[pick["zone"]]["name"]
            return Part(label, (value,) if value else (zone, f"{zone} pile"))
    return Part(label, (value,), _properties([pick.get("sign") or value], deck))


def _properties(signs: Sequence[str], deck: Deck) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(deck.properties(sign) if sign in deck.place else [sign]) for sign in signs)
