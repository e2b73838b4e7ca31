import shutil
import subprocess
import sysconfig
import tracemalloc

import chess
import chess.engine
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minigames_chess.protocols.uci import Session
from minigames_chess.protocols.uci_limits import read_limits
from minigames_chess.protocols.uci_position import read_position

COMMAND = shutil.which("minigames-uci", path=sysconfig.get_path("scripts"))


def converse(text):
    done = subprocess.run([COMMAND], input=text, capture_output=True, check=True, timeout=60)
    assert not done.stderr
    return done.stdout.decode().splitlines()


def test_it_plays_whole_games_under_python_chess():
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as engine:
        engine.configure({"Hash": 1})
        for strong in chess.COLORS:
            board = chess.Board()
            while not board.is_game_over():
                level = "grandmaster" if board.turn == strong else "novice"
                reply = engine.play(board, chess.engine.Limit(depth=5), game=strong, options={"Level": level})
                board.push(reply.move)
            assert board.outcome().winner == strong


def test_it_castles_in_chess960_and_uses_its_book_only_when_told():
    limit = chess.engine.Limit(depth=3)
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as engine:
        board = chess.Board("1r3k1r/4p1p1/8/8/8/8/8/6KR b Kkq - 0 1", chess960=True)
        board.push_san("O-O-O")
        castling = board.parse_san("O-O")
        assert engine.play(board, limit, root_moves=[castling]).move == castling

        def uses_book(board, **more):
            return "string" in engine.play(board, limit, info=chess.engine.INFO_ALL, **more).info

        assert not uses_book(chess.Board())
        engine.configure({"OwnBook": True})
        assert uses_book(chess.Board())
        assert not uses_book(chess.Board(), root_moves=[chess.Move.from_uci("h2h4")])
        assert not uses_book(chess.Board(chess960=True))


def test_multipv_gives_that_many_lines_of_one_depth_best_first():
    limit = chess.engine.Limit(depth=4)
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as engine:
        board = chess.Board("6k1/7p/1n6/8/3B4/4q3/7P/R6K w - - 0 1")
        lines = engine.analyse(board, limit, multipv=3)
        assert board.san(lines[0]["pv"][0]) == "Bxe3" and len({line["pv"][0] for line in lines}) == 3
        assert [line["depth"] for line in lines] == [4, 4, 4]
        assert lines[0]["score"].white() > lines[1]["score"].white() >= lines[2]["score"].white()
        assert len(engine.analyse(board, limit, multipv=256)) == board.legal_moves.count()
        edge = [chess.Move.from_uci("h2h3"), chess.Move.from_uci("h2h4")]
        assert {line["pv"][0] for line in engine.analyse(board, limit, multipv=3, root_moves=edge)} == {*edge}


