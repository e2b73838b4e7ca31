"""The mates and the attacks on the king in a solution. Each function yields a sentence if it finds its own."""

from collections.abc import Iterator

import chess

from .solution import Solution

FULL_BOARD = 20
"""With fewer men, play against a wing is no attack on the king."""
NEAR, FAR = 3, 5
"""Distances from the corner."""


def back_rank_mate(solution: Solution) -> Iterator[str]:
    board = solution.end
    home = chess.BB_RANK_1 if board.turn else chess.BB_RANK_8
    around = chess.BB_KING_ATTACKS[_king(board)]
    is_along_rank = chess.BB_SQUARES[_king(board)] & home and board.checkers_mask() & home & ~around
    if is_along_rank and board.is_checkmate() and not around & ~home & ~board.occupied_co[board.turn]:
        yield f"{solution.steps[-1].san} is a back-rank mate: the king is shut in by its own men."


def smothered_mate(solution: Solution) -> Iterator[str]:
    board = solution.end
    is_shut_in = not chess.BB_KING_ATTACKS[_king(board)] & ~board.occupied_co[board.turn]
    if is_shut_in and board.checkers_mask() & board.knights and board.is_checkmate():
        yield f"{solution.steps[-1].san} is a smothered mate."


def attacking_f2_f7(solution: Solution) -> Iterator[str]:
    weak, home = (chess.F7, chess.E8) if solution.solver else (chess.F2, chess.E1)
    for step in solution.steps:
        if step.target == weak and step.is_capture and _king(step.after) == home:
            yield f"{step.san} breaks in at {chess.square_name(weak)}, beside the uncastled king."


def kingside_attack(solution: Solution) -> Iterator[str]:
    return _wing_attack(solution, chess.H1, chess.BB_G1 | chess.BB_H1)


def queenside_attack(solution: Solution) -> Iterator[str]:
    return _wing_attack(solution, chess.A1, chess.BB_A1 | chess.BB_B1 | chess.BB_C1)


def _wing_attack(solution: Solution, corner: chess.Square, shelter: chess.Bitboard) -> Iterator[str]:
    """Checks, and captures near the corner, against a castled king. The squares are given as White's."""
    steps, first = solution.steps, solution.steps[0].after
    if solution.solver == chess.WHITE:
        corner, shelter = chess.square_mirror(corner), chess.flip_vertical(shelter)
    if not chess.BB_SQUARES[_king(first)] & shelter or solution.start.occupied.bit_count() < FULL_BOARD:
        return
    checks = sum(step.after.is_check() for step in steps)
    captures = sum(step.is_capture and chess.square_distance(corner, step.target) <= NEAR for step in steps)
    elsewhere = sum(chess.square_distance(corner, step.target) >= FAR for step in steps)
    if checks and checks + captures - elsewhere > 1:
        yield f"{steps[0].san} strikes at the castled king."


def _king(board: chess.Board) -> chess.Square:
    """That of the side to move."""
    return chess.msb(board.kings & board.occupied_co[board.turn])
