"""Measures how strong the computer players are, and how long the hard one thinks."""

import argparse
import random
import time

from p2p_fish.bots import Bot, make_bot
from p2p_fish.bots.levels import any_games_player, read_level
from p2p_fish.bots.simulate import simulate
from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.model.rules import Rules
from p2p_fish.plugins.catalog import GAMES, find_game, make_rules, sizes

SEED = 20_000  # the weights were tuned on other seeds
ANY = "any-"  # as in any-hard: the player for any game, in place of the game's own
LINE_UPS = ("normal,easy", "hard,normal", "hard,normal,normal,normal")
MORE_LINE_UPS = {"quartet": ("normal,easy,easy", "hard,normal,normal")}


def usual_line_ups(game: type[Game]) -> list[str]:
    """Each level against the one below: alone at the smallest table, or as one of two sides."""
    players = sizes(game)[0]
    if Rules.of(game, {}).sides(players):
        return [",".join([pair] * (players // 2)) for pair in LINE_UPS[:2]]
    if players > 2:
        return [
            ",".join([one, *[other] * (players - 1)])
            for one, other in (("normal", "easy"), ("hard", "normal"))
        ]
    return [
        each for each in (*LINE_UPS, *MORE_LINE_UPS.get(game.name, ())) if each.count(",") + 1 in game.players
    ]


class Stopwatch:
    """Makes bots, and adds up the CPU time that those of one level spend on moves that have a choice."""

    def __init__(self, game: type[Game], level: str) -> None:
        self.game, self.level = game, level
        self.seconds, self.moves, self.longest = 0.0, 0, 0.0

    def make(self, level: str, rng: random.Random) -> Bot:
        is_any = level.startswith(ANY)
        bot = any_games_player(self.game, level.removeprefix(ANY), rng) if is_any else make_bot(level, rng)
        if level == self.level:
            move = bot.move

            def timed(view: View) -> Move:
                start = time.process_time()
                result = move(view)
                spent = time.process_time() - start
                self.seconds, self.longest = self.seconds + spent, max(self.longest, spent)
                self.moves += len(view.moves) > 1
                return result

            bot.move = timed
        return bot

    def __str__(self) -> str:
        return f"{1000 * self.seconds / max(self.moves, 1):.2f} ({1000 * self.longest:.0f} at most)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", action="append", help="a name or FILE.py; every game of skill if not given")
    parser.add_argument("--games", type=int, default=2000, help="for each row")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--levels", action="append", help="such as hard,easy; the usual rows if not given")
    parser.add_argument("--rule", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_args()
    games = options.games
    print("| Game | Players | First one's wins | Even share | Its CPU ms a move |\n|---|---|---|---|---|")
    for typed in options.game or [name for name, info in GAMES.items() if not info.luck]:
        game = find_game(typed)
        rules = make_rules(game.name, dict(rule.split("=") for rule in options.rule))
        for line_up in options.levels or usual_line_ups(game):
            levels = [level if level.startswith(ANY) else read_level(level) for level in line_up.split(",")]
            watch = Stopwatch(game, levels[0])
            wins = simulate(rules, levels, games, options.seed, make=watch.make).wins[0]
            partners = len(next(iter(rules.sides(len(levels))), [0]))  # who share each win
            share, margin = wins.mean * partners, wins.margin * partners
            print(
                f"| {game.name} | {', '.join(levels)} | {share:.1%} ± {margin:.1%} "
                f"| {partners / len(levels):.0%} | {watch} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