def test_it_obeys_each_kind_of_limit():
    board, limit = chess.Board(), chess.engine.Limit
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as engine:
        assert engine.analyse(board, limit(depth=4))["depth"] == 4
        assert 3000 <= engine.analyse(board, limit(nodes=3000))["nodes"] < 3100
        assert engine.play(board, limit(time=0.05)).move in board.legal_moves
        assert engine.play(board, limit(white_clock=0.01, black_clock=9999)).move in board.legal_moves
        edge = chess.Move.from_uci("h2h4")
        assert engine.play(board, limit(depth=3), root_moves=[edge]).move == edge
        found = engine.analyse(chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"), limit(mate=2))
        assert found["score"].white() == chess.engine.Mate(2)


@pytest.mark.parametrize(
    ("position", "go", "release"),
    [
        ("startpos", "go infinite", "stop"),
        ("startpos", "go movetime 9999999", "stop"),
        ("fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1", "go infinite", "stop"),
        ("startpos", "go ponder movetime 1", "ponderhit"),
    ],
)
def test_it_listens_while_it_searches(position, go, release):
    with subprocess.Popen([COMMAND], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def exchange(command, answer):
            print(command, file=engine.stdin, flush=True)
            while not (line := engine.stdout.readline()).startswith(answer):
                assert line.startswith("info")

        exchange(f"position {position}\n{go}", "info depth 1")
        exchange("isready", "readyok")
        exchange("isready", "readyok")
        exchange(release, "bestmove")
        exchange("go infinite\nquit", "bestmove")
        assert engine.wait(30) == 0


@pytest.mark.parametrize(("clock", "increment", "period"), [(10_000, 0, 0), (1000, 100, 0), (5000, 0, 40)])
def test_the_clock_lasts_a_long_game_even_if_every_move_takes_its_most(clock, increment, period):
    left, lag = clock, 10
    for move in range(80):
        to_go = period and period - move % period
        limits, _ = read_limits(f"wtime 1 btime {left:.0f} binc {increment} movestogo {to_go}".split())
        enough, most = limits.seconds(white=False, overhead=50)
        left -= 1000 * most + lag
        assert left > 0 and (enough > 0 or left < 50)
        left += increment + (clock if to_go == 1 else 0)


def test_it_knows_the_repetitions_in_the_moves_it_is_sent():
    moves = "a3a8 g8h7 a8a3 h7g8 a3a8 g8h7 a8a3"
    lines = converse(
        f"position fen 6k1/5pp1/7p/8/8/Q7/5PPP/6K1 w - - 0 1 moves {moves}\ngo depth 5\n".encode()
    )
    assert "score cp 0 " in lines[-2] and lines[-1] == "bestmove h7g8"


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (b"position startpos moves e2e4 e2e4", "e2e4 is not a legal move"),
        (b"position startpos moves e4", "e4 is not a legal move"),
        (b"position startpos moves e2e4 f7f6 d1h5 0000", "0000 is not a legal move"),
        (b"position fen 8/8/8/8/8/8/8/8 w - - 0 1", "impossible"),
        (b"position \xff\x1b", "position takes"),
        (b"position startpos moves" + b" g1f3" * 99_999, "longer than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_position_gets_a_reason_and_no_move(command, complaint):
    reason, move, *_ = converse(b"\xef\xbb\xbf" + command + b"\r\ngo depth 1\r\n")
    assert reason.startswith("info string") and complaint in reason
    assert move == "bestmove 0000"


@pytest.mark.parametrize(
    ("moves", "mover", "remembered"),
    [("0000", 1, 0), ("e2e4 0000", 0, 0), ("g1f3 0000 f3g1 0000", 0, 0), ("g1f3 0000 f3g1 g8f6", 0, 2)],
)
def test_the_null_move_passes_the_turn_and_repeats_no_position(moves, mover, remembered):
    position, unknown = read_position(f"startpos moves {moves}".split())
    assert (position.to_move, len(position.earlier), unknown) == (mover, remembered, [])
    answer = converse(f"position startpos moves {moves}\ngo depth 1\n".encode())[-1]
    assert position.board().parse_uci(answer.split()[1])


def answers(*lines):
    said = []
    session = Session(said.append)
    for line in lines:
        session.obey(line)
    session.finish()
    return said


MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w"


@pytest.mark.parametrize(
    ("position", "move"),
    [
        ("joho startpos moves f2f3 e7e5 g2g4", "d8h4"),
        ("startpos joho moves f2f3 e7e5 g2g4", "d8h4"),
        ("startpos moves f2f3 joho e7e5 g2g4 joho", "d8h4"),
        (f"fen {MATE_IN_ONE} - - 0 1 joho 7", "a1a8"),
        (f"fen joho {MATE_IN_ONE} - - joho moves", "a1a8"),
        (f"fen {MATE_IN_ONE} KQkq - 0 1", "a1a8"),
    ],
)
def test_unknown_words_and_stale_castling_rights_do_not_spoil_a_position(position, move):
    said = answers(f"position {position}", "go depth 2")
    assert said[-1] == f"bestmove {move}"
    assert ("ignored: joho" in said[0]) == ("joho" in position)


def test_it_ponders_under_python_chess(caplog):
    board = chess.Board()
    with caplog.at_level("DEBUG"), chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as engine:
        assert engine.options["Ponder"].type == "check"
        for expected in (True, False, True):
            reply = engine.play(board, chess.engine.Limit(depth=3), ponder=True)
            board.push(reply.move)
            others = (move for move in board.legal_moves if move != reply.ponder)
            assert reply.ponder in board.legal_moves
            board.push(reply.ponder if expected else next(others))
    assert "<< ponderhit" in caplog.text and "<< stop" in caplog.text


@pytest.mark.parametrize(
    "before",
    [
        ["setoption name Level value novice", "isready"],
        ["isready", "setoption name Move Overhead value 10", "setoption name Ponder value true"],
        ["go depth 1", "ucinewgame"],
        [],
    ],
)
def test_the_hash_is_not_allocated_on_the_clock(before):
    session = Session(lambda line: None)
    for line in ["setoption name Hash value 64", *before]:
        session.obey(line)
    tracemalloc.start()
    for _ in range(2):
        session.obey("go depth 1")
        session.finish()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (40 if not before else 8) << 20


WORDS = (
    "uci go position startpos fen moves e2e4 depth nodes mate movetime wtime movestogo searchmoves ponder \
ponderhit infinite stop setoption name value Level novice ucinewgame -1 0 3 ² 99999999999999999999999"
)


@given(st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=6), max_size=5))
def test_any_lines_leave_it_able_to_play(lines):
    said = []
    session = Session(said.append)
    for line in ["setoption name Hash value 1", *map(" ".join, lines), "position startpos", "go depth 1"]:
        session.obey(line)
    session.finish()
    assert all(line.isascii() and line.isprintable() for line in said)
    assert chess.Move.from_uci(said[-1].removeprefix("bestmove ")) in chess.Board().legal_moves
