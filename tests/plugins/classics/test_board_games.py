"""Reversi, Checkers, Go and Hex."""

import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

import minigames_classics
from minigames import IllegalMove, Outcome, Profile
from minigames.kit import History
from minigames.options import configure
from minigames.testing import Terminal, check_game
from minigames_classics import GAMES
from minigames_classics.checkers import BOARD, State
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from minigames_host.progress.starts import exercise_of
from tests.plugins.classics.openspiel_referee import REFEREES

LINES = {"reversi": 60, "checkers": 100, "go": 100, "hex": 60}
SMALL = {"go": {"size": 5}, "hex": {"size": 4}}
every_game = pytest.mark.parametrize("name", LINES)


def played(name, moves, start=None, **options):
    rules = configure(GAMES[name], options)[0]
    state = start or rules.start(0)
    for text in moves.split():
        state = rules.play(state, rules.parse(state, text))
    return rules, state


def refusal(name, moves, text, **options):
    rules, state = played(name, moves, **options)
    with pytest.raises(IllegalMove) as refused:
        rules.parse(state, text)
    return str(refused.value)


@every_game
def test_it_keeps_the_contract_in_few_lines(name):
    assert check_game(evolve(GAMES[name], levels=GAMES[name].levels[:1]), options=SMALL.get(name), playouts=1)
    source = Path(minigames_classics.__file__).with_name(f"{name}.py").read_text("utf-8")
    assert len(source.splitlines()) <= LINES[name]


@every_game
def test_it_agrees_with_openspiel(name):
    assert sum(map(REFEREES[name], range(4))) > 100


@pytest.mark.parametrize(("name", "count"), [("reversi", 16), ("checkers", 2), ("go", 8), ("hex", 4)])
def test_the_rules_are_the_same_under_each_symmetry_that_they_claim(name, count):
    rules, state = played(name, "a2 b1" if name == "hex" else "", **SMALL.get(name, {}))
    board, random = rules.board, Random(1)
    assert len(rules.symmetries()) == count

    def image(symmetry, state):
        def turned(pieces):
            return board.pieces(symmetry.apply(pieces.codes()))

        history = {"seen": History(turned(state.pieces))} if name == "go" else {}
        return evolve(state, pieces=turned(state.pieces), turn=state.turn ^ symmetry.swaps_sides, **history)

    def successors(state):
        return [rules.play(state, move) for move in rules.moves(state)]

    def essence(state):
        return state.pieces, state.turn, bool(rules.moves(state))

    for _ in range(14):
        state = image(rules.symmetries()[0], state)
        for symmetry in rules.symmetries():
            expected = {essence(image(symmetry, after)) for after in successors(state)}
            assert set(map(essence, successors(image(symmetry, state)))) == expected
        state = random.choice(successors(state) or [state])


@every_game
def test_its_lessons_can_be_solved_and_its_rival_waits_for_a_first_win(name):
    registry = Registry(Settings())
    installed = registry.game(name)
    lessons = registry.series(installed.game, Profile(), "lessons")
    assert len(lessons) >= 4
    for lesson in lessons:
        for line in lesson.solutions:
            exercise = exercise_of(registry, installed, lesson, "")
            for move in line[::2]:
                exercise.play(move)
                if exercise.stage == "reply":
                    exercise.reply()
            assert exercise.stage == "solved", lesson.id
    assert len(registry.series(installed.game, Profile(), "rivals")) == 1
    weights = [
        minigames_classics.minigames_weight(GAMES[name], Profile(wins={GAMES[name].progress_key: wins}))
        for wins in (0, 1)
    ]
    assert weights == [0, None]


def test_loading_the_plugin_imports_no_rules():
    code = "import sys, minigames_classics; print('minigames.kit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_reversi_ends_early_when_neither_side_can_move():
    rules, state = played("reversi", "e6 f4 e3 f6 g5 d6 e7 f5 c5")
    assert (rules.outcome(state).payoffs, rules.outcome(state).scores) == ((1, 0), (13, 0))
    assert refusal("reversi", "", "a1") == "a1 outflanks no disc"
    assert refusal("reversi", "", "D4") == "d4 is taken"
    assert "not a legal move" in refusal("reversi", "", "pass")


def test_a_game_of_reversi_may_be_pasted_with_no_spaces():
    assert played("reversi", "")[0].split_moves("F5d6c3 d3") == ["F5", "d6", "c3", "d3"]


@pytest.mark.parametrize(
    ("name", "text"), [("reversi", "f5d6"), ("go", "e5 e6"), ("go", "pass e5"), ("hex", "a1 b1")]
)
def test_several_moves_at_once_are_given_no_false_reason(name, text):
    assert "not a legal move" in refusal(name, "", text)


def test_every_classic_gives_way_to_another_plugins_game():
    assert [game.id for game in GAMES.values() if not game.gives_way] == []


def test_hex_swaps_once_by_mirroring():
    rules, state = played("hex", "c2 swap")
    assert (state.pieces, state.turn) == (rules.board.pieces({1: "b3"}), 0)
    assert "swap" not in rules.moves(state) + rules.moves(rules.play(state, "a1"))
    assert "not a legal move" in refusal("hex", "c2", "swap", swap=False)


def draughts(placed):
    return State(BOARD.pieces(placed))


