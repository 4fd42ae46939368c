"""Measures each level of Hearts in one deal against three simple players, who take turns to start."""

import argparse
import random

from p2p_fish import kit
from p2p_fish.bots import make_bot
from p2p_fish.bots.simulate import simulate
from p2p_fish.plugins.catalog import make_rules

SEED = 20_000  # the players were tuned on other seeds


class Simple(kit.Bot):
    """Passes its highest cards, ducks when it can, and throws its worst card when it can't follow."""

    def move(self, view: kit.View) -> kit.Move:
        if view.game.step == "pass":
            return kit.Move("pass", cards=view.hand.cards[-3:])
        if len(view.moves) == 1:
            return view.moves[0]
        cards, trick = [move.cards[0] for move in view.moves], view.game.cards(kit.TRICK)
        place, led = view.game.deck.place, [card for card in trick if card[-1] == trick[0][-1]]
        if not trick:
            card = cards[0]
        elif cards[0][-1] == trick[0][-1]:
            under = [card for card in cards if place[card] < max(map(place.__getitem__, led))]
            card = under[-1] if under else cards[0]
        else:
            card = max(cards, key=lambda card: (card == "QS", card[-1] == "H", place[card]))
        return kit.Move("play", cards=(card,))


def make(level: str, rng: random.Random) -> kit.Bot:
    return Simple(rng) if level == "simple" else make_bot(level, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--level", action="append")
    options = parser.parse_args()
    rules = make_rules("hearts", {"deals": "1"})
    for level in options.level or ("easy", "normal", "hard"):
        wins = simulate(rules, [level, *["simple"] * 3], options.games, options.seed, make=make).wins[0]
        print(f"| {level}, three simple | {wins.mean:.1%} ± {wins.margin:.1%} |", flush=True)


if __name__ == "__main__":
    main()
