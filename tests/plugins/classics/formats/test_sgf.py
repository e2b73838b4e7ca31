import io
import re
import zipfile
from random import Random

import pytest
from attrs import evolve

from minigames import Annotation, Outcome, Transcript, Variation
from minigames.options import configure
from minigames_classics import GAMES
from minigames_host.config.settings import load_settings
from minigames_host.library.importing import read_games
from minigames_host.plugins.registry import Registry

LITTLE_GOLEM = "(;FF[4]EV[hex.ch.1.1]PB[Ann]PW[Bob]SZ[13]RE[B]SO[https://www.littlegolem.net];W[am];B[swap];W[dc];B[resign])"


def read(game, text):
    (transcript,) = GAMES[game].formats[0].read(io.StringIO(text), 0)
    return transcript


def write(game, transcript):
    return GAMES[game].formats[0].write(transcript)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("go", {"size": 5, "komi": -2}),
        ("hex", {"size": 3}),
        ("hex", {"size": 12, "swap": False}),
        ("reversi", {}),
    ],
)
def test_a_random_game_with_variations_comes_back_whole(game, options, seed):
    (rules, options), random = configure(GAMES[game], options), Random(seed)
    state, moves, notes = rules.start(0), [], []
    while legal := rules.moves(state):
        moves.append(random.choice(legal))
        state = rules.play(state, moves[-1])
        if random.random() < 0.1 and not rules.outcome(state):
            other = Variation(moves=(random.choice(legal),))
            notes.append(Annotation(ply=len(moves), comments=("a ] \\ b",), marks=(2,), variations=(other,)))
    played = Transcript(
        moves=tuple(moves), options=options, outcome=rules.outcome(state), annotations=tuple(notes)
    )
    text = write(game, played)
    again = read(game, text)
    assert (again.moves, again.options, again.outcome, again.notices) == (
        played.moves,
        options,
        played.outcome,
        (),
    )
    assert [note for note in again.annotations if note.ply < len(moves)] == notes
    assert write(game, again) == text


@pytest.mark.parametrize(
    ("game", "text", "moves", "notice"),
    [
        ("go", "(;B[pd];W[tt];B[as];W[];B[];W[])", "q16 pass a1 pass pass", ""),
        ("go", "(;GM[1]SZ[9]HA[3]AB[cc][gg][gc];W[ee])", "c7 pass g3 pass g7 e5", "set up"),
        ("go", "(;SZ[9];AW[aa:ba]AB[ii];B[ee])", "j1 a9 pass b9 e5", "set up"),
        ("go", "(;SZ[9]AB[aa]AW[bb]PL[W])", "a9 b8 pass", "set up"),
        (
            "go",
            "(;SZ[9]HA[2];B[cc];B[gg];W[ee])",
            "c7 pass g3 e5",
            "A pass was put in before line 1: 'B[gg]'",
        ),
        ("go", "(;SZ[9];B[cc];W[];B[];W[ee];B[];W[])", "c7 e5 pass pass", "Play went on after the passes"),
        ("hex", "(;GM[11];B[A2];W[swap-pieces];B[k11])", "a2 swap k11", ""),
        ("hex", "(;GM[11];B[a2];W[swap-sides];W[c4];B[d5])", "a2 swap d3 e4", "swapped sides"),
        ("hex", "(;GM[11];B[a2];W[SWAP];W[c4];B[d5])", "a2 swap d3 e4", "swapped sides"),
        ("hex", "(;GM[11];W[a2];B[c4])", "b1 d3", "White began"),
        ("hex", "(;GM[11];AB[a2][c4]AW[d5];W[f1])", "a2 d5 c4 f1", "set up"),
        ("hex", LITTLE_GOLEM, "a13 swap d3", ""),
        ("reversi", "(;GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B];B[F5];W[df])", "f5 d6", ""),
        ("reversi", "(;GM[2]AB[dd][ee]AW[de][ed];B[ce])", "f5", "mirrored"),
        *(
            (
                "reversi",
                f"(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1]{skip};W[f6])",
                "c1 pass f6",
                "",
            )
            for skip in ("", ";B[]", ";B[pass]", ";B[PA]", ";B[tt]")
        ),
    ],
)
def test_moves_as_other_programs_write_them(game, text, moves, notice):
    found = read(game, text)
    assert found.moves[-3 if "c1" in text else 0 :] == tuple(moves.split())
    assert [notice in text for text in found.notices] == ([True] if notice else [])
    assert read(game, write(game, found)).moves == found.moves


def test_a_handicap_is_written_back_as_stones_until_they_are_taken_back():
    game = read("go", "(;SZ[9]HA[2]C[Hello]AB[cc][gg];W[ee])")
    assert "AB[cc][gg]PL[W]HA[2]C[Hello]\n;W[ee])" in write("go", game)
    assert "AB[" not in write("go", evolve(game, moves=game.moves[:1], annotations=()))


