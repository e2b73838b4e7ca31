"""The coach when it analyses, and the words and positions that Morris gives to reviews."""

import re
from itertools import accumulate

import pytest
from attrs import evolve

from minigames import Budget, Chance, Scene, Turn
from minigames_morris import GAME
from minigames_morris.ai.opponent import think
from minigames_morris.rules.board import Board, men_left
from minigames_morris.rules.geometry import POINTS
from minigames_morris.rules.notation import Move
from minigames_morris.rules.options import Options
from minigames_morris.rules.rules import Morris
from minigames_morris.rules.variants import VARIANTS
from tests.plugins.morris.positions import FILLING, after, morris, playout, position, scattered

RULES = morris()
ANALYST = GAME.analyst(RULES)
every_variant = pytest.mark.parametrize("rules", [morris(variant=name) for name in VARIANTS], ids=VARIANTS)


def decisions(rules, board, nodes=2000, depth=None, **request):
    budget = Budget(nodes=nodes, depth=depth, seconds=100)
    return list(think(Turn(rules=rules, state=board, budget=budget, **request)))


def analyse(*arguments, **request):
    return decisions(*arguments, **request)[-1]


def weighed(decision):
    return [decision, *decision.alternatives]


def samples(rules):
    game = list(playout(rules, 2))
    return [*game[:60:8], *game[-4:], *(scattered(rules, seed) for seed in range(8))]


@every_variant
def test_each_line_can_be_played_and_a_proved_one_ends_the_game(rules):
    proved = 0
    for board in samples(rules):
        decision = analyse(rules, board, lines=3)
        found = weighed(decision)
        assert len({one.move for one in found}) == len(found) == min(3, len(rules.moves(board)))
        assert [one.score for one in found] == sorted((one.score for one in found), reverse=True)
        assert decision.depth >= 1
        assert re.fullmatch(r"[A-Z][^0-9]+\.", decision.idea)
        for one in found:
            assert one.line[0] == one.move
            assert re.fullmatch(r"[+-][0-9]+\.[0-9]{2}|0\.00|[WB] in [0-9]{1,2}", one.evaluation)
            end = after(rules, board, " ".join(one.line))
            if one.score in (0, 1):
                assert rules.outcome(end).payoffs[board.to_move] == one.score
                proved += 1
    assert proved


@every_variant
def test_the_best_lines_have_the_scores_that_their_moves_have_alone(rules):
    for board in samples(rules)[::4]:
        alone = {
            move: analyse(rules, board, None, 1, lines=1, among=(move,)).score for move in rules.moves(board)
        }
        found = weighed(analyse(rules, board, None, 1, lines=3))
        assert [one.score for one in found] == sorted(alone.values(), reverse=True)[:3]
        assert all(alone[one.move] == one.score for one in found)


@every_variant
def test_only_the_moves_named_are_weighed_and_no_seed_or_level_changes_the_answer(rules):
    for board in samples(rules)[::3]:
        among = tuple(rules.moves(board)[-2:])
        first = analyse(rules, board, lines=2, among=among)
        assert {one.move for one in weighed(first)} == set(among)
        assert analyse(rules, board, lines=2, among=among, seed=7, opponent="novice") == first


def test_each_depth_is_reported_and_the_scores_do_not_swing_with_it():
    found = decisions(RULES, after(RULES, Board(), "d2 d6"), None, 5, lines=2)
    assert [decision.depth for decision in found] == [1, 2, 3, 4, 5]
    scores = [decision.score for decision in found[1:]]
    assert max(scores) - min(scores) < 0.06


def test_an_analysis_with_no_time_still_gives_every_line():
    *_, last = think(Turn(rules=RULES, state=Board(), lines=3, cancelled=lambda: True))
    assert len(weighed(last)) == 3


def test_evaluations_are_from_whites_side():
    for seat in (0, 1):
        assert (
            analyse(RULES, position("a7 d6 e4 b2 g4 c3 e5", "g1 d2 c4 f6", seat), lines=1).evaluation[0]
            == "+"
        )
    won = analyse(RULES, position("a1 d1 g1 g4", "b4 d2 g7 f4", 1), lines=1)
    assert (won.evaluation, won.idea, won.line) == ("B in 1", "You can win at once.", ("b4-a4",))


def test_a_draw_is_level_in_analysis():
    rules = morris(variant="twelve")
    decision = analyse(rules, after(rules, rules.start(0), FILLING[: -len(" a1")]), lines=3)
    assert (decision.score, decision.evaluation) == (0.5, "0.00")


def test_a_proved_win_stays_proved_along_its_line():
    rules, board = morris(flying=False), position("a1 d2 g4 b4 f6", "c5 e3 d7")
    nodes = GAME.levels[-1].opponent.review_nodes
    while not rules.outcome(board):
        decision = analyse(rules, board, nodes, lines=1)
        assert decision.score == 1 - board.to_move
        board = rules.play(board, decision.move)


