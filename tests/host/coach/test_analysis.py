"""The analysis board."""

import io
import re
from random import Random

import chess.pgn
import pytest
from attrs import evolve

from minigames import Annotation, Variation
from minigames_host.coach.lines import line_from, line_text
from minigames_host.coach.searches import Coach, Question
from minigames_host.coach.study import Study
from minigames_host.errors import HostError
from minigames_host.play.match import Match
from minigames_host.play.saved_game import SavedGame
from tests.monkey import monkey

ANNOTATED = """[Event "Club"]

{ Before } 1. e4 { [%clk 0:03:00] best by test } ( { or } 1. d4 $1 d5 ( 1... Nf6 2. c4 ) ) 1... e5 2. Nf3 *
"""
QUEEN_UP = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR b KQkq - 0 23"


def shape(node):
    return node.move, node.remark, node.marks, [shape(child) for child in node.children]


def stored_game(registry, store, moves, **fields):
    match = Match.new(registry.game("pile"), {"stones": 30}, 0, **fields)
    match.replay(moves)
    match.forfeit(0, "resigned")
    return SavedGame.create(registry, store, match).match


@pytest.mark.parametrize("seed", range(20))
def test_any_tree_comes_back_from_the_store_and_the_game_itself_never_changes(registry, store, seed):
    random = Random(seed)
    game = stored_game(registry, store, ["take 1", "take 2", "take 3"][: seed % 4])
    study, original = Study(game), game.record
    for _ in range(3):
        for _ in range(12):
            study.go(random.choice([study.tree.root, *study.tree.root.descendants()]))
            roll = random.random()
            if roll < 0.15 and study.node.branches():
                study.promote()
            elif roll < 0.25 and study.node.parent:
                study.delete()
            elif roll < 0.45:
                study.set_comment(f"note {roll}")
            else:
                study.play(random.choice(study.node.position.legal))
        id = int(re.search(r"game (\d+)", study.save(store))[1])
        assert shape(Study(SavedGame.open(registry, store, id).match).tree.root) == shape(study.tree.root)
        assert evolve(store.games.load(1).state.record, annotations=()) == original
    assert len(store.games.summaries(10)) <= 2
    assert store.games.summaries(10, playing=True) == []


def test_a_variation_that_breaks_the_rules_is_kept_but_not_shown(registry, store):
    broken = Variation(moves=("take 2", "take 9"))
    game = stored_game(registry, store, ["take 1"], annotations=(Annotation(ply=1, variations=(broken,)),))
    study = Study(game)
    assert [node.move for node in study.tree.root.descendants()] == ["take 1"]
    study.play("take 3")
    study.save(store)
    assert store.games.load(1).state.record.annotations[0].variations == (
        Variation(moves=("take 3",)),
        broken,
    )


def test_two_windows_do_not_overwrite_each_others_analysis(registry, store):
    stored_game(registry, store, ["take 1"])
    first, second = (Study(SavedGame.open(registry, store, 1).match) for _ in range(2))
    first.set_comment("first")
    second.set_comment("second")
    assert [first.save(store), second.save(store)] == [
        "Saved with game 1.",
        "Saved as game 2. Game 1 is unchanged.",
    ]
    assert [store.games.load(id).state.record.annotations[0].comments for id in (1, 2)] == [
        ("first",),
        ("second",),
    ]


def test_variations_cannot_be_nested_deeper_than_the_store_allows(registry, store):
    study = Study(Match.new(registry.game("gomoku"), {}, 0, imported=True))
    with pytest.raises(HostError, match="nested any deeper"):
        for _ in range(50):
            study.play(study.node.position.legal[0])
            study.step(-1)
            study.play(Random(study.node.ply).choice(study.node.position.legal[1:]))
    assert study.save(store) == "Saved as game 1."


def test_a_game_that_counts_cannot_be_analysed_until_it_is_over(toys, minigames):
    minigames("play", "pile", input="take 1\n")
    assert "analysed once it is over" in minigames("analyse", status=1)
    assert "no game called 'chesss'" in minigames("analyse", "chesss", status=1)


def test_lines_carry_the_real_move_numbers(registry):
    match = Match.new(registry.game("chess"), {"position": QUEEN_UP}, 0)
    assert line_text(line_from(match, 0, ["e7e5", "e2e4", "g8f6", "illegal"])) == "23...e5 24.e4 Nf6"


