import io
import random
import re
import shutil
import subprocess
import tracemalloc

import chess
import chess.pgn
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from minigames import Outcome, Transcript
from minigames.formats.pgn import splitting
from minigames_chess.formats import pgn

PGN_EXTRACT = shutil.which("pgn-extract") or shutil.which("pgn-extract", path="/usr/games")
TAGS = '[Event "Club night"]\n[White "Müller"]\n[Black "?"]\n[Result "1-0"]\n\n'
CLEAN = TAGS + "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 bxc6 5. O-O 1-0\n\n"
COMMENTED = CLEAN.replace("e5", "e5 {Solid}")
MOVES = ("e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6", "b5c6", "b7c6", "e1g1")
CHESS960 = '[Variant "Chess960"] [FEN "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w KQkq - 0 1"]\n'
SHUFFLE = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 "


class Pipe(io.StringIO):
    seek = tell = None


def read(text, skip=0):
    return list(pgn.read(Pipe(text), skip))


def read_on(text):
    """Each game's number of half-moves, or its refusal."""
    games, found = pgn.read(Pipe(text), 0), []
    while True:
        try:
            found.append(len(next(games).moves))
        except ValueError as refusal:
            found.append(str(refusal))
        except StopIteration:
            return found


def bare(games):
    return [evolve(game, annotations=(), line=None) for game in games]


def exported_tags(game):
    return chess.pgn.read_headers(io.StringIO(pgn.write(game)))


def random_game(seed):
    fen = "r3k2r/1P4p1/8/2p5/8/8/1p1P3P/R3K2R b KQkq - 3 20" if seed % 2 else chess.STARTING_FEN
    chance, board = random.Random(seed), chess.Board(fen)
    while not board.is_game_over() and len(board.move_stack) < 90:
        board.push(chance.choice(list(board.legal_moves)))
    return board, tuple(move.uci() for move in board.move_stack)


@pytest.mark.parametrize(
    "movetext",
    [
        "1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Bxc6 bxc6 5.0-0 1-0",
        "1. e4 {[%eval 0.2] [%clk 0:03:00]} 1... e5 {[%clk 0:02:59.9]} 2. Nf3 2... Nc6 3. Bb5 3. ... a6\n"
        "4. Bxc6 4…bxc6 5. O-O {Black resigns. 1-0} 1-0 {Analysed later}",
        "{Start} 1. e4! $1 e5?! $6 (1... c5 2. Nf3 (2. c3 -- {a ) in words}) 0-1) 2. Nf3$14 Nc6 += 3. Bb5 +/- a6 N\n"
        "4. Bxc6± bxc6 = 5. O-O+- 1-0",
        '1. e4 e5 ; 2. d4 { is also played\n% 2. f4\n2. Nf3 Nc6 {see\n\n[Event "Other"]\n\n1. d4} 3. Bb5 a6\n'
        "\n4. Bxc6 bxc6 5. O-O 1-0",
        "1. e4 e5 2. ♘f3 ♞c6 3. ♗b5 a6 4. ♗×c6 b×c6 5. O–O 1–0",
        "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-b5 a7-a6 4. Bb5xc6 b7xc6 5. O-O 1-0",
        " ".join(MOVES) + " 1-0",
        "1 e4 e5 2 nf3 nc6 3 bb5 a6 4 bxc6 bxc6 5 o-o 1-0",
        "1.\te4\u00a0e5 2. NF3 NC6 3. BB5 A6 4. BXC6 BXC6 5. O-O 1-0\n\x1a",
    ],
)
def test_every_dialect_gives_the_same_game(movetext):
    assert bare(read(TAGS + movetext)) == bare(read(CLEAN))
    assert read(CLEAN)[0].moves == MOVES


