"""Lists of moves, pasted or in files, and PlayOK's records."""

import re

import pytest

from minigames import Transcript
from minigames_gomoku import GAME
from minigames_gomoku.rules.options import Options
from minigames_gomoku.rules.rules import Gomoku
from tests.plugins.gomoku.protocols.support import MOVES, PLAYOK, SGF, read, read_all

RECORD = """[Event "?"]
[Site "PlayOK"]
[Date "2025.03.09"]
[Round "-"]
[Black "ann"]
[White "bob"]
[Result "1-0"]
[GameType "61,15"]
[BlackElo "1300"]
[WhiteElo "1200"]

{} 1-0

"""

SPELLINGS = [
    "h8i9j10",
    "H8I9J10",
    "h8 i9 j10",
    " h8, i9; j10 *",
    "h8-i9-j10",
    "h 8, i-9, j10",
    "1. h8 i9 2. j10 1-0",
    "1.h8 2.i9 3.j10 0.5-0.5",
    "1) h8 i9\n\n2) j10",
    "h8\ni9\nj10\n",
    "h8 i9\nj10\n1/2-1/2",
    "https://www.playok.com/p/?g=gm+h8i9j10#3",
]


def marked(text):
    return [kind for kind in GAME.formats if re.search(kind.marker, text)]


@pytest.mark.parametrize("text", SPELLINGS)
def test_a_list_may_be_spelt_in_many_ways(text):
    assert read(MOVES, text).moves == ("h8", "i9", "j10")
    assert [move.lower() for move in Gomoku(Options()).split_moves(text)] == ["h8", "i9", "j10"]
    assert marked(text) == [MOVES] or text.startswith("h 8")


def test_a_paste_drops_playoks_colour_choice_but_keeps_what_it_cannot_read():
    assert Gomoku(Options()).split_moves("2. e5 white 3. -- f6 hello5 7") == ["e5", "f6", "hello5", "7"]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("h8i9\ng7g8g9\n", [(1, 2), (2, 3)]),
        ("h8 i9 j8\nH8 g7\n", [(1, 3), (2, 2)]),
        ("h8 i9\nj8\n\n\ng7 g8\n", [(1, 3), (5, 2)]),
        ("1. h8 i9\n2. j8\n1. g7 g8", [(1, 3), (3, 2)]),
        ("h8 i9 1-0\ng7 g8", [(1, 2), (2, 2)]),
    ],
)
def test_a_file_may_hold_several_lists(text, games):
    assert [(game.line, len(game.moves)) for game in read_all(MOVES, text)] == games


def test_a_list_names_its_board_only_where_it_must():
    assert MOVES.write(Transcript(moves=("h8", "i9", "j8"))) == "h8i9j8\n"
    assert MOVES.write(Transcript(moves=("d2", "d6"))) == "d2d6 size=15\n"
    game = read(MOVES, "j10q16")
    assert (game.options["size"], "taken to be 19x19" in game.notices[0]) == (19, True)


@pytest.mark.parametrize(
    ("moves", "players", "payoffs", "black_elo"),
    [
        ("1. d4 d5 2. e5 f6 3. k9", ("ann", "bob"), (1, 0), "1300"),
        ("1. d4 -- 2. d5 e5 3. f6 k9", ("bob", "ann"), (0, 1), "1200"),
    ],
)
def test_a_playok_record_gives_each_player_the_colour_that_they_ended_with(
    moves, players, payoffs, black_elo
):
    game = read(PLAYOK, RECORD.format(moves))
    assert (game.moves, game.options) == (("d4", "d5", "e5", "f6", "k9"), {"size": 15, "rule": "exact"})
    assert (game.players, game.outcome.payoffs, game.tags["BlackElo"]) == (players, payoffs, black_elo)
    assert (game.date, game.event) == ("2025-03-09", "")
    assert PLAYOK.write(game) == RECORD.format(moves)
    assert f"PB[{players[0]}]" in SGF.write(game)


@pytest.mark.parametrize(
    ("slots", "moves", "black"),
    [
        ("white", "white", "ann"),
        ("black", "black", "bob"),
        ("white 3. -- f6 4. k9", "white f6 k9", "ann"),
        ("black 3. f6 k9", "black f6 k9", "bob"),
    ],
)
def test_a_playok_record_with_a_choice_of_colour_is_a_game_of_swap2(slots, moves, black):
    record = RECORD.format(f"1. d4 d5 2. e5 {slots}")
    game = read(PLAYOK, record)
    assert (game.moves, game.options["opening"]) == (("d4", "d5", "e5", *moves.split()), "swap2")
    assert (game.players, game.outcome.payoffs) == (("ann", "bob"), (1, 0))
    assert PLAYOK.write(game) == record
    assert f"PB[{black}]" in SGF.write(game)


