"""Describes a search's result in a player's words."""

from collections.abc import Sequence
from math import asinh

import chess
from attrs import evolve

from minigames import Decision, Finding, Note, decision_from, expected_payoff

from ..rules.openings import opening_name
from ..rules.position import POINTS, Position, after, balance, draw_by_rule, kind_at, name_at, playable
from .coach.ideas import OPENING_MOVES, Threat, idea
from .play.book import BookChoice

LEAD_SCALE = 250
"""The lead at which the expected result is 73%, as in the fitting of the weights."""
ANALYSIS_SCALE = 1 / 0.00368208
"""The same scale for an analysis, whose scores are read as winning chances. This is lichess's curve."""
STOCKFISH_SLOPE, STOCKFISH_BEND = 1.36, 450
"""Stockfish's scores are this many times the kernel's, up to about this many centipawns. Beyond that they grow less."""
SHOWN_PLIES = 8
WINNINGS = {1: "a pawn", 3: "a piece", 5: "a rook", 9: "the queen"}
CENTRE = chess.BB_D4 | chess.BB_E4 | chess.BB_D5 | chess.BB_E5
FEW_PIECES = 4


def decision(position: Position, finding: Finding, label: str = "search") -> Decision:
    board = position.board()
    line = playable(position, finding.line[:SHOWN_PLIES])
    verdict = evaluation = _evaluation(position, finding)
    if finding.mate:
        verdict = f"Mate in {abs(finding.mate)} for {'Black' if '-' in evaluation else 'White'}"
    note = Note(
        label=label,
        text=f"{verdict} at depth {finding.depth}: {board.variation_san(line)}.",
        score=-finding.score if position.to_move else finding.score,
        line=tuple(move.uci() for move in line),
        decisive=True,
        data={"depth": finding.depth, "nodes": finding.nodes, "mate": finding.mate},
    )
    summary = (
        _verdict(position, line[0], finding) or _tactic(board, line, finding) or _purpose(board, line[0])
    )
    return Decision(
        move=finding.line[0],
        score=_expected(finding, LEAD_SCALE),
        summary=summary,
        notes=(note,),
        evaluation=evaluation,
        depth=finding.depth,
    )


def analysis_decision(
    position: Position, findings: Sequence[Finding], threat: Threat | None, *, outside: bool = False
) -> Decision:
    """The first finding is the best, and the others become its alternatives. They may be an `outside` engine's."""
    shown = [
        evolve(
            finding,
            line=tuple(move.uci() for move in playable(position, finding.line)),
            payoff=_expected(finding if outside else _as_stockfish(finding), ANALYSIS_SCALE),
            evaluation=_evaluation(position, finding),
        )
        for finding in findings
    ]
    best = decision(position, findings[0], "engine" if outside else "search")
    return decision_from(
        shown, summary=best.summary, notes=best.notes, idea=idea(position, findings[0], threat)
    )


def terse_decision(findings: Sequence[Finding]) -> Decision:
    """The kernel's findings without words, which take longer than a quick search does."""
    return decision_from(
        [evolve(one, payoff=_expected(_as_stockfish(one), ANALYSIS_SCALE)) for one in findings]
    )


def book_decision(position: Position, finding: Finding, choice: BookChoice) -> Decision:
    """The book chose the move. The search of that one move gives its score, and what it does."""
    searched = decision(position, finding)
    name = opening_name(after(position, chess.Move.from_uci(choice.move)).fen)
    if choice.rivals:
        how = (
            f"It is one of {choice.rivals + 1} book moves here, and is chosen {choice.share:.0%} of the time."
        )
    else:
        how = "It is the only book move here."
    book = Note(
        label="book",
        text=f"{name}. {how}{' People play it, but engines prefer other moves.' if choice.dubious else ''}",
        line=(choice.move,),
        decisive=True,
        data={"opening": name, "share": choice.share, "dubious": choice.dubious},
    )
    return evolve(
        searched,
        summary=f"{searched.summary} (book: {name.partition(':')[0]})",
        notes=(evolve(searched.notes[0], decisive=False), book),
    )


def _as_stockfish(finding: Finding) -> Finding:
    """The kernel's finding on the scale that lichess's curve was made for."""
    return evolve(finding, score=STOCKFISH_SLOPE * STOCKFISH_BEND * asinh(finding.score / STOCKFISH_BEND))


def _expected(finding: Finding, scale: float) -> float:
    return float(finding.mate > 0) if finding.mate else expected_payoff(finding.score, scale)


def _evaluation(position: Position, finding: Finding) -> str:
    """From White's side, as players write it: "+0.35" in pawns, or "#-2" if Black mates in two."""
    sign = -1 if position.to_move else 1
    if finding.mate:
        return f"#{sign * finding.mate}"
    return f"{sign * finding.score / 100:+.2f}" if finding.score else "0.00"


