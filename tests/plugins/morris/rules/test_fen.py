import re
from functools import reduce

import pytest

from minigames import Transcript
from minigames_morris.rules.fen import write_fen
from minigames_morris.rules.options import Options
from minigames_morris.rules.rules import Morris
from tests.plugins.morris.formats.records import WRITERS, answers, end_of, random_moves, read_one
from tests.plugins.morris.positions import FILLING, morris, position, scattered

BOARD = position("d5 d6 d7", "b4", to_move=1, in_hand=(6, 7))
MEN = "O*******/O*****@*/O*******"
CAPTURE_DUE = "O*******/O*@***@*/O******* w p r 3 6 2 7 1 0 0 0 0 0 0 0 3"


@pytest.mark.parametrize(
    "text",
    [
        f"{MEN} b p p 3 6 1 7 0 0 3",
        f"{MEN} b p p 3 6 1 7 0 0 0 3",
        f"{MEN} b p p 3 6 1 7 0 0 0 8 0 0 0 3",
        f"{MEN} b p p 3 6 1 7 0 0 0 8 0 0 72340172821233664 0 3",
        f"{MEN} b p p 3 6 1 7 0 0 -1 0 -1 -1 0 0 3 ids:nodes",
        f"\ufeff {MEN.lower().replace('/', ' / ')}\tB P P 3 6 1 7 0 0 0 3\r\n\r\n",
        f"{BOARD} move:3",
        f'; A problem\n"{BOARD} Move=3"',
    ],
)
def test_the_fen_of_each_version_of_sanmill(text):
    options = {"variant": "nine", "flying": True, "position": f"{BOARD} move:3"}
    assert read_one(text, "morris-fen").options == options


def test_the_squares_run_clockwise_from_the_top_and_outwards():
    fen = "*O*****@/**O**@**/***O@*** w m s 3 0 3 0 0 0 0 9"
    assert Morris(Options(position=fen)).start(0) == position("e5 f4 g1", "c5 b2 d1")


def test_any_position_reads_back():
    for seed in range(60):
        board = scattered(morris(), seed)
        assert Morris(Options(position=write_fen(board))).start(0) == board


def test_export_gives_the_last_position():
    moves = ("d6", "f4", "d7", "b4", "d5xf4")
    assert WRITERS["morris-fen"](Transcript(moves=moves)) == f"{MEN} b p p 3 6 1 7 0 0 0 0 0 0 0 0 3\n"


@pytest.mark.parametrize("variant", ["nine", "lasker", "twelve"])
@pytest.mark.parametrize("flying", [True, False])
def test_an_exported_position_reads_back_with_its_rules_and_its_result(variant, flying):
    rules, options = morris(flying, variant), {"variant": variant, "flying": flying}
    games = [random_moves(rules, rules.start(0), seed) for seed in range(4)]
    for moves in (*games, games[0][:9], *([FILLING.split()] if variant == "twelve" else [])):
        end = reduce(rules.play, moves, rules.start(0))
        game = read_one(WRITERS["morris-fen"](Transcript(moves=moves, options=options)), "morris-fen")
        assert options.items() <= game.options.items()
        assert str(end_of(game)[1]) == str(end)
        if rules.times_repeated(end) < 2:
            assert game.outcome == rules.outcome(end)
        again = read_one(WRITERS["morris-pgn"](game))
        assert (again.options["position"], again.outcome is None) == (
            game.options["position"],
            not game.outcome,
        )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("**O**O*O/**@**@**/******** w o ? 3 0 2 0 1 0 0 40", "Black is down to two men"),
        ("********/**O*O***/*O@@@@O* w o s 4 0 4 0 0 0 3 40", "Black is blocked"),
        ("*O*****@/**O**@**/***O@*** w o s 3 0 3 0 0 0 100 90", "50 moves each without a capture"),
        ("*O*****@/**O**@**/***O@*** w o s 3 0 3 0 0 0 0 90", None),
    ],
)
def test_the_fen_of_a_finished_game_gives_what_it_can_of_the_result(text, reason):
    game = read_one(text, "morris-fen")
    assert (game.outcome and game.outcome.reason) == reason
    assert ["over but not how" in notice for notice in game.notices] == ([] if reason else [True])
    end_of(game)


@pytest.mark.parametrize(
    ("fields", "variant", "guessed"),
    [
        ("b p p 3 9 1 10 0 0 0 3", "twelve", True),
        ("b p p 3 7 1 8 0 0 0 3", "lasker", True),
        ("b m s 3 6 1 7 0 0 0 3", "lasker", True),
        ("b p p 3 7 1 8 0 0 0 3 ids:nodes Variant = TWELVE", "twelve", False),
    ],
)
def test_a_fen_that_names_no_variant_is_read_as_the_first_that_fits(fields, variant, guessed):
    game = read_one(f"{MEN} {fields}", "morris-fen")
    assert (game.options["variant"], bool(game.notices)) == (variant, guessed)


