"""The panel beside the board: the standings, enough of the rules to begin, and what each side has left."""

from minigames import Scene, Text, join_words, plural

from ..board import BOMBS, COLOURS, GRAY, Board
from ..rules.help import in_brief, rationed_moves
from ..rules.rules import DualClash
from .look import glyph, style


def panel(rules: DualClash, scene: Scene[Board]) -> Text:
    board = scene.state
    text = [("class:dim", f"{'Score':>15}  Move points\n")]
    for seat, name in enumerate(rules.seats):
        text.append((style(COLOURS[seat]), f" {glyph(scene, COLOURS[seat])} "))
        text.append(("", f" {name:<7}{board.score(seat):>4}{board.points[seat]:>13}\n"))
    if rules.has_gray:
        text += [(style(GRAY), f" {glyph(scene, GRAY)} "), ("", f" Gray{board.cells.count(GRAY):>7}\n")]
    is_late = board.turns_left <= 2 * len(rules.seats)
    text.append(("class:warning" if is_late else "", f"{plural(board.turns_left, 'turn')} left\n"))
    notes = [_supplies(rules, board), _compensation(board)]
    brief = [("", f"{in_brief(rules.options)}\n")]
    reminders = [("class:dim", f"{note}\n") for note in notes if note]
    # A short panel loses its last lines. The rule matters most at the start, and the supplies later.
    return text + (brief + reminders if board.turns_played < 2 * len(rules.seats) else reminders + brief)


def _compensation(board: Board) -> str:
    match board.compensation[1:]:
        case ():
            return ""
        case (points,):
            return f"Whoever does not move last gets {plural(points, 'point')}."
        case amounts:
            return f"Those next in turn at the end get {join_words(map(str, amounts))} points."


def _supplies(rules: DualClash, board: Board) -> str:
    """What is left of each ration or, without one, how soon each seat may plant a bomb."""
    seats = list(enumerate(rules.seats))
    if rules.options.ration:
        left = ", ".join(f"{name} {board.rations[seat]}" for seat, name in seats)
        return f"{rationed_moves(rules.options).capitalize()} left: {left}."
    if rules.options.bombs:
        return f"Bombs: {', '.join(f'{name} {_bomb(rules, board, seat)}' for seat, name in seats)}."
    return ""


def _bomb(rules: DualClash, board: Board, seat: int) -> str:
    if BOMBS[seat] in board.cells:
        return "has planted"
    if wait := board.bomb_wait(seat):
        return f"in {plural(wait, 'turn')}"
    return "is ready" if board.bomb_count() < rules.bomb_limit else "must wait"
