"""The processor time of each fixed level at each classic: `python -m tests.benchmarks.free_opponent.levels`."""

import time

from attrs import evolve

from minigames import FREE_LEVELS, Chance, Turn
from minigames.search import prepare, think
from minigames_classics import GAMES

POSITIONS, PLIES_APART = 3, 7


def positions(rules):
    chance, state, found = Chance(1), rules.start(1), []
    while len(found) < POSITIONS * PLIES_APART:
        moves = rules.moves(state) or rules.moves(state := rules.start(chance.below(1000)))
        if len(moves) > 1:
            found.append(rules.observe(state, rules.turn(state)))
        state = rules.play(state, chance.choice(moves))
    return found[PLIES_APART - 1 :: PLIES_APART]


def seconds(rules, state, budget):
    prepare(Turn(rules=rules, state=state))
    began = time.process_time()
    list(think(Turn(rules=rules, state=state, budget=evolve(budget, seconds=60))))
    return time.process_time() - began


def main():
    for game in GAMES.values():
        preset = game.presets[0].options if game.presets else {}
        rules = game.rules(game.options(**preset)) if game.options else game.rules()
        states = positions(rules)
        slowest = [
            max(seconds(rules, state, level.opponent.budget) for state in states) for level in FREE_LEVELS[:4]
        ]
        print("|", " | ".join([game.title, *(f"{spent:.2f}" for spent in slowest)]), "|", flush=True)


if __name__ == "__main__":
    main()
