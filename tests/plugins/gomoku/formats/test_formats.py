import io
import json
import os
import re
import subprocess

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from minigames import Chance, Outcome, Transcript
from minigames_gomoku import GAME
from minigames_gomoku.rules.options import Options
from minigames_gomoku.rules.rules import Gomoku
from tests.plugins.gomoku.protocols.support import (
    BIN,
    FIVE,
    FORMATS,
    JSON,
    MOVES,
    PLAYOK,
    PSQ,
    QUICK,
    REC,
    RIF,
    SCHEMA,
    SGF,
    SIX,
    WRITTEN,
    damaged_games,
    game,
    lettered,
    picture,
    read,
    read_all,
    replayed,
    sample,
)

HEADER = "Piskvorky 20x20, 0:0, 0\n"


def psq(cells):
    return HEADER + "".join(f"{column + 1},{row + 1},0\n" for row, column in cells)


def test_the_schema_is_one_and_the_sample_fits_it():
    SCHEMA.check_schema(SCHEMA.schema)
    SCHEMA.validate(sample())
    transcript = read(JSON, sample())
    assert replayed(transcript).payoffs == transcript.outcome.payoffs == (0, 1)


@pytest.mark.parametrize(
    "data",
    [
        game(["I7"]),
        game([[7]]),
        game(board_size=16),
        game(depth="0"),
        game(moves=[{}]),
        game(moves=[{"X (AI)": "A1", "O (AI)": "A2"}]),
        game(moves=[{"X (AI)": "A1", "colour": "red"}]),
    ],
)
def test_the_schema_can_fail(data):
    assert not SCHEMA.is_valid(data)


