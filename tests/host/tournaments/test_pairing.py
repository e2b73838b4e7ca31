"""Each system's pairings, over many seeded fields and results."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from minigames_host.storage.tournaments import Board, Entrant
from minigames_host.tournaments.knockout import MOST_TIE_BREAKS
from minigames_host.tournaments.rounds import next_boards
from minigames_host.tournaments.standings import standings
from tests.host.tournaments.simulation import (
    RESULTS,
    dutch_pairs,
    field,
    play_out,
    played,
    score_gaps,
    with_boards,
    without,
)


def at_random(seed):
    chance = Random(seed)
    return lambda board: chance.choice(RESULTS)


def higher_seed_wins(board):
    return (1, 0) if board.seats[0] < board.seats[1] else (0, 1)


def seats_of(tournament):
    return {
        id: "".join(str(board.seats.index(id)) for board in boards if board.is_played)
        for id, boards in tournament.boards_by_entrant().items()
    }


def assert_nobody_meets_twice_or_has_two_byes(tournament):
    assert max(Counter(frozenset(board.seats) for board in tournament.boards).values()) == 1


def assert_absolute_criteria(tournament):
    assert_nobody_meets_twice_or_has_two_byes(tournament)
    for seats in seats_of(tournament).values():
        assert "000" not in seats and "111" not in seats
        assert all(abs(2 * seats[:end].count("0") - end) <= 2 for end in range(len(seats) + 1))


@pytest.mark.parametrize(("size", "rounds"), [(8, 4), (9, 5), (12, 5), (15, 7), (22, 7), (47, 6), (64, 6)])
def test_a_swiss_keeps_the_absolute_criteria(size, rounds):
    for seed in range(max(1, 60 // size)):
        tournament = play_out(field("swiss", size, rounds=rounds), at_random(seed))
        assert_absolute_criteria(tournament)
        for boards in tournament.boards_by_entrant().values():
            assert [board.round for board in boards] == list(range(1, rounds + 1))


@pytest.mark.parametrize("size", range(2, 9))
def test_a_small_swiss_with_as_many_rounds_as_it_can_have_reaches_no_dead_end(size):
    for seed in range(6):
        tournament = play_out(field("swiss", size, rounds=30), at_random(seed))
        assert tournament.round == size - 1 + size % 2
        assert_nobody_meets_twice_or_has_two_byes(tournament)


def test_a_swiss_keeps_the_criteria_through_late_entries_withdrawals_and_forfeits():
    for seed in range(8):
        chance, tournament, gone = Random(seed), field("swiss", 14, rounds=5), []
        while boards := next_boards(tournament, (), 0):
            seated = sorted(id for board in boards for id in board.seats)
            assert seated == sorted(entrant.id for entrant in tournament.active)
            history = tournament.boards_by_entrant()
            for id in (board.seats[0] for board in boards if len(board.seats) == 1):
                assert not any(board.absent and board.points_of(id) for board in history[id])
            forfeit = boards[-2]._replace(points=(1, 0), absent=boards[-2].seats[1:])
            tournament = played(tournament, [*boards[:-2], forfeit, boards[-1]], at_random(chance.random()))
            late = [Entrant(20 + tournament.round * 2 + at, "Late", 0) for at in range(chance.randrange(3))]
            gone += forfeit.absent
            tournament = without(tournament._replace(entrants=(*tournament.entrants, *late)), *gone)
        assert tournament.round == 5
        assert_absolute_criteria(tournament)


@pytest.mark.parametrize("size", [10, 13, 20])
def test_a_swiss_starts_as_the_dutch_system_does_and_then_pairs_scores_at_least_as_closely(size):
    same = total = 0
    for seed in range(3):
        tournament, result = field("swiss", size, rounds=5), at_random(seed)
        for round in range(
            1, 5
        ):  # in the last, the Dutch system lets leaders have a seat three times running
            boards, theirs = next_boards(tournament, (), 0), dutch_pairs(tournament)
            ours = [board.seats for board in boards]
            assert round > 1 or ours == theirs
            assert score_gaps(tournament, ours) <= score_gaps(tournament, theirs)
            assert not {pair[::-1] for pair in ours if pair[1:]} & set(theirs), (
                "the same pair gets the same seats"
            )
            same, total = same + len(set(ours) & set(theirs)), total + len(ours)
            tournament = played(tournament, boards, result)
    assert same > total / 2


@pytest.mark.parametrize("size", [*range(2, 12), 40])
@pytest.mark.parametrize("double", [False, True])
def test_a_round_robin_pairs_everyone_with_balanced_seats(size, double):
    tournament = play_out(field("round-robin", size, double=double), at_random(size))
    games, everyone = [board.seats for board in tournament.boards if board.is_played], range(1, size + 1)
    if double:
        assert sorted(games) == list(permutations(everyone, 2))
    else:
        assert sorted(tuple(sorted(seats)) for seats in games) == list(combinations(everyone, 2))
    for seats in seats_of(tournament).values():
        assert abs(seats.count("0") - seats.count("1")) <= 1
        assert size == 4 or ("000" not in seats and "111" not in seats)
    assert all(len(boards) == tournament.round for boards in tournament.boards_by_entrant().values())
    assert sum(row.points for row in standings(tournament)) == len(games)


def test_whoever_leaves_a_round_robin_forfeits_the_rest():
    tournament = field("round-robin", 4)
    tournament = without(played(tournament, next_boards(tournament, (), 0), higher_seed_wins), 1)
    rows = standings(play_out(tournament, higher_seed_wins))
    assert {row.entrant.id: (row.points, row.games) for row in rows} == {
        1: (1, 1),
        2: (3, 2),
        3: (2, 2),
        4: (0, 3),
    }


@pytest.mark.parametrize("size", [2, 3, 5, 8, 13, 32])
def test_a_knockout_keeps_the_top_seeds_apart_and_gives_them_the_byes(size):
    tournament = play_out(field("knockout", size), higher_seed_wins)
    assert sum(board.is_played for board in tournament.boards) == size - 1
    assert sorted(tournament.boards[-1].seats) == [1, 2]
    byes = sorted(board.seats[0] for board in tournament.boards if not board.game)
    assert byes == list(range(1, 2**tournament.round - size + 1))
    assert [row.place for row in standings(tournament)][:5] == [1, 2, 3, 3, 5][:size]


@pytest.mark.parametrize(
    ("double", "results", "winner"),
    [
        (False, [(0.5, 0.5), (1, 0)], 2),
        (True, [(1, 0), (0.5, 0.5)], 1),
        (True, [(1, 0), (1, 0), (0, 1)], 2),
        (False, [(0.5, 0.5)] * (1 + MOST_TIE_BREAKS), 1),
    ],
)
def test_a_level_knockout_match_goes_to_tie_breaks_with_the_seats_changed(double, results, winner):
    tournament = play_out(field("knockout", 2, double=double), lambda board: results[board.leg - 1])
    assert [board.seats for board in tournament.boards] == ([(1, 2), (2, 1)] * 3)[: len(results)]
    assert [(row.entrant.id, row.place) for row in standings(tournament)] == [(winner, 1), (3 - winner, 2)]


def test_a_knockout_goes_on_when_both_players_of_a_match_forfeit():
    tournament = play_out(without(field("knockout", 4), 1, 4), higher_seed_wins)
    assert standings(tournament)[0].entrant.id == 2 and tournament.boards[-1].seats == (2,)


@pytest.mark.parametrize(("size", "seats"), [(4, 4), (5, 4), (9, 3), (16, 4), (23, 5)])
def test_tables_are_filled_evenly_and_move_their_players_round(size, seats):
    chance = Random(size)
    tournament = play_out(
        field("tables", size, "NESWX"[:seats]), lambda board: chance.sample(range(seats), seats)
    )
    for round in range(1, seats + 1):
        tables = [[*filter(None, board.seats)] for board in tournament.boards if board.round == round]
        assert sorted(id for table in tables for id in table) == list(range(1, size + 1))
        assert len(tables) == -(-size // seats) and max(map(len, tables)) - min(map(len, tables)) <= 1
    for id, boards in tournament.boards_by_entrant().items():
        assert max(Counter(board.seats.index(id) for board in boards).values()) <= (1 if size <= seats else 2)
        assert len({other for board in boards for other in board.others(id)}) >= min(size - 1, seats)


def test_an_arena_pairs_those_who_are_free_and_here_until_its_time_is_up():
    arena = field("arena", 5, minutes=1)._replace(ends=100)
    first, second = (board._replace(game=board.number) for board in next_boards(arena, {1, 2, 3, 4}, 1))
    assert sorted(first.seats + second.seats) == [1, 2, 3, 4]
    arena = with_boards(arena, [first._replace(points=(1, 0), ended=10), second])
    assert next_boards(arena, {1, 2, 3, 4}, 11) == [], "they wait for other opponents"
    assert [board.seats for board in next_boards(arena, {1, 2, 3, 4}, 41)] == [first.seats[::-1]]
    assert [5 in board.seats for board in next_boards(arena, {1, 2, 3, 4, 5}, 11)] == [True]
    assert next_boards(arena, {1, 2, 3, 4, 5}, 101) == [], "the last game is played out"
    assert next_boards(arena._replace(boards=(Board(1, 1, (1, 2), (1, 0)),)), {1, 2}, 101) is None
