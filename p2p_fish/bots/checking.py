"""Plays a game many times with an open deck, and looks for every mistake that could meet a player later."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from p2p_fish.bots.secrets import Secrets
from p2p_fish.bots.trial import Leaver, Problem, Trial
from p2p_fish.engine.model.faults import Mistake, fault_in_game
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.lesson import lesson_pages, teach
from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.errors import FishError


def tables(game: type[Game]) -> list[tuple[Rules, int]]:
    """Return the rules and sizes to try: the presets, and each value of each house rule, at every size."""
    found = []
    for players in game.players:
        changes = [{}, *(preset.values(players) for preset in game.presets)]
        for rule in game.house_rules:
            ends = [str(number) for number in (*rule.numbers[:1], *rule.numbers[-1:])]
            changes += [{rule.key: value} for value in (*rule.choices, *ends)]
        for change in changes:
            with suppress(BadRules):
                rules = Rules.of(game, change)
                rules.check(players)
                if (rules, players) not in found:
                    found.append((rules, players))
    return found


def check_descriptions(game: type[Game]) -> Iterator[str]:
    """Yield what is wrong with all that is shown of a game before it is played."""
    for players in game.players:
        if len(set(map(len, Rules.of(game, {}).sides(players)))) > 1:
            continue  # so many can't make equal sides, by any rules
        for preset in game.presets:
            try:
                Rules.of(game, preset.values(players)).check(players)
            except BadRules as error:
                cause = Mistake(
                    f'the preset "{preset.title}" fails with {players} players ({error})', "presets"
                )
                yield str(fault_in_game(game, cause))
    for rules in {tuple(rules.values.items()): rules for rules, _ in tables(game)}.values():
        try:
            teach(rules)
            rules.warning(game.players[0])
            for page in lesson_pages(rules):
                if not set(page["right"]) <= set(page["answers"]):
                    raise Mistake(f'the right answer to "{page["text"]}" is not among its answers', "lesson")
        except Exception as error:
            yield str(error if isinstance(error, FishError) else fault_in_game(game, error))


def check_round(rules: Rules, players: int, seed: int, secrets: Secrets | None = None) -> Problem | None:
    """Play one round, in which players go now and then if the seed is odd. Return the first mistake."""
    return Trial(rules, players, seed, leaving=0.03 * (seed % 2), secrets=secrets).problem()


def check_rounds(game: type[Game], games: int, secrets: Secrets) -> Iterator[Problem | None]:
    """Play so many rounds, with each of its tables in turn."""
    mixes = tables(game)
    for number in range(games):
        # Each mix gets odd and even seeds in turn, and so both kinds of round.
        seed = 2 * number + (number + number // len(mixes)) % 2
        yield check_round(*mixes[number % len(mixes)], seed, secrets)


def check_leavers(game: type[Game]) -> Iterator[Problem | None]:
    """At each stage of a game, exactly one player goes: the one who is to move, or the next."""
    usual = [(rules, players) for rules, players in tables(game) if rules == Rules.of(game, {})]
    for rules, players in [mix for mix in usual if mix[1] > 2][:1] or usual:
        whole = Trial(rules, players, seed=0)
        yield whole.problem()
        for steps in whole.stages.values():
            for step, place in product(dict.fromkeys([steps[0], steps[len(steps) // 2]]), (0, 1)):
                yield Trial(rules, players, seed=0, leaver=Leaver(step, place)).problem()
