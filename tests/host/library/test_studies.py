"""Studies, repertoires and the drill."""

import io

import chess.pgn
import pytest

from minigames_host.config.settings import Settings
from minigames_host.library.studies import Shelf
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry
from minigames_host.progress.drill import drill_session
from minigames_host.ui.text.repertoire import repertoire_notes
from tests.host.library.support import STUDY, as_json, found, pgn, run

DAY = 24 * 3600


def outline():
    return {
        one["title"]: [chapter["name"] for chapter in one["chapters"]] for one in as_json("study", "list")
    }


def chapters(text):
    file = io.StringIO(text)
    games = iter(lambda: chess.pgn.read_game(file), None)
    return [(game.headers["StudyName"], game.headers["ChapterName"], str(game.mainline())) for game in games]


@pytest.fixture
def registry():
    return Registry(Settings())


@pytest.fixture
def repertoire(registry, store):
    run("import", "-", input=STUDY)
    shelf = Shelf(registry, store)
    shelf.set_repertoire(shelf.named("open"), "White")


def test_a_lichess_study_is_listed_apart_and_exports_with_its_chapters(store):
    older = pgn("1. d4", "*", Event="Closed: First steps", Site="https://lichess.org/study/abcdefgh/ijklmnop")
    played = pgn("1. c4", White="Ann", Black="Bob", StudyName="Closed", ChapterName="Ann wins")
    assert "The study Open games has 2 chapters" in run("import", "-", input=STUDY + "\n" + older + played)
    assert outline() == {"Open games": ["Italian", "Sicilian"], "Closed": ["First steps", "Ann wins"]}
    assert [game["id"] for game in as_json("history")] == [4], "a chapter that somebody played is a game too"
    assert (as_json("explore", "chess")["games"], store.games.summaries(9, playing=True)) == (1, [])
    assert "Studies that match: Open games" in run("history", "--search", "italian")
    assert found("study:open") == [2, 1]
    exported = run("study", "export", "OPEN GAMES")
    assert chapters(exported) == chapters(STUDY)
    assert "Left out 2" in run("import", "-", input=exported)

    run("study", "repertoire", 2, "white")
    run("study", "rename", "open", "My 1.e4")
    run("study", "rename", 1, "Alapin", "--chapter", "sic")
    assert as_json("study", "list", "--search", "alapin")[0]["repertoire"] == "White"
    renamed = chapters(run("study", "export", "1.e4"))
    assert renamed[1] == ("My 1.e4", "Alapin", chapters(STUDY)[1][2])
    assert "no study called" in run("study", "delete", "clos", status=1)
    run("study", "delete", "closed")
    assert outline() == {"My 1.e4": ["Italian", "Alapin"]}
    assert "no side called" in run("study", "repertoire", 1, "red", status=1)


def test_the_analysis_board_saves_chapters(toys, minigames):
    assert "in the study Analysis, as 1.take 1" in minigames(
        "analyse", "pile", input="engine\ntake 1\nsave\n"
    )
    minigames("study", "open", "analysis", input="engine\ntitle Heaps: Ten\nend\ntake 2\nsave\n")
    minigames("study", "add", "pile", "heaps", input="engine\ntake 3\nsave\n")
    assert (outline(), as_json("history")) == ({"Heaps": ["Ten", "Chapter 2"]}, [])


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("e4 e5 Nf3 Nc6 Bb5 a6", "You left your repertoire (Open games) with 3.Bb5. It has 3.Bc4."),
        ("e4 e6 d4", "Black left your repertoire (Open games) with 1...e6. It has 1...e5 and 1...c5."),
        (
            "Nf3 Nc6 e4 e5 Bc4 Bc5",
            "The game followed your repertoire (Open games) to the end of its line, 3.Bc4.",
        ),
        ("Nf3 Nf6 Ng1 Ng8 d4", "You left your repertoire (Open games) with 1.Nf3. It has 1.e4."),
        ("e4 c5", "The game never left your repertoire (Open games)."),
    ],
)
def test_a_game_says_who_left_the_repertoire_and_where(repertoire, registry, store, moves, said):
    match = Match.new(registry.game("chess"), {}, imported=True)
    match.replay(moves.split())
    for match.claimed_seat, expected in ((0, [said]), (1, []), (None, [])):
        assert [text for _, text in repertoire_notes(registry, store, match)] == expected


def test_the_drill_plays_the_other_side_and_brings_back_only_what_was_missed(repertoire, registry, store):
    def drill(now, *answers):
        asked, answers = [], iter(answers)
        for exercise in drill_session(registry, store, clock=lambda: now).exercises:
            asked.append(" ".join(exercise.match.described()) or "start")
            while exercise.stage != "solved":
                if exercise.stage == "open":
                    exercise.play(next(answers))
                else:
                    exercise.reply() if exercise.stage == "reply" else exercise.again()
        assert next(answers, None) is None
        return asked

    first = "e4 Nf3 Bb5 Bc4", "e4 Nf3 d4", "e4 Nc3 f4"
    assert drill(1e9, *" ".join(first).split()) == ["start"] * 3
    assert drill(1e9 + 60) == []
    assert drill(1e9 + 700, "Bc4") == ["e4 e5 Nf3 Nc6"]
    assert drill(1e9 + 800) == []
    assert next(drill_session(registry, store, clock=lambda: 1e9 + 30 * DAY).exercises).match.moves == []


def test_the_drill_and_the_end_of_a_game_in_line_mode(repertoire, minigames):
    said = minigames("drill", "open", input="d4\ne4\nNf3\nhint\nBc4\nquit\n")
    parts = ("d4 is not in your repertoire", "Black plays e5", "Play Bc4", "comes back in 10 minutes")
    assert all(part in said for part in parts)
    assert "White left your repertoire (Open games) with 1.f3" in minigames(
        "play", "chess", "--hot-seat", input="f3\ne5\ng4\nQh4\n"
    )
    run("study", "repertoire", "open", "none")
    assert "mark a study as your repertoire" in run("drill", status=1)


def test_the_shell_marks_drills_renames_and_deletes_a_study(shell):
    run("import", "-", input=STUDY)
    with shell(columns=100, rows=36) as terminal:
        terminal.wait_for("Studies")
        terminal.click(*terminal.find("Studies"))
        terminal.wait_for("Chess, 2 chapters")
        terminal.press("r", "down", "down", "enter")
        terminal.wait_for("repertoire as Black")
        terminal.press("d")
        terminal.wait_for("You are Black")
        terminal.type("e5\n")
        terminal.wait_for("White plays Nf3")
        terminal.press("escape")
        terminal.wait_for("2 chapters")
        terminal.press("down", "t", "ctrl-u")
        terminal.type("Giuoco\n")
        terminal.press("down", "delete", "down", "enter")
        terminal.wait_for("1 chapter,")
    assert outline() == {"Open games": ["Giuoco"]}
