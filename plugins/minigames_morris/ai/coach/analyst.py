"""What is wrong with a move, in the words of the game, and the setting up of positions."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from attrs import evolve

from minigames import Analyst, Theme, plural

from ...rules.board import EMPTY, FEWEST_MEN, LETTERS, SEATS, Board, hand_that_fits, men_left
from ...rules.geometry import INDEX, SYMMETRIES
from ...rules.notation import Move
from ...rules.rules import Morris
from ..words import has_double_mill, mill_threats
from .themes import FEW_MOVES, gain, themes

HORIZON = 8
"""The plies of a line in which captures are counted. Later ones say little about its first move."""
KINDS = {
    "misses the mill": "Missing a mill",
    "close a mill": "Leaving a mill unblocked",
    "double mill": "Allowing a double mill",
    "mills to follow": "Allowing two threats at once",
    "hemmed in": "Getting hemmed in",
    "the man to take": "Taking the wrong man",
}
"""By some words of the criticism."""


class MorrisAnalyst(Analyst[Board]):
    rules: Morris

    def criticise(self, state: Board, line: Sequence[str], better: Sequence[str]) -> str:
        if not line or not better or line[0] == better[0]:
            return ""
        return (
            self._worse_result(state, line, better)
            or self._fewer_men(state, line, better)
            or self._less_room(state, line, better)
            or _wrong_capture(Move.of(line[0]), Move.of(better[0]))
        )

    def classify(self, criticism: str) -> str:
        return next((kind for words, kind in KINDS.items() if words in criticism), "")

    def phase(self, state: Board) -> str:
        if state.in_hand[state.to_move]:
            return "Placing"
        return "Endgame" if min(men_left(state, 0), men_left(state, 1)) <= FEWEST_MEN + 1 else "Moving"

    def position_keys(self, state: Board) -> list[str]:
        rest = f" {state.to_move} {state.in_hand} {state.variant.id}"
        return ["".join([state.points[index] for index in order]) + rest for order in SYMMETRIES]

    def themes(self, state: Board, line: Sequence[str], before: Board) -> Sequence[Theme]:
        return themes(self.rules, state, line)

    def gain(self, state: Board, line: Sequence[str]) -> str:
        return gain(self.rules, state, line)

    def pass_turn(self, state: Board) -> Board | None:
        passed = evolve(state, to_move=1 - state.to_move, earlier=())
        return None if self.rules.outcome(state) or self.rules.outcome(passed) else passed

    def first_move_number(self, start: Board) -> int:
        return self.rules.first_move_number

    def pieces(self) -> Mapping[str, str]:
        return {letter.lower(): f"{name} man" for letter, name in zip(LETTERS, SEATS, strict=True)}

    def place(self, state: Board, target: str, piece: str | None) -> Board:
        points = list(state.points)
        points[INDEX[target]] = piece.upper() if piece else EMPTY
        return evolve(state, points="".join(points), earlier=())

    def position_option(self, state: Board, seat: int) -> str:
        return str(evolve(state, to_move=seat, in_hand=(hand_that_fits(state, 0), hand_that_fits(state, 1))))

    def _boards(self, state: Board, line: Sequence[str]) -> list[Board]:
        """The position after each number of a line's plies, from none."""
        return list(accumulate(line, self.rules.play, initial=state))

    def _worse_result(self, state: Board, line: Sequence[str], better: Sequence[str]) -> str:
        seat, end = state.to_move, self._boards(state, line)[-1]
        outcome, other = self.rules.outcome(end), self.rules.outcome(self._boards(state, better)[-1])
        payoff, possible = outcome and outcome.payoffs[seat], other and other.payoffs[seat]
        if payoff == 0 and possible != 0:
            how = "win" if men_left(end, seat) < FEWEST_MEN else "win by blocking"
            when = f"with {line[1]}" if len(line) == 2 else f"in {plural(len(line) // 2, 'move')}"
            return f"lets {SEATS[1 - seat]} {how} {when}"
        if possible == 1 and payoff != 1:
            return f"misses a win in {plural((len(better) + 1) // 2, 'move')}"
        if outcome and payoff == 0.5 and not other:
            return f"allows a draw: {outcome.reason}"
        return ""

    def _fewer_men(self, state: Board, line: Sequence[str], better: Sequence[str]) -> str:
        gain, possible = _men_gained(line), _men_gained(better)
        if gain >= possible:
            return ""
        moves, best = [Move.of(move) for move in line[:HORIZON]], Move.of(better[0])
        other = 1 - state.to_move
        if best.taken and not moves[0].taken:
            return f"misses the mill at {best.target}"
        if _takes(line, 1) and not _takes(better, 1):
            return f"lets {SEATS[other]} close a mill at {moves[1].target}"
        if _takes(line, 3) and not _takes(line, 1):
            _, before, after = self._boards(state, line[:2])
            if has_double_mill(self.rules, after, other) and not has_double_mill(self.rules, before, other):
                return f"allows {line[1]}, which sets up a double mill"
            if len(points := mill_threats(self.rules, after, other)) > 1 and moves[3].target in points:
                return f"allows {line[1]}, with mills to follow at {' or '.join(points)}"
        if gain < 0:
            return f"loses {_men(-gain)} within {plural(len(moves) // 2, 'move')}"
        return f"misses the chance to win {_men(possible - gain)}" if gain == 0 else ""

    def _less_room(self, state: Board, line: Sequence[str], better: Sequence[str]) -> str:
        plies = min(len(line), len(better)) // 2 * 2
        room, possible = (
            len(self.rules.moves(self._boards(state, moves[:plies])[-1])) for moves in (line, better)
        )
        if 0 < room <= FEW_MOVES and possible > room + FEW_MOVES:
            return f"gets {SEATS[state.to_move]} hemmed in, with {plural(room, 'move')} to choose from"
        return ""


def _takes(line: Sequence[str], ply: int) -> bool:
    return ply < len(line) and Move.of(line[ply]).taken is not None


def _men_gained(line: Sequence[str]) -> int:
    """The men that a line's first mover takes, less those that it loses. Each side gets as many turns."""
    plies = max(2, min(len(line), HORIZON) // 2 * 2)
    return sum(-1 if ply % 2 else 1 for ply in range(plies) if _takes(line, ply))


def _men(count: int) -> str:
    return "a man" if count == 1 else f"{count} men"


def _wrong_capture(move: Move, better: Move) -> str:
    same_mill = (move.source, move.target) == (better.source, better.target)
    return f"takes {move.taken}, where {better.taken} is the man to take" if same_mill else ""
