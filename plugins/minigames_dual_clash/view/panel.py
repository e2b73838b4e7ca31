"""The panel beside the board: the mode, the standings, and enough of the rules to begin."""

from minigames import Scene, Text, plural

from ..board import BOMBS, COLOURS, GRAY, Board
from ..rules.help import in_brief, mode_name
from ..rules.rules import DualClash
from .look import glyph, style


def panel(rules: DualClash, scene: Scene[Board]) -> Text:
    board, options = scene.state, rules.options
    heading = " Ration" if options.ration else " Bomb" if options.bombs else ""
    text = [("bold", f"{mode_name(options)}\n"), ("class:dim", f"{'Score':>14} Points{heading}\n")]
    for seat, name in enumerate(rules.seats):
        standing = f" {name:<6}{board.score(seat):>4}{board.points[seat]:>7} {_supplies(rules, board, seat)}"
        text += [(style(COLOURS[seat]), f" {glyph(scene, COLOURS[seat])} "), ("", f"{standing.rstrip()}\n")]
    turns = f"{plural(board.turns_left, 'turn')} left"
    if rules.has_gray:
        text += [(style(GRAY), f" {glyph(scene, GRAY)} "), ("", f" Gray {board.cells.count(GRAY)}, ")]
    text.append(("class:warning" if board.turns_left <= 2 * len(rules.seats) else "", f"{turns}\n"))
    if board.compensation:
        text.append(("class:dim", f"Not moving last adds {'/'.join(map(str, board.compensation[1:]))}\n"))
    return [*text, ("", in_brief(options))]


def _supplies(rules: DualClash, board: Board, seat: int) -> str:
    """What is left of a seat's ration or, without one, how soon it may plant a bomb."""
    if rules.options.ration:
        return f"{board.rations[seat]} left" if board.rations[seat] else "used"
    if not rules.options.bombs:
        return ""
    if BOMBS[seat] in board.cells:
        return "set"
    if wait := board.bomb_wait(seat):
        return f"in {wait}"
    return "ready" if board.bomb_count() < rules.bomb_limit else "wait"