def test_line_mode_analyses_a_strangers_game_and_plays_on(toys, minigames, store):
    script = "take 1\nback\ntake 3\ncomment Too many\npromote\nthreat\nnonsense\nsave\nstart\nbest\nplay\nn\n"
    output = minigames("analyse", "pile", "-o", "stones=10", input=script)
    assert re.search(r"Line 1: 100%  1.take 2, .*\nLine 2: 0%  1.take .*\nLine 3: 0%", output)
    for text in (
        "[1.take 3*] (1.take 1)",
        "If East waits with",
        "Nonsense is not a legal move",
        "Saved as game 1.",
    ):
        assert text in output
    assert store.games.load(1).state.record.moves == ("take 3",)
    game = store.games.load(2).state.record
    assert game.assisted and game.moves == ("take 2",) and game.people == (1,)


def test_imported_variations_can_be_walked_changed_and_saved(shell, minigames, tmp_path):
    (file := tmp_path / "game.pgn").write_text(ANNOTATED)
    minigames("import", file)
    with shell("replay") as terminal:
        terminal.wait_for("analyse")
        terminal.press("a")
        assert "(1...Nf6" in terminal.wait_for("1.e4* (1.d4!* d5")
        terminal.press("right")
        terminal.wait_for("best by test")
        terminal.type(";, he said\n")
        terminal.press("down", "right", "down", "ctrl-p")
        terminal.wait_for("1.d4!* Nf6")
        terminal.press("down", "delete", "ctrl-e")  # the engine's lines could hold the same move
        terminal.wait_for(lambda screen: "depth" not in screen and screen.count("2.Nf3") == 1)
        terminal.click(*terminal.find("2.Nf3"))
        terminal.type("Nc6\n")
        terminal.wait_for("2...Nc6  White to move")
        terminal.press("escape")
        terminal.click(*terminal.find("Save them"))
        terminal.wait_for("Saved with game 1.")
    game = chess.pgn.read_game(io.StringIO(minigames("export", "--format", "pgn")))
    assert game.accept(chess.pgn.StringExporter(headers=False, columns=None)) == (
        "{ Before } 1. e4 { [%clk 0:03:00] best by test, he said } ( { or } 1. d4 $1 Nf6 2. c4 ) "
        "1... e5 2. Nf3 ( 2. Nf3 Nc6 ) *"
    )


def test_the_engine_streams_three_lines_from_whites_side_and_shows_the_threat(shell, store):
    with shell("analyse", "chess") as terminal:
        terminal.wait_for("Analysis")
        terminal.type(f"\x1b[200~{QUEEN_UP}\x1b[201~")
        terminal.wait_for(
            lambda screen: len(re.findall(r"│ +-\d+\.\d\d 23\.\.\.", screen)) == 3 and "Thinking" in screen
        )
        terminal.type("e5\nh3\nBc5\nh4\nQf6\nNa3\nh6\nNb1\na6\n!")
        terminal.wait_for(lambda screen: "Black threatens" in screen and "Qxf2+" in screen)
        terminal.press("!")
        terminal.wait_for(lambda screen: "threatens" not in screen and re.search(r"-\d+\.\d\d 28\.", screen))
        terminal.press(">")
        terminal.wait_for(lambda screen: "27...a6  White to move" not in screen)
        terminal.press("ctrl-c")
        assert terminal.wait_for_exit() == 0
    record = store.games.load(1).state.record
    assert record.study and len(record.moves) > 9


def test_a_position_is_set_up_on_the_board_and_played_on_from(shell, store):
    with shell("analyse", "chess") as terminal:
        terminal.wait_for("Analysis")
        terminal.press("ctrl-b")
        terminal.wait_for("Set up a position")
        terminal.press("ctrl-u", "K", "enter")
        assert "Set up a position" in terminal.wait_for("Chess options:")
        terminal.press("up", "up", "k", "down", "down", "down", "left", "R", "tab", "enter")
        terminal.wait_for("Type or click a move")
        terminal.press("ctrl-g")
        terminal.wait_for("Your move")
    record = store.games.load(1).state.record
    board = chess.Board(record.options["position"])
    assert sorted(map(str, board.piece_map().values())) == ["K", "R", "k"] and board.turn == chess.BLACK
    assert record.people == (1,)


def test_an_analyst_that_fails_is_named_and_done_without(install, minigames):
    install(
        "clumsy",
        """
        from tests.toys import HeapOptions, Pile

        class Clumsy(Analyst):
            def criticise(self, state, line, better):
                return 1 / 0

            def first_move_number(self, start):
                return "one"

        @hookimpl
        def minigames_games():
            return [Game(id="clumsy", title="Clumsy", rules=Pile, options=HeapOptions, analyst=Clumsy)]
        """,
    )
    minigames("play", "clumsy", "--hot-seat", "-o", "stones=5", input="take 2\ntake 3\n")
    output = minigames("review")
    assert "its analyst" in output and "1. North's take 2 was a blunder: it loses at once to take 3" in output
    assert "analyst" in minigames("check", "clumsy", "--playouts", 1, status=1)