@pytest.mark.parametrize("draw", ["1/2-1/2", "½-½", "0.5-0.5"])
def test_a_playok_records_draw_may_be_spelt_in_many_ways(draw):
    assert read(PLAYOK, RECORD.format("1. h8 i9").replace("1-0", draw)).outcome.payoffs == (0.5, 0.5)


def test_playok_records_need_no_moves_blank_lines_or_a_line_for_each_tag():
    tags = RECORD.partition("\n\n")[0]
    text = f"{tags}\n{tags.lower()}\n1. H8 I9 2.\nJ8 1-0\n{' '.join(tags.splitlines())} 1. h8"
    games = read_all(PLAYOK, text)
    assert [(game.line, len(game.moves), game.players[1]) for game in games] == [
        (1, 0, "bob"),
        (11, 3, "bob"),
        (23, 1, "bob"),
    ]


@pytest.mark.parametrize(
    "moves",
    ["1.H8,I9; 2.J10", "1) h8 i9 2) j10", "h8i9j10", "h8-i9-j10", "h 8, i-9, j10", "1. h8 {Hm} i9 2. j10!"],
)
def test_a_playok_records_moves_may_be_spelt_in_many_ways(moves):
    game = read(PLAYOK, RECORD.format(moves))
    assert (game.moves, bool(game.notices)) == (("h8", "i9", "j10"), "{" in moves)


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        (MOVES, "h8 i9\nj8 oops", "line 2: 'oops' is not a move"),
        (MOVES, "h8i9i9", "line 1: 'i9' is on a point that is already taken"),
        (MOVES, "h8j10 size=9", "'j10' is off the 9x9 board"),
        (MOVES, "h8i9 size=99", "line 1: size must be from 5 to 20"),
        (MOVES, "h8" * 2000, "line 1: there are more moves than any board has points"),
        (MOVES, "h8 1-0 i9", "'i9' comes after the result"),
        (PLAYOK, RECORD.format("h8 " * 2000), "line 1: there are more moves than any board has points"),
        (PLAYOK, RECORD.format("1. h8 p9"), "line 12: 'p9' is off the 15x15 board"),
        (PLAYOK, RECORD.format("1. e4 Nf6"), "line 12: 'nf6' is not a move"),
        (PLAYOK, RECORD.replace("61,15", "70,0").format(""), "'70,0' is not a GameType of Gomoku"),
        (PLAYOK, RECORD.replace("{} 1-0", "0-1"), "its Result tag says 1-0, but its moves end with 0-1"),
        (PLAYOK, '[Black "ann"]\n[White bob]', "line 2: a tag is not written like"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else None,
)
def test_a_bad_game_is_refused_with_its_line(kind, text, message):
    with pytest.raises(ValueError, match=message):
        read_all(kind, text)


WITHOUT_TYPE = RECORD.replace('[GameType "61,15"]\n', "")


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (RECORD.format("1. e4 e5"), [PLAYOK]),
        (WITHOUT_TYPE.format("1. e4 e5 2. d4 j5"), [PLAYOK]),
        ("1. d11 e13 2. e14 white 3. -- d10", [PLAYOK]),
        ("e5 f6 g7 h8 i9", [MOVES]),
        ("(;B[hh];W[ii])", [SGF]),
        (WITHOUT_TYPE.format("1. e4 e5 2. d4"), []),
        (WITHOUT_TYPE.format("1. e4 e5 2. Nf3 { h9 is white }"), []),
        (WITHOUT_TYPE.format("1. d2 d6 2. f4 b4"), []),
        (RECORD.replace("61,15", "70,0").format("1. 5 20 2. 14 11"), []),
        ("(;GM[1]SZ[19];B[pd])", []),
        *(
            (text, [])
            for text in ("h8", "j10", "1. j10", "1. e4 e5 2. d4", "e2e4 e7e5", "d2 d6 a1xg7", "undo")
        ),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else None,
)
def test_markers_claim_gomoku_and_neither_another_game_nor_one_move(text, kinds):
    assert marked(text) == kinds
