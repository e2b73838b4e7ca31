"""The panel beside the board: the mode, the standings, and enough of the rules to begin."""

from minigames import Scene, Text, plural

from .board import BOMBS, COLOURS, GRAY, Board
from .look import glyph, style
from .rules import DualClash
from .teaching import in_brief, mode_name


def panel(rules: DualClash, scene: Scene[Board]) -> Text:
    board, bombs = scene.state, rules.options.bombs
    text = [
        ("bold", f"{mode_name(rules.options)}\n"),
        ("class:dim", f"{'Score':>14} Points{' Bomb' if bombs else ''}\n"),
    ]
    for seat, name in enumerate(rules.seats):
        standing = f" {name:<6}{board.score(seat):>4}{board.points[seat]:>7}"
        text += [
            (style(COLOURS[seat]), f" {glyph(scene, COLOURS[seat])} "),
            ("", f"{standing} {_readiness(rules, board, seat)}\n" if bombs else f"{standing}\n"),
        ]
    turns = f"{plural(board.turns_left, 'turn')} left"
    if rules.has_gray:
        text += [(style(GRAY), f" {glyph(scene, GRAY)} "), ("", f" Gray {board.cells.count(GRAY)}, ")]
    text.append(("class:warning" if board.turns_left <= 2 * len(rules.seats) else "", f"{turns}\n"))
    return [*text, ("", in_brief(rules.options))]


def _readiness(rules: DualClash, board: Board, seat: int) -> str:
    if BOMBS[seat] in board.cells:
        return "set"
    if wait := board.bomb_wait(seat):
        return f"in {wait}"
    return "ready" if board.bomb_count() < rules.bomb_limit else "no room"
