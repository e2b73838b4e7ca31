import pytest
from attrs import evolve

from minigames import AmbiguousMove, Chance, IllegalMove, IncompleteMove, Outcome, UnreadableMove
from minigames_morris.rules.board import Board
from minigames_morris.rules.options import Options
from minigames_morris.rules.rules import Morris
from tests.plugins.morris.positions import after, morris, playout, position, quiet_walk, scattered

RULES = morris()
ROOMY = position("a7 d6 e4 b2", "g1 d2 c4 f6")
# White closes a1-d1-g1 with g4-g1. Black's mill is on the c file.
SLIDING = position("a1 d1 g4 a7", "c3 c4 c5 d7 a4 f2")


def captures(rules, board, journey):
    return {move.partition("x")[2] for move in rules.moves(board) if move.startswith(f"{journey}x")}


def sequences(board, length):
    moves = RULES.moves(board)
    return (
        len(moves) if length == 1 else sum(sequences(RULES.play(board, move), length - 1) for move in moves)
    )


def test_sequences_from_the_start():
    assert [sequences(Board(), length) for length in range(1, 5)] == [24, 552, 12_144, 255_024]


def test_a_mill_takes_one_man_that_is_not_in_a_mill():
    assert captures(RULES, SLIDING, "g4-g1") == {"d7", "a4", "f2"}
    assert "g4-g1" not in RULES.moves(SLIDING)
    assert RULES.play(SLIDING, "g4-g1xf2") == position("a1 d1 g1 a7", "c3 c4 c5 d7 a4", to_move=1)


def test_sliding_along_a_line_does_not_close_it():
    assert "d1-g1" in RULES.moves(SLIDING)


def test_two_mills_at_once_take_one_man():
    board = position("a1 d1 g4 g7", "b2 d3 f6 c5", in_hand=(5, 5))
    assert [move for move in RULES.moves(board) if move.startswith("g1")] == [
        "g1xf6",
        "g1xc5",
        "g1xd3",
        "g1xb2",
    ]
    closed = RULES.play(board, "g1xb2")
    assert (len(closed.mills(0)), len(closed.men(1)), closed.to_move) == (2, 3, 1)


def test_a_double_mill_takes_a_man_on_every_move():
    board = position("a1 d1 g1 b2 f2", "a7 g7 c5 e4 b6")
    board = after(RULES, board, "d1-d2xa7 c5-d5 d2-d1xg7 e4-e5 d1-d2xb6")
    assert RULES.outcome(board) == Outcome.win(0, "Black is down to two men")


def test_a_mill_on_the_last_placement_takes_a_man_and_then_the_sliding_begins():
    board = after(RULES, Board(), "a7 d7 g7 b6 d6 f6 c5 d5 e5 c3 d3 e3 b4 a1 f4 d1 d2")
    assert board.in_hand == (0, 1)
    board = after(RULES, board, "g1xd2")
    assert (len(board.men(0)), len(board.men(1)), board.in_hand) == (8, 9, (0, 0))
    assert all("-" in move for move in RULES.moves(board))


def test_any_man_may_be_taken_when_all_are_in_mills():
    board = position("a1 d1 g4 a7", "c3 c4 c5 d5 e5")
    assert captures(RULES, board, "g4-g1") == set(board.men(1))


def test_a_mill_with_no_man_to_take_is_a_plain_move():
    board = position("a1 d1", "", in_hand=(3, 3))
    assert "g1" in RULES.moves(board)
    assert RULES.parse(board, "g1") == "g1"


def test_a_blocked_side_loses():
    board = after(RULES, position("b4 d2 g7 f4", "a1 d1 g1 g4"), "b4-a4")
    assert RULES.outcome(board) == Outcome.win(0, "Black is blocked")
    assert RULES.moves(board) == []


def test_three_men_fly_out_of_a_blockade_unless_flying_is_off():
    board = position("a4 d2 g4 f6", "a1 d1 g1", to_move=1)
    assert len(RULES.moves(board)) == 3 * 17
    assert morris(flying=False).outcome(board) == Outcome.win(0, "Black is blocked")