def test_json_cells_count_from_the_top_left_and_letters_skip_i():
    transcript = read(JSON, game([[0, 0], [14, 1], "H7", "j7", "P15"], O={"player": "Human"}))
    assert transcript.moves == ("a15", "b1", "h9", "i9", "o1")
    assert (transcript.options, transcript.computers) == ({"size": 15, "rule": "exact"}, (0,))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("[]", "the game must be an object"),
        ('{"X": 1,\n', "not valid JSON.*line 2"),
        ('{"radius": NaN}', "'NaN' is not a finite number"),
        ('{"radius": 1e999}', "'1e999' is not a finite number"),
        ("[" * 40 + "]" * 40, "nested more than 32"),
        *((game(**{key: [1] * 1001}), f"'{key}' has .* more than 1000 items") for key in sample()),
        (game(moves=[dict.fromkeys(range(1001))]), "'moves' has .* more than 1000 items"),
        ("{" + " " * (2 << 20), "over 1 MB"),
        ({"X": {}, "moves": []}, "O is missing"),
        (game(X="AI"), "X must be an object"),
        (game(O={}), r"O\.player is missing"),
        (game(O={"player": "robot"}), r"O\.player must be one of human, AI"),
        (game(depth=2.5), r"X\.depth must be a whole number"),
        (game(depth=True), r"X\.depth must be a whole number"),
        (game(board_size="15"), "board_size must be one of 15, 19"),
        (game(game_type=4), "game_type must be"),
        (game(["H8"], board_state=picture([[2, 2]])), "board_state does not show these moves"),
        (game(board_state=picture([[2, 2]])), "board_state shows stones, but there are no moves"),
        (game(["A0", "A15"]), "'A0' is off the 15x15 board"),
        (game(timeout="soon"), "timeout must be"),
        (game(timeout=-1), "timeout must be"),
        (game(undo=1), "undo must be"),
        (game(board_state="..."), "board_state must be a list"),
        (game(moves={}), "moves must be a list"),
        (game([[0, 0]] * 226), "moves has 226 entries"),
        (game(moves=[7]), r"move 1\) must be an object"),
        (game(moves=[{"time_ms": 1}]), r"move 1\) must have exactly one key"),
        (game(moves=[{"O (AI)": [7, 7]}]), r"move 1\) is by O, but it is X's turn"),
        (game(moves=[{"X (AI)": [7, 7], "time_ms": "1"}]), r"moves\[0\]\.time_ms must be a number"),
        (game(moves=[{"X (AI)": [7, 7], "queue_wait_ms": -1}]), "queue_wait_ms must not be negative"),
        (game(["I7"]), "no column I"),
        (game([[7.0, 7]]), r"move 1\) must be at \[row, column\]"),
        (game([[True, 7]]), r"move 1\) must be at \[row, column\]"),
        (game([[7, 7], [-1, 0]]), r"move 2\) at \[-1, 0\] is off the 15x15 board"),
        (game(["Q1"]), "is off the 15x15 board"),
        (game([[7, 7], "H8"]), r"move 2\) at H8 is on a point that is already taken"),
        (game([*FIVE, [9, 9]]), r"move 10\) at \[9, 9\] comes after the game was won"),
        (game(FIVE, winner="O"), 'winner is "O", but the moves give "X"'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_json_is_refused_with_the_field_or_move(data, message):
    with pytest.raises(ValueError, match=message):
        read(JSON, data)


@pytest.mark.parametrize("first_row", [0, 1])
@pytest.mark.parametrize("symbols", ["XO", "✕○"])
@pytest.mark.parametrize("cells", [[[7, 7]], [[7, 7], [8, 7], [6, 7]], [[0, 2], [3, 9]], [[14, 14], [1, 0]]])
def test_the_picture_tells_how_lettered_rows_are_counted(first_row, symbols, cells):
    expected = read(JSON, game(cells)).moves
    for drawn in (cells, cells[:1], [*cells, [11, 11]]):
        transcript = read(JSON, game(lettered(cells, first_row), board_state=picture(drawn, symbols)))
        if len(cells) < 3 or drawn == cells:  # part of a column can fit both counts, and is then announced
            assert (transcript.moves, transcript.notices) == (expected, ())
        assert transcript.moves == expected or transcript.notices


@pytest.mark.parametrize(
    ("cells", "moves", "announced"),
    [(["H7", "A0"], ("h8", "a15"), False), (["H7", "A15"], ("h9", "a1"), False), (["H7"], ("h9",), True)],
)
def test_without_a_picture_an_edge_row_tells_or_the_guess_is_announced(cells, moves, announced):
    transcript = read(JSON, game(cells))
    assert (transcript.moves, bool(transcript.notices)) == (moves, announced)


def test_another_game_type_is_announced_and_kept():
    transcript = read(JSON, game(SIX, game_type="caro"))
    assert (transcript.outcome, "'caro' was read as standard" in transcript.notices[0]) == (None, True)
    assert json.loads(JSON.write(transcript))["game_type"] == "caro"


def test_a_resignation_and_the_players_survive_export():
    transcript = Transcript(
        moves=("h8",),
        players=("Ann", "minigames apprentice"),
        computers=(1,),
        outcome=Outcome.win(1, "resigned"),
    )
    data = json.loads(JSON.write(transcript))
    assert (data["X"]["player"], data["O"]["depth"], data["winner"]) == ("human", 3, "O")
    again = read(JSON, data | {"name": 'a "b"\n'})
    assert again.outcome.payoffs == (0, 1)
    assert json.loads(JSON.write(again)) == data | {"name": 'a "b"\n'}


def test_a_move_keeps_its_time_and_score_until_it_is_replaced():
    transcript = read(JSON, sample())
    changed = evolve(transcript, moves=(*transcript.moves[:-1], "a1"), outcome=None)
    for written, kept in ((transcript, sample()["moves"]), (changed, [*sample()["moves"][:-1], {}])):
        moves = json.loads(JSON.write(written))["moves"]
        for name in ("time_ms", "score", "moves_evaluated"):
            assert [move.get(name) for move in moves] == [move.get(name) for move in kept]


def test_json_has_no_room_for_other_sizes():
    with pytest.raises(ValueError, match="15 or 19, not 20: export the game as psq"):
        JSON.write(Transcript(moves=(), options={"size": 20}))


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "1,1,0\n20,2,1532\n3,20\n",
        HEADER + "1,1,0\n20,2,1532\n3,20,7\npbrain-a.zip\npbrain-b.zip\n-1\n1,Freestyle\n5,5\n",
        HEADER + "1,1\n20,2\n3,20\n0\n",
        "\n piskvorky 20 X 20 , 0 - 0\n\n 1, 1, 0 \n\n20 ,2,\n3,20",
    ],
)
def test_psq_counts_from_one_at_the_top_left(text):
    transcript = read(PSQ, text)
    assert (transcript.moves, transcript.options) == (("a20", "t19", "c1"), {"size": 20, "rule": "freestyle"})


