"""Measures each level of Hearts in one deal against three simple players, who take turns to start."""

import argparse
import random
from math import sqrt
from statistics import fmean, stdev

from bot_strength import SEED, Stopwatch

from p2p_fish import kit
from p2p_fish.bots.simulate import simulate
from p2p_fish.plugins.catalog import make_rules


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--level", action="append", help="such as hard, or any-hard")
    options = parser.parse_args()
    rules = make_rules("hearts", {"deals": "1"})
    for level in options.level or ("easy", "normal", "hard"):
        watch = Stopwatch(rules.info, level)

        def make(each: str, rng: random.Random, watch: Stopwatch = watch) -> kit.Bot:
            return Simple(rng) if each == "simple" else watch.make(each, rng)

        levels = [level, *["simple"] * 3]
        played = simulate(rules, levels, options.games, options.seed, keep_events=True, make=make)
        wins, points = played.wins[0], [round_.engine.scores()[0] for round_ in played.rounds]
        margin = 1.96 * stdev(points) / sqrt(len(points))
        print(
            f"| {level}, three simple | {wins.mean:.1%} ± {wins.margin:.1%} "
            f"| {fmean(points):.1f} ± {margin:.1f} points | {watch} ms |",
            flush=True,
        )


if __name__ == "__main__":
    main()