def test_only_a_side_with_three_men_and_none_in_hand_flies():
    assert "a1-e5" in RULES.moves(position("a1 d2 g7", "b4 c3 f6 d7"))
    assert "a1-e5" not in RULES.moves(position("a1 d2 g7 d3", "b4 c3 f6"))
    assert not any("-" in move for move in RULES.moves(position("a1 d2", "b4 c3 f6", in_hand=(1, 0))))


def test_men_in_hand_keep_a_side_in_the_game():
    board = position("a1 d1", "b4 c3", in_hand=(2, 2))
    assert RULES.outcome(after(RULES, board, "g1xb4")) is None
    assert RULES.outcome(after(RULES, evolve(board, in_hand=(1, 1)), "g1xb4")).payoffs == (1, 0)


def test_the_third_occurrence_of_a_position_draws():
    there_and_back = "a7-d7 g1-g4 d7-a7 g4-g1"
    board = after(RULES, ROOMY, f"{there_and_back} {there_and_back}")
    assert RULES.outcome(board) == Outcome.draw("the same position for the third time")
    assert RULES.moves(board) == []


def test_a_position_with_the_other_side_to_move_is_no_repetition():
    # White flies round a triangle while Black steps to and fro.
    board = position("a7 d6 e4", "g1 d2 c4 f6")
    board = after(RULES, board, "a7-a1 g1-g4 a1-b2 g4-g1 b2-a7 g1-g4 a7-a1 g4-g1 a1-a7")
    assert board.earlier.count(board.points) == 2
    assert RULES.outcome(board) is None


def test_a_hundred_plies_without_a_capture_draw():
    assert RULES.outcome(quiet_walk(RULES, ROOMY, 99)) is None
    assert RULES.outcome(quiet_walk(RULES, ROOMY, 100)) == Outcome.draw("50 moves each without a capture")


def test_on_the_hundredth_ply_a_capture_plays_on_and_a_blockade_wins():
    earlier = tuple(map(str, range(99)))
    assert RULES.outcome(after(RULES, evolve(SLIDING, earlier=earlier), "g4-g1xf2")) is None
    board = evolve(position("b4 d2 g7 f4", "a1 d1 g1 g4"), earlier=earlier)
    assert RULES.outcome(after(RULES, board, "b4-a4")).payoffs == (1, 0)


@pytest.mark.parametrize(
    "text", ["g4-g1xf2", " G4 - G1 X F2\r\n", "g4g1f2", "g4 g1 f2", "g4–g1×f2", "g4,g1,f2", "g4-g1:f2"]
)
def test_a_move_is_read_as_people_type_it(text):
    assert RULES.parse(SLIDING, text) == "g4-g1xf2"


@pytest.mark.parametrize(
    ("board", "first"), [(SLIDING, "g4-g1"), (SLIDING, "G4 G1"), (evolve(SLIDING, in_hand=(1, 1)), "g1")]
)
def test_a_capture_may_be_typed_as_a_second_step(board, first):
    with pytest.raises(IncompleteMove):
        RULES.parse(board, first)
    whole = RULES.parse(board, f"{first}xd7")
    assert whole.endswith("g1xd7")
    for second in ("xd7", "d7", "X D7", whole):
        assert RULES.parse(board, f"{first} {second}") == whole
    with pytest.raises(IllegalMove, match="c4 is in a mill"):
        RULES.parse(board, f"{first} c4")


@pytest.mark.parametrize(
    "text",
    [
        "d5xf4 f4 d6-f6xb4",
        "9. d5 xf4 9... f4\n10. d6 - f6 x b4 1-0",
        "D5\nXF4\nF4\nD6-F6\nXB4",
        "d5xf4! {Mill} (d5xb4), f4; d6-f6xb4",
        "9. 8x14 14 10. 5-6 x11",
    ],
)
def test_pasted_moves_are_split_into_whole_turns(text):
    assert RULES.split_moves(text) == ["d5xf4", "f4", "d6-f6xb4"]


@pytest.mark.parametrize("text", ["12", "d6 then f4", "d6 14", "1. *", ""])
def test_text_that_is_no_list_of_moves_is_not_split(text):
    assert RULES.split_moves(text) == [text]


