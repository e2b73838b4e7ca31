"""Finding, listing and deleting stored games, and the notes that a replay shows."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from minigames import Annotation, Outcome, Variation
from minigames.views.canvas import cells
from minigames_host.play.match import Match
from minigames_host.storage import damage
from minigames_host.storage.games import GameState
from minigames_host.storage.library import ImportedGame, Library
from minigames_host.storage.listings import Caption
from minigames_host.storage.records import Record, Seat
from minigames_host.storage.store import Store
from minigames_host.ui.text.history import annotation_lines, history_line

NOTES = (
    Annotation(ply=0, comments=("A short game.",)),
    Annotation(
        ply=1,
        marks=(6, 200),
        comments=("[%clk 0:03:00]", "Too [%cal Ge2e4] timid.\x1b[2J"),
        variations=(
            Variation(
                moves=("take 2", "take 1"), annotations=(Annotation(ply=1, marks=(1,), comments=("wins",)),)
            ),
            Variation(moves=("take 7",)),
        ),
    ),
)


def record(*names, **fields):
    seats = tuple(Seat(name=name) for name in names)
    values = {"game": "pile", "revision": 1, "options": {}, "seed": 0, "imported": True, "moves": ("take 1",)}
    return Record(seats=seats, **values | fields)


def add(store, *records):
    copies = Counter()
    return Library(store).add([ImportedGame.of(one, one.verdict, copies) for one in records])


@pytest.fixture
def library(store):
    won, drawn = Outcome.win(0, "resignation"), Outcome.draw("agreement")
    add(
        store,
        record(
            "Dvořák, Jiří", "Fine", event="Spring Open", date="2021-03-08", verdict=drawn, annotations=NOTES
        ),
        record("Tal", "Sæther", event="Open Spring", date="1960", verdict=won, tags={"Opening": "Benoni"}),
        record("丁立人", "100%_sure", result="+/-", verdict=won),
    )
    return Library(store)


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("DVORAK", [1]),
        ("jiří, dvoř", [1]),
        ("saether", [2]),
        ("立人", [3]),
        ("spring open", [2, 1]),
        ('"spring open"', [1]),
        ("2021.03", [1]),
        ("1-0", [2]),
        ("½-½", [1]),
        ("+/-", [3]),
        ("benoni 1960", [2]),
        ("benoni 2021", []),
        ("%", [3]),
        ("fin", [1]),
        ("pile finished", [3, 2, 1]),
        ("'; DROP TABLE games; --", []),
        (" ", [3, 2, 1]),
    ],
)
def test_a_search_finds_the_games_that_match_every_word(library, query, ids):
    assert [game.id for game in library.find(query, 10)] == ids


@given(st.text(st.characters(), max_size=30))
def test_a_game_is_found_by_any_name_that_it_has(store, name):
    [id] = add(store, record(name, "x", seed=len(Library(store).ids())))
    assert id in Library(store).ids(name.replace('"', " "))


def test_a_game_played_here_is_found_by_how_it_stands(begin, store):
    controller, library = begin(stones=1), Library(store)
    assert (library.ids("first playing"), library.ids("won")) == ([1], [])
    controller.play("take 1")
    assert (library.ids("playing"), library.ids(f"won {store.games.summary(1).day}")) == ([], [1])


def test_players_find_and_delete_only_their_own_games(library, store):
    with Store(player="Ann") as ann, Store(player="Bob") as bob:
        theirs = Library(ann)
        assert (theirs.ids("tal"), theirs.find("", 9), theirs.delete([1, 2, 3])) == ([], [], 0)
        assert add(ann, record("丁立人", "100%_sure", result="+/-")) == [4]
        shared = GameState(record("", "", imported=False, shared=True), False)
        id = ann.games.add(shared, players=[None, bob.player.id])
        assert (Library(bob).ids("ann online"), theirs.ids("bob"), library.ids("ann")) == ([id], [id], [])
        assert (theirs.delete([4, id]), theirs.ids()) == (1, [id])
    assert library.ids() == [3, 2, 1]


def test_the_games_of_a_released_store_are_found(home):
    shutil.copy(Path(__file__).parents[2] / "release/0.1/minigames.db", home)
    with Store() as store:
        games = store.games.summaries(99)
        assert games
        for game in games:
            names = " ".join(seat.name or seat.opponent or "" for seat in game.caption.seats)
            assert game.id in Library(store).ids(f"{game.game} {game.standing} {names}")
        assert 0 < len(Library(store).ids("novice")) < len(games)


def test_history_and_delete_on_the_command_line(library, toys, minigames):
    [game] = json.loads(minigames("history", "--search", "tal", "--json"))
    assert [game[key] for key in ("id", "game", "players", "result")] == [2, "pile", ["Tal", "Sæther"], "1-0"]
    listed = minigames("history", "--search", "spring", "--last", 1)
    assert all(part in listed for part in ("Tal – Sæther", "Open Spring", "1960", "More games match"))
    assert "no stored game 9" in minigames("delete", 1, 9, status=1)
    assert "Deleted 2 games" in minigames("delete", "2-99")
    assert library.ids() == library.ids("pile") == [1]


def test_a_damaged_store_is_read_past_the_gap_that_deleted_games_left(store, monkeypatch):
    monkeypatch.setattr(damage, "LONGEST_GAP", 5)
    ids = add(store, *(record("a", "b", seed=seed) for seed in range(20)))
    Library(store).delete(ids[1:-1])
    copy = damage.salvage(store.database._connection)
    assert copy.execute("SELECT id FROM games ORDER BY id").fetchall() == [(1,), (20,)]
    copy.close()


@given(st.integers(14, 200), st.lists(st.text("a,丁 \x1b", max_size=40), max_size=4))
def test_a_row_fills_its_width_exactly(registry, library, width, names):
    caption = Caption(tuple(Seat(name=name) for name in names), "丁" * 50, "2021-03-08", "1/2-1/2")
    summary = library.find("", 1)[0]._replace(caption=caption)
    assert len(cells(history_line(registry, summary, width))) == width


def test_notes_hide_commands_and_show_marks_and_variations(registry):
    match = Match(registry.game("pile"), evolve(record("a", "b"), annotations=NOTES, result="0-0"))
    assert annotation_lines(match, 0) == ["A short game."]
    marks, comment, *rest = annotation_lines(match, 1)
    assert marks == "?! A dubious move, mark $200."
    assert comment.startswith("Too timid.")
    assert "\x1b" not in comment
    assert rest == ["Instead: take 2! (wins) take 1", "Instead: take 7", "The file gives the result as 0-0"]


def test_the_history_screen_searches_replays_and_deletes(library, store, shell):
    add(store, *(record(f"Filler {number}", "x") for number in range(250)))
    with shell() as terminal:
        terminal.wait_for("Continue Pile")
        terminal.press("end")
        terminal.click(*terminal.find("History"))
        terminal.wait_for("over 100 games")
        terminal.press("end", "end", "end")
        assert "Dvořák" in terminal.wait_for("253 games")
        terminal.type("/spring")
        assert "Filler" not in terminal.wait_for("2 games")
        terminal.press("down", "enter")
        terminal.wait_for("A short game.")
        terminal.press("right")
        assert "%clk" not in terminal.wait_for("take 1?!")
        terminal.press("q", "tab", "delete")
        terminal.wait_for("Delete this game?")
        terminal.press("enter", "delete", "down", "enter")
        terminal.wait_for("Game 1 is deleted")
        terminal.press("/", "ctrl-u")
        terminal.type("filler")
        terminal.press("tab", "delete", "down", "down", "enter")
        terminal.wait_for("Delete 250 games?")
        terminal.press("down", "enter")
        terminal.wait_for("No game matches")
    assert library.ids() == [3, 2]
