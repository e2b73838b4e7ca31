"""Finding puzzles in games between a game's own opponents.

A position becomes a puzzle if the last move threw the game away, and just one reply punishes it. Each of the solver's
moves is confirmed by a search that is far deeper than the one that found it, and by the referee if there is one.
"""

import zlib
from collections.abc import Collection, Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from attrs import frozen

from minigames import Chance, Opponent, plural

from ...coach.searches import weighed_moves
from ...play.match import Match
from ...plugins.strength import Scale
from .selfplay import after, decide

Line = tuple[str, ...]
Puzzle = dict[str, Any]
"""The fields of a `Challenge`, as a pack holds them."""

LATEST_PLY = 130
DECIDED = 0.85
"""A game is left once a side can expect so much, even without a mistake."""
QUICK, SECOND_LOOK, DEEP, REFEREE = 0.04, 0.4, 5, 3
"""The size of each search, in multiples of the opponent's `review_nodes`."""
WINNING, NOT_WINNING, MARGIN = 0.7, 0.62, 0.25
"""The solution must score at least the first, and every other move at most the second and less by the third."""
LONGEST_SOLUTION = 5
"""In the solver's moves."""
MOST_BRANCHES = 4
EASIEST, HARDEST = 600, 2600
GRADERS, TRIES = 8, 3
TRIVIAL_SHARE = 0.04
"""Only this share is kept of the puzzles whose first move a weak opponent finds every time."""
LEAST_PLIES_APART = 12


class Found(NamedTuple):
    line: Line
    score: float

    @property
    def move(self) -> str:
        return self.line[0]


