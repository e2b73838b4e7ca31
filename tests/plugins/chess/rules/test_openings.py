"""The names of the openings, and the levels' book."""

from collections import Counter

import chess
import pytest

from minigames import Budget, Scene, Turn
from minigames_chess import GAME
from minigames_chess.ai.levels import LEVELS
from minigames_chess.ai.play.book import choose_book_move
from minigames_chess.ai.settings import STYLES
from minigames_chess.rules.openings import DUBIOUS_MARK, book_positions, opening_name, openings
from minigames_chess.rules.position import Position
from minigames_chess.view.view import ChessView

from ..ai.test_engine import decide
from .test_rules import played


def book_moves(moves, level, seeds=400, **options):
    _, state = played(moves, **options)
    choices = [choose_book_move(state, STYLES[level], seed) for seed in range(seeds)]
    return Counter(choice and choice.move for choice in choices)


def test_every_line_is_legal_distinct_and_found_by_its_position():
    names, ends = set(), set()
    for opening in openings():
        board = chess.Board()
        for word in opening.moves:
            san = word.removesuffix(DUBIOUS_MARK)
            assert board.san_and_push(board.parse_san(san)) == san
        assert opening.name not in names and board.epd() not in ends, opening
        assert opening_name(board.fen()) == opening.name and opening.name.isascii()
        names.add(opening.name)
        ends.add(board.epd())
    assert len(names) >= 150


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("", ""),
        ("e4 e5 Nf3 Nc6 Bb5", "Ruy Lopez"),
        ("e4 e5 Nf3 Nc6 Bb5 h5 Ke2", "Ruy Lopez"),
        ("c4 e6 Nc3 Nf6 d4 Bb4", "Nimzo-Indian Defence"),
        ("Nf3 c5 e4 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6", "Sicilian Defence: Najdorf Variation"),
        ("d4 e6 e4 d5", "French Defence"),
    ],
)
def test_the_panel_names_the_opening_whatever_the_order_of_moves(moves, name):
    rules, state = played(moves)
    panel = "".join(text for _, text in ChessView(rules).draw(Scene(state=state)).panel)
    assert state.opening == name and name in panel


def test_a_given_position_is_named_too():
    assert played("", played("e4 c6")[1].fen)[1].opening == "Caro-Kann Defence"


def test_popular_moves_come_up_more_and_as_often_as_is_claimed():
    drawn = book_moves("", "grandmaster", 1000)
    assert [move for move, _ in drawn.most_common(2)] == ["e2e4", "d2d4"] and len(drawn) > 5
    choice = choose_book_move(played("")[1], STYLES["grandmaster"], 0)
    assert drawn[choice.move] / 1000 == pytest.approx(choice.share, abs=0.05)


def test_weaker_levels_leave_the_book_sooner():
    def plies_in_book(level, seed):
        rules, state = played("")
        while choice := choose_book_move(state, STYLES[level], 100 * seed + state.plies):
            state = rules.play(state, choice.move)
        return state.plies

    totals = [sum(plies_in_book(level.id, seed) for seed in range(40)) for level in LEVELS]
    assert totals == sorted(set(totals))


def test_only_the_lower_levels_play_dubious_moves():
    assert "f7f5" in book_moves("e4 e5 Nf3", "journeyman", 2000)
    for key, position in book_positions().items():
        for seed in range(30 if position.dubious else 0):
            for level in ("master", "grandmaster"):
                choice = choose_book_move(Position(fen=f"{key} 0 1"), STYLES[level], seed)
                assert choice is None or choice.move not in position.dubious


def test_the_book_is_not_used_in_chess960_or_to_repeat_a_position():
    assert set(book_moves("", "grandmaster", 5, variant="chess960", position="518")) == {None}
    assert "g1f3" not in book_moves("Nf3 Nf6 Ng1 Ng8", "grandmaster")


def test_a_book_move_says_so_and_is_scored_by_a_search():
    decision = decide("", "apprentice", moves="e4 e6")
    search, book = decision.notes
    assert decision.summary.endswith("(book: French Defence)") and 0.45 < decision.score < 0.65
    assert (search.decisive, book.decisive) == (False, True)
    assert search.line[0] == decision.move and len(search.line) > 2 and "2 book moves" in book.text


def test_the_coach_searches_where_the_levels_use_the_book():
    rules, state = played("e4")
    turn = Turn(rules=rules, state=state, opponent=GAME.coach.id, budget=Budget(nodes=500))
    assert {note.label for decision in GAME.coach.think(turn) for note in decision.notes} == {"search"}
