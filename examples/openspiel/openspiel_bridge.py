"""OpenSpiel's games as minigames' rules. A state is drawn from OpenSpiel's own text."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]
from attrs import evolve, field, frozen

from minigames import Chance, Outcome, Rules, SimultaneousRules


@frozen(kw_only=True, slots=False)
class Table:
    """OpenSpiel's state, which is never changed, since each move is made on a clone."""

    native: Any = field(eq=False, repr=False)
    known: tuple[int, ...] | str
    """What tells this state from others: its history or, where secrets are hidden, what one seat knows."""
    seed: int = 0

    @cached_property
    def actions(self) -> dict[str, int]:
        return named_actions(self.native, self.native.current_player())

    def __str__(self) -> str:
        if not isinstance(self.known, str):
            return str(self.native).expandtabs().strip("\n")
        return in_words(self.native.get_game().get_type().short_name, self.known).expandtabs().strip("\n")

    def __deepcopy__(self, memo: object) -> "Table":
        return evolve(self, native=self.native.clone())


def in_words(game: str, observation: str) -> str:
    """Some of OpenSpiel's observations are a few digits, or a long line of bracketed fields."""
    if game == "kuhn_poker" and observation.isdecimal():
        card, *bets = map(int, observation)
        stakes = [f"Player {seat} has put in {bet}." for seat, bet in enumerate(bets)]
        return "\n".join([f"Your card is the {('jack', 'queen', 'king')[card]}.", *stakes])
    return (
        observation[1:-1].replace("][", "\n") if re.fullmatch(r"(\[[^][]*\])+", observation) else observation
    )


def named_actions(native: Any, seat: int) -> dict[str, int]:
    actions: dict[str, int] = {}
    for action in () if native.is_terminal() else native.legal_actions(seat):
        name = " ".join(native.action_to_string(seat, action).split())[:150]
        actions[name if name and name not in actions else f"{name}#{action}"] = action
    return actions


class Bridge:
    """What games in turns and games of simultaneous moves have in common."""

    def __init__(self, name: str) -> None:
        self.game = pyspiel.load_game(name)
        self.kind = self.game.get_type()
        self.has_secrets = self.kind.information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
        self.seats: tuple[str, ...] = tuple(f"Player {seat}" for seat in range(self.game.num_players()))

    def start(self, seed: int) -> Table:
        return self.settled(self.game.new_initial_state(), seed)

    def outcome(self, state: Table) -> Outcome | None:
        if not state.native.is_terminal():
            return None
        returns = state.native.returns()
        if len(returns) == 1 or self.kind.utility == pyspiel.GameType.Utility.IDENTICAL:
            low, high = self.game.min_utility(), self.game.max_utility()
            payoffs = [min(1, max(0, (value - low) / (high - low))) for value in returns]
        elif len(set(returns)) == 1:
            payoffs = [1 / len(returns)] * len(returns)
        else:
            payoffs = [float(value == max(returns)) for value in returns]
        return Outcome(
            payoffs=tuple(payoffs), reason="returns of " + ", ".join(f"{value:g}" for value in returns)
        )

    def observe(self, state: Table, seat: int | None) -> Table:
        if not self.has_secrets:
            return evolve(state, seed=0)
        native, observable = state.native, self.kind.provides_observation_string
        describe = native.observation_string if observable else native.information_state_string
        return Table(native=native, known="The cards are hidden." if seat is None else describe(seat))

    def settled(self, native: Any, seed: int) -> Table:
        """Play OpenSpiel's chance nodes through `Chance`, so that games replay and the search rolls its own dice."""
        while native.is_chance_node():
            actions, probabilities = zip(*native.chance_outcomes(), strict=True)
            chance = Chance(seed, native.move_number())
            if len(set(probabilities)) == 1:
                native.apply_action(chance.choice(actions))
            else:
                native.apply_action(pyspiel.sample_action(native.chance_outcomes(), chance.fraction())[0])
        return Table(native=native, known=tuple(native.history()), seed=seed)


class InTurns(Bridge, Rules[Table]):
    def turn(self, state: Table) -> int:
        return int(state.native.current_player())

    def moves(self, state: Table) -> Sequence[str]:
        return list(state.actions)

    def play(self, state: Table, move: str) -> Table:
        return self.settled(state.native.child(state.actions[move]), state.seed)


class WithSamples(InTurns):
    """For the games in which OpenSpiel can deal the unseen cards again."""

    def sample(self, observed: Table, seat: int, seed: int) -> Table:
        return self.settled(observed.native.resample_from_infostate(seat, Chance(seed).fraction), seed)


class AtOnce(Bridge, SimultaneousRules[Table]):
    def movers(self, state: Table) -> Sequence[int]:
        return [seat for seat in range(len(self.seats)) if state.native.legal_actions(seat)]

    def moves(self, state: Table, seat: int) -> Sequence[str]:
        return list(named_actions(state.native, seat))

    def play(self, state: Table, moves: Mapping[int, str]) -> Table:
        native = state.native.clone()
        actions = {seat: named_actions(native, seat)[move] for seat, move in moves.items()}
        native.apply_actions([actions.get(seat, pyspiel.INVALID_ACTION) for seat in range(len(self.seats))])
        return self.settled(native, state.seed)