def test_checkers_jumps_are_compulsory_and_whole():
    assert refusal("checkers", "11-15 22-18", "9-13") == "you must jump: 15x22"
    rules, state = played("checkers", "", draughts({2: "10", 1: "14 15 22 23"}))
    assert set(rules.moves(state)) == {"10x17x26x19x10", "10x19x26x17x10"}
    assert rules.outcome(rules.play(state, "10x17x26x19x10")) == Outcome.win(0, "White has no move left")


def test_crowning_ends_a_move_of_checkers():
    rules, state = played("checkers", "22x31", draughts({0: "22", 1: "26 27"}))
    assert state.pieces == rules.board.pieces({2: "31", 1: "27"})


def test_checkers_is_drawn_by_repetition_and_by_forty_quiet_moves():
    kings, shuffle = draughts({2: "1", 3: "32"}), ["1-5", "32-28", "5-1", "28-32"]
    for plies, reason in ((7, None), (8, "the same position three times")):
        rules, state = played("checkers", " ".join(islice(cycle(shuffle), plies)), kings)
        assert rules.outcome(state) == (reason and Outcome.draw(reason))
    late = evolve(kings, quiet=(rules.board.pieces(),) * 78)
    assert rules.outcome(played("checkers", "1-5", late)[1]) is None
    assert "forty moves" in rules.outcome(played("checkers", "1-5 32-28", late)[1]).reason


KO = "d5 e5 e6 f6 e4 f4 a1 g5 f5"


def test_go_names_ko_suicide_and_the_missing_column():
    assert refusal("go", KO, "e5") == "e5 would repeat a position (ko)"
    assert played("go", f"{KO} j9 j1 e5")[1].pieces["f5"] is None
    assert refusal("go", "a2 e5 b1", "a1") == "a1 would have no liberty (suicide)"
    assert refusal("go", "", "i5") == "i5 is not on the board"


def test_go_allows_exactly_the_stones_that_live_and_repeat_nothing():
    """On a small board, long cycles are common."""
    rules, longer_cycles = played("go", "", size=5)[0], 0
    for seed in range(12):
        random, state = Random(seed), rules.start(0)
        seen = [state.pieces]
        for _ in range(120):
            legal = []
            for point in state.pieces.empty:
                after = state.pieces.place(point, state.turn)
                for group in after.of(1 - state.turn).groups():
                    after = after if group.neighbours() & after.empty else after.remove(group)
                if after.group(point).neighbours() & after.empty and after not in seen:
                    legal.append(point)
                longer_cycles += after in seen[:-2]
            assert rules.moves(state) == [*legal, "pass"]
            if not legal and state.passes:
                break
            state = rules.play(state, random.choice(legal or ["pass"]))
            seen.append(state.pieces)
    assert longer_cycles


WALLS = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 pass a3 pass pass"
"""Black has the three columns on the left, but for a white stone on a3."""


@pytest.mark.parametrize(
    ("ending", "scores"),
    [
        ("accept accept", (5, 11)),
        ("A3 accept accept", (15, 10)),
        ("accept dead:a3 accept accept", (15, 10)),
        ("a3 accept resume pass pass", (5, 11)),
        ("a3 accept resume a2 pass a4 pass b3 pass pass", (15, 10)),
    ],
)
def test_go_ends_when_the_players_agree_or_have_played_it_out(ending, scores):
    rules, state = played("go", f"{WALLS} {ending}", size=5, komi=0.5)
    assert rules.outcome(state).scores == scores
    assert rules.outcome(state).payoffs == ((1, 0) if scores[0] > scores[1] else (0, 1))
    assert not rules.outcome(played("go", f"{WALLS} {ending}".rpartition(" ")[0], size=5)[1])


def test_a_whole_komi_can_draw():
    rules, state = played("go", f"{WALLS} a3 accept accept", size=5, komi=5)
    assert rules.outcome(state).payoffs == (0.5, 0.5)


def test_go_is_played_to_its_score_in_a_terminal():
    with Terminal("play", "go", "-o", "size=5", "--hot-seat") as terminal:
        terminal.wait_for("Black to move")
        terminal.type(WALLS.replace(" ", "\n") + "\n")
        terminal.wait_for("Pick any dead stones")
        terminal.type("a3\n")
        assert "×" in terminal.wait_for("Black: 15 points")
        terminal.type("accept\naccept\n")
        terminal.wait_for("17.5 points to 15")


def test_gos_playouts_fill_no_eye_and_end_with_the_board_settled():
    rules = Registry(Settings()).game("go").configure({"size": 9})[0]
    for random in map(Random, range(5)):
        state = rules.start(0)
        while moves := rules.moves(state):
            move = rules.playout_move(state, moves, random)
            assert move in moves and len(rules.prior(state, moves)) == len(moves)
            state = rules.play(state, move)
        assert len(state.pieces.occupied) > 55 and len(state.pieces.empty) >= 2


@pytest.mark.parametrize(("black", "white", "weight"), [("a2 b1", "e5", 0), ("a2 a3 b1 c1", "b2", 1)])
def test_gos_prior_rules_out_a_true_eye_but_not_a_false_one(black, white, weight):
    rules = Registry(Settings()).game("go").configure({"size": 9})[0]
    state = evolve(rules.start(0), pieces=rules.board.pieces({0: black, 1: white}))
    assert rules.prior(state, ["a1", "g7"]) == [weight, 1]
