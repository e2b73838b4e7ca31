"""The results of games in the files that tournament managers write."""

import io
import json
import re
from itertools import product

import pytest

from minigames_gomoku import GAME
from tests.plugins.gomoku.protocols.support import FIVE, PSQ, QUIET, REC, WRITTEN, read, read_all, replayed


def lines(cells, origin):
    return "".join(f"{column + origin},{row + origin},{7 * ply}\n" for ply, (row, column) in enumerate(cells))


def psq(cells, ending):
    return f"Piskvorky 15x15, 11:11, 0\n{lines(cells, 1)}A.zip\nB.zip\n{ending}\n"


def rec(cells, ending=""):
    return f"Ash\nElm\n{lines(cells, 0)}{ending}"


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("illegal", [[], [[3, 3]], [[-1, -1]], [[15, 0]], [[-2, 999]]])
@pytest.mark.parametrize(("stones", "payoffs"), [(3, (1, 0)), (4, (0, 1))])
def test_a_decided_game_is_lost_by_the_side_to_move_whatever_its_number(number, illegal, stones, payoffs):
    game = read(PSQ, psq(QUIET[:stones] + illegal, f"-1\n{number},Fastgame"))
    assert (len(game.moves), game.outcome.payoffs, game.players) == (stones, payoffs, ("A.zip", "B.zip"))
    assert len(game.notices) == len(illegal)
    for kind in WRITTEN:
        assert read(kind, kind.write(game)).outcome.payoffs == payoffs


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize(("cells", "payoffs"), [(FIVE, (1, 0)), ([[14, 14], *FIVE], (0, 1))])
def test_a_five_decides_whatever_the_number(number, cells, payoffs):
    game = read(PSQ, psq(cells, f"-1\n{number},Freestyle15_1"))
    assert (game.outcome, game.outcome.payoffs, game.result, game.notices) == (
        replayed(game),
        payoffs,
        "",
        (),
    )


def test_a_foul_loses_whether_or_not_its_stone_is_in_the_file():
    cells = [[7, 5], [0, 0], [7, 6], [0, 2], [9, 7], [0, 4], [8, 7], [0, 6], [7, 7]]
    for stones, number in product((8, 9), (1, 2)):
        game = read(PSQ, psq(cells[:stones], f"-1\n{number},Renju"))
        assert (len(game.moves), game.outcome.payoffs, game.notices) == (8, (0, 1), ())


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [
        ("-1", None),
        ("0", None),
        ("-1\n0,Renju", ((0.5, 0.5), "normal")),
        ("15", ((1, 0), "time")),
        ("-2", ((1, 0), "normal")),
    ],
)
def test_the_error_code_tells_how_a_game_ended(ending, outcome):
    first = read(PSQ, psq(QUIET[:3], ending))
    for game in (first, read(PSQ, PSQ.write(first))):
        assert (game.outcome and (game.outcome.payoffs, game.outcome.termination)) == outcome


def test_piskvork_calls_a_nearly_full_board_a_draw():
    points = list(product(range(15), repeat=2))
    sides = [[[row, column] for row, column in points if (row + column // 2) % 2 == side] for side in (0, 1)]
    cells = [cell for pair in zip(*sides, strict=False) for cell in pair][:200]
    assert read(PSQ, psq(cells, "0")).outcome.payoffs == (0.5, 0.5)
    assert read(PSQ, psq(cells[:-1], "0")).outcome is None


def test_a_league_with_another_rule_is_announced():
    assert "The rule 'Caro' is not known" in read(PSQ, psq(FIVE, "-1\n1,Caro")).notices[0]


def test_an_illegal_move_that_is_not_the_last_refuses_the_game():
    with pytest.raises(ValueError, match=r"line 3: .* already taken"):
        read(PSQ, psq([[3, 3], [3, 3], [4, 4]], "-1\n1,Fastgame"))


def test_rec_counts_from_zero_on_a_board_of_twenty():
    texts = [rec(FIVE), rec([[0, 0], [19, 19], [0, 0]]), rec(QUIET[:1], "15\n")]
    for text in texts:
        assert [kind for kind in GAME.formats if re.search(kind.marker, text)] == [REC]
    five, illegal, late = read_all(REC, "".join(texts))
    assert (five.outcome, five.players, five.options["size"]) == (replayed(five), ("Ash", "Elm"), 20)
    assert (illegal.moves, illegal.outcome.payoffs) == (("a20", "t1"), (0, 1))
    assert (late.outcome.payoffs, late.outcome.termination) == ((1, 0), "time")


@pytest.mark.parametrize(
    ("name", "ending", "first", "announced"),
    [
        ("games/0102AsEl01.rec", "", "Ash", False),
        ("games/0102AsEl02.rec", "", "Elm", False),
        ("0102AsEl02.rec", "0", "Ash", False),
        (None, "", "Ash", True),
    ],
)
def test_the_name_of_a_gomotur_file_tells_who_began(name, ending, first, announced):
    file = io.StringIO(rec(FIVE, ending))
    file.name = name
    (game,) = REC.read(file, 0)
    assert (game.players[0], bool(game.notices)) == (first, announced)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ash\n1,1,0\n2,2,0", "begins with two names"),
        (rec([[20, 0], [1, 1]]), "line 3: .* from 0,0 to 19,19"),
    ],
)
def test_a_bad_rec_is_refused_with_its_line(text, message):
    with pytest.raises(ValueError, match=message):
        read(REC, text)


@pytest.mark.parametrize(("number", "players"), [("01", ["AI", "Bee"]), ("02", ["Bee", "AI"])])
def test_the_name_of_a_gomotur_file_says_who_began(minigames, tmp_path, number, players):
    (tmp_path / f"0102AIBe{number}.rec").write_text("AI\nBee\n9,9,0\n9,10,0\n")
    minigames("import", tmp_path / f"0102AIBe{number}.rec")
    assert json.loads(minigames("history", "--json"))[0]["players"] == players
