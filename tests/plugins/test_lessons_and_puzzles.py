"""What the bundled games ship to teach and to test. `tests/benchmarks/puzzles.py` checks every puzzle more deeply."""

from collections import Counter
from datetime import date, timedelta

import pytest

from minigames import Profile
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from minigames_host.progress.explanations import explained
from minigames_host.progress.puzzles import daily_puzzle
from minigames_host.progress.starts import exercise_of, start_of

pytestmark = pytest.mark.parametrize("game", ["chess", "gomoku", "morris", "dual-clash"])


def solved(registry, installed, challenge, line):
    exercise = exercise_of(registry, installed, challenge, "")
    for move in line[::2]:
        assert exercise.stage == "open"
        exercise.play(move)
        if exercise.stage == "reply":
            exercise.reply()
    assert exercise.stage == "solved", challenge.id
    return exercise


def test_each_lesson_takes_a_move_or_two_by_any_of_its_solutions(game):
    registry = Registry(Settings())
    installed = registry.game(game)
    lessons = registry.series(installed.game, Profile(), "lessons")
    assert 5 <= len(lessons) <= 8
    for lesson in lessons:
        for line in lesson.solutions:
            assert len(line) in (1, 3)
            solved(registry, installed, lesson, line)
        assert len(lesson.text) < 200 and lesson.explanation


def test_the_pack_is_large_and_graded_and_its_puzzles_do_what_they_say(game):
    registry = Registry(Settings())
    installed = registry.game(game)
    puzzles = registry.series(installed.game, Profile(), "puzzles")
    assert (
        len({puzzle.id for puzzle in puzzles})
        == len({tuple(one.moves) for one in puzzles})
        == len(puzzles)
        >= 400
    )
    assert all(len({line[0] for line in puzzle.solutions}) == 1 for puzzle in puzzles)
    bands = Counter((puzzle.rating > 1200) + (puzzle.rating > 1700) for puzzle in puzzles)
    assert len(bands) == 3 and min(bands.values()) >= 20
    assert sum(len(puzzle.solutions[0]) > 2 for puzzle in puzzles) >= 0.75 * len(puzzles)
    assert all(puzzle.themes and puzzle.explanation for puzzle in puzzles)
    assert len({puzzle.themes[0] for puzzle in puzzles}) >= 5
    branching = [puzzle for puzzle in puzzles if puzzle.solutions[1:]]
    for puzzle in puzzles[::40] + branching[:5]:
        for line in puzzle.solutions:
            exercise = solved(registry, installed, puzzle, line)
            if puzzle.text.startswith("Win in"):
                assert exercise.match.outcome.payoffs[exercise.seat] == 1
            else:
                assert line[2:] and exercise.match.analyst.gain(
                    exercise.match.positions[exercise.start].state, line
                )
        start = start_of(installed, puzzle)
        assert explained(start, puzzle.solutions[0]) == (puzzle.themes, puzzle.explanation)


def test_the_daily_puzzle_takes_several_moves_and_a_year_to_come_again(game, monkeypatch):
    registry = Registry(Settings())
    installed = registry.game(game)
    pack = registry.series(installed.game, Profile(), "puzzles")
    monkeypatch.setattr(registry, "series", lambda *_, **__: pack)
    year = [daily_puzzle(registry, installed, date(2027, 1, 1) + timedelta(days)) for days in range(365)]
    assert len({puzzle.id for puzzle in year}) == 365 and all(puzzle.solutions[0][2:] for puzzle in year)
