"""The tactics in a solution. Each function yields a sentence for every place in which it finds its own."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, takewhile

import chess

from minigames import join_words

from ...rules.position import kind_at, name_at
from .solution import Solution, Step, is_en_prise, is_loose, named, pushed, worth

SACRIFICED = 2
"""The points that must be given up for a sacrifice."""


def fork(solution: Solution) -> Iterator[str]:
    for step in solution.steps[:-1]:
        board, square = step.after, step.target
        if board.piece_type_at(square) in (chess.KING, None) or is_en_prise(board, square):
            continue
        prey = [
            other
            for other in board.attacks(square) & board.occupied_co[board.turn] & ~board.pawns
            if worth(board, other) > worth(board, square)
            or (is_loose(board, other) and square not in board.attacks(other))
        ]
        if len(prey) > 1:
            prey.sort(key=lambda other: -worth(board, other))
            yield f"{step.san} forks {join_words([named(board, other) for other in prey])}."


def double_check(solution: Solution) -> Iterator[str]:
    for step in solution.steps:
        if len(step.after.checkers()) > 1:
            yield f"{step.san} is a double check."


def discovered_attack(solution: Solution) -> Iterator[str]:
    for step in solution.steps:
        checkers = step.after.checkers()
        if checkers and step.target not in checkers and not step.before.is_castling(step.move):
            yield f"{step.san} discovers check from {named(step.after, min(checkers))}."
    for step, sequel in pairwise(solution.steps):
        origin = sequel.move.from_square
        opens = chess.BB_SQUARES[step.move.from_square] & chess.between(origin, sequel.target)
        is_new = step.target not in (origin, sequel.target) and not step.before.is_castling(step.move)
        if sequel.is_capture and opens and is_new and not _is_recapture(step, sequel):
            attacker, prey = named(sequel.before, origin), named(sequel.before, sequel.target)
            yield f"{step.san} discovers an attack by {attacker} on {prey}."


def pin(solution: Solution) -> Iterator[str]:
    """A pin to the king counts if it stops a capture, or an escape."""
    for step in solution.steps:
        board, defender = step.after, step.after.turn
        men = chess.scan_forward(board.occupied_co[defender] & ~board.kings)
        pinned = [square for square in men if board.is_pinned(defender, square)]
        for square in sorted(pinned, key=partial(worth, board), reverse=True):
            ray, victim = board.pin(defender, square), f"After {step.san}, {named(board, square)} is pinned"
            for own in board.attacks(square) & board.occupied_co[not defender] & ~ray:
                if worth(board, own) > worth(board, square) or is_loose(board, own):
                    yield f"{victim}, and cannot take {named(board, own)}."
            moves = board.generate_pseudo_legal_moves(chess.BB_SQUARES[square], ~ray.mask & chess.BB_ALL)
            would_flee = any(moves) and is_loose(board, square)
            for pinner in board.attackers(not defender, square) & ray:
                is_helpless = would_flee and pinner not in board.attacks(square)
                if is_helpless or worth(board, square) > worth(board, pinner):
                    yield f"{victim}, and cannot get away."


def skewer(solution: Solution) -> Iterator[str]:
    for step, sequel in pairwise(solution.steps):
        if not (step.reply and sequel.is_capture) or _is_recapture(step, sequel):
            continue
        front = step.reply.from_square
        stood_between = chess.BB_SQUARES[front] & chess.between(sequel.move.from_square, sequel.target)
        is_greater = worth(step.after, front) > sequel.taken
        if (
            stood_between
            and is_greater
            and is_en_prise(step.after, front)
            and not sequel.after.is_checkmate()
        ):
            yield f"{step.san} skewers {named(step.after, front)} and {named(step.after, sequel.target)}."


def trapped_piece(solution: Solution) -> Iterator[str]:
    for step, sequel in pairwise(solution.steps):
        if step.reply and sequel.taken > 1:
            square = step.reply.from_square if _is_recapture(step, sequel) else sequel.target
            if _is_trapped(step.after, square):
                yield f"{step.san} traps {named(step.after, square)}."


def _is_trapped(board: chess.Board, square: chess.Square) -> bool:
    if board.is_check() or board.is_pinned(board.turn, square) or not is_en_prise(board, square):
        return False
    for move in board.generate_legal_moves(chess.BB_SQUARES[square]):
        trades = board.is_capture(move) and worth(board, move.to_square) >= worth(board, square)
        if trades or not is_en_prise(pushed(board, move), move.to_square):
            return False
    return kind_at(board, square) != chess.PAWN


def deflection(solution: Solution) -> Iterator[str]:
    for step, sequel in pairwise(solution.steps):
        if not step.reply or not (sequel.is_capture or sequel.move.promotion):
            continue
        guard, square = step.reply.from_square, sequel.target
        is_compelled = step.reply.to_square == step.target or step.after.is_check()
        leaves = square in step.after.attacks(guard) and square not in sequel.before.attacks(
            step.reply.to_square
        )
        # An even trade, or a capture that would have paid anyway, needs no deflection.
        is_offer = step.taken < worth(step.before, step.move.from_square)
        needs_it = sequel.taken <= worth(sequel.before, sequel.move.from_square)
        if (
            is_compelled
            and leaves
            and is_offer
            and needs_it
            and square not in (step.target, step.reply.to_square)
        ):
            yield f"{step.san} deflects {named(step.after, guard)} from guarding {chess.square_name(square)}."


def attraction(solution: Solution) -> Iterator[str]:
    steps = solution.steps
    for index, (step, sequel) in enumerate(pairwise(steps)):
        square = step.target
        if (
            not step.reply
            or step.reply.to_square != square
            or square not in sequel.after.attacks(sequel.target)
        ):
            continue
        kind = kind_at(sequel.before, square)
        falls = any(later.target == square for later in steps[index + 2 : index + 3])
        if kind == chess.KING or (kind in (chess.QUEEN, chess.ROOK) and falls):
            lured = f"the {chess.piece_name(kind)} to {chess.square_name(square)}"
            yield f"{step.san} lures {lured}, where {sequel.san} attacks it."


def capturing_defender(solution: Solution) -> Iterator[str]:
    for step, sequel in pairwise(solution.steps):
        square = sequel.target
        if step.is_capture and square != step.target and not _is_recapture(step, sequel):
            is_won = sequel.after.is_checkmate() or (
                0 < sequel.taken <= worth(sequel.before, sequel.move.from_square)
                and is_loose(sequel.before, square)
            )
            if is_won and square in step.before.attacks(step.target) and not step.before.is_check():
                yield f"{step.san} removes the defender of {chess.square_name(square)}."


def intermezzo(solution: Solution) -> Iterator[str]:
    """The solver could recapture at once, and makes another move first."""
    owed = {square for square in chess.SQUARES if solution.just_lost(square)}
    for step, sequel in pairwise(solution.steps):
        square = sequel.target
        could_have = square in owed and step.target != square and step.before.is_legal(sequel.move)
        if (
            could_have
            and step.reply
            and sequel.is_capture
            and square not in step.after.attacks(step.reply.from_square)
        ):
            yield f"{step.san} is an in-between move, before the recapture on {chess.square_name(square)}."
        owed = {step.reply.to_square} if step.reply and step.after.is_capture(step.reply) else set()


def sacrifice(solution: Solution) -> Iterator[str]:
    for step, sequel in pairwise(solution.steps):
        if (
            step.reply
            and not step.reply.promotion
            and step.after.is_capture(step.reply)
            and solution.gained(sequel.after) <= -SACRIFICED
        ):
            yield f"{step.san} sacrifices the {name_at(step.after, step.reply.to_square)}."


def hanging_piece(solution: Solution) -> Iterator[str]:
    first, *later = solution.steps
    is_free = first.taken > max(1, solution.just_lost(first.target)) and is_loose(first.before, first.target)
    if is_free and not (later and solution.gained(later[0].after) < solution.gained(first.after)):
        yield f"{first.san} takes an undefended {name_at(first.before, first.target)}."


def promotion(solution: Solution) -> Iterator[str]:
    for step in solution.steps:
        if step.move.promotion:
            yield f"The pawn gets through, with {step.san}."


def quiet_move(solution: Solution) -> Iterator[str]:
    """A move that does not check, take or attack a piece."""
    for step in solution.steps[:-1]:
        attacks = step.after.attacks_mask(step.target) & step.after.occupied_co[step.after.turn]
        is_plain = kind_at(step.after, step.target) != chess.KING and not _is_advanced_pawn(step)
        if is_plain and not (step.is_forcing or step.before.is_check() or attacks):
            yield f"{step.san} is a quiet move, whose threat cannot be met."


def defensive_move(solution: Solution) -> Iterator[str]:
    """A check is answered in the right one of several ways, before the attack begins or as it ends."""
    for step in [*takewhile(lambda step: not step.is_forcing, solution.steps), solution.steps[-1]]:
        if step.before.is_check() and not step.is_forcing and step.before.legal_moves.count() > 2:
            yield f"{step.san} is the only answer to the check that keeps the win."


def _is_advanced_pawn(step: Step) -> bool:
    rank = chess.square_rank(step.target if step.before.turn else chess.square_mirror(step.target))
    return kind_at(step.before, step.move.from_square) == chess.PAWN and rank > 5


def _is_recapture(step: Step, sequel: Step) -> bool:
    """Whether `sequel` takes the piece that has just replied to `step`."""
    return step.reply is not None and step.reply.to_square == sequel.target
