import re

import pytest
from attrs import evolve

from minigames import MAX_VARIATION_DEPTH, Annotation, Outcome, Transcript, Variation
from minigames.formats.sgf import splitting
from tests.plugins.gomoku.protocols.support import PLAYOK, SGF, read, read_all

FIVE = ";B[dh];W[aa];B[eh];W[ba];B[fh];W[ca];B[gh];W[da];B[hh]"
SIX = ";B[ch];W[aa];B[dh];W[ca];B[eh];W[ea];B[gh];W[ga];B[hh];W[ia];B[fh]"
RESIGNED = Outcome(payoffs=(0, 1), reason="resignation", termination="resignation")

ANNOTATED = r"""(;FF[4]GM[4]SZ[15]PB[Åsa]PW[Bob \] Jr]BR[3d]EV[Spring Open]DT[2024-05-06,07]RE[W+R]KM[0]
C[Before
the ga\
me (really)]
;B[hh]TE[2]C[a\\b]
(;W[ig]BM[1]GB[1]LB[aa:A \] b][bb:B];C[more];B[jh]BL[12.5])
(;C[Instead];W[hg]IT[](;B[gg])(;B[ii]DO[];W[jj]))
(;W[aa]))"""


def sgf(body):
    return f"(;GM[4]{body})"


def test_a_game_keeps_its_players_comments_marks_and_variations():
    game = read(SGF, ANNOTATED)
    assert (game.moves, game.players) == (("h8", "i9", "j8"), ("Åsa", "Bob ] Jr"))
    assert (game.event, game.date, game.tags["BlackRank"]) == ("Spring Open", "2024-05-06", "3d")
    assert (game.outcome, game.result, game.notices) == (RESIGNED, "", ())
    inner = Variation(moves=("i7", "j6"), annotations=(Annotation(ply=1, marks=(6,)),))
    remarks = (
        Annotation(ply=0, comments=("Instead",)),
        Annotation(ply=1, marks=(5,)),
        Annotation(ply=2, variations=(inner,)),
    )
    assert game.annotations == (
        Annotation(ply=0, comments=("Before\nthe game (really)", "[%sgf KM 0]")),
        Annotation(ply=1, comments=("a\\b",), marks=(3,)),
        Annotation(
            ply=2,
            comments=("more", "[%sgf LB aa:A%20%5D%20b bb:B]"),
            marks=(2, 16),
            variations=(Variation(moves=("h9", "g9"), annotations=remarks), Variation(moves=("a15",))),
        ),
        Annotation(ply=3, comments=("[%sgf BL 12.5]",)),
    )
    written = SGF.write(game)
    assert r"LB[aa:A \] b][bb:B]" in written
    assert read(SGF, written) == evolve(game, tags=game.tags | {"Rule": "Freestyle"})


@pytest.mark.parametrize("block", [1, 7, 64])
def test_a_collection_is_cut_into_games_wherever_the_blocks_end(block, monkeypatch):
    expected = read(SGF, ANNOTATED)
    monkeypatch.setattr(splitting, "BLOCK", block)
    games = read_all(SGF, f"From: Ann (at home)\n{ANNOTATED}{ANNOTATED}\n\n{ANNOTATED} bye")
    assert games == [evolve(expected, line=line) for line in (2, 9, 18)]


@pytest.mark.parametrize(
    "text",
    [
        "( ;\n GM [4]\n;B [hh]\n ; W[ig] )",
        "(;GaMe[4];Black[hh];White[ig])",
        "(;gm[4];b[HH];w[IG])",
        "(;B[hh];W[ig])",
        "(;GM[1]SZ[15:15](;B[hh](;W[ig])))",
    ],
)
def test_other_spellings_give_the_same_game(text):
    assert read(SGF, text).moves == ("h8", "i9")