@pytest.mark.parametrize(
    ("types", "trailer", "players", "computers"),
    [
        ("11:11, 0", "A.zip\n5row.zip\n-1\n2,Final", ("A.zip", "5row.zip"), (0, 1)),
        ("0:4, 0", "homo-1\npbrain-a.exe\n0", ("", "pbrain-a.exe"), (1,)),
        ("0:4, 1", "homo-Ann\npbrain-a.exe\n0", ("pbrain-a.exe", "Ann"), (0,)),
        ("0:4, 1", "0", (), (0,)),
        ("0:0, 0", "Ann\nBob", ("Ann", "Bob"), ()),
        ("11:11, 0", "", (), ()),  # as release 0.1 wrote it
    ],
)
def test_psq_names_and_types_go_to_the_side_that_had_them(types, trailer, players, computers):
    transcript = read(PSQ, f"Piskvorky 20x20, {types}\n1,1,0\n{trailer}")
    assert (transcript.players, transcript.computers, transcript.notices) == (players, computers, ())


def test_a_gomocup_game_keeps_its_winner_league_rule_and_times():
    text = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,1532\nA.zip\nB.zip\n-1\n1,Standard1\n"
    transcript = read(PSQ, text)
    assert (transcript.outcome.payoffs, transcript.event) == ((0, 1), "Standard1")
    assert transcript.options["rule"] == "exact"
    assert PSQ.write(transcript) == text.replace("11:11", "5:5").replace("1,Standard", "2,Standard")


def test_the_psq_header_gives_the_players_types_and_marks_people_for_piskvork():
    transcript = Transcript(moves=("h8",), players=("Ann", "minigames master"), computers=(1,))
    assert PSQ.write(transcript) == "Piskvorky 15x15, 0:5, 0\n8,8,0\nhomo-Ann\nminigames master\n-1\n"


def test_psq_moves_after_a_stray_line_are_not_dropped_in_silence():
    transcript = read(PSQ, HEADER + "1,1,0\noops\n2,2,0\n")
    assert (transcript.moves, transcript.players) == (("a20",), ())
    assert "moves end at line 3" in transcript.notices[0]


def test_psq_play_past_six_in_a_row_means_exactly_five():
    assert replayed(read(PSQ, psq(SIX))).payoffs == (1, 0)
    assert read(PSQ, psq([*SIX, [9, 9]])).options["rule"] == "exact"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,1,0", "line 1: a .psq file begins like"),
        ("Piskvorky 15x20, 1:1, 0", "must be square, not 15x20"),
        ("Piskvorky 40x40, 1:1, 0", "line 1: size must be from 5 to 20"),
        (HEADER + "0,1,0", "line 2: '0,1,0' is off the board"),
        (HEADER + "1,1\n1,21", "line 3: '1,21' is off the board"),
        (HEADER + "1,1\n\n1,1", "line 4: '1,1' is on a point that is already taken"),
        (HEADER + "1,1\n" * 100_000, "line 3: .* already taken"),
        (psq([*FIVE, [9, 9]]), "line 11: .* comes after the game was won"),
        *((HEADER + line, "line 2: .* is not a move") for line in ("1;1;0", "1 1", "1,1,0.5", '"1","1"')),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_psq_is_refused_with_the_line(text, message):
    with pytest.raises(ValueError, match=message):
        read(PSQ, text)


