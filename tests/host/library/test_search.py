"""Which imported games are the player's own, and finding games by their fields."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minigames_host.config.settings import Settings
from minigames_host.errors import HostError
from minigames_host.library.search import searchable_library
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.storage.store import Store
from tests.host.library.support import as_json, found, pgn, run

DANISH = "1. e4 { [%clk 0:09:58] } e5 { [%clk 0:09:41.5] } 2. d4 exd4 3. c3 dxc3"
GAMES = "".join(
    [
        pgn(
            DANISH, "0-1", White="Lind, Åsa", Black="Wong", Date="2020.03.01", ECO="C21", TimeControl="600+5"
        ),
        pgn("1. e4 c5", "0-1", White="Tal", Black="asa LIND", Date="2021.12.31", ECO="B20", WhiteElo=2700),
        pgn("1. Nf3 d5 2. d4", "1/2-1/2", White="Lind, Åsa", Black="Tal", Date="2022.??.??", WhiteElo=950),
        pgn("1. d4 d5 2. Nf3", White="Kloster", Black="Lindqvist", ECO="B99", Site="Old Town", Round=12),
    ]
)
SEARCHES = {
    "lost": [1],
    "won": [2],
    '"won"': [2, 1],
    "drawn finished": [3],
    "mine": [3, 2, 1],
    "seat:Black": [2],
    "seat:1 lost": [1],
    "white:lind": [3, 1],
    'Black:"lind asa"': [2],
    "player:tal": [3, 2],
    "opponent:tal": [3, 2],
    "opponent:lind": [],
    "danish": [1],
    "opening:sicilian": [2],
    'family:"danish gambit"': [1],
    "eco:B20-B99": [4, 2],
    "eco:b21-99": [4],
    "eco:B": [4, 2],
    "eco:C00..": [1],
    "date:2020..2021": [2, 1],
    "date:2020-2021": [2, 1],
    "date:..2020.03.01": [1],
    "date:>2021": [3],
    "date:2021-12": [2],
    "rating:900..1000": [3],
    "rating:<2700": [3],
    "whiteelo:>=1000": [2],
    "opponentrating:900..": [2],
    "result:lost": [1],
    "result:0-1": [2, 1],
    'site:"old town"': [4],
    "round:1": [],
    "round:12": [4],
    "nosuchtag:x": [],
    'position:"d4 d5 Nf3"': [4, 3],
    'position:"1. d4 d5 2. Nf3" mine': [3],
    "start:2": [2],
    "position:e4": [2, 1],
    "position:4@3": [4, 3],
    "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 2": [2],
    "lost white:lind eco:B20-C99 date:2020..2021": [1],
}


@pytest.fixture
def imported(home):
    (home / "settings.toml").write_text('name = "Åsa Lind"', "utf-8")
    return run("import", "-", input=GAMES)


def test_each_field_finds_its_games(imported, store):
    library = searchable_library(Registry(Settings()), store)
    assert {search: library.ids(search) for search in SEARCHES} == SEARCHES
    assert "neither moves nor a position" in run("history", "--search", "position:e5", status=1)

    parts = st.sampled_from(
        [*SEARCHES, "date:", "eco:", "position:", "..", "<", '"', ":", "9" * 30, "\0", "é²"]
    )

    @settings(max_examples=40)
    @given(st.lists(parts | st.text(max_size=4), max_size=30), st.sampled_from(["", " "]))
    def no_search_breaks(words, gap):
        try:
            assert set(library.ids(gap.join(words))) <= {1, 2, 3, 4}
        except HostError as error:
            assert "position" in str(error) or "no stored game" in str(error)

    no_search_breaks()


def test_your_imported_games_have_results_and_a_side_but_no_rating(imported, store, minigames):
    assert imported.splitlines() == [
        "Imported 4 games (numbers 1 to 4).",
        "3 imported games are yours: 1 won, 1 drawn, 1 lost.",
    ]
    listed = run("history")
    assert "Tal (2700) – asa LIND" in listed and "Danish Gambit" in listed
    assert listed.splitlines()[-1].split() == ["Chess", "Imported", "1", "1", "1", "0"]
    [game] = as_json("history", "--search", "won")
    wanted = {
        "result": "0-1",
        "seat": 1,
        "standing": "won",
        "moves": 2,
        "full_moves": 1,
        "ratings": [2700, None],
    }
    assert game.items() >= wanted.items()
    assert (store.player.prestige(), store.ratings.current("chess")) == (0, None)
    registry = Registry(Settings(name="Lind Asa"))
    assert [SavedGame.open(registry, store, id).match.shown_seat for id in (1, 2, 4)] == [0, 1, None]
    replayed = minigames("replay", 1)
    assert "Move 1: ...e5 (9:41 left)" in replayed and "Move 3: c3" in replayed


def test_the_first_import_offers_the_commonest_name_and_games_follow_the_names(home):
    assert "Lind, Åsa played 3 of the imported games" in run("import", "-", input=GAMES)
    assert "played" not in run("import", "-", input=GAMES.replace("Tal", "Fine"))
    assert found("lost") == []
    assert "5 imported games are yours" in run("alias", "lind", "ÅSA")
    assert found("lost") == [1]
    (home / "settings.toml").write_text('name = "Wong"')
    assert (found("lost"), found("finished 2020")) == ([], [1]), "a game against oneself has no side"
    run("alias", "--remove", "Asa Lind")
    assert (found("mine"), found("won")) == ([1], [1])
    assert "not one of your aliases" in run("alias", "--remove", "Tal", status=1)
    assert "cannot be a name" in run("alias", "?", status=1)
    with Store(player="Ann") as ann:
        assert searchable_library(Registry(Settings()), ann).ids("position:e4 mine") == []


def test_the_shell_opens_your_game_from_your_side_with_its_clocks(shell, tmp_path):
    (tmp_path / "games.pgn").write_text(
        GAMES.replace('"Wong"', '"X"').replace("Lind, Åsa", "Tal", 1), "utf-8"
    )
    with shell("import", tmp_path / "games.pgn") as terminal:
        terminal.wait_for("Tal played 3 of the imported games. Is that you?")
        terminal.type("y\n")
        terminal.wait_for("3 imported games are yours")
    with shell("replay", 3) as terminal:
        assert re.search("h +g +f", terminal.wait_for("Move 0 of 2"))
    with shell("replay", 1) as terminal:
        terminal.wait_for("10:00")
        terminal.press("right", "right")
        assert "9:58" in terminal.wait_for("Move 1 of 3: ...e5") and "9:41" in terminal.screen


@pytest.mark.parametrize(
    ("search", "reason"),
    [
        ("date:zz", '"zz" is not a date'),
        ("tal eventdate:8.3.2021", '"8.3.2021" is not a date'),
        ("date: 2021", "right after date:"),
        ("opponentrating:>high", '">high" is not a rating'),
        ("eco:Z9", '"Z9" is not an ECO code'),
        ("game:ches", 'No game has the id "ches"'),
        ("colour:white", '"colour" was taken for a seat or a tag'),
    ],
)
def test_a_search_that_finds_nothing_names_the_term_that_looks_mistyped(search, reason):
    run("import", "-", input=pgn("1. e4", White="Tal", Date="2021.03.08"))
    assert reason in run("history", "--search", search)
    assert reason in run("explore", "chess", "--search", search)


def test_a_search_that_is_well_formed_gets_no_advice():
    search = 'date:1800..1801-03 rating:>=9000 eco:e98-e99 game:go "spring date:zz"'
    assert run("history", "--search", search) == "No game matches.\n"