def test_the_only_man_that_can_be_taken_need_not_be_named():
    assert RULES.parse(position("a1 d1 g4 a7", "c3 c4 c5 d7"), "g4-g1") == "g4-g1xd7"


@pytest.mark.parametrize(
    ("board", "text", "error", "reason"),
    [
        (SLIDING, "g4-g1xc4", IllegalMove, "c4 is in a mill"),
        (SLIDING, "g4-g1xa1", IllegalMove, "Black has no man on a1"),
        (
            SLIDING,
            "g4-g1",
            IncompleteMove,
            r"g4-g1 closes a mill. Which man do you take: a4, d7 or f2\? .*g4-g1xa4",
        ),
        (SLIDING, "g4-g7xf2", IllegalMove, "g4-g7 closes no mill"),
        (SLIDING, "g4-e4", IllegalMove, "e4 is not the next point along a line from g4"),
        (SLIDING, "a1-d1", IllegalMove, "a1 is blocked"),
        (SLIDING, "d1-a1", IllegalMove, "a1 is occupied"),
        (SLIDING, "c3-d3", IllegalMove, "White has no man on c3"),
        (SLIDING, "g4", AmbiguousMove, "say where g4 goes"),
        (SLIDING, "g1xf2", IllegalMove, "no men left to place"),
        (Board(), "d2-d3", IllegalMove, "until all of its side's men are placed"),
        (Board(), "d4", IllegalMove, "d4 is not a point"),
        (Board(), "resign?", UnreadableMove, "is not a move"),
    ],
)
def test_a_refusal_names_the_rule(board, text, error, reason):
    with pytest.raises(error, match=reason):
        RULES.parse(board, text)


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_a_legal_move_or_is_refused(seed):
    chance, rules = Chance(seed), morris(flying=bool(seed % 2))
    pieces = ["a1", "d1", "g1", "d2", "b2", "b4", "c4", "d6", "g7", "-", "x", " ", "d", "4", "\x1b", "٣", "İ"]
    for board in playout(rules, seed):
        moves = rules.moves(board)
        assert [rules.parse(board, move.upper()) for move in moves] == moves
        for _ in range(40):
            text = "".join(chance.choice(pieces) for _ in range(chance.below(6)))
            try:
                assert rules.parse(board, text) in moves
            except IllegalMove as reason:
                assert str(reason)


def test_a_position_reads_back_in_any_case_and_spacing():
    for seed in range(60):
        board = scattered(RULES, seed)
        for text in (str(board), f" {board}\r\n".swapcase().replace("/", " / ")):
            assert Morris(Options(position=text)).start(0) == board


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("WWW/BBB", "7 rows"),
        ("WWW/BBB/.../...../.../.../...", "row 4 of the position needs 6 points"),
        ("WWW/BBB/.../....../.../.O./...", "row 2"),
        ("WWW/BBB/.../....../.../.../... 0 0", "side to move"),
        ("WWW/BBB/.../....../.../.../... w 1", "men in each hand"),
        ("WWW/BBB/.../....../.../.../... w -1 0", "men in each hand"),
        ("WWW/BBB/.../....../.../.../... w 7 0", "White needs 3 to 9 men.* has 10"),
        ("WWW/BB./.../....../.../.../... w", "Black needs 3 to 9 men.* has 2"),
        ("..W/.../.../W...WB/.../.W./BBB b", "already over.*Black is blocked"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, reason):
    with pytest.raises(ValueError, match=reason):
        Morris(Options(position=text))


def test_a_damaged_position_is_playable_or_is_refused():
    chance, playable = Chance(1), 0
    for seed in range(1500):
        text = list(str(scattered(RULES, seed)))
        text[chance.below(len(text))] = chance.choice(
            ["", "W", "b", ".", "/", " ", "9", "²", "ß", "\0", "." * 9999]
        )
        try:
            rules = Morris(Options(position="".join(text)))
        except ValueError as reason:
            assert "position" in str(reason) or "men" in str(reason)
        else:
            playable += 1
            assert rules.moves(rules.start(0))
    assert 0 < playable < 1500
