import pytest

from minigames import Decision
from minigames_host.coach.review import Review
from minigames_host.play.match import Match
from minigames_host.ui.chart import chart
from minigames_host.worker.client import Worker

# Each game's options and moves. The blunder is marked with "??".
BLUNDERS = {
    "gomoku": ({}, "h8,h10,i8,i10,j8,j10,k8,k10,a1??,l10"),
    "chess": ({}, "e4,e5,Nf3,Nc6,Bc4,Qh4??,Nxh4"),
    "morris": ({"position": "WW./.../W../....../B../.../BB. w"}, "c5-e5??,c3-g1xe5"),
    "dual-clash": (
        {"size": 7, "position": "bbbbbb./bbbbbbr/bbbbbbr/rrrrrr./rrrrrrr/bbbrrrb/bbbbbrb"},
        "blow d3??,d3,g4",
    ),
    "pile": ({}, "take 2,take 1,take 1??,take 2,take 1,take 3"),
}


@pytest.mark.parametrize("game", BLUNDERS)
def test_review_finds_a_planted_blunder(registry, game):
    options, script = BLUNDERS[game]
    moves = script.split(",")
    match = Match.new(registry.game(game), options, 0)
    match.replay([move.rstrip("?") for move in moves])
    match.forfeit(0, "resigned")
    review = Review(match, registry)
    planted = next(ply for ply, move in enumerate(moves) if move.endswith("??"))
    with Worker(registry) as worker:
        while request := review.next_request():
            # More time where it matters, so that a busy machine cannot change the result.
            request.message["seconds"] *= 8 if len(review.decisions) - planted in (0, 1) else 1
            review.add(worker.think(request).decision)
    [found] = [mistake for mistake in review.mistakes if mistake.ply == planted]
    assert found.better.move != match.moves[planted]
    assert len(review.chart(0)) == len(moves) + 1


def test_with_three_seats_a_move_is_judged_at_its_movers_next_turn(registry):
    match = Match.new(registry.game("pile"), {"seats": 3, "stones": 5}, 0)
    match.replay(["take 1"] * 5)
    review = Review(match, registry)
    for score in (0.9, 0.5, 0.1, 0.2, 1.0):
        review.add(Decision(move="take 2", score=score))
    assert [(mistake.ply, round(mistake.loss, 2)) for mistake in review.mistakes] == [(0, 0.7), (3, 0.2)]


def test_the_chart_rises_with_the_values_and_leaves_room_for_the_rest():
    assert chart([0, 0.5, 1], 4, 4, 2) == ["··█·", "▁██ "]