@settings(QUICK, max_examples=25)
@given(
    st.sampled_from([15, 19]),
    st.sampled_from(["freestyle", "exact"]),
    st.integers(0, 3) | st.integers(0, 361),
    st.integers(),
)
def test_any_game_comes_back_from_every_format(size, rule, length, seed):
    rules = Gomoku(Options(size=size, rule=rule))
    state, moves = rules.start(0), []
    for move in Chance(seed).shuffled(rules.moves(state))[:length]:
        if not rules.outcome(state):
            state = rules.play(state, move)
            moves.append(move)
    transcript = Transcript(moves=tuple(moves), options={"size": size, "rule": rule})
    texts = {kind: kind.write(evolve(transcript, outcome=rules.outcome(state))) for kind in WRITTEN}
    for kind, text in texts.items():
        assert read(kind, text).moves == transcript.moves
        assert [other for other in GAME.formats if re.search(other.marker, text)] == [kind]
        assert [game.moves for game in read_all(kind, text * 3, skip=1)] == [transcript.moves] * 2
        assert read(kind, text).options == transcript.options
    SCHEMA.validate(json.loads(texts[JSON]))


PSQ_LINES = st.from_regex(r"-?[0-6]{1,2}[,; ][0-6](,[0-9x]*)?", fullmatch=True) | st.text(max_size=8)
PSQ_TEXTS = st.lists(PSQ_LINES).map(lambda lines: "\n".join(["Piskvorky 5x5, 1:1, 0", *lines]))


def made_of(start, *pieces, end=""):
    return st.lists(st.sampled_from(pieces), max_size=14).map(lambda chosen: start + "".join(chosen) + end)


SGF_TEXTS = made_of(
    "(;GM[4]SZ[5]",
    *(
        ";B[aa]",
        ";W[ab]",
        ";B[cc]",
        ";W[dd]",
        ";W[]",
        "(;B[ee])",
        "(;W[ba]C[x])",
        "(",
        ")",
        ";",
        "()",
        "[",
        "\\",
    ),
    *("AB[aa:ba]", "AW[ee]", "TE[2]", "LB[aa:\\]]", "RE[B+R]", "DT[2020-13]", "C[\x1b]", "x"),
    end=")",
)
RIF_TEXTS = made_of(
    '<database><game rule="1" bresult="1"><move>',
    *("h8 ", "i9 ", "z1 ", "</move><move>", "</move><info>x</info><move>", "<game>", "&", "&#27;", "<a/>"),
    end="</move></game></database>",
)
LIST_PIECES = ("h8", "i9", "z30", " ", "\n", "1. ", "2.", "1-0", "white ", "-- ", " size=5", "*", "\x1b")
PLAYOK_TEXTS = made_of("", '[Black "a"]\n', '[Result "0-1"]', '[GameType "61,"]', "[", *LIST_PIECES)


@settings(QUICK, max_examples=500)
@given(
    st.tuples(st.just(JSON), damaged_games())
    | st.tuples(st.just(PSQ), PSQ_TEXTS)
    | st.tuples(st.just(SGF), SGF_TEXTS)
    | st.tuples(st.just(REC), PSQ_TEXTS.map(lambda text: f"A\n{text}"))
    | st.tuples(st.just(RIF), RIF_TEXTS)
    | st.tuples(st.just(MOVES), made_of("", *LIST_PIECES))
    | st.tuples(st.just(PLAYOK), PLAYOK_TEXTS)
    | st.tuples(st.sampled_from(GAME.formats), st.text())
)
def test_any_text_gives_legal_games_or_a_short_printable_error_with_its_line(case):
    kind, text = case
    try:
        transcripts = read_all(kind, text)
    except ValueError as error:
        assert str(error).isprintable() and len(str(error)) < 400
        assert re.search(r"line \d", str(error))
        return
    for transcript in transcripts:
        replayed(transcript)
        kind = kind if kind.write else SGF
        again = read(kind, kind.write(transcript))
        assert (again.moves, again.annotations) == (transcript.moves, transcript.annotations)