def test_tags_give_the_players_and_the_result():
    extra = (
        '[Termination "Time forfeit"]\n[BlackType "program"]\n[Site "The \\"Crown\\""]\n[Round "a "b" c"]\n'
    )
    [game] = read(extra + CLEAN)
    assert (game.players, game.computers) == (("Müller", ""), (1,))
    assert game.outcome == Outcome(payoffs=(1, 0), reason="time", termination="time")
    assert (game.tags["Site"], game.tags["Round"]) == ('The "Crown"', 'a "b" c')


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1. e4 e5\n2. Sf3 *", 'line 11: move 2. Sf3: "Sf3" is not a move'),
        ("1. d4 e5 2. Dxe5 *", "move 2. Dxe5: .* not a move"),
        ("1. e4 e5 2. Nf3 Ke6 3. d4 *", r"move 2\.\.\. Ke6: the king on e8 cannot go"),
        ("1. Nf3 a6 2. d3 a5 3. Nd2 *", "move 3. Nd2: .* could be Nfd2 or Nbd2"),
        ("1. e4 e5 2. Bxa6 bxa6 *", "nothing to take on a6"),
        ("1. e4 a6 2. bxa6 *", "move 2. bxa6: the pawn on b2 cannot go"),
        ("1. 2 23 2. 10 15 *", 'move 1. 2: "2" is not a move'),
        ("1. e4 e5 2. 7163 *", '"7163" is not a move'),
        ("1. e4 e5 17", '"17" is not a move'),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "move 3. a3: the game is already over"),
        ("1. e4 e5 1-0 2. Nf3", "follows the result"),
        ("1. e4 {e5 2. Nf3 *", "comment is never closed"),
        ("1. e4 (e5 2. Nf3 *", "variation is never closed"),
        ("1. e4 ) e5 *", "closes no variation"),
        ("Dear club members", "not a move"),
        ("[White Smith]\n1. e4 *", "a tag is not written like"),
        ('[Result "0-1"] 1. e4 1-0', "Result tag says 0-1"),
        ("1. e4 " + "(1. d4 " * 41 + ")" * 41, "nested more than 40 deep"),
        ('[Variant "Atomic"] 1. e4 *', "game of Atomic"),
        (CHESS960 + "1. Nb3 e5 2. e3 e4 3. Be2 d6 4. O-O *", "O-O: the bishop on e1 is in the way"),
        ('[FEN "8/8/8/8/8/8/8/R7 w - - 0 1"] 1. Ra2 1-0', "king is missing"),
        ('[FEN "8/8/8 w - - 0 1"] *', "not a FEN"),
        ("{" + "x" * splitting.LARGEST_GAME, "larger than the limit"),
        ("e4 " * 20_001, "longer than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_not_certain_is_refused_with_its_place_and_the_next_game_is_read(text, reason):
    first, refusal, third, fourth = read_on(f'{CLEAN}[Event "Second"]\n\n{text}\n\n{CLEAN}{COMMENTED}')
    assert re.match(f"game 2, .*{reason}", refusal)
    assert first == third == fourth == len(MOVES)


@pytest.mark.parametrize("joint", ["", "\n", "\n\n\n", "\ufeff", " {end}\n"])
def test_games_are_told_apart_however_they_are_joined(joint):
    assert bare(read(joint.join([CLEAN.strip()] * 3))) == bare(read(CLEAN)) * 3


@pytest.mark.parametrize("preamble", ["; Club games\n", "% exported\n\n", " % exported\n", "\n\n"])
def test_remarks_before_the_first_game_hide_no_games(preamble):
    assert read_on(preamble + CLEAN * 2) == [9, 9]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n\n\n\n", "\n\n{bye}\n\n"])
def test_a_game_without_moves_does_not_swallow_the_next(gap):
    puzzle = '[Event "Puzzle"]\n[White "Ash"]\n[FEN "7k/8/8/8/8/8/8/KR6 w - - 0 1"]'
    games = read(gap.join([puzzle, puzzle, CLEAN]))
    assert [(game.players[0], len(game.moves)) for game in games] == [("Ash", 0), ("Ash", 0), ("Müller", 9)]


def test_a_game_without_moves_may_have_other_tags_than_the_next():
    assert [game.event for game in read('[White "Ash"]\n\n' + CLEAN)] == ["", "Club night"]


@pytest.mark.parametrize(
    "tag",
    [
        '[Event "Club\nnight"]',
        '[Event "Club \n  night"]',
        '[Event\n"Club night"]',
        '[\nEvent "Club night"\n]',
        '[Event "Club night"',
        '[event "Club night"]\n',
        '[Event "Club night"]\n[Event "Club night"]',
    ],
)
def test_a_tag_may_be_loosely_written(tag):
    assert bare(read(CLEAN.replace('[Event "Club night"]', tag) * 2)) == bare(read(CLEAN)) * 2


def test_a_broken_tag_does_not_make_a_game_of_the_tags_after_it():
    refusal, second = read_on(CLEAN.replace('"Müller"', '"Müller') + CLEAN)
    assert refusal.startswith("game 1, line 2: a tag is not written like") and second == 9


@pytest.mark.parametrize(
    ("tags", "date"),
    [
        ('[Date "2025.03.08"]', "2025-03-08"),
        ('[Date "2025-3-8"]', "2025-03-08"),
        ('[Date "1972.07.??"]', "1972-07"),
        ('[Date "1851.00.00"]', "1851"),
        ('[Date "????.??.??"] [UTCDate "2024.12.31"]', "2024-12-31"),
        ('[Date "08.03.2025"]', ""),
    ],
)
def test_as_much_of_the_date_is_read_as_is_known(tags, date):
    [game] = read(tags + " 1. e4 *")
    assert game.date == date
    assert exported_tags(game)["Date"] == tags.split('"')[1]


ITALIAN = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 "
FOOLS_MATE = "1. f3 e5 2. g4 Qh4# "


@pytest.mark.parametrize(
    ("tag", "movetext", "plies", "payoffs", "result"),
    [
        ("0-0", ITALIAN + "0-0", 6, (0, 0), "0-0"),
        ("0-0", ITALIAN + "0-0 {Both were late}", 6, (0, 0), "0-0"),
        ("0-0", ITALIAN + "4. 0-0 0-0", 7, (0, 0), "0-0"),
        ("0-0", ITALIAN + "4. 0-0", 7, (0, 0), "0-0"),
        ("0-0", "0-0", 0, (0, 0), "0-0"),
        (None, ITALIAN + "0-0", 6, (0, 0), "0-0"),
        (None, ITALIAN + "4. 0-0 Nf6 5. d3 0-0", 10, None, ""),
        (None, ITALIAN + "+/-", 6, None, ""),
        (None, "-/+", 0, (0, 1), "-/+"),
        ("+/-", "+/-", 0, (1, 0), "+/-"),
        ("+/-", ITALIAN + "1-0", 6, (1, 0), "+/-"),
        ("--+", ITALIAN + "--+", 6, (0, 1), "--+"),
        ("- -", "- -", 0, (0, 0), "- -"),
        ("1F-0F", "*", 0, (1, 0), "1F-0F"),
        ("1/2-0", ITALIAN + "1/2-0", 6, (0.5, 0), "1/2-0"),
        ("adjourned", ITALIAN + "adjourned", 6, None, "adjourned"),
        ("1-0", FOOLS_MATE + "1-0", 4, (0, 1), "1-0"),
        ("1/2-1/2", FOOLS_MATE + "1/2-1/2", 4, (0, 1), "1/2-1/2"),
        ("*", FOOLS_MATE + "*", 4, (0, 1), ""),
        ("0-1", ITALIAN, 6, (0, 1), ""),
    ],
)
def test_the_result_is_kept_as_the_file_gave_it(tag, movetext, plies, payoffs, result):
    text = '[Event "Club night"]\n' + (f'[Result "{tag}"]\n' if tag else "") + f"\n{movetext}\n\n"
    game, following = read(text + CLEAN)
    assert (len(game.moves), game.outcome and game.outcome.payoffs, game.result) == (plies, payoffs, result)
    assert following.moves == MOVES
    theirs = chess.pgn.read_game(io.StringIO(pgn.write(game)))
    assert (theirs.headers["Result"], theirs.end().ply()) == (tag or result or "*", plies)
    [again] = read(pgn.write(game))
    assert (again.moves, again.outcome, again.result) == (game.moves, game.outcome, result)


@pytest.mark.parametrize(
    ("termination", "reason", "kind"),
    [
        ("Normal", "resignation", "resignation"),
        ("time_lord won by resignation", "resignation", "resignation"),
        ("Ash won on time", "time", "time"),
        ("Abandoned", "abandonment", "abandonment"),
        ("rules infraction", "rules infraction", "normal"),
        ("Black's phone rang", "Black's phone rang", "normal"),
    ],
)
def test_the_termination_is_the_reason_and_is_written_back(termination, reason, kind):
    [game] = read(f'[Termination "{termination}"]\n' + CLEAN)
    assert (game.outcome.reason, exported_tags(game)["Termination"]) == (reason, termination)
    assert game.outcome.termination == kind


def test_what_the_file_said_of_the_end_lapses_when_the_game_is_played_on():
    [game] = read('[Result "adjourned"] [Termination "unterminated"] [PlyCount "3"] 1. f3 e5 2. g4 *')
    assert [exported_tags(game)[name] for name in ("Termination", "PlyCount")] == ["unterminated", "3"]
    tags = exported_tags(evolve(game, moves=(*game.moves, "d8h4"), outcome=Outcome.win(1, "checkmate")))
    assert tags["Result"] == "0-1" and not {"Termination", "PlyCount"} & set(tags)


@pytest.mark.parametrize(
    ("text", "plies", "notice"),
    [
        (ITALIAN + "4. d3 Z0 1-0", 7, "stops before move 4... Z0: it is a null move"),
        ("1. e4 -- 2. d4 *", 1, "stops before move 1... --: it is a null move"),
        (FOOLS_MATE + "1-0", 4, "given as 1-0, although its moves end otherwise: checkmate"),
        ('[Result "0-1"] 1. e4 e5 2.', 2, "some may be missing"),
        ('[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w KQkq - 0 1"] 1. O-O-O *', 1, "right was dropped"),
        ("1. e4 (1. d4 Ke7 2. c4) e5 *", 2, "variation on line 1 stops before move 1... Ke7"),
        ("(1. d4) 1. e4 *", 1, "follows no move"),
        ('[ECO "A00"] [ECO "B00"] 1. e4 *', 1, "more than one ECO tag"),
    ],
)
def test_a_doubtful_game_is_read_with_a_notice(text, plies, notice):
    [game] = read(text)
    [said] = game.notices
    assert len(game.moves) == plies and notice in said


@pytest.mark.parametrize("tag", ["", "From Position", "Standard"])
@pytest.mark.parametrize("black", ["nbbqrkrn", "rkrnbbqn"])
def test_a_game_that_castles_as_only_chess960_can_is_read_as_that(tag, black):
    start = f"{black}/pppppppp/8/8/8/8/PPPPPPPP/NBBQRKRN w KQkq - 0 1"
    [game] = read(f'[Variant "{tag}"] [FEN "{start}"] 1. e4 e5 2. O-O *')
    assert (game.options["variant"], game.moves[-1]) == ("chess960", "f1g1")
    assert ["Chess960" in notice for notice in game.notices] == [True]


@pytest.mark.parametrize(
    "pieces", ["8/8/8/8/8/8/8/8", "8/pp6/8/8/8/8/PP6/8", "kK6/8/8/8/8/8/8/8", "k6P/8/8/8/8/8/8/K7"]
)
@pytest.mark.parametrize("moves", ["", "1. a4 (1. b4) a5"])
def test_a_diagram_is_kept_as_comments_and_the_other_chapters_are_read(pieces, moves):
    fen = f"{pieces} w - - 0 1"
    _, diagram, last = read(f'{CLEAN}[Event "Study"]\n[FEN "{fen}"]\n\n{{ Look. }} {moves} *\n\n{CLEAN}')
    assert (diagram.moves, last.moves) == ((), MOVES) and "impossible" in diagram.notices[0]
    assert diagram.annotations[0].comments == (f"Diagram: {fen}", "Look.", *filter(None, [moves[3:]]))
    assert exported_tags(diagram)["FEN"] == fen
    assert read(pgn.write(diagram))[0].annotations == diagram.annotations
    assert "FEN" not in exported_tags(evolve(diagram, moves=("e2e4",)))


def test_a_game_may_be_as_long_as_the_limit():
    [game] = read("Nf3 Nf6 Ng1 Ng8 " * 5000 + "1-0")
    assert (len(game.moves), game.options["play_on"]) == (20_000, 20_000)
    assert exported_tags(game)["Result"] == "1-0"


def test_a_game_on_the_clock_is_written_with_its_times():
    played = Transcript(
        moves=MOVES[:3],
        players=("Ash", "minigames novice"),
        outcome=Outcome(payoffs=(1, 0), reason="the flag fell", termination="time"),
        time_control=(3600, 2.5),
        clocks=(3601.26, 59.97, 0.4),
    )
    game = chess.pgn.read_game(io.StringIO(pgn.write(played)))
    assert [node.clock() for node in game.mainline()] == [3601.3, 60, 0.4]
    names = ("White", "Black", "TimeControl", "Termination")
    assert [game.headers[name] for name in names] == ["Ash", "minigames novice", "3600+2.5", "time forfeit"]


@pytest.mark.parametrize("move", ["a8=Q", "a8Q", "a8(Q)", "a7-a8(Q)+!"])
def test_a_promotion_may_be_written_in_brackets(move):
    assert read(f'[FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"] 1. {move} *')[0].moves == ("a7a8q",)


def test_games_need_no_tags():
    assert [len(game.moves) for game in read("1. e4 e5\n1. d4 (1. c4) 1. ... d5 2. c4")] == [2, 3]
    assert [game.moves for game in read("1. e4 1-0\n1. d4 ½-½ 1. c4")] == [("e2e4",), ("d2d4",), ("c2c4",)]


def test_the_end_of_a_chunk_may_fall_anywhere(monkeypatch):
    text = (
        CLEAN.replace("e5", 'e5 {a remark that runs on and on past the lookahead, and quotes\n[Event "a"]}')
        * 4
    )
    text = f'[Event "Bye"]\n[White "Ash"]\n\n{text}'
    monkeypatch.setattr(splitting, "LOOKAHEAD", 30)
    for size in range(1, 40):
        monkeypatch.setattr(splitting, "CHUNK", size)
        assert [(game.line, game.moves) for game in read(text, 4)] == [(28, MOVES)]


def test_one_game_is_picked_without_holding_the_file(tmp_path):
    path = tmp_path / "many.pgn"
    path.write_text((CLEAN.replace("e4", "Zz9 {" + "bla " * 500 + "}")) * 8000 + CLEAN, "utf-8")
    tracemalloc.start()
    with path.open(encoding="utf-8") as stream:
        assert next(pgn.read(stream, 8000)).moves == MOVES
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 5


@pytest.mark.parametrize(
    ("movetext", "shown"),
    [
        (SHUFFLE + "5. e4 0-1", "5 moves, Black wins"),
        (SHUFFLE + "1-0", "4 moves, White wins"),
        (SHUFFLE + "1/2-1/2", "threefold repetition"),
        ('[FEN "7k/8/8/8/8/8/8/KR6 w - - 99 80"] 80. Rb2 Kg8 81. Rb3 1-0', "2 moves, White wins"),
        ('[FEN "7k/8/8/8/8/8/8/KB6 b - - 0 80"] 80... Kg8 81. Bc2 1/2-1/2', "2 moves"),
    ],
)
def test_a_game_that_went_past_an_unclaimed_draw_loads_whole(minigames, tmp_path, movetext, shown):
    (tmp_path / "game.pgn").write_text(movetext)
    assert shown in minigames("import", tmp_path / "game.pgn")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_commands_import_and_export(minigames, tmp_path, encoding):
    (tmp_path / "game.txt").write_text(CLEAN, encoding, newline="\r\n")
    assert "5 moves" in minigames("import", tmp_path / "game.txt")
    [game] = read(minigames("export", "--format", "pgn"))
    assert (game.moves, game.players[0], game.outcome.payoffs) == (MOVES, "Müller", (1, 0))


def test_only_a_game_that_was_played_here_is_dated_on_export(minigames, tmp_path):
    minigames("play", "chess", "--hot-seat", input="e4\n")
    assert re.search(r'\[Date "20\d\d\.\d\d\.\d\d"\]', minigames("export", "--format", "pgn"))
    (tmp_path / "game.pgn").write_text("1. e4 *")
    minigames("import", tmp_path / "game.pgn")
    assert '[Date "????.??.??"]' in minigames("export", "--format", "pgn")


def test_games_pass_both_ways_through_python_chess():
    for seed in range(6):
        board, moves = random_game(seed)
        [game] = read(str(chess.pgn.Game.from_board(board)))
        assert game.moves == moves
        back = chess.pgn.read_game(io.StringIO(pgn.write(game)))
        assert not back.errors
        assert back.end().board() == board


def test_names_stay_inside_their_tags():
    text = pgn.write(Transcript(moves=MOVES, players=('x"]\n1. d4 \\', "\x1b[2J"), tags={'a "b"]\n': "c"}))
    [game] = read(text)
    assert (game.moves, game.players) == (MOVES, ('x"] 1. d4 \\', "[2J"))


@pytest.mark.skipif(not PGN_EXTRACT, reason="pgn-extract is not installed")
def test_pgn_extract_reads_what_is_exported():
    games = [random_game(seed) for seed in range(6)]
    text = "".join(
        pgn.write(read(str(chess.pgn.Game.from_board(board)))[0]) for board, _ in games
    ) + pgn.write(Transcript(moves=MOVES, players=('A "B" \\', ""), outcome=Outcome.draw("agreement")))
    done = subprocess.run(
        [PGN_EXTRACT, "-s", "-Wuci"], input=text, capture_output=True, text=True, check=True
    )
    assert not done.stderr
    assert [game.moves for game in read(done.stdout)] == [*(moves for _, moves in games), MOVES]


@given(
    st.lists(st.sampled_from([*CLEAN.split(" "), *'{}()[]";%$\\\n .*', "[FEN ", "1/2"]) | st.text(max_size=3))
)
def test_any_text_is_games_or_a_refusal(pieces):
    try:
        games = read("".join(pieces))
    except ValueError as refusal:
        assert str(refusal).startswith("game ")
    else:
        assert [game.moves for game in read("".join(map(pgn.write, games)))] == [game.moves for game in games]


@pytest.mark.parametrize("unit", ["(", '[a "', "1", "1-0 ", "0-0 ", ".", "+", " ", "[", "$", "{}", '"', "\\"])
def test_a_run_of_one_thing_is_dealt_with_in_one_pass(unit):
    with pytest.raises(ValueError, match="game 1"):
        read(unit * 60_000 + "x")