def test_a_main_line_may_be_nested_without_limit_but_variations_may_not():
    assert read(SGF, sgf("(;" * 5000 + "B[hh]" + ")" * 5000)).moves == ("h8",)

    def nested(depth):
        text = ""
        for ply in reversed(range(depth)):
            side, column, row = "BW"[ply % 2], "acegikmoqs"[ply % 10], "acegi"[ply // 10]
            text = f"(;{side}[tt])(;{side}[{column}{row}]{text})"
        return sgf("SZ[20]" + text)

    deepest = read(SGF, nested(MAX_VARIATION_DEPTH))
    assert read(SGF, SGF.write(deepest)).annotations == deepest.annotations
    assert not deepest.notices
    with pytest.raises(ValueError, match="line 1: variations are nested more than 40 deep"):
        read(SGF, nested(MAX_VARIATION_DEPTH + 1))


@pytest.mark.parametrize(
    ("body", "moves", "notice"),
    [
        ("AB[aa:ba]AW[hh];W[ii]", ("a15", "h8", "b15", "i7"), "set up were read as moves"),
        (";B[hh]\n;W[];B[aa]", ("h8",), "only up to line 2: 'W[]'"),
        (";B[hh];W[tt]", ("h8",), "places no stone"),
        (";B[hh](;W[ii])\n(;W[jj];B[hh])", ("h8", "i7"), "cut short at line 2: 'B[hh]' is on a point"),
        (";B[hh](;W[ii])(;B[jj])", ("h8", "i7"), "is out of turn"),
        (";B[hh](;W[ii])(;C[x])", ("h8", "i7"), "it has no moves"),
        (";B[hh](;C[x])(;W[ii])", ("h8",), "it replaces no move"),
    ],
)
def test_whatever_is_changed_or_left_out_is_announced(body, moves, notice):
    game = read(SGF, sgf(body))
    assert game.moves == moves
    assert [notice in text for text in game.notices] == [True]


@pytest.mark.parametrize(
    ("body", "rule", "payoffs", "result"),
    [
        ("RE[B+1]" + SIX, "freestyle", (1, 0), ""),
        (SIX + ";W[oo]", "exact", None, ""),
        ("RE[W+F]" + SIX, "exact", (0, 1), ""),
        ("RU[Renju]RE[W+]" + SIX, "renju", (0, 1), ""),
        ("RU[1]RE[Draw]", "exact", (0.5, 0.5), ""),
        ("RE[Void]", "freestyle", None, "Void"),
        ("RE[W+T]" + FIVE, "freestyle", (1, 0), "W+T"),
    ],
)
def test_the_rule_and_the_result_are_kept_as_the_file_gave_them(body, rule, payoffs, result):
    game = read(SGF, sgf(body))
    assert (game.options["rule"], game.outcome and game.outcome.payoffs, game.result) == (
        rule,
        payoffs,
        result,
    )
    again = read(SGF, SGF.write(game))
    assert (again.options, again.tags.get("Result")) == (game.options, game.tags.get("Result"))


@pytest.mark.parametrize(
    ("rule", "names"),
    [
        (
            "renju",
            "RIF,rif rule,Free Renju,Sakata,Yamaguchi,Tarannikov,Taraguchi-10,Soosyrv-8,Jonsson,連珠,4",
        ),
        ("exact", "Standard,Gomoku - Swap 2,Long Pro,1"),
        ("freestyle", "Free-style,freestyle swap2,0,Gomoku,?"),
    ],
)
def test_a_rule_is_known_by_the_names_in_real_files(rule, names):
    for name in names.split(","):
        game = read(SGF, sgf(f"RU[{name}];B[hh]"))
        assert (game.options["rule"], game.notices) == (rule, ())


@pytest.mark.parametrize("name", ["Caro", "Omok", "Japanese", "8", "Drift"])
def test_an_unknown_rule_is_announced_and_kept(name):
    game = read(SGF, sgf(f"RU[{name}];B[hh]"))
    assert game.notices == (f"The rule '{name}' is not known, so the game was read as freestyle.",)
    assert f"RU[{name}]" in SGF.write(game)
    with pytest.raises(ValueError, match=f"after the game was won, and the rule '{name}' is not known"):
        read(SGF, sgf(f"RU[{name}]{FIVE};W[oo]"))


@pytest.mark.parametrize(
    ("result", "payoffs", "termination"),
    [
        ("B+Resign", (1, 0), "resignation"),
        ("W+Time", (0, 1), "time"),
        ("W+F", (0, 1), "abandonment"),
        ("B+1]TE[Black win by time forfeit", (1, 0), "time"),
        ("B+Draw", (0.5, 0.5), "normal"),
    ],
)
def test_an_orc_collection_gives_its_rule_results_and_endings(result, payoffs, termination):
    text = f"(;GM[5]FF[4]SW[NO]5A[ii][jj]GN[Eve-Finn(B) : Sakata rule]RE[{result}]SZ[15];B[hh];W[hg];)\n---\n"
    assert re.search(SGF.marker, text)
    _, game = read_all(SGF, text * 2)
    assert (game.moves, game.options["rule"], game.notices) == (("h8", "h9"), "renju", ())
    assert (game.outcome.payoffs, game.outcome.termination) == (payoffs, termination)
    again = read(SGF, SGF.write(evolve(game, tags={}, outcome=evolve(game.outcome, reason="time to resign"))))
    assert (again.outcome, again.options) == (game.outcome, game.options)
    assert "5A ii jj" in again.annotations[0].comments[0]


@pytest.mark.parametrize(
    "start", ["(;CA[Shift_JIS]", "(;GM[4]\nCA [ Shift_JIS ]", "(;C[CA[x\\]y]CA[Shift_JIS]"]
)
def test_the_declared_encoding_is_found(start):
    assert re.search(SGF.encoding_marker, start)[1] == "Shift_JIS"


def test_a_game_that_was_played_on_gets_its_new_result():
    game = read(SGF, sgf("RE[Void];B[hh]"))
    assert "RE[W+R]" in SGF.write(evolve(game, outcome=RESIGNED))
    assert "RE[" not in SGF.write(evolve(game, moves=("h8", "i9")))


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2021.05.03 10:11:12", "2021-05-03"),
        ("20210503", "2021-05-03"),
        ("2021-02-30", "2021-02"),
        ("03/05/2021", ""),
    ],
)
def test_a_date_is_read_as_far_as_it_is_certain(text, date):
    assert read(SGF, sgf(f"DT[{text}]")).date == date


