"""The five levels: one search, at several depths and degrees of care."""

from collections.abc import Iterator
from typing import cast

from minigames import Chance, Decision, Note, Turn, expected_payoff

from ..board import Board
from ..rules import Morris
from .bits import move_bits, path_keys, rule_set
from .kernel.evaluation import MAN
from .kernel.search import MAX_DEPTH, PROVEN, WIN, Search
from .words import outlook, purpose

# Each move gets a seeded bonus of up to this much. It varies the games, and makes the lower levels err.
WHIM = {"novice": 450, "apprentice": 120, "journeyman": 55, "master": 6}
SLIGHTEST_WHIM = 2

SMALL_TABLE, LARGE_TABLE = 16_381, 393_241
ONLY_MOVE_DEPTH = 6
"""A move that is forced is searched just far enough to give it a score."""
LONGEST_LINE = 12
RESERVE = 0.01
"""The seconds kept back for answering."""
LEAD_SCALE = 1.8 * MAN
"""The lead that is worth a payoff of 0.73."""


def think(turn: Turn[Board]) -> Iterator[Decision]:
    """Search one ply deeper at a time, with the best move so far first."""
    rules, board = cast(Morris, turn.rules), turn.state
    chance = Chance(turn.seed)
    moves = chance.shuffled(rules.moves(board))
    whims = {move: chance.below(WHIM.get(turn.opponent, SLIGHTEST_WHIM) + 1) for move in moves}
    deepest = min(turn.budget.depth or MAX_DEPTH, MAX_DEPTH if len(moves) > 1 else ONLY_MOVE_DEPTH)
    unlimited = turn.budget.depth is None

    def expired() -> bool:
        # The first ply always finishes, so that there is a move.
        return depth > 1 and (turn.remaining() < RESERVE or turn.cancelled())

    slots = LARGE_TABLE if unlimited else SMALL_TABLE
    search = Search(path_keys(board), rule_set(rules), deepest, slots, unlimited, expired)
    for depth in range(1, deepest + 1):
        found = _best(search, moves, whims, depth)
        if found is None:
            return
        move, score = found
        moves.sort(key=lambda other: other != move)
        yield _decision(rules, board, search, move, score, depth)
        if search.stopped or WIN - abs(score) <= depth:
            return


def _best(search: Search, moves: list[str], whims: dict[str, int], depth: int) -> tuple[str, int] | None:
    """The most appealing move and its true score, among those that there was time for."""
    found, appeal = None, -WIN
    for move in moves:
        # No whim outweighs a proven result, or even a ply of its length.
        floor = appeal if abs(appeal) > PROVEN else appeal - whims[move]
        score = search.score(move_bits(move), depth, floor)
        if search.stopped:
            break
        if score > floor:
            found, appeal = (move, score), score if abs(score) > PROVEN else score + whims[move]
    return found


def _decision(rules: Morris, board: Board, search: Search, move: str, score: int, depth: int) -> Decision:
    line: list[str] = []
    end = board
    for bits in search.line(move_bits(move), min(depth, LONGEST_LINE)):
        if not (legal := {move_bits(other): other for other in rules.moves(end)}):
            break  # the table knows nothing of draws
        line.append(legal[bits])
        end = rules.play(end, line[-1])

    proven = abs(score) > PROVEN
    summary = purpose(rules, board, move)
    if outcome := rules.outcome(rules.play(board, move)):
        payoff = outcome.payoffs[board.to_move]
        verdict = f"{'wins' if payoff == 1 else 'draws'}: {outcome.reason}"
    else:
        payoff = float(score > 0) if proven else expected_payoff(score, LEAD_SCALE)
        verdict = outlook(score)
    note = Note(
        label="search",
        text=f"Looking {depth} {'ply' if depth == 1 else 'plies'} ahead, {move} {verdict}.",
        score=score,
        line=tuple(line),
        decisive=True,
        data={"depth": depth, "nodes": search.nodes},
    )
    if proven or outcome:
        summary = f"{summary}, and {verdict}"
    return Decision(move=move, score=payoff, summary=summary, notes=(note,))