@pytest.mark.parametrize(
    ("result", "payoffs", "reason"),
    [
        ("W+2.5", (0, 1), "by 2.5, as recorded"),
        ("B+R", (1, 0), "resignation"),
        ("0", (0.5, 0.5), "as recorded"),
    ],
)
def test_a_game_that_ends_without_marking_the_dead_has_the_files_result(result, payoffs, reason):
    game = read("go", f"(;SZ[9]RU[Japanese]RE[{result}];B[ee];W[];B[]TB[aa])")
    assert (game.outcome.payoffs, game.outcome.reason) == (payoffs, reason)
    assert f"RE[{result}]RU[Japanese]" in write("go", game)


def test_a_count_is_written_with_its_margin_and_territory():
    moves, options = ("c3", "a1", "pass", "pass", "dead:a1", "accept", "accept"), {"size": 5}
    text = write("go", Transcript(moves=moves, options=options, outcome=Outcome.win(0, "")))
    assert "RE[B+17.5]" in text and len(re.findall(r"\[..\]", text.partition("TB")[2])) == 24


@pytest.mark.parametrize(("text", "komi"), [("", 0), ("KM[6.50]", 6.5), ("KM[ 0,5]", 0.5), ("KM[375]", 7.5)])
def test_the_komi(text, komi):
    assert read("go", f"(;GM[1]{text})").options == {"size": 19, "komi": komi}


@pytest.mark.parametrize(
    "text",
    [
        LITTLE_GOLEM,
        "(;GM[11]PB[Bob]PW[Ann]RE[W+];B[a2];W[swap-sides];W[c4];B[resign])",
        "(;GM[11]PB[Bob]PW[Ann]AB[a1]AW[b1];W[c4];B[resign])",
    ],
)
def test_the_player_who_began_at_hex_has_the_first_seat_and_keeps_the_win(text):
    game = read("hex", text)
    assert (game.players, game.outcome.payoffs, game.outcome.termination) == (
        ("Ann", "Bob"),
        (1, 0),
        "resignation",
    )


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("go", "(;GM[11];B[a1])", r"'GM\[11\]' is another game: Go is GM\[1\]"),
        ("go", "(;SZ[21])", "line 1: size must be from 5 to 19"),
        ("go", "(;SZ[9:13])", "not the size of a square board"),
        ("go", "(;KM[six])", "is not a komi"),
        ("go", "(;HA[2];W[aa])", "no AB says where its stones are"),
        ("go", "(;SZ[9];B[ee]\n;W[ee])", r"line 2: 'W\[ee\]' cannot be played: e5 is taken"),
        ("go", "(;SZ[9];B[ee];AW[aa])", "only before the first move"),
        ("go", "(;SZ[9]AB[aa]AW[ab][ba])", "have no liberty"),
        ("go", "(;SZ[9];B[e5])", "is not a point"),
        ("hex", "(;GM[11];B[a1];W[b2];B[swap-pieces])", "cannot be played"),
        ("hex", "(;GM[11];B[a1];B[a2])", "is out of turn"),
        ("hex", "(;GM[11];B[a12])", "off the 11x11 board"),
        ("hex", "(;GM[11]AB[a1][a2])", "cannot set up 2 black and 0 white"),
        ("reversi", "(;GM[2]SZ[10])", r"Reversi's board, which is SZ\[8\]"),
        ("reversi", "(;GM[2]AB[a1])", "only from the usual four discs"),
        ("reversi", "(;GM[2];B[a1])", "outflanks no disc"),
    ],
)
def test_what_the_rules_cannot_express_is_refused_with_its_line(game, text, message):
    with pytest.raises(ValueError, match=message):
        read(game, text)


def test_each_file_of_an_archive_goes_to_its_own_game(tmp_path):
    files = [
        ("go", "(;FF[4]C[not GM[4\\] or GM[11\\]]\nGM [1]SZ[9];B[ee])"),
        ("go", "From: Ann (at home)\n(;SZ[13];B[gg])"),
        ("go", "(;B[pd];W[dd])"),
        ("go", "(;PB[Ann];B[dd])"),
        ("go", "(;EV[go9.ch.1]SZ[9]SO[https://www.littlegolem.net];B[ee])"),
        ("go", write("go", Transcript(moves=("h8",), options={"size": 15, "komi": 0}))),
        ("gomoku", "(;GM[4]SZ[19];B[jj])"),
        ("gomoku", "(;GM[1]SZ[15]KM[0];B[hh])"),
        ("gomoku", "(;B[hh];W[ig])"),
        ("gomoku", "(;PB[Ann];B[hh];W[ig])"),
        ("hex", "(;AP[HexGui:0.9]FF[4]GM[11]SZ[15];B[h8])"),
        ("hex", LITTLE_GOLEM),
        ("hex", LITTLE_GOLEM.replace("hex.ch.1.1", "null")),
        ("reversi", "(;GaMe[2];Black[f5])"),
    ]
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as archive:
        for number, (_, text) in enumerate(files):
            archive.writestr(f"{number:02}.{'hsgf' if 'golem' in text else 'sgf'}", text)
    found = read_games(Registry(load_settings()), tmp_path / "games.zip")
    assert [match.game.id for match in found] == [game for game, _ in files]