@pytest.mark.parametrize(
    ("field", "advice"), [("variant:lasker", "variant=lasker"), ("flying:false", "flying=false")]
)
def test_a_position_that_names_other_rules_than_the_options_is_refused(field, advice):
    with pytest.raises(ValueError, match=advice):
        Morris(Options(position=f"{BOARD} {field}"))


@pytest.mark.parametrize(("count", "drawn"), [(97, False), (98, True)])
def test_a_count_towards_the_draw_is_carried_over_and_written_back(count, drawn):
    fen = f"*O*****@/**O**@**/***O@*** w m s 3 0 3 0 0 0 {count} 60"
    game = read_one(f'[FEN "{fen}"] 1. e5-a7 c5-a1 *')
    assert (bool(game.outcome), game.notices) == (drawn, ())
    assert read_one(fen, "morris-fen").options["position"] == game.options["position"]
    assert read_one(WRITERS["morris-pgn"](game)).options == game.options
    assert WRITERS["morris-fen"](game).split()[-2] == str(count + 2)
    end_of(game)


@pytest.mark.parametrize(
    ("mover", "moves", "last"), [("w", "60. e5-a7 c5-a1", 61), ("b", "60... c5-a1", 61), ("w", "", 60)]
)
def test_a_move_number_is_carried_over_and_written_back(mover, moves, last):
    fen = f"*O*****@/**O**@**/***O@*** {mover} m s 3 0 3 0 0 0 0 60"
    game = read_one(f'[FEN "{fen}"] {moves} *')
    assert Morris(Options(**game.options)).first_move_number == 60
    assert read_one(fen, "morris-fen").options["position"] == game.options["position"]
    assert WRITERS["morris-fen"](game).split()[-1] == str(last)
    for kind in ("morris-pgn", "morris-moves"):
        text = WRITERS[kind](game)
        assert moves in text and read_one(text).options == game.options


def test_a_count_that_is_past_the_draw_starts_afresh_with_a_notice():
    [notice] = read_one("*O*****@/**O**@**/***O@*** w m s 3 0 3 0 0 0 142 90", "morris-fen").notices
    assert "after 142 half-moves" in notice


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CAPTURE_DUE, "White has closed a mill and has yet to take a man"),
        (CAPTURE_DUE.replace(" r ", " p "), "yet to take a man"),
        (f"{MEN} b p p 3 9 1 10 0 0 0 3 variant:lasker", "has 12, .* unless the variant is twelve"),
        (f"{MEN} b p p 3 6 1 7 0 0 0 3 variant:dooz", "one of nine, lasker, twelve, not 'dooz'"),
        (f"{MEN} b m s 3 6 1 7 0 0 0 3 variant:twelve", "slide with men in hand"),
        (f"{MEN[:-1]}X b p p 3 6 1 7 0 0 0 3", "marked points"),
        (f"{MEN} b p p 3 6 1 7 0 -1 0 3", "another variant"),
        (f"{MEN} b p p 3 6 1 7 0 0 0 3 c:w-0-|b-1-8", "another variant"),
        (f"{MEN} b p p 4 5 1 7 0 0 0 3", "gives White 4 men on the board"),
        (f"{MEN} b m s 3 0 1 0 0 0 0 3", "Black needs 3 to 9 men"),
        (f"{BOARD} flying:maybe", "true or false"),
        (f"{BOARD} quiet:100", "from 0 to 99"),
        (f"{BOARD} move:0", "from 1"),
        (f"{MEN} b p p 3 6", "11 to 17 fields"),
        ("*" * 9000, "longer than the limit"),
    ],
    ids=range(15),
)
def test_a_bad_fen_is_refused_by_its_line_and_the_next_is_read(text, reason):
    refusal, following = answers(f"# Problems\n{text}\n{BOARD}", "morris-fen")
    assert refusal.startswith("line 2: ") and re.search(reason, refusal)
    assert following.line == 3


def test_a_game_that_begins_with_a_capture_is_read_from_after_it():
    game = read_one(f'[FEN "{CAPTURE_DUE}"]\n[SetUp "1"]\n\n1. xf4 f4\n2. a1 *')
    assert (game.options["position"], game.moves) == (f"{BOARD} move:3", ("f4", "a1"))
    assert "middle of a turn" in game.notices[0]
    assert answers(f'[FEN "{CAPTURE_DUE}"] 1. xd5') == [
        "game 1, line 1: White cannot take d5 in that position"
    ]
