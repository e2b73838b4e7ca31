"""PGN for a game that has only rules, and the syntax that every game shares."""

import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve, frozen
from hypothesis import given, settings
from hypothesis import strategies as st

import minigames_chess
import minigames_morris
from minigames import Annotation, Chance, Game, Outcome, Rules, Transcript, Variation, option, pgn_format
from minigames.testing import check_game

PLUGIN = """
from attrs import frozen
from minigames import Game, Outcome, Rules, hookimpl, option, pgn_format

@frozen
class Options:
    stones: int = option(12, between=(1, 30))

class Nim(Rules):
    def __init__(self, options):
        self.stones = options.stones

    def start(self, seed):
        return self.stones, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return ["1", "2", "3"][: state[0]]

    def play(self, state, move):
        return state[0] - int(move), 1 - state[1]

    def outcome(self, state):
        return None if state[0] else Outcome.win(1 - state[1], "the last stone")

NIM = Game(id="nim", title="Nim", rules=Nim, options=Options, formats=(pgn_format("Nim", Nim, Options),))

@hookimpl
def minigames_games():
    return [NIM]
"""
exec(PLUGIN, plugin := {})
NIM = plugin["NIM"]
[NIM_PGN] = NIM.formats
EXAMPLES = Path(__file__).parents[3] / "examples"


def read(format, text):
    return list(format.read(io.StringIO(text), 0))


def test_a_toy_game_gets_pgn_from_one_line():
    assert check_game(NIM)
    played = Transcript(
        moves=("3", "1", "2"),
        options={"stones": 9},
        players=("Ash", "Birch"),
        outcome=Outcome(payoffs=(1, 0), reason="time", termination="time"),
        annotations=(Annotation(ply=2, marks=(2,), variations=(Variation(moves=("2", "1")),)),),
    )
    text = NIM_PGN.write(played)
    assert text == (
        '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[First "Ash"]\n[Second "Birch"]\n'
        '[Result "1-0"]\n[Variant "Nim"]\n[Option_stones "9"]\n[Termination "time forfeit"]\n\n'
        "1. 3 1 $2 ( 1... 2 2. 1 ) 2. 2 1-0\n\n"
    )
    [game] = read(NIM_PGN, text)
    assert evolve(game, tags={}, line=None, verified=False) == played


def test_the_commands_tell_its_files_from_those_of_chess(minigames, tmp_path):
    (plugin := tmp_path / "nim.py").write_text(PLUGIN)
    (file := tmp_path / "club.pgn").write_text('[Event "Club"] [Variant "Nim"]\n1. 3 {Bold} 2?! 0-1\n')
    assert "Nim" in minigames("import", file, "--plugin", plugin)
    assert "1. 3 { Bold } 1... 2 $6 0-1" in minigames("export", "--format", "pgn", "--plugin", plugin)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1. 3\n4 *", r"line 4: move 1\.\.\. 4: 4 is not a legal move"),
        ('[Option_stones "1"] 1. 1 1', r"already over \(the last stone\)"),
        ('[Option_stones "99"] *', "stones must be from 1 to 30"),
        ('[Option_stones "' + "[" * 9999 + '"] *', "in its options"),
        ('[Seed "x"] *', "line 3: its Seed tag is not a whole number"),
        ('[Variant "Standard"] *', "line 3: it is a game of Standard, and not of Nim"),
        ('[FEN "3"] *', "cannot begin from a FEN"),
    ],
    ids=range(7),
)
def test_a_bad_game_is_refused_with_its_place_and_the_next_is_read(text, reason):
    games = NIM_PGN.read(io.StringIO(f'[Event "Bad"]\n\n{text}\n\n[Event "Good"]\n\n1. 2 *'), 0)
    with pytest.raises(ValueError, match=reason):
        next(games)
    assert [game.moves for game in games] == [("2",)]


@frozen
class Table:
    seats: int = option(3, between=(1, 8))
    motto: str = ""


class Chatter(Rules):
    """Any text is a move, and chance says who speaks next."""

    unlisted_moves = True

    def __init__(self, options):
        self.seats = tuple(f"Seat {number}" for number in range(options.seats))

    def start(self, seed):
        return seed

    def turn(self, state):
        return Chance(state).below(len(self.seats))

    def moves(self, state):
        return ["hello"]

    def parse(self, state, text):
        return text

    def play(self, state, move):
        return state + 1

    def outcome(self, state):
        return None


