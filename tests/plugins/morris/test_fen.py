import pytest

from minigames import Transcript
from minigames_morris.fen import write_fen
from minigames_morris.options import Options
from minigames_morris.rules import Morris
from tests.plugins.morris.positions import morris, position, scattered
from tests.plugins.morris.records import WRITERS, answers, read_one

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
        str(BOARD),
    ],
)
def test_the_fen_of_each_version_of_sanmill(text):
    assert read_one(text, "morris-fen").options == {"position": str(BOARD)}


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


def test_a_count_towards_the_draw_is_not_dropped_in_silence():
    [notice] = read_one("*O*****@/**O**@**/***O@*** w m s 3 0 3 0 0 0 42 60", "morris-fen").notices
    assert "not from 42" in notice


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CAPTURE_DUE, "White has closed a mill and has yet to take a man"),
        (CAPTURE_DUE.replace(" r ", " p "), "yet to take a man"),
        (f"{MEN} b p p 3 9 1 10 0 0 0 3", "12 men, as in Twelve Men's Morris"),
        (f"{MEN} b p p 3 7 1 8 0 0 0 3", "10 men, as in Lasker Morris"),
        (f"{MEN} b m s 3 6 1 7 0 0 0 3", "as in Lasker Morris"),
        (f"{MEN[:-1]}X b p p 3 6 1 7 0 0 0 3", "marked points"),
        (f"{MEN} b p p 3 6 1 7 0 -1 0 3", "another variant"),
        (f"{MEN} b p p 3 6 1 7 0 0 0 3 c:w-0-|b-1-8", "another variant"),
        (f"{MEN} b p p 4 5 1 7 0 0 0 3", "gives White 4 men on the board"),
        (f"{MEN} b m s 3 0 1 0 0 0 0 3", "Black needs 3 to 9 men"),
        (CAPTURE_DUE.replace(" p ", " o "), "already over"),
        (f"{MEN} b p p 3 6", "11 to 17 fields"),
        ("*" * 9000, "longer than the limit"),
    ],
    ids=range(13),
)
def test_a_bad_fen_is_refused_by_its_line_and_the_next_is_read(text, reason):
    refusal, following = answers(f"# Problems\n{text}\n{BOARD}", "morris-fen")
    assert refusal.startswith("line 2: ") and reason in refusal
    assert following.line == 3


def test_a_game_that_begins_with_a_capture_is_read_from_after_it():
    game = read_one(f'[FEN "{CAPTURE_DUE}"]\n[SetUp "1"]\n\n1. xf4 f4\n2. a1 *')
    assert (game.options["position"], game.moves) == (str(BOARD), ("f4", "a1"))
    assert "middle of a turn" in game.notices[0]
    assert answers(f'[FEN "{CAPTURE_DUE}"] 1. xd5') == ["line 1: White cannot take d5 in that position"]
