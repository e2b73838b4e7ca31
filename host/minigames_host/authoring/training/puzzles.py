"""Finding puzzles in games between a game's own opponents.

A position becomes a puzzle if the last move threw the game away, and just one reply punishes it. Its solution is
worked out twice: by quick searches, which turn most positions down, and then by deep ones, or by the referee's.
"""

import zlib
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from math import inf
from typing import Any

from attrs import frozen

from minigames import Chance, Opponent, plural

from ...coach.searches import weighed_moves
from ...play.match import Match
from ...plugins.strength import Scale
from ...progress.explanations import explained, solution_context
from .selfplay import after, decide
from .solutions import LONGEST_SOLUTION, NOT_WINNING, WINNING, Found, Line, Solver, wins_at_once

Puzzle = dict[str, Any]
"""The fields of a `Challenge`, as a pack holds them."""

LAST_PLY = 130
DECIDED = 0.85
"""A game is left once a side can expect so much, even without a mistake."""
QUICK, SECOND_LOOK, DEEP = 0.03, 0.15, 1.5
"""The size of each search, in multiples of the opponent's `review_nodes`."""
EASIEST, HARDEST = 600, 2600
GRADERS, TRIES = 8, 2
WIN_IN_ONE_SHARE = 0.25
"""In a game with themes, only this share of the wins in one move is tried."""
TRIVIAL_SHARE = 0.04
"""In a game with no themes, only this share is kept of the puzzles whose first move a weak opponent always finds."""


