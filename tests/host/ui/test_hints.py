from random import Random

import pytest

from minigames import Canvas, Decision
from minigames.views.canvas import measure
from minigames_host.play.match import Match
from minigames_host.ui.shell.board.board_box import _canvas_with_marks, marks_of
from minigames_host.ui.views.guarded_view import GuardedView
from minigames_host.ui.views.hints import hint_steps

GAMES = ["gomoku", "chess", "morris", "dual-clash", "pile"]


def positions(registry, game):
    match, random = Match.new(registry.game(game), {}, 0), Random(0)
    while not match.outcome and len(match.moves) < 24:
        yield GuardedView(match), (move := random.choice(match.position.legal))
        match.play(move)


@pytest.mark.parametrize("game", GAMES)
def test_the_middle_step_narrows_the_choice_and_does_not_name_the_move(registry, game):
    middles = 0
    for view, move in positions(registry, game):
        idea, *middle, last = hint_steps(view, Decision(move=move, score=0.5))
        assert not idea.marked and last.text == view.match.describe(-1, move)
        for step in middle:
            assert last.marked[0] in step.marked and step.marked != last.marked
            assert set(step.marked) <= {route[0] for route in view.routes(-1)}
            middles += 1
    assert middles


@pytest.mark.parametrize("game", GAMES[:4])
def test_the_numbers_of_a_line_hide_no_piece(registry, game):
    *_, (view, _) = positions(registry, game)
    frame = view.draw(view.scene(len(view.match.moves), 0))
    plain = Canvas(*measure(frame.text))
    plain.put(0, 0, frame.text)
    targets = list(frame.targets)
    replaced = set()
    for start in range(0, len(targets), 30):
        marked = _canvas_with_marks(
            frame, marks_of(frame, [(step,) for step in targets[start : start + 30]]), ""
        )
        for before, after in zip(plain, marked, strict=True):
            replaced |= {old for (_, old), (_, new) in zip(before, after, strict=True) if old != new}
    assert replaced and not any(cell.isalnum() or cell in "●○◆■♟♞♝♜♛♚" for cell in replaced)


def test_a_hint_comes_in_steps_and_why_explains_it_and_a_hot_seat_move(shell, store):
    with shell("play", "chess", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        terminal.type("f3\ne5\ng4\n")
        terminal.press("ctrl-e")
        terminal.wait_for("White played g4. The coach")
        terminal.press("escape")
        terminal.wait_for("Black to move")
        terminal.press("!")
        assert "Qh4" not in terminal.wait_for("! tells more") and "mate" in terminal.screen
        terminal.press("!")
        assert "Qh4" not in terminal.wait_for("Hint: Begin with d8.")
        terminal.press("!", "!")
        terminal.wait_for("Hint: Qh4#: checkmate")
        terminal.press("ctrl-e")
        terminal.wait_for("The coach would play Qh4#")
    assert store.games.load(1).state.record.assisted