@frozen
class Maker:
    scale: Scale
    coach: Opponent
    referee: Opponent | None = None
    proved: bool = False
    """Whether to keep only solutions that the search proves to win."""
    until: float = inf
    """The time on the monotonic clock after which a search raises OutOfTime."""

    def puzzles(self, match: Match, players: Sequence[Opponent]) -> Iterator[Puzzle]:
        """Play on. Each move that upsets the balance is tried as a puzzle, and then replaced by the coach's."""
        earliest, best = 0, None
        while not match.outcome and len(match.moves) < LATEST_PLY:
            best = best or self.lines(match, QUICK, 1)[0]
            if not 1 - DECIDED < best.score < DECIDED:
                if best.score == 1 and (puzzle := self.puzzle_along(match, best)):
                    yield puzzle
                if best.score == 1 or not self.proved:
                    return
                match, best = after(match, [best.move]), None
                continue
            tried = after(match, [decide(match, players[match.mover()], until=self.until).move])
            reply = None if tried.outcome else self.lines(tried, QUICK, 1)[0]
            if reply and (reply.score <= NOT_WINNING or tried.moves[-1] == best.move):
                match, best = tried, reply
                continue
            is_due = len(match.moves) >= earliest and 1 - best.score < WINNING
            if is_due and reply and reply.score >= WINNING and (puzzle := self.puzzle_along(tried, reply)):
                earliest = len(match.moves) + LEAST_PLIES_APART
                yield puzzle
            match, best = after(match, [best.move]), None

    def puzzle_along(self, match: Match, found: Found) -> Puzzle | None:
        """A win that can be begun in several ways may still have a step at which only one move will do."""
        steps = range(0, len(found.line) - 2, 2) if found.score == 1 else range(1)
        puzzles = (self.puzzle(after(match, found.line[:step]), found.line[step]) for step in steps or [0])
        return next(filter(None, puzzles), None)

    def puzzle(self, match: Match, move: str) -> Puzzle | None:
        lot = Chance(match.header.seed, len(match.moves)).fraction()
        if lot >= TRIVIAL_SHARE and self.is_trivial(match, move):
            return None
        if not (solutions := self.solutions(match, first=True)):
            return None
        line = solutions[0]
        ends = after(match, line).outcome
        moves = plural((len(line) + 1) // 2, "move")
        nodes = self.coach.review_nodes
        summary = decide(match, self.coach, nodes=nodes, lines=1, among=line[:1], until=self.until).summary
        return {
            "id": f"{zlib.crc32(' '.join(match.moves).encode()):08x}",
            "rating": self.grade(match, solutions),
            "text": f"Win in {moves}." if ends else "Find the only move that wins.",
            "explanation": f"{match.describe(len(match.moves), line[0])}: {summary}." if summary else "",
            "solutions": solutions,
            "moves": match.moves,
        }

    def solutions(self, match: Match, *, first: bool = False, left: int = LONGEST_SOLUTION) -> list[Line]:
        """Every accepted line from here, with the main one first. Empty if more than one move will do."""
        if not first and (wins := winning_moves(match)):
            return [(wins[0],)]  # the host accepts any move that wins at once
        found = self.lines(match, SECOND_LOOK, 2)
        if self.proved and found[0].score < 1:
            return []
        if stands_alone(found) and (best := self.confirmed(match, found[0].move)):
            return self.continued(match, best.line, left)
        return [] if first else self.wins_in_two(match)

    def continued(self, match: Match, line: Line, left: int) -> list[Line]:
        if left == 1 or len(line) < 2 or after(match, line[:1]).turn == match.turn:
            return [line[:1]]
        if (later := after(match, line[:2])).turn != match.turn:
            return [line[:1]]
        return [line[:2] + rest for rest in self.solutions(later, left=left - 1)] or [line[:1]]

    def wins_in_two(self, match: Match) -> list[Line]:
        """Where several moves win, a puzzle goes on only to a win in two, and accepts each move that is as fast."""
        found = self.lines(match, SECOND_LOOK, MOST_BRANCHES + 1)
        fast: list[Line] = [one.line for one in found if one.score == 1 and len(one.line) == 3]
        ends = all(after(match, line).outcome for line in fast)
        return fast if ends and len(fast) <= MOST_BRANCHES else []

    def confirmed(self, match: Match, move: str) -> Found | None:
        """The deep search's line, if that and the referee both find that only `move` wins."""
        for opponent, effort in ((self.referee, REFEREE), (self.coach, DEEP)):
            if opponent:
                found = self.lines(match, effort, 2, opponent)
                if not stands_alone(found) or found[0].move != move:
                    return None
        return found[0] if found[0].score == 1 or not self.proved else None

    def is_trivial(self, match: Match, move: str) -> bool:
        low, high = self.scale.lowest, self.scale.highest
        weak = self.scale.opponent(low + (high - low) // 5)
        return all(self.finds(match, weak, seed, [move]) for seed in range(TRIES))

    def grade(self, match: Match, solutions: Sequence[Line]) -> int:
        """By how many of the game's own opponents, spread over the lower part of its scale, miss a move of it."""
        line, low, high = solutions[0], self.scale.lowest, self.scale.highest
        missed = 0
        for place in range(GRADERS):
            opponent = self.scale.opponent(low + (high - low) * place // (GRADERS + 2))
            for seed in range(TRIES):
                missed += not all(
                    self.finds(after(match, line[:step]), opponent, seed, next_moves(solutions, line[:step]))
                    for step in range(0, len(line), 2)
                )
        return round(EASIEST + (HARDEST - EASIEST) * missed // (GRADERS * TRIES), -1)

    def finds(self, match: Match, opponent: Opponent, seed: int, accepted: Collection[str]) -> bool:
        move = decide(match, opponent, seed=seed + len(match.moves) * TRIES, until=self.until).move
        return move in accepted or wins_at_once(match, move)

    def lines(self, match: Match, effort: float, lines: int, opponent: Opponent | None = None) -> list[Found]:
        opponent = opponent or self.coach
        nodes = max(1, round(effort * opponent.review_nodes))
        weighed = weighed_moves(decide(match, opponent, nodes=nodes, lines=lines, until=self.until))
        return [Found(one.line, one.score or 0) for one in weighed]


def stands_alone(found: Sequence[Found]) -> bool:
    if len(found) < 2:
        return False
    best, second = found[0].score, found[1].score
    return best >= WINNING and second <= min(NOT_WINNING, best - MARGIN)


def wins_at_once(match: Match, move: str) -> bool:
    outcome = match.rules.outcome(match.rules.play(match.position.state, move))
    return outcome is not None and outcome.payoffs[match.mover()] == 1


def winning_moves(match: Match) -> list[str]:
    return [move for move in match.position.legal if wins_at_once(match, move)]


def next_moves(solutions: Sequence[Line], played: Line) -> set[str]:
    return {line[len(played)] for line in solutions if line[: len(played)] == played and line != played}