@pytest.mark.parametrize(
    ("board", "line", "better", "words"),
    [
        (position("a1 d1 g4 b6", "c5 f2 d7", 1), "c5-c4 g4-g1xc4", "c5-g1", "lets White win with g4-g1xc4"),
        (position("a1 d1 g1 g4", "b4 d2 g7 f4", 0), "g1-g4", "g1-g4", ""),
        (position("b4 d2 g7 f4", "a1 d1 g1 g4"), "d2-d3", "b4-a4", "misses a win in 1 move"),
        (after(RULES, Board(), "d2 a7 b2"), "g1 f2xg1", "f2 d6", "lets White close a mill at f2"),
        (after(RULES, Board(), "d2 a7 b2 g1"), "c3 f2", "f2xa7 d6", "misses the mill at f2"),
        (
            after(RULES, Board(), "a1 d6 g7"),
            "b6 g1 d1 g4xb6",
            "g1 f4 d2 b4",
            "allows g1, with mills to follow at d1 or g4",
        ),
        (
            after(RULES, Board(), "d2 a7 b2 g1"),
            "f2xg1 d6",
            "f2xa7 d6",
            "takes g1, where a7 is the man to take",
        ),
        (Board(), "a1 d2", "d2 d6", ""),
    ],
)
def test_a_mistake_is_put_in_the_words_of_the_game(board, line, better, words):
    assert ANALYST.criticise(board, line.split(), better.split()) == words


@every_variant
def test_each_criticism_is_true_of_its_lines(rules):
    analyst, chance, kinds = GAME.analyst(rules), Chance(1), set()
    for board in [*samples(rules), *list(playout(rules, 4))[:40]]:
        seat, better = board.to_move, analyse(rules, board, 600, lines=1).line
        line = analyse(rules, board, 600, lines=1, among=(chance.choice(rules.moves(board)),)).line
        boards = list(accumulate(line, rules.play, initial=board))
        words = analyst.criticise(board, line, better)
        kinds.add(words.partition(" ")[0])
        if re.match(r"lets \w+ win", words):
            assert rules.outcome(boards[-1]).payoffs[seat] == 0
        elif words.startswith("misses a win"):
            assert rules.outcome(after(rules, board, " ".join(better))).payoffs[seat] == 1
        elif point := re.fullmatch(r"lets \w+ close a mill at (..)", words):
            assert f"{point[1]}x" in line[1]
        elif point := re.fullmatch("misses the mill at (..)", words):
            assert f"{point[1]}x" in better[0]
            assert not Move.of(line[0]).taken
        elif moves := re.fullmatch("loses .* within ([0-9]) moves?", words):
            end = boards[2 * int(moves[1])]
            assert men_left(end, seat) - men_left(end, 1 - seat) < men_left(board, seat) - men_left(
                board, 1 - seat
            )
    assert {"lets", "misses"} <= kinds


def test_passing_lets_the_other_side_carry_out_its_threat():
    passed = ANALYST.pass_turn(after(RULES, Board(), "d2 a7 b2"))
    assert "f2xa7" in RULES.moves(passed)
    assert ANALYST.pass_turn(position("a4 d2 g7 f4", "a1 d1 g1 g4")) is None  # Black would be blocked


@every_variant
def test_a_position_that_is_set_up_man_by_man_starts_a_game(rules):
    analyst = GAME.analyst(rules)
    keys = [*analyst.pieces()]
    for seed in range(12):
        wanted = scattered(rules, seed)
        board = evolve(rules.start(0), in_hand=wanted.in_hand, points="W" * len(POINTS))
        for point in POINTS:
            board = analyst.place(
                board, point, None if wanted.man(point) is None else keys[wanted.man(point)]
            )
        option = analyst.position_option(board, wanted.to_move)
        assert Morris(Options(variant=rules.variant.id, position=option)).start(0) == wanted


def test_men_that_are_set_up_come_out_of_the_hand_and_too_many_can_be_drawn():
    board = ANALYST.place(ANALYST.place(Board(), "a7", "w"), "d7", "w")
    assert ANALYST.position_option(board, 1) == "WW./.../.../....../.../.../... b 7 9"
    for point in POINTS:
        board = ANALYST.place(board, point, "b")
    panel = GAME.view(RULES).draw(Scene(state=board)).panel
    assert "-" not in "".join(text for _, text in panel)
    with pytest.raises(ValueError, match="Black needs 3 to 9 men"):
        Morris(Options(position=ANALYST.position_option(board, 0)))


def test_a_fen_gives_the_number_of_the_first_move():
    rules = Morris(Options(position="O*******/O*****@*/O******* b p p 3 6 1 7 0 0 0 0 0 0 0 0 3"))
    assert GAME.analyst(rules).first_move_number(rules.start(0)) == 3
    assert ANALYST.first_move_number(Board()) == 1