@pytest.mark.parametrize("game", ["chess", "cards"])
def test_the_board_survives_rough_handling(toys, home, game):
    monkey(["analyse", game], home, seed=1, events=160)
    assert not (home / "minigames.log").exists()


SHUFFLES = {
    "chess": ({}, "Nf3 Nf6 Ng1 Ng8"),
    "morris": ({"position": "W../.W./..W/W....B/B../.B./..B w 0 0"}, "a4-a1 g4-g7 a1-a4 g7-g4"),
}


def drawn_game(registry, store, game):
    """A stored game that has ended by repetition."""
    options, moves = SHUFFLES[game]
    match = Match.new(registry.game(game), options, 0)
    match.replay(moves.split() * 2)
    assert match.outcome.payoffs == (0.5, 0.5)
    return SavedGame.create(registry, store, match).match


@pytest.mark.parametrize("game", SHUFFLES)
@pytest.mark.parametrize("as_study", [False, True])
def test_analysis_goes_on_past_a_draw_and_what_is_saved_replays(registry, store, worker, game, as_study):
    source, random = drawn_game(registry, store, game), Random(1)
    study = Study(source.branch(8) if as_study else source, 8)
    assert study.node.position.waived == source.outcome
    study.play_line(source.moves * 15)
    for _ in range(3):
        study.play(random.choice(study.node.position.legal))
    moves = study.match.moves[:]
    request = Coach(study.match, registry).fixed_request(Question(len(moves), 1))
    assert worker.think(request).decision.move in study.node.position.legal
    assert study.game_from_here().moves == moves

    study.save(store)
    saved = Match(source.installed, store.games.load(2 if as_study else 1).state.record)
    assert saved.moves == (moves if as_study else source.moves)
    assert [node.move for node in Study(saved).tree.root.line()[1:]] == moves


def test_a_study_that_ends_in_a_later_draw_is_saved_as_drawn(registry, store):
    source = drawn_game(registry, store, "chess")
    study = Study(source.branch(8), 8)
    study.play_line(source.moves)
    study.save(store)
    state = store.games.load(2).state
    assert state.finished and Match(source.installed, state.record).outcome == source.outcome


def test_a_typed_list_goes_on_past_a_draw_but_not_past_a_mate(minigames, tmp_path):
    script = "engine\n" + "Nf3 Nf6 Ng1 Ng8 " * 3 + "\nf3 e5 g4 Qh4\na3\nsave\n"
    output = minigames("analyse", "chess", input=script)
    assert "Drawn (threefold repetition), but you can play on. White to move." in output
    assert "The game is over (checkmate)" in output
    minigames("export", 1, "--format", "pgn", "--output", tmp_path / "study.pgn")
    assert "8. g4 Qh4# 0-1" in " ".join((tmp_path / "study.pgn").read_text().split())


@pytest.mark.parametrize(
    ("ending", "saved"), [("\x03", 1), ("\x04", 1), ("quit\nyse\n", 1), ("quit\nn\n", 0)]
)
def test_line_mode_drops_an_analysis_only_when_told_to(shell, store, ending, saved):
    with shell("analyse", "pile", "--lines") as terminal:
        terminal.type("engine\ntake 1\n")
        terminal.wait_for("[1.take 1]")
        terminal.type(ending)
        terminal.wait_for_exit()
    assert len(store.games.summaries(5)) == saved


@pytest.mark.parametrize("mode", [[], ["--lines"]])
def test_quitting_says_so_if_the_analysis_cannot_be_saved(shell, store, mode):
    store.database.read(
        "CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, 'no room'); END"
    )
    with shell("analyse", "pile", *mode) as terminal:
        terminal.wait_for("stones")
        terminal.type("take 1\n")
        terminal.wait_for("1.take 1")
        terminal.type("\x03")
        assert terminal.wait_for_exit() == 1
        terminal.wait_for("Error: your analysis was not saved: cannot use the store")


def test_a_study_keeps_its_tags_when_its_main_line_grows(registry, store):
    source = stored_game(registry, store, ["take 1"], imported=True, study=True, tags={"Annotator": "Ann"})
    study = Study(source, 1)
    study.play("take 2")
    study.save(store)
    record = store.games.load(1).state.record
    assert (record.moves, record.tags["Annotator"]) == (("take 1", "take 2"), "Ann")
