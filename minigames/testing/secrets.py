"""The checks of what a game hides, and of how it samples what is hidden."""

from collections.abc import Sequence
from typing import Any

from ..contract import Position, position_of, require
from ..game import Game, can_sample
from ..rules.chance import Chance
from ..rules.dice import RealDice, drawing_from
from ..rules.rules import Rules, defines
from ..rules.simultaneous import Round, authors_rules
from ..rules.values import leaves

RECOGNISABLE_SEED = 1_234_567_891
"""A seed that is easy to recognise: no board or score holds such a number by chance."""
SMALLEST_SEED = 1 << 20
LEAK_PLIES = 30
SAMPLES = 4


def check_something_is_hidden(game: Game, rules: Rules[Any], positions: Sequence[Position]) -> None:
    if not game.hidden_information:
        return
    own = authors_rules(rules)
    require(
        defines(own, "observe"),
        "a game with hidden information must define observe()",
        "no method of that name",
    )
    states = [
        position.state.state if isinstance(position.state, Round) else position.state
        for position in positions
    ]
    hides = any(own.observe(state, seat) != state for state in states for seat in range(len(rules.seats)))
    require(hides, "with hidden information, observe() must hide something from a seat", "every state whole")


def check_seed_is_hidden(game: Game, rules: Rules[Any]) -> None:
    """Look in what each seat observes for the seed, and for any other that the rules have given to `Chance`."""
    if not (game.hidden_information or defines(authors_rules(rules), "observe")):
        return
    dice, chance = RealDice(), Chance(0)
    with drawing_from(dice):
        states = [rules.start(RECOGNISABLE_SEED)]
        while len(states) < LEAK_PLIES and (moves := rules.moves(states[-1])):
            states.append(rules.play(states[-1], chance.choice(moves)))
    seeds = {RECOGNISABLE_SEED} | {key[0] for key, _ in dice.draws if key[0] >= SMALLEST_SEED}
    for state in states if dice.draws else ():
        for seat in (None, *range(len(rules.seats))):
            seen = rules.observe(state, seat)
            leaked = [value for value in leaves(seen) if isinstance(value, int) and value in seeds]
            require(
                not leaked, "observe() must blank the seed, from which every secret can be worked out", seen
            )


def check_sample(rules: Rules[Any], position: Position, chance: Chance) -> None:
    if position.turn is None or not can_sample(authors_rules(rules)):
        return
    seat = position.turn
    seen = rules.observe(position.state, seat)
    for seed in (chance.below(1 << 31) for _ in range(SAMPLES)):
        world = rules.sample(seen, seat, seed)
        require(rules.sample(seen, seat, seed) == world, "one seed must always give one sample", world)
        require(
            rules.observe(world, seat) == seen, "a sample must look to the seat as what it observed", world
        )
        sampled = position_of(rules, world)
        same = (sampled.turn, set(sampled.legal)) == (seat, set(position.legal))
        require(same, "a sample must have the same seat to move, with the same moves", sampled.legal)
        position_of(rules, rules.play(world, chance.choice(position.legal)))
