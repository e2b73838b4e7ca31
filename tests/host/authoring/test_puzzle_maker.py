"""Which positions the maker takes for puzzles."""

import pytest

from minigames_host.authoring.training.puzzles import Maker
from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry


@pytest.mark.parametrize(
    ("fen", "solutions"),
    [
        ("r3k3/5ppp/8/3N4/8/7P/1P3PP1/6K1 w - - 0 1", "d5c7 c7a8"),
        ("2r3k1/p4ppp/8/q7/8/7P/4RPP1/4R1K1 w - - 0 1", "e2e8 e1e8"),
        ("4k3/pp3ppp/8/3N4/5r2/8/PP3PPP/4K3 w - - 0 1", ""),
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/1Q2K3 w - - 0 1", ""),
    ],
    ids=["a fork", "a mate", "a mere capture", "many moves win"],
)
def test_a_puzzle_has_one_first_move_and_runs_until_its_gain_is_plain(fen, solutions):
    chess = Registry(Settings()).game("chess")
    match, maker = Match.new(chess, {"position": fen}), Maker(chess.scale, chess.coach)
    puzzle = maker.puzzle(match, maker.lines(match, 0.1, 1)[0])
    assert (" ".join(puzzle["solutions"][0][::2]) if puzzle else "") == solutions
