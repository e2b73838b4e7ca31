"""The themes, gains and grades of Chess's puzzles."""

import pytest

from minigames_chess.ai.coach.analyst import ChessAnalyst
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess


def solved(fen, sans):
    """The analyst, and the arguments of its `themes`. The first move sets the puzzle."""
    rules = Chess(Options(position=fen))
    states, line = [rules.start(0)], []
    for san in sans.split():
        line.append(rules.parse(states[-1], san))
        states.append(rules.play(states[-1], line[-1]))
    return ChessAnalyst(rules), states[1], line[1:], states[0]


QUEEN_AND_PAWN = "the queen and a pawn for a bishop"
FORK = "r3k3/7p/8/3N4/8/8/7P/4K3 b - - 0 1", "h6 Nc7+ Kd7 Nxa8"
BACK_RANK = "2r3k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1", "a6 Re8+ Rxe8 Rxe8#"
SMOTHERED = "4r2k/p5pp/7N/8/8/1Q6/8/6K1 b - - 0 1", "a6 Qg8+ Rxg8 Nf7#"
DEFLECTION = "3qk3/p4p2/8/8/2B5/8/8/3QK3 b - - 0 1", "a6 Bxf7+ Kxf7 Qxd8"
DISCOVERY = "6k1/p4ppp/8/3q4/8/3B4/5PPP/3R2K1 b - - 0 1", "a6 Bxh7+ Kxh7 Rxd5"
PIN = "4k3/p7/8/4q3/8/8/5KPP/3R4 b - - 0 1", "a6 Re1 Qxe1+ Kxe1"
SKEWER = "4q3/p7/8/4k3/8/8/5K1P/3R4 b - - 0 1", "a6 Re1+ Kd6 Rxe8"


@pytest.mark.parametrize(
    ("puzzle", "names", "text", "gain"),
    [
        (FORK, ["fork"], "Nc7+ forks the king and the rook on a8.", "a rook"),
        (BACK_RANK, ["back rank mate", "mate in 2"], "Rxe8# is a back-rank mate", ""),
        (SMOTHERED, ["smothered mate", "sacrifice", "mate in 2"], "Nf7# is a smothered mate.", ""),
        (
            DEFLECTION,
            ["deflection", "attacking f2 f7"],
            "Bxf7+ deflects the king from guarding d8.",
            QUEEN_AND_PAWN,
        ),
        (DISCOVERY, ["discovered attack"], "by the rook on d1 on the queen on d5", QUEEN_AND_PAWN),
        (PIN, ["pin"], "After Re1, the queen on e5 is pinned", "the queen for a rook"),
        (SKEWER, ["skewer"], "Re1+ skewers the king and the queen on e8.", "the queen"),
    ],
)
def test_a_tactic_is_named_and_shown_with_its_gain(puzzle, names, text, gain):
    analyst, state, line, before = solved(*puzzle)
    themes = analyst.themes(state, line, before)
    assert [theme.name for theme in themes] == names and text in themes[0].text
    assert analyst.gain(state, line) == gain
    assert not analyst.gain(state, line[:1])


@pytest.mark.parametrize(("first", "themes"), [("Nd5", ["hanging piece"]), ("Nxe4", [])])
def test_a_recapture_takes_no_hanging_piece(first, themes):
    reply = {"Nd5": "Bxd5", "Nxe4": "Rxe4"}[first]
    analyst, *arguments = solved("7k/8/5n2/8/4B3/8/8/4R1K1 b - - 0 1", f"{first} {reply}")
    assert [theme.name for theme in analyst.themes(*arguments)] == themes


@pytest.mark.parametrize(
    "puzzle",
    [
        ("3r2k1/p4ppp/8/8/8/8/4KPPP/3R3R b - - 0 1", "a6 Rd7 Rxd7"),
        ("3r1k2/p3ppp1/5n2/8/8/8/4KPPP/3R3R b - - 0 1", "Ke8 Rxd8+"),
        ("r3k3/7p/8/3N4/8/8/q6P/4K3 b - - 0 1", "Qa1+ Ke2 Qb1 Nc7+ Kd7 Nxa8"),
        ("6k1/p4ppp/8/3n4/8/8/5PPP/3R2K1 b - - 0 1", "a6 Rxd5 h6 Rd8+"),
    ],
    ids=["a loss", "a trade", "still behind", "no more than hung"],
)
def test_what_is_no_gain(puzzle):
    analyst, state, line, _ = solved(*puzzle)
    assert analyst.gain(state, line) == ""


def test_a_mate_in_one_is_graded_easy_and_a_sacrifice_harder():
    puzzles = [("6k1/p4ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1", "a6 Re8#"), BACK_RANK, DISCOVERY]
    grades = [analyst.grade(*arguments) for analyst, *arguments in (solved(*one) for one in puzzles)]
    assert grades == sorted(grades) and grades[0] < 800 < grades[-1]
