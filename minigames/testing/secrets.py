"""The checks of what a game hides, and of how it samples what is hidden."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..contract import Position, position_of, require
from ..game import Game, can_sample
from ..rules.chance import Chance
from ..rules.dice import RealDice, drawing_from
from ..rules.rules import Rules, defines
from ..rules.simultaneous import Round, authors_rules
from ..rules.values import field_names, leaves
from .random_games import BreachInGame, Ply, random_game

RECOGNISABLE_SEED = 1_234_567_891
"""A seed that is easy to recognise: no board or score holds such a number by chance."""
SMALLEST_SEED = 1 << 20
LEAK_PLIES = 100
PUBLIC_GAMES, PUBLIC_PLIES = 16, 150
RIVAL_MOVES = 6
"""How many other moves a move is compared with."""
ENOUGH_HIDDEN_MOVES = 8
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
    if game.hidden_information or defines(authors_rules(rules), "observe"):
        seen = state_that_shows_seed(game, rules)
        require(
            seen is None, "observe() must blank the seed, from which every secret can be worked out", seen
        )


def state_that_shows_seed(game: Game, rules: Rules[Any]) -> Any:
    """Look in what each seat observes for the seed, and for any other that the rules have given to `Chance`.

    In a game with no secrets, a seed that only chose the start tells nothing.
    """
    dice, plies = RealDice(), random_game(rules, RECOGNISABLE_SEED, LEAK_PLIES)
    with drawing_from(dice):
        states = [rules.start(RECOGNISABLE_SEED)]
        at_start = set(dice.draws)
        states += [ply.after for ply in plies]
    telling = dice.draws if game.hidden_information else dice.draws.keys() - at_start
    seeds = {RECOGNISABLE_SEED} | {
        number for key, _ in telling for number in key[:1] if number >= SMALLEST_SEED
    }
    views = (rules.observe(state, seat) for state in states for seat in (None, *range(len(rules.seats))))
    for seen in views if telling else ():
        if any(isinstance(value, int) and value in seeds for value in leaves(seen)):
            return seen
    return None


def check_public_moves(game: Game, rules: Rules[Any], seed: int) -> None:
    """Name a kind of move that `is_public` shows to everyone, although `observe` always hides which one was made.

    Moves are of one kind if they change the same fields. One instance proves nothing, since a card that was played
    face up may be swept away with its trick.
    """
    if not (game.hidden_information and defines(rules, "is_public") and len(rules.seats) > 1):
        return
    hidden: defaultdict[frozenset[str], list[BreachInGame]] = defaultdict(list)
    shown: set[frozenset[str]] = set()
    for number in range(seed, seed + PUBLIC_GAMES):
        plies = list(random_game(rules, number, PUBLIC_PLIES))
        for count, ply in enumerate(plies, 1):
            kind = frozenset(_changed_fields(ply.state, ply.after))
            if kind in shown or not rules.is_public(ply.state, ply.move):
                continue
            others = [move for move in Chance(count).shuffled(ply.legal)[:RIVAL_MOVES] if move != ply.move]
            afters = {
                move: rules.play(ply.state, move) for move in others if rules.is_public(ply.state, move)
            }
            afters = {move: after for move, after in afters.items() if after != ply.after}
            if confusion := _confusion(rules, ply, afters):
                hidden[kind].append(BreachInGame(confusion, number, plies[:count]))
            elif afters:
                shown.add(kind)
    for kind, breaches in hidden.items():
        if kind not in shown and len(breaches) >= ENOUGH_HIDDEN_MOVES:
            raise breaches[0]


def _confusion(rules: Rules[Any], ply: Ply, afters: Mapping[str, Any]) -> str:
    """The words for a seat that cannot tell this move from one of the others, if there is one."""
    mover = rules.turn(ply.state)
    for seat, name in enumerate(rules.seats):
        seen = rules.observe(ply.after, seat)
        for move, after in afters.items():
            if seat != mover and rules.observe(after, seat) == seen:
                return (
                    f"a secret move is declared public: is_public() shows {ply.move!r} to every seat, but observe() "
                    f"hides it, since {name} sees the same after {move!r}. Return False for such a move or, if it is "
                    "made in the open, keep it in the state"
                )
    return ""


def _changed_fields(before: object, after: object, path: str = "") -> Iterator[str]:
    names = field_names(type(before))  # type: ignore[arg-type]
    if names and type(before) is type(after):
        for name in names:
            yield from _changed_fields(getattr(before, name), getattr(after, name), f"{path}.{name}")
    elif before != after:
        yield path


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