AWKWARD = [
    *'{}()[];%$*.!?"\\\n N=01x',
    "1-0",
    "0-0",
    "1/2",
    " 1. ",
    '\n[Event "a"]',
    "+/-",
    "--",
    "e4",
    "½",
    "null",
]
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=2), max_size=4).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(TEXTS, max_size=6), TEXTS, st.integers(1, 8), st.integers(0, 2**63), st.booleans())
def test_any_moves_options_seed_and_seats_read_back(moves, motto, seats, seed, resigned):
    format, options = pgn_format("Chatter", Chatter, Table), {"seats": seats, "motto": motto}
    payoffs = (0, *[1 / max(seats - 1, 1)] * (seats - 1))
    outcome = Outcome(payoffs=payoffs, reason="resignation", termination="resignation") if resigned else None
    text = format.write(Transcript(moves=tuple(moves), options=options, seed=seed, outcome=outcome))
    found = [(list(game.moves), game.options, game.seed, game.outcome) for game in read(format, text * 2)]
    assert found == [(moves, options, seed, outcome)] * 2
    assert re.search(format.marker, text)


@pytest.mark.parametrize("name", ["connect-four/connect_four", "pig/pig", "whist/whist", "auction/auction"])
def test_the_examples_could_have_pgn(name):
    exec(compile((EXAMPLES / f"{name}.py").read_text(), name, "exec"), module := {"__name__": __name__})
    game: Game = module["minigames_games"]()[0]
    format = pgn_format(game.title, game.rules, game.options)
    assert "[Variant " in format.write(Transcript(moves=()))
    check_game(evolve(game, formats=(format,), levels=()), playouts=1)


@pytest.fixture(
    params=[
        (NIM_PGN, "3", "1", "First"),
        (minigames_chess.GAME.formats[0], "e4", "e5", "White"),
        (minigames_morris.GAME.formats[0], "d6", "f4", "White"),
    ],
    ids=["nim", "chess", "morris"],
)
def dialect(request):
    """A format, its first two moves, and the tag of its first player."""
    return request.param


@pytest.mark.parametrize(("signs", "marks"), [(" +/=", (14,)), ("!? ∓", (5, 17)), ("± $146", (16, 146))])
def test_every_game_reads_the_same_marks(dialect, signs, marks):
    format, first, second, _ = dialect
    [game] = read(format, f"1. {first}{signs} {second} *")
    assert (len(game.moves), game.annotations) == (2, (Annotation(ply=1, marks=marks),))


def test_a_repeated_tag_makes_a_notice_and_not_a_second_game(dialect):
    format, first, _, seat = dialect
    [game] = read(format, f'[Event "Club"]\n[{seat} "Ash"]\n[{seat} "Birch"]\n\n; Early\n1. {first} *')
    assert (game.players[0], game.annotations[0].comments) == ("Birch", ("Early",))
    assert [f"more than one {seat} tag" in notice for notice in game.notices] == [True]


@pytest.mark.parametrize(
    ("termination", "tag", "result"),
    [
        ("time", "time forfeit", "1-0"),
        ("abandonment", "abandoned", "1-0"),
        ("resignation", None, "1-0"),
        ("abort", "abandoned", "*"),
    ],
)
def test_the_termination_is_written_whatever_the_reason_says(dialect, termination, tag, result):
    format = dialect[0]
    outcome = Outcome(payoffs=(1, 0), reason="Time ran out of time", termination=termination)
    [game] = read(format, text := format.write(Transcript(moves=(), outcome=outcome)))
    assert game.tags.get("Termination") == tag and f'[Result "{result}"]' in text
    assert (game.outcome.termination if game.outcome else "abort") == termination


def test_a_long_comment_that_quotes_a_game_stays_a_comment(dialect):
    format, first, *_ = dialect
    [game] = read(format, f"1. {first} *")
    comment = "long " * 2000 + '\n[Event "Other"]'
    [back] = read(format, format.write(evolve(game, annotations=(Annotation(ply=1, comments=(comment,)),))))
    assert back.annotations[0].comments[0].split() == comment.split()


def test_declaring_the_format_loads_none_of_its_parts():
    code = "import sys, minigames_chess, minigames_morris, minigames; minigames.pgn_format('A', object)\n"
    code += "print([name for name in sys.modules if name.startswith('minigames.formats.pgn.')])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