def test_a_game_played_here_is_written_with_its_day_and_clocks():
    game = Transcript(
        moves=("h8", "a1"),
        players=("Ann", "Bob"),
        date="2026-01-02",
        time_control=(60, 2),
        clocks=(61, 58.25),
    )
    assert SGF.write(game) == (
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]PB[Ann]PW[Bob]DT[2026-01-02]RU[Freestyle]TM[60]OT[2 fischer]\n"
        ";B[hh]BL[61.0];W[ao]WL[58.2])\n"
    )


def test_a_comment_cannot_add_a_move():
    game = Transcript(moves=("h8",), annotations=(Annotation(ply=1, comments=("[%sgf W aa]",)),))
    assert read(SGF, SGF.write(game)).annotations == game.annotations


def test_players_event_date_and_result_pass_through_playoks_format():
    game = read(SGF, ANNOTATED)
    again = read(SGF, SGF.write(read(PLAYOK, PLAYOK.write(game))))
    for field in ("moves", "options", "players", "event", "date"):
        assert getattr(again, field) == getattr(game, field)
    assert again.outcome.payoffs == (0, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;GM[3];B[hh])", r"line 1: 'GM\[3\]' is another game"),
        ("(;GM[5]SZ[7];B[aa])", "is another game"),
        ("(;GM[1]SZ[19];B[pd];W[dp])", "is another game"),
        ("(;SZ[19]AB[pd][dp];W[qq])", "is another game"),
        (sgf("SZ[15:19]"), "not the size of a square board"),
        (sgf("SZ[25]"), "line 1: size must be from 5 to 20"),
        (sgf("\n;B[hh]\n;B[ii]"), r"line 3: 'B\[ii\]' is out of turn"),
        (sgf("C[\n\n];B[pp]"), r"line 3: 'B\[pp\]' is off the 15x15 board"),
        (sgf(";B[h8]"), "is not a point"),
        (sgf(";B[hh]W[ii]"), "a semicolon is missing"),
        (sgf(";B[hh]\nW ii"), "line 2: 'W ii.*' is out of place"),
        (sgf("(;B[hh]);W[ii]"), "is out of place"),
        (sgf("AB[aa][cc]"), "cannot set up 2 black and 0 white"),
        (sgf(";B[hh];AW[aa]"), "only before the first move"),
        (sgf("RU[freestyle]" + SIX + ";W[oo]"), "after the game was won"),
        ("\n(;GM[4];B[hh]", r"line 2: the game is cut short: a \) is missing"),
        ("(;GM[4]C[oh)", "a ] is missing"),
        (sgf(";B[hh]") + "\n;W[ii])", "line 2: there are moves outside"),
        (sgf("C[" + "x" * (5 << 20) + "]"), "over 4 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_game_is_refused_with_its_line(text, message):
    with pytest.raises(ValueError, match=message):
        read_all(SGF, text)


def test_a_game_that_is_cut_short_does_not_swallow_the_next():
    (second,) = read_all(SGF, "(;GM[4];B[hh]\n(;GM[4];B[aa])", skip=1)
    assert (second.moves, second.line) == (("a15",), 2)
