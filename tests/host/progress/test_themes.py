"""Puzzles by theme, and the import of a table of puzzles."""

import gzip
import json
from random import Random

import pytest
from click.testing import CliRunner

from minigames import Challenge
from minigames_host.commands import cli
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from minigames_host.progress.puzzles import run_session
from minigames_host.progress.themes import PuzzleSet
from minigames_host.storage.attempts import Attempt
from minigames_host.storage.imported_puzzles import ImportedPuzzles

THEMED = """
@hookimpl
def minigames_discover(game):
    for number in range(1200 if game.id == "pile" else 0):
        themes = ["last stone"] if number % 3 else ["long game", "last stone"]
        yield Challenge(id=f"p{number}", challenger="", text="Win.", series="puzzles", options={"stones": 3},
                        solutions=[["take 3"]], rating=600 + number, themes=themes)
"""
HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
FORK = "00001,r3k3/7p/8/3N4/8/8/7P/4K3 b - - 0 1,h7h6 d5c7 e8d7 c7a8,1000,80,90,9,crushing fork xRayAttack short,,"
MATE = (
    "00002,6k1/p4ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1,a7a6 e1e8,700,80,90,9,mate mateIn1 attackingF2F7 oneMove,,"
)


@pytest.fixture
def registry(toys, install):
    install("themed", THEMED)
    return Registry(Settings())


def run(*arguments, input="", status=0):
    done = CliRunner().invoke(cli, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def stored(*ids):
    return ImportedPuzzles("chess").with_ids(f"lichess-{id}" for id in ids)


def test_a_run_keeps_to_its_theme_and_names_it_once_solved(registry, store):
    said = run("puzzle", "pile", "--theme", "Long", input="take 3\n" * 6)
    assert (
        said.count("Solved. Themes: long game, last stone.")
        == 6
        == len(store.attempts.tried("pile", "puzzles"))
    )
    assert "long game" in json.loads(run("puzzle", "pile", "--theme", "longGame", "--json"))["themes"]
    assert "choose from: last stone, long game" in run("puzzle", "pile", "--theme", "l", status=1)
    assert "Name the GAME" in run("puzzle", "--theme", "fork", status=2)


def test_the_weakest_themes_go_by_first_answers_in_lines_and_in_the_shell(registry, store, shell):
    for number in range(15):
        store.attempts.save(
            "pile", "puzzles", Attempt(f"p{number}", misses=int(number in (0, 3, 6)), solved=True)
        )
    store.attempts.save("pile", "puzzles", Attempt("p0", solved=True))
    store.attempts.save("pile", "puzzles", Attempt("no longer in any pack"))
    weakest = "Your weakest themes: long game (solved 2 of 5), last stone (solved 12 of 15)."
    assert weakest in run("puzzle", "pile", "--themes")
    with shell() as terminal:
        terminal.wait_for("Today's puzzles")
        terminal.press("end")
        terminal.click(*terminal.find("Puzzle run"))
        terminal.wait_for("Arrows choose, Enter confirms")
        games = [installed.game.id for installed in registry.games_with("puzzles")]
        terminal.press(*["down"] * games.index("pile"), "enter")
        assert "solved 2 of 5" in terminal.wait_for("Your weakest themes")
        terminal.press("down", "enter")
        terminal.wait_for("Puzzles: long game")
        terminal.type("take 3\n")
        terminal.wait_for("Solved. Themes: long game")
    assert "Your weakest themes: long game" in run("ratings", "pile")


@pytest.mark.parametrize("imported", [0, 300])
def test_the_run_keeps_near_the_rating_and_away_from_recent_puzzles(registry, imported):
    puzzles, random, tried = PuzzleSet(registry, registry.game("pile")), Random(1), []
    fields = {"challenger": "", "text": "", "themes": ["long game"]}
    puzzles.imported.add(Challenge(id=f"i{n}", rating=600 + 4 * n, **fields) for n in range(imported))
    for _ in range(100):
        rating = random.randrange(700, 1700)
        puzzle = puzzles.next_puzzle(tried, rating, "long game", {"p300"}, random)
        assert puzzle.id not in [*tried, "p300"] and "long game" in puzzle.themes
        assert abs(puzzle.rating - rating) < 50
        tried.append(puzzle.id)
    assert {id[0] for id in tried} == ({"p", "i"} if imported else {"p"})


def test_an_imported_table_joins_the_run_with_explanations_and_only_once(tmp_path, store):
    illegal = FORK.replace("00001", "00003").replace("d5c7", "d5d6")
    (tmp_path / "table.csv.gz").write_bytes(gzip.compress("\n".join([HEADER, FORK, MATE, illegal]).encode()))
    assert "Imported 3 Chess puzzles." in run("import", tmp_path / "table.csv.gz")
    assert "Imported 0 Chess puzzles. Left out 3" in run("import", tmp_path / "table.csv.gz")
    assert [(one.text, one.themes) for one in stored("00001", "00002")] == [
        ("Find the best move.", ["fork", "x ray attack"]),
        ("Win in 1 move.", ["mate in 1", "attacking f2 f7"]),
    ]
    registry = Registry(Settings())
    exercises = run_session(registry, store, registry.game("chess"), "x-ray").exercises
    for _ in range(3):
        exercise = next(exercises)
        exercise.play("Nc7+")
        exercise.reply()
        exercise.play("Nxa8")
        assert exercise.stage == "solved"
    assert exercise.explanation == "Nc7+ forks the king and the rook on a8. White wins a rook."
    assert "holds puzzles, not games" in run("replay", tmp_path / "table.csv.gz", status=1)


@pytest.mark.parametrize(
    "saved",
    [
        lambda rows: "\ufeff" + "\r\n\r\n".join(rows),
        lambda rows: "\n".join(rows[1:]),
        lambda rows: "\n".join(["My puzzles", *rows, ",,,"]).replace(",", ";"),
        lambda rows: "\n".join("\t".join(f'"{cell}"' for cell in row.split(",")[::-1]) for row in rows),
    ],
    ids=["windows", "no header", "spreadsheet", "other order"],
)
def test_a_table_as_people_save_it(saved):
    run("import", "-", input=saved([HEADER, FORK, MATE]).encode())
    assert [(one.rating, one.solutions) for one in stored("00001", "00002")] == [
        (1000, [["d5c7", "e8d7", "c7a8"]]),
        (700, [["e1e8"]]),
    ]


def test_a_bad_row_is_named_and_the_rows_before_it_are_kept(home):
    table = "\n".join([HEADER, FORK, FORK.replace("1000", "hard"), "00009,cut", MATE])
    assert "line 3 needs a whole number" in run("import", "-", input=table, status=1)
    assert len(stored("00001", "00002")) == 1
    assert "line 4 has too few columns" in run("import", "-", "--skip-bad", input=table)
    assert len(stored("00001", "00002")) == 2
    assert "no column called Moves" in run("import", "-", input="PuzzleId,FEN,Rating\n", status=1)
    (home / "puzzles" / "chess.db").write_text("not a database" * 100)
    assert "Delete that file" in run("puzzle", "chess", "--run", status=1)