@frozen
class Maker:
    scale: Scale
    coach: Opponent
    referee: Opponent | None = None
    """Makes the deep searches in place of the coach."""
    proved: bool = False
    """Whether to keep only solutions that the search proves to win."""
    quickest: bool = False
    """Whether the task is to be quick, so that slower wins do no harm. It suits games in which a win can wait."""
    win_share: float = 1
    """The share of proved wins that is tried, since they are the easiest puzzles to come by."""
    glance: float = QUICK
    """The size of the search that every position gets. A smaller one misses more, but gets through more games."""
    last_ply: int = LAST_PLY
    until: float = inf
    """The time on the monotonic clock after which a search raises OutOfTime."""

    def puzzles(self, match: Match, players: Sequence[Opponent]) -> Iterator[Puzzle]:
        """Play on. Each move that upsets the balance is tried as a puzzle, and then replaced by the coach's."""
        best, used = None, set[str]()
        while not match.outcome and len(match.moves) < self.last_ply:
            best = best or self.lines(match, self.glance, 1)[0]
            if not 1 - DECIDED < best.score < DECIDED:
                if best.score == 1 and (puzzle := self.puzzle_along(match, best, used)):
                    yield puzzle
                    return
                if not self.proved:
                    return
                # The leader's own moves give some of its lead away, until perhaps just one move wins.
                move = self.move_of(match, players) if best.score > 0.5 else best.move
                match, best = after(match, [move]), None
                continue
            tried = after(match, [self.move_of(match, players)])
            reply = None if tried.outcome else self.lines(tried, self.glance, 1)[0]
            if reply and (reply.score <= NOT_WINNING or tried.moves[-1] == best.move):
                match, best = tried, reply
                continue
            is_blunder = reply and reply.score >= WINNING > 1 - best.score
            if reply and is_blunder and (puzzle := self.puzzle_along(tried, reply, used)):
                yield puzzle
            match, best = after(match, [best.move]), None

    def move_of(self, match: Match, players: Sequence[Opponent]) -> str:
        return decide(match, players[match.mover()], terse=True, until=self.until).move

    def puzzle_along(self, match: Match, found: Found, used: set[str]) -> Puzzle | None:
        """A win that can be begun in several ways may still have a step at which only one move will do.

        `used` gathers the solver's moves in this game's puzzles, since a lasting threat would give the same one again.
        """
        if found.score == 1 and Chance(match.header.seed, len(match.moves), 1).fraction() >= self.win_share:
            return None
        plies = len(found.line)
        steps = [
            step for step in range(0, plies - 2, 2) if found.score == 1 and plies - step < LONGEST_SOLUTION
        ]
        for step in steps or [0]:
            rest = Found(found.line[step:], found.score)
            if rest.move not in used and (puzzle := self.puzzle(after(match, found.line[:step]), rest)):
                used.update(move for line in puzzle["solutions"] for move in line[::2])
                return puzzle
        return None

    def puzzle(self, match: Match, found: Found) -> Puzzle | None:
        analyst, state = match.analyst, match.position.state
        if found.score < 1 and analyst.gain(state, found.line[:1]):
            return None
        lot = Chance(match.header.seed, len(match.moves)).fraction()
        if analyst.knows_themes and found.score == 1 and len(found.line) <= 2 and lot >= WIN_IN_ONE_SHARE:
            return None
        if not analyst.knows_themes and lot >= TRIVIAL_SHARE and self.is_trivial(match, found.move):
            return None
        for opponent, effort in ((self.coach, SECOND_LOOK), (self.referee or self.coach, DEEP)):
            solver = Solver(match, partial(self.lines, opponent=opponent), effort, self.proved, self.quickest)
            if not (solutions := solver.solutions(match)):
                return None
            if analyst.knows_themes and not analyst.themes(*solution_context(match, solutions[0])):
                return None
        return self.described(match, solutions)

    def described(self, match: Match, solutions: Sequence[Line]) -> Puzzle:
        line = solutions[0]
        themes, explanation = explained(match, line)
        if not explanation:
            nodes = self.coach.review_nodes
            summary = decide(
                match, self.coach, nodes=nodes, lines=1, among=line[:1], until=self.until
            ).summary
            explanation = f"{match.describe(len(match.moves), line[0])}: {summary}." if summary else ""
        moves = plural((len(line) + 1) // 2, "move")
        gain = match.analyst.gain(match.position.state, line) if self.quickest else ""
        task = f"Win {gain} as soon as you can." if gain else "Find the only move that wins."
        return {
            "id": f"{zlib.crc32(' '.join(match.moves).encode()):08x}",
            "rating": match.analyst.grade(*solution_context(match, line)) or self.grade(match, solutions),
            "themes": themes,
            "text": f"Win in {moves}." if after(match, line).outcome else task,
            "explanation": explanation,
            "solutions": solutions,
            "moves": match.moves,
        }

    def is_trivial(self, match: Match, move: str) -> bool:
        low, high = self.scale.lowest, self.scale.highest
        weak = self.scale.opponent(low + (high - low) // 5)
        return all(self.finds(match, weak, seed, [move]) for seed in range(TRIES))

    def grade(self, match: Match, solutions: Sequence[Line]) -> int:
        """By how many of the game's own opponents, spread over the lower part of its scale, miss a move of it."""
        line, low, high = solutions[0], self.scale.lowest, self.scale.highest
        steps = [
            (after(match, line[:step]), next_moves(solutions, line[:step])) for step in range(0, len(line), 2)
        ]
        missed = 0
        for place in range(GRADERS):
            opponent = self.scale.opponent(low + (high - low) * place // (GRADERS + 2))
            for seed in range(TRIES):
                missed += not all(self.finds(at, opponent, seed, accepted) for at, accepted in steps)
        return round(EASIEST + (HARDEST - EASIEST) * missed // (GRADERS * TRIES), -1)

    def finds(self, match: Match, opponent: Opponent, seed: int, accepted: Collection[str]) -> bool:
        move = decide(match, opponent, seed=seed + len(match.moves) * TRIES, until=self.until).move
        return move in accepted or wins_at_once(match, move)

    def lines(self, match: Match, effort: float, lines: int, opponent: Opponent | None = None) -> list[Found]:
        opponent = opponent or self.coach
        nodes = max(1, round(effort * opponent.review_nodes))
        weighed = weighed_moves(
            decide(match, opponent, nodes=nodes, lines=lines, terse=True, until=self.until)
        )
        return [Found(one.line, one.score or 0) for one in weighed]


def next_moves(solutions: Sequence[Line], played: Line) -> set[str]:
    return {line[len(played)] for line in solutions if line[: len(played)] == played and line != played}
