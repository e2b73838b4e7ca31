"""The endgame tables, refereed by the rules."""

import os
import signal
import subprocess
import sys

import pytest

from minigames import Budget, Chance, Turn
from minigames_morris.ai.bridge import men_bits, rule_set
from minigames_morris.ai.endings.files import TableFiles, halves
from minigames_morris.ai.kernel.board import legal_moves
from minigames_morris.ai.kernel.endings import DRAWN, LOST
from minigames_morris.ai.kernel.retrograde import solve
from minigames_morris.ai.kernel.symmetry import SYMMETRIES, image, inverse
from minigames_morris.ai.opponent import prepare, think
from minigames_morris.rules.geometry import POINTS
from tests.plugins.morris.positions import morris, position
from tests.processes import children, eventually

RULES = morris()


def ending(rules, men, other_men, chance):
    points = chance.shuffled(POINTS)
    return position(" ".join(points[:men]), " ".join(points[9 : 9 + other_men]), variant=rules.variant.id)


def entry(files, board):
    return files.tables.probe(
        men_bits(board.points, board.to_move), men_bits(board.points, 1 - board.to_move)
    )


def solved(rules, *endings):
    files = TableFiles(rule_set(rules).spokes, rules.flying)
    for men in endings:
        solve(files.tables, rule_set(rules), *men, lambda share: None)
    return files


@pytest.mark.parametrize("variant", ["nine", "twelve"])
def test_the_sixteen_symmetries_differ_and_keep_the_moves(variant):
    own, other, rules = 0x20_0413, 0x4A_8120, rule_set(morris(variant=variant))
    images = {(image(own, symmetry), image(other, symmetry)) for symmetry in range(SYMMETRIES)}
    assert len(images) == 16
    assert len({len(legal_moves(*men, 0, rules)) for men in images}) == 1
    assert all(image(image(own, symmetry), inverse(symmetry)) == own for symmetry in range(SYMMETRIES))


@pytest.mark.parametrize(("flying", "variant"), [(True, "nine"), (False, "nine"), (False, "twelve")])
def test_each_entry_follows_from_those_after_the_rules_own_moves(flying, variant):
    rules, chance, kinds = morris(flying, variant), Chance(1), set()
    files = solved(rules, (3, 3), (4, 3))
    for men in [*halves((3, 3)), *halves((4, 3))] * 100:
        board = ending(rules, *men, chance)
        following = [entry(files, rules.play(board, move)) for move in rules.moves(board)]
        if wins := [each for each in following if each % 2]:
            expected = min(wins) + 1
        else:
            expected = DRAWN if DRAWN in following else max(following, default=LOST - 1) + 1
        assert entry(files, board) == expected, board
        kinds.add(expected and 1 + expected % 2)
    assert len(kinds) == 3


def test_the_longest_games_are_those_in_the_literature():
    tables = solved(RULES, (3, 3), (4, 3)).tables
    longest = [
        max(max(memoryview(tables.table(*half))) for half in halves(men)) - 1 for men in ((3, 3), (4, 3))
    ]
    assert longest == [26, 33]


def decide(board, **more):
    turn = Turn(rules=RULES, state=board, opponent="grandmaster", budget=Budget(seconds=0.2), **more)
    prepare(turn)
    *_, last = think(turn)
    return last


def test_grandmaster_and_the_coach_announce_a_long_win_and_a_draw():
    files, chance = solved(RULES, (3, 3), (4, 3)), Chance(2)
    boards = (ending(RULES, 3, 3, chance) for _ in range(100_000))
    won = next(board for board in boards if entry(files, board) >= 20 and entry(files, board) % 2 == 0)
    drawn = next(board for _ in range(100) if entry(files, board := ending(RULES, 4, 3, chance)) == DRAWN)
    for lines in (0, 1):
        decision = decide(won, lines=lines)
        assert f"wins in {entry(files, won) // 2} moves" in decision.summary
        assert entry(files, RULES.play(won, decision.move)) == entry(files, won) - 1
        assert len(decision.notes[0].line) == entry(files, won) - 1
        decision = decide(drawn, lines=lines)
        assert (decision.score, entry(files, RULES.play(drawn, decision.move))) == (0.5, DRAWN)
        assert "drawn" in decision.summary


@pytest.fixture
def new_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MINIGAMES_CACHE", str(tmp_path))
    before = set(children(os.getpid()))
    yield TableFiles(rule_set(RULES).spokes, True)
    for solver in set(children(os.getpid())) - before:
        os.kill(solver, signal.SIGKILL)


def test_a_killed_solver_and_a_damaged_file_cost_only_time(new_cache):
    with subprocess.Popen([sys.executable, "-m", "minigames_morris.ai.endings"]) as solver:
        eventually((new_cache.folder / "3-3.zlib").exists)
        solver.kill()
    whole = (new_cache.folder / "3-3.zlib").read_bytes()
    (new_cache.folder / "3-3.zlib").write_bytes(whole[:-9])
    assert not new_cache.load((3, 3))
    shown = []
    decision = decide(ending(RULES, 4, 3, Chance(4)), show_progress=shown.append)
    assert "% of the endings solved" in shown[0]
    assert decision.score in (0, 0.5, 1)
    assert (new_cache.folder / "3-3.zlib").read_bytes() == whole


def test_without_a_writable_cache_it_plays_on(new_cache, tmp_path):
    (tmp_path / "morris").write_text("a file in the folder's place")
    board = ending(RULES, 4, 3, Chance(4))
    assert decide(board).move in RULES.moves(board)
