"""What a line wins or loses in material, once its exchanges are over."""

from collections import Counter
from collections.abc import Sequence

import chess
from attrs import frozen

from minigames import join_words

from ...rules.position import POINTS, balance, kind_at

LASTING_SHARE = 0.75
"""A gain lasts if the rest of the line keeps this share of it."""
MOST_KINDS = 3
"""A trade of more kinds of piece is only called material."""
NUMBERS = {2: "two", 3: "three", 4: "four"}


@frozen(kw_only=True)
class Trade:
    """What the side that begins a line has won and lost, leaving out men of equal worth."""

    points: int
    won: Counter[chess.PieceType]
    lost: Counter[chess.PieceType]
    promotes: bool
    """Whether the side that gains has a new piece."""
    plies: int
    """How far into the line it is complete."""


def lasting_trade(board: chess.Board, line: Sequence[chess.Move]) -> Trade | None:
    """The line's main change in material, if it still stands at the end.

    A line may stop in mid-exchange, so only its quiet positions count, and its end must not contradict them.
    """
    start, end = balance(board, board.turn), board.copy(stack=False)
    quiet = []
    for plies, move in enumerate(line, 1):
        end.push(move)
        if _is_quiet(end):
            quiet.append((plies, end.copy(stack=False)))
    changes = [balance(later, board.turn) - start for later in [*(each for _, each in quiet), end]]
    for index, (plies, settled) in enumerate(quiet):
        points = changes[index]
        lasts = points and all(later / points >= LASTING_SHARE for later in changes[index:])
        # A pawn that falls on the way to a piece is not the main change, nor one that falls after it.
        if lasts and abs(points) >= min(POINTS[chess.KNIGHT], abs(changes[-2]) - 1):
            return trade_between(board, settled, points, plies)
    return None


def trade_between(before: chess.Board, after: chess.Board, points: int, plies: int) -> Trade:
    ours, theirs = _men(before, before.turn), _men(before, not before.turn)
    ours_after, theirs_after = _men(after, before.turn), _men(after, not before.turn)
    # A man that one side has gained by promotion counts as one that the other has lost.
    won, lost = (theirs + ours_after) - (theirs_after + ours), (ours + theirs_after) - (ours_after + theirs)
    for minor, other in ((chess.KNIGHT, chess.BISHOP), (chess.BISHOP, chess.KNIGHT)):
        even = min(won[minor], lost[other])
        won[minor] -= even
        lost[other] -= even
    promotes = bool(ours_after - ours if points > 0 else theirs_after - theirs)
    return Trade(points=points, won=+won, lost=+lost, promotes=promotes, plies=plies)


def _men(board: chess.Board, color: chess.Color) -> Counter[chess.PieceType]:
    return Counter({kind: board.pieces_mask(kind, color).bit_count() for kind in chess.PIECE_TYPES})


def _is_quiet(board: chess.Board) -> bool:
    """Whether the side to move is not in check, and can win nothing by a capture or a promotion."""
    if board.is_check():
        return board.is_checkmate()
    return best_exchange(board)[1] is None


def best_exchange(
    board: chess.Board, squares: chess.Bitboard = chess.BB_ALL
) -> tuple[int, chess.Move | None]:
    """The most that the side to move can win by a capture or a promotion on these squares, and the move if any."""
    promotions = board.generate_legal_moves(board.pawns, chess.BB_BACKRANKS & squares)
    moves = [*board.generate_legal_captures(to_mask=squares), *promotions]
    gains: list[tuple[int, chess.Move | None]] = [(exchange(board, move), move) for move in moves]
    return max([(0, None), *gains], key=lambda pair: pair[0])


def exchange(board: chess.Board, move: chess.Move) -> int:
    """What a move wins if both sides go on taking on its square, cheapest piece first, while that pays."""
    won = POINTS[kind_at(board, move.to_square)] if board.is_capture(move) else 0
    if move.promotion:
        won += POINTS[move.promotion] - POINTS[chess.PAWN]
    board.push(move)
    recaptures = board.generate_legal_captures(to_mask=chess.BB_SQUARES[move.to_square])
    if reply := min(recaptures, key=lambda reply: kind_at(board, reply.from_square), default=None):
        won -= max(exchange(board, reply), 0)
    board.pop()
    return won


def exchanged(
    given: Counter[chess.PieceType], got: Counter[chess.PieceType], board: chess.Board, color: chess.Color
) -> str:
    """What `color` gives up, and for what: "the queen for a rook"."""
    if not given or len(given) + len(got) > MOST_KINDS:
        return "material"
    if list(given.elements()) == [chess.ROOK] and list(got.elements()) in ([chess.KNIGHT], [chess.BISHOP]):
        return "the exchange"
    return _named(given, board, color) + (f" for {_named(got, board, not color)}" if got else "")


def _named(men: Counter[chess.PieceType], board: chess.Board, color: chess.Color) -> str:
    names = []
    for kind, count in sorted(men.items(), reverse=True):
        if count > 1:
            names.append(f"{NUMBERS.get(count, count)} {chess.piece_name(kind)}s")
        elif kind == chess.QUEEN and len(board.pieces(kind, color)) == 1:
            names.append("the queen")
        else:
            names.append(f"a {chess.piece_name(kind)}")
    return join_words(names)