def _verdict(position: Position, move: chess.Move, finding: Finding) -> str | None:
    """The summary for a position whose result is known, or that has only one legal move."""
    result = after(position, move)
    if result.board().is_checkmate():
        return "checkmate"
    if finding.mate and finding.mate > 0:
        return f"mate in {finding.mate}"
    if reason := "stalemate" if result.board().is_stalemate() else draw_by_rule(result):
        return f"draws by {reason}"
    if position.board().legal_moves.count() == 1:
        return "the only move"
    return f"holds out longest against mate in {-finding.mate}" if finding.mate else None


def _tactic(board: chess.Board, line: list[chess.Move], finding: Finding) -> str | None:
    move = line[0]
    if move.promotion:
        return f"promotes to a {chess.piece_name(move.promotion)}"
    gain = _gain(board, line)
    if board.is_capture(move):
        taken = name_at(board, move.to_square)
        if len(line) > 1 and line[1].to_square == move.to_square and gain <= 0:
            given = _mover(board, move)
            if _points(board, move.from_square) > _points(board, move.to_square):
                return f"gives the {given} for a {taken}"
            return f"trades {taken}s" if given == taken else f"trades the {given} for a {taken}"
        return f"takes the {taken}{' with check' if board.gives_check(move) else ''}"
    prey = _attacked(board, move)
    # A line may stop in mid-exchange, so material counts as won only if the score bears it out.
    if gain > 0 and finding.score >= 100 * (balance(board, board.turn) + gain) - 100 and finding.score > 0:
        how = f"forks {prey[0]} and {prey[1]}" if len(prey) > 1 else None
        return how or f"leads to winning {WINNINGS.get(gain, 'material')}"
    if board.is_check():
        return "steps out of check" if _mover(board, move) == "king" else "blocks the check"
    if board.gives_check(move):
        return "gives check"
    if _in_danger(board, move.from_square) and not _in_danger(_pushed(board, move), move.to_square):
        return f"moves the {_mover(board, move)} out of danger"
    return f"attacks the {prey[0]}" if prey else None


def _purpose(board: chess.Board, move: chess.Move) -> str:
    if board.is_castling(move):
        return "castles the king to safety"
    result, mover = _pushed(board, move), _mover(board, move)
    for square in chess.scan_forward(board.occupied_co[board.turn] & ~chess.BB_SQUARES[move.from_square]):
        if _in_danger(board, square) and not _in_danger(result, square):
            return f"protects the {name_at(board, square)} on {chess.square_name(square)}"
    origin, target = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
    file = chess.square_file(move.to_square)
    opening = board.fullmove_number <= OPENING_MOVES
    if mover == "pawn":
        if opening and (target | result.attacks_mask(move.to_square)) & CENTRE:
            return "stakes a claim in the centre"
        return f"advances the {chess.FILE_NAMES[file]}-pawn"
    if mover in ("knight", "bishop") and opening and origin & chess.BB_BACKRANKS:
        return f"develops the {mover}"
    new_file = file != chess.square_file(move.from_square)
    if mover == "rook" and new_file and not board.pawns & chess.BB_FILES[file]:
        return f"takes the open {chess.FILE_NAMES[file]}-file"
    if mover == "king":
        ending = (board.occupied & ~board.pawns & ~board.kings).bit_count() <= FEW_PIECES
        return "puts the king to work" if ending else "finds the king a better square"
    if len(result.attacks(move.to_square)) > len(board.attacks(move.from_square)):
        return f"gives the {mover} more scope"
    return f"regroups the {mover}"


def _gain(board: chess.Board, line: list[chess.Move]) -> int:
    """The points that the side to move has won by the end of the line."""
    return balance(_pushed(board, *line), board.turn) - balance(board, board.turn)


def _attacked(board: chess.Board, move: chess.Move) -> list[str]:
    """The pieces that the moved one would threaten, the greatest first."""
    result = _pushed(board, move)
    hit = result.attacks_mask(move.to_square) & result.occupied_co[result.turn] & ~result.pawns
    squares = [
        square
        for square in chess.scan_forward(hit)
        if square == result.king(result.turn)
        or (_in_danger(result, square) and not _in_danger(board, square))
    ]
    return [chess.piece_name(kind) for kind in sorted((kind_at(result, at) for at in squares), reverse=True)]


def _in_danger(board: chess.Board, square: chess.Square) -> bool:
    """Whether a piece is attacked and unguarded, or attacked by a lesser one."""
    color = bool(board.color_at(square))
    attackers = board.attackers(not color, square)
    if not attackers or board.piece_type_at(square) == chess.KING:
        return False
    lesser = any(0 < _points(board, attacker) < _points(board, square) for attacker in attackers)
    return lesser or not board.is_attacked_by(color, square)


def _pushed(board: chess.Board, *moves: chess.Move) -> chess.Board:
    result = board.copy()
    for move in moves:
        result.push(move)
    return result


def _points(board: chess.Board, square: chess.Square) -> int:
    return POINTS[kind_at(board, square)]


def _mover(board: chess.Board, move: chess.Move) -> str:
    return name_at(board, move.from_square)
