"""Make a pack of puzzles from games between a game's own opponents.

A position becomes a puzzle if the last move threw the game away, and just one reply punishes it. Each of the solver's
moves is confirmed by a search that is far deeper than the one that found it, and by the --referee if there is one.
The same seed gives the same pack.
"""

import json
import zlib
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

import click

from minigames import Chance, plural
from minigames_host.coach.searches import weighed_moves

from .selfplay import decide, new_game, play_out, registry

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
BATCH = 16


class Maker:
    def __init__(self, installed, referee, proved, files):
        self.scale, self.coach, self.proved = installed.scale, installed.coach, proved
        self.referee = registry(files).opponent(installed, referee)[0] if referee else None

    def puzzles(self, match, players):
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
            tried = after(match, [decide(match, players[match.turn]).move])
            reply = None if tried.outcome else self.lines(tried, QUICK, 1)[0]
            if reply and (reply.score <= NOT_WINNING or tried.moves[-1] == best.move):
                match, best = tried, reply
                continue
            thrown_away = reply and reply.score >= WINNING and 1 - best.score < WINNING
            if thrown_away and len(match.moves) >= earliest and (puzzle := self.puzzle_along(tried, reply)):
                earliest = len(match.moves) + LEAST_PLIES_APART
                yield puzzle
            match, best = after(match, [best.move]), None

    def puzzle_along(self, match, found):
        """A win that can be begun in several ways may still have a step at which only one move will do."""
        steps = range(0, len(found.line) - 2, 2) if found.score == 1 else [0]
        puzzles = (self.puzzle(after(match, found.line[:step]), found.line[step]) for step in steps or [0])
        return next(filter(None, puzzles), None)

    def puzzle(self, match, move):
        lot = Chance(match.header.seed, len(match.moves)).fraction()
        if lot >= TRIVIAL_SHARE and self.is_trivial(match, move):
            return None
        if not (solutions := self.solutions(match, first=True)):
            return None
        line = solutions[0]
        ends = after(match, line).outcome
        moves = plural((len(line) + 1) // 2, "move")
        summary = decide(match, self.coach, nodes=self.coach.review_nodes, lines=1, among=line[:1]).summary
        return {
            "id": f"{zlib.crc32(' '.join(match.moves).encode()):08x}",
            "rating": self.grade(match, solutions),
            "text": f"Win in {moves}." if ends else "Find the only move that wins.",
            "explanation": f"{match.describe(len(match.moves), line[0])}: {summary}." if summary else "",
            "solutions": solutions,
            "moves": match.moves,
        }

    def solutions(self, match, *, first=False, left=LONGEST_SOLUTION):
        """Every accepted line from here, with the main one first. Empty if more than one move will do."""
        if not first and (wins := winning_moves(match)):
            return [(wins[0],)]  # the host accepts any move that wins at once
        found = self.lines(match, SECOND_LOOK, 2)
        if self.proved and found[0].score < 1:
            return []
        if stands_alone(found) and (best := self.confirmed(match, found[0].move)):
            return self.continued(match, best.line, left)
        return [] if first else self.wins_in_two(match)

    def continued(self, match, line, left):
        if left == 1 or len(line) < 2 or (later := after(match, line[:2])).turn != match.turn:
            return [line[:1]]
        return [(*line[:2], *rest) for rest in self.solutions(later, left=left - 1)] or [line[:1]]

    def wins_in_two(self, match):
        """Where several moves win, a puzzle goes on only to a win in two, and accepts each move that is as fast."""
        found = self.lines(match, SECOND_LOOK, MOST_BRANCHES + 1)
        fast = [one.line for one in found if one.score == 1 and len(one.line) == 3]
        ends = all(after(match, line).outcome for line in fast)
        return fast if ends and len(fast) <= MOST_BRANCHES else []

    def confirmed(self, match, move):
        """The deep search's line, if that and the referee both find that only `move` wins."""
        for opponent, effort in ((self.referee, REFEREE), (self.coach, DEEP)):
            if opponent:
                found = self.lines(match, effort, 2, opponent)
                if not stands_alone(found) or found[0].move != move:
                    return None
        return found[0] if found[0].score == 1 or not self.proved else None

    def is_trivial(self, match, move):
        low, high = self.scale.lowest, self.scale.highest
        weak = self.scale.opponent(low + (high - low) // 5)
        return all(finds(match, weak, seed, [move]) for seed in range(TRIES))

    def grade(self, match, solutions):
        """By how many of the game's own opponents, spread over the lower part of its scale, miss a move of it."""
        line, low, high = solutions[0], self.scale.lowest, self.scale.highest
        missed = 0
        for place in range(GRADERS):
            opponent = self.scale.opponent(low + (high - low) * place // (GRADERS + 2))
            for seed in range(TRIES):
                missed += not all(
                    finds(after(match, line[:step]), opponent, seed, next_moves(solutions, line[:step]))
                    for step in range(0, len(line), 2)
                )
        return round(EASIEST + (HARDEST - EASIEST) * missed // (GRADERS * TRIES), -1)

    def lines(self, match, effort, lines, opponent=None):
        opponent = opponent or self.coach
        return weighed_moves(
            decide(match, opponent, nodes=round(effort * opponent.review_nodes), lines=lines)
        )


def stands_alone(found):
    if len(found) < 2:
        return False
    best, second = found[0].score, found[1].score
    return best >= WINNING and second <= min(NOT_WINNING, best - MARGIN)


def after(match, line):
    later = match.branch(len(match.moves))
    later.replay(line)
    return later


def wins_at_once(match, move):
    outcome = match.rules.outcome(match.rules.play(match.position.state, move))
    return outcome is not None and outcome.payoffs[match.turn] == 1


def winning_moves(match):
    return [move for move in match.position.legal if wins_at_once(match, move)]


def next_moves(solutions, played):
    return {line[len(played)] for line in solutions if line[: len(played)] == played and line != played}


def finds(match, opponent, seed, accepted):
    move = decide(match, opponent, seed=seed + len(match.moves) * TRIES).move
    return move in accepted or wins_at_once(match, move)


def puzzles_of_game(game, options, players, referee, proved, first_ply, files, seed):
    match, chance = new_game(game, options, seed, files), Chance(seed, 1)
    names = [chance.choice(players)] * len(match.rules.seats)
    play_out(match, names, files, first_ply)
    opponents = [registry(files).opponent(match.installed, name)[0] for name in names]
    return list(Maker(match.installed, referee, proved, files).puzzles(match, opponents))


def distinct_puzzles(search, seeds, pool):
    seen = set()
    while batch := list(islice(seeds, BATCH)):
        for puzzles in pool.map(search, batch):
            for puzzle in puzzles:
                if (key := frozenset(puzzle["moves"])) not in seen:
                    seen.add(key)
                    yield puzzle


@click.command(help=__doc__)
@click.argument("game")
@click.argument("pack", type=click.File("w", encoding="utf-8"))
@click.argument("players", nargs=-1, required=True)
@click.option("--puzzles", default=420, show_default=True)
@click.option("--referee", help="Another opponent, such as an outside engine, that must agree.")
@click.option("--proved", is_flag=True, help="Keep only solutions that the search proves to win.")
@click.option("--first-ply", default=8, show_default=True, help="Where in each game to start looking.")
@click.option("--seed", default=1, show_default=True)
@click.option("--jobs", default=1, show_default=True)
@click.option("--plugin", "files", multiple=True, type=click.Path(exists=True, path_type=Path))
def main(game, pack, players, puzzles, referee, proved, first_ply, seed, jobs, files):
    options = dict(registry(files).game(game).preset_options())
    search = partial(puzzles_of_game, game, options, players, referee, proved, first_ply, files)
    with ProcessPoolExecutor(jobs) as pool:
        for puzzle in islice(distinct_puzzles(search, count(seed), pool), puzzles):
            print(json.dumps(puzzle, separators=(",", ":")), file=pack, flush=True)
        pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