@pytest.mark.parametrize("kind", WRITTEN, ids=lambda kind: kind.id)
@pytest.mark.parametrize("padding", [0, 4 << 20], ids=["illegal", "too long"])
def test_a_reader_goes_on_after_a_bad_game_and_never_seeks(kind, padding):
    good = kind.write(Transcript(moves=("h8", "i9", "j10")))
    last, taken = {JSON: ("[5, 9]", "[7, 7]"), PSQ: ("9,7", "8,8"), SGF: ("jf", "hh")}.get(
        kind, ("j10", "h8")
    )
    bad = good.replace(last, taken + " " * padding + "\n" * bool(padding and kind is SGF))
    stream = io.StringIO(good + bad + good)
    stream.seek = stream.tell = None
    games = kind.read(stream, 0)
    assert next(games).line == 1
    with pytest.raises(ValueError, match="over [14] MB" if padding else "already taken"):
        next(games)
    (third,) = games
    assert (third.moves, third.line) == (("h8", "i9", "j10"), (good + bad).count("\n") + 1)


@pytest.mark.parametrize("kind", [PSQ, SGF, PLAYOK], ids=lambda kind: kind.id)
@pytest.mark.parametrize("name", ['a"] [Result "1-0', "x]\\;B[aa", "1,1", "-1", "Åsa\n2,2", "Piskvorky 9x9"])
def test_a_name_stays_a_name(kind, name):
    written = Transcript(moves=("h8",), players=(name, name), computers=(1,), event=name)
    transcript = read(kind, kind.write(written))
    plain = " ".join(name.split())
    assert (transcript.moves, transcript.outcome, transcript.players[0]) == (("h8",), None, plain)
    assert transcript.players[1].removeprefix("pbrain-") == plain


@pytest.mark.parametrize("kind", WRITTEN, ids=lambda kind: kind.id)
@pytest.mark.parametrize("outcome", [Outcome.win(0, "x"), Outcome.win(1, "x"), Outcome.draw("x"), None])
@pytest.mark.parametrize("computers", [(), (0,), (0, 1)])
def test_a_result_that_the_moves_do_not_show_survives(kind, outcome, computers):
    transcript = read(kind, kind.write(Transcript(moves=("h8", "i9"), outcome=outcome, computers=computers)))
    assert (transcript.outcome and transcript.outcome.payoffs) == (outcome and outcome.payoffs)


@pytest.mark.parametrize("kind", WRITTEN, ids=lambda kind: kind.id)
def test_an_aborted_game_is_written_with_no_result(kind):
    aborted = evolve(Outcome.draw("x"), termination="abort")
    assert read(kind, kind.write(Transcript(moves=("h8",), outcome=aborted))).outcome is None


def test_import_and_export_through_the_command_line(tmp_path):
    def minigames(*arguments):
        environment = {**os.environ, "MINIGAMES_HOME": str(tmp_path)}
        return subprocess.check_output([BIN / "minigames", *arguments], env=environment, text=True)

    minigames("import", str(FORMATS / "sample-game.json"))
    as_windows_saves_it = minigames("export", "--format", "psq").replace("\n", "\r\n").encode("utf-8-sig")
    (tmp_path / "game.psq").write_bytes(as_windows_saves_it)
    minigames("import", tmp_path / "game.psq")
    exported = json.loads(minigames("export", "--format", JSON.id))
    assert (exported["board_state"], exported["winner"]) == (sample()["board_state"], "O")
