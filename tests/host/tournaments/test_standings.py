"""Tie-breaks against the tables in Mario Held's "Exercises in Tie-Breaking" (FIDE, 2024), and results as text."""

import csv
import io

import pytest

from minigames_host.errors import HostError
from minigames_host.storage.tournaments import Board
from minigames_host.tournaments.results import parse_result
from minigames_host.tournaments.standings import TIE_BREAKS, standings
from minigames_host.ui.text.tables import csv_text
from minigames_host.ui.text.tournaments import boards_lines, crosstable_lines, outlook, standings_lines
from tests.host.tournaments.simulation import field, with_boards

# A line is a round. `1>9` is a win for the first seat, an f marks a forfeit, and a lone player has a bye.
SWISS = """
    1>9 10<2 3=11 12<4 5<13 14>6 7>15 16=8
    13=1 2>7 6<3 15>5 8>14 10>9 11<16 4= 12>
    1=2 3>8 4>13 5>11 16>7 10<15 12>14f 6> 9=
    15<1 2>16 4=3 7=5 6>10 8>13 11>9f
    1=4 3=2 5>10 8<6 11>7 13<14 16>15 9>
"""
POINTS = [3.5, 4, 3.5, 3.5, 2.5, 3, 1.5, 2.5, 1.5, 1, 2.5, 2, 1.5, 2, 2, 3.5]
BUCHHOLZ = [12.5, 13, 15.5, 15, 8.5, 12, 14.5, 13.5, 9, 13, 13.5, 11.5, 14, 11, 12, 12.5]
SONNEBORN_BERGER = [8, 9.5, 10.5, 9.75, 4.25, 6.5, 3.25, 5.25, 2.25, 1.5, 5.75, 4, 4.25, 4.5, 3.5, 7.25]
ROUND_ROBIN = "1=5 2>6 3>4\n1>2 6<3 5>4\n3<1 2>5 4=6\n1<4 2=3 5<6\n6<1 4<2 3>5"


def tournament_of(system, size, rounds):
    boards = []
    for round, line in enumerate(rounds.strip().splitlines(), 1):
        for number, text in enumerate(line.split(), 1):
            [sign] = set(text) & set("<=>")
            seats = tuple(map(int, filter(None, text.removesuffix("f").split(sign))))
            points = {">": (1, 0), "=": (0.5, 0.5), "<": (0, 1)}[sign][: len(seats)]
            absent = seats[1:] if text.endswith("f") else ()
            boards.append(Board(round, number, seats, points, absent, game=1 if seats[1:] else None))
    return with_boards(field(system, size), boards)


def test_the_published_swiss_with_its_byes_forfeits_and_withdrawal():
    tournament = tournament_of("swiss", 16, SWISS)
    rows = standings(tournament)
    assert [row.entrant.id for row in rows[:5]] == [2, 3, 4, 1, 16]
    assert crosstable_lines(tournament, rows)[3].split() == [
        "3",
        "Player",
        "4",
        "3.5",
        "11b1",
        "bye",
        "14w1",
        "2w=",
        "4b=",
    ]
    rows.sort(key=lambda row: row.entrant.id)
    assert [row.points for row in rows] == POINTS
    assert [row.tie_breaks["buchholz"] for row in rows] == BUCHHOLZ
    assert [row.tie_breaks["sonneborn_berger"] for row in rows] == SONNEBORN_BERGER


def test_the_published_round_robin():
    rows = standings(tournament_of("round-robin", 6, ROUND_ROBIN))
    assert [(row.place, row.points, row.tie_breaks["sonneborn_berger"]) for row in rows] == [
        *[(1, 3.5, 9.25), (2, 3.5, 6.25), (2, 3.5, 6.25)],
        *[(4, 1.5, 4.25), (5, 1.5, 3.25), (6, 1.5, 2.25)],
    ]


def test_giving_up_a_contest_never_beats_finishing_it():
    boards = [Board(1, id, (id,), (score,), game=id) for id, score in enumerate([None, -7, -3], 1)]
    rows = standings(with_boards(field("contest", 4, ["You"]), boards))
    assert [(row.entrant.id, row.place, row.points) for row in rows] == [
        (3, 1, -3),
        (2, 2, -7),
        (1, 3, -7),
        (4, 3, -7),
    ]


@pytest.mark.parametrize("system", TIE_BREAKS)
@pytest.mark.parametrize("size", [0, 1, 3])
def test_a_tournament_can_be_shown_before_its_start(system, size):
    tournament = field(system, size)._replace(state="open")
    rows = standings(tournament)
    assert [(row.place, row.points) for row in rows] == [(1, 0)] * size
    assert len(standings_lines(tournament, rows)) == len(crosstable_lines(tournament, rows)) == size + 1
    assert not list(boards_lines(tournament))
    assert outlook(tournament, rows, 1).startswith("You have entered" if size else "You have not entered")


def test_results_are_read_as_people_type_them():
    for text in ("1/2-1/2", "½–½", " 0,5 : 0.5 ", "Draw"):
        assert parse_result(text, 2) == (0.5, 0.5)
    assert (parse_result("0 - 1", 2), parse_result("3-1.5-1.5-0", 4)) == ((0, 1), (3, 1.5, 1.5, 0))
    assert parse_result("12,480", 1) == (12480,)
    for text, seats in (("1-1", 2), ("2-0", 2), ("1", 2), ("nan-0", 2), ("1-0", 3), ("1e9", 1), ("", 1)):
        with pytest.raises(HostError, match="is not a"):
            parse_result(text, seats)


def test_names_stay_text_in_csv():
    marked = ["=1+1", "+a", "-a", "@a", "007", "1e5", "TRUE", "Mar 1", "'a"]
    plain = ['Ann, "the Rook"', "Marta", "Żaneta"]
    [row] = csv.reader(io.StringIO(csv_text([[*marked, *plain, "a;=1", -2.5]])))
    assert row == [*(f"'{name}" for name in marked), *plain, "a;'=1", "-2.5"]
