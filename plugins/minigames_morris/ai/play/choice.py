"""Choosing a move to play."""

from collections.abc import Iterator
from functools import partial

from minigames import Chance, Decision, Finding, Rules, Turn

from ...rules.board import Board
from ...rules.notation import Move
from ..kernel.endings import DRAWN
from ..kernel.evaluation import MAN
from ..kernel.search import MAX_DEPTH
from ..kernel.table import PROVEN, WIN
from ..searches import Searcher
from ..settings import settings_for
from ..words import mill_threats

ONLY_MOVE_DEPTH = 6
"""A move that is forced is searched just far enough to give it a score."""
QUIET, BLOCK, MILL = 1, 2, 4
"""The chances that a level has to notice each kind of move."""
PLAIN_NOISE = MAN // 3


def play(turn: Turn[Board]) -> Iterator[Decision]:
    """Search one ply deeper at a time, with the best move so far first."""
    turn, settings = settings_for(turn)
    chance = Chance(turn.seed)
    moves = chance.shuffled(turn.rules.moves(turn.state))
    searcher = Searcher(turn)
    threats = mill_threats(searcher.rules, turn.state, 1 - turn.state.to_move)
    salience = {move: _salience(move, threats) for move in moves}
    whims = {move: _whim(settings.noise, salience[move], chance) for move in moves}
    moves = _noticed(turn, salience, settings.missed_share, chance)
    with searcher:
        entry = searcher.entry(turn.state)
        if entry == DRAWN:
            # The tables rate these moves alike. A search without them finds the one that sets the most traps.
            moves = [move for move in moves if searcher.draws(move)]
            searcher.search.endings = None
        deepest = MAX_DEPTH if len(moves) > 1 else ONLY_MOVE_DEPTH
        for best in searcher.deepening.results(partial(_best, searcher, moves, whims), deepest):
            yield searcher.decision(best)
            is_quickest = WIN - abs(best.score) <= max(searcher.depth, entry)
            if searcher.search.stopped or is_quickest:
                return


def _salience(move: str, threats: list[str]) -> int:
    """How a move catches a person's eye. `threats` are the points at which the opponent could close a mill."""
    _, target, taken = Move.of(move)
    return MILL if taken else BLOCK if target in threats else QUIET


def _whim(noise: int, salience: int, chance: Chance) -> int:
    """What is added to a move's score. A mill or a block always gets nearly the most, so noise seldom hides one."""
    least = 0 if salience == QUIET else max(0, noise - PLAIN_NOISE)
    return least + chance.below(noise - least + 1)


def _noticed(turn: Turn[Board], salience: dict[str, int], missed_share: float, chance: Chance) -> list[str]:
    """The moves that the level considers. If it sees a mill, it sees every man that the mill could take.

    It considers every move if one wins at once, or if all those that it noticed lose at once.
    """
    rules, board, moves = turn.rules, turn.state, list(salience)
    if not missed_share or _can_win_at_once(rules, board):
        return moves
    lots = {step: chance.fraction() for step in dict.fromkeys(move.partition("x")[0] for move in moves)}
    noticed = [move for move in moves if lots[move.partition("x")[0]] >= missed_share ** salience[move]]
    noticed = noticed or moves[:1]
    return moves if all(_can_win_at_once(rules, rules.play(board, move)) for move in noticed) else noticed


def _can_win_at_once(rules: Rules[Board], board: Board) -> bool:
    outcomes = (rules.outcome(rules.play(board, move)) for move in rules.moves(board))
    return any(outcome and outcome.payoffs[board.to_move] == 1 for outcome in outcomes)


def _best(searcher: Searcher, moves: list[str], whims: dict[str, int], depth: int) -> Finding | None:
    """The most appealing move, with its true score, among those that there was time for. It is put first."""
    searcher.depth = depth
    best, appeal = None, -WIN
    for move in moves:
        # Noise must not outweigh a proven result, or even one ply of its length.
        if found := searcher.weigh(move, appeal if abs(appeal) > PROVEN else appeal - whims[move]):
            best, score = (move, *found), found[0]
            appeal = score if abs(score) > PROVEN else score + whims[move]
        elif searcher.search.stopped:
            break
    if not best:
        return None
    move, score, bits = best
    moves.insert(0, moves.pop(moves.index(move)))
    return searcher.finding(score, searcher.line(score, bits))
