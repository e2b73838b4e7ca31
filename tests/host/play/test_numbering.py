"""A move has one number, wherever it is named."""

import re
from random import Random

import pytest

from minigames_host.coach.lines import number_at
from minigames_host.coach.tree import Tree
from minigames_host.play.match import Match
from minigames_host.play.score_sheet import move_numbers, move_rows


def random_game(registry, game, seed, plies=120):
    installed, random = registry.game(game), Random(seed)
    match = Match.new(installed, installed.preset_options(), seed=seed)
    while not match.outcome and len(match.moves) < plies:
        match.replay([random.choice([move for move in match.position.legal if move != "drop"])])
    return match


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["backgammon", "hearts", "2048", "morris", "dual-clash"])
def test_the_coach_and_the_analysis_board_number_moves_as_the_move_list_does(registry, game, seed):
    match = random_game(registry, game, seed)
    listed = move_numbers(match)[1:]
    assert [number_at(match, ply).row for ply in range(len(listed))] == listed
    assert [node.next_number.row for node in Tree(match).game[:-1]] == listed


@pytest.mark.parametrize("seed", range(3))
def test_a_seat_that_moves_again_is_still_in_its_turn(registry, seed):
    match = random_game(registry, "backgammon", seed)
    movers = [
        "".join(str(match.mover(ply)) for ply in row.plies) for row in move_rows(match, len(match.moves))
    ]
    assert max(map(len, movers)) > 2 and all(re.fullmatch("0+1+", row) for row in movers[1:-1])


def test_each_move_of_a_solo_game_has_a_number(registry):
    assert move_numbers(random_game(registry, "2048", 0, plies=5)) == [0, 1, 2, 3, 4, 5]
