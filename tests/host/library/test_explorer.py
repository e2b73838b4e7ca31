"""The explorer and its index: against python-chess, on boards with symmetries, and while the games change."""

import shutil
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import chess
import pytest
from attrs import evolve

from minigames_host.config.settings import Settings
from minigames_host.library import indexing, tracing
from minigames_host.library.explorer import Explorer
from minigames_host.library.indexing import Indexer
from minigames_host.library.search import position_from
from minigames_host.library.tracing import Tracer, default_match
from minigames_host.play.match import Match
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.storage import positions
from minigames_host.storage.library import Library
from minigames_host.storage.store import Store
from tests.host.library.support import as_json, found, pgn, random_games, run
from tests.host.library.test_library import add, record


def stored(registry, store, game, *lines, options=None, seed=0):
    installed = registry.game(game)
    for line in lines:
        match = Match.new(installed, options or installed.preset_options(), seed)
        match.replay(line.split(","))
        SavedGame.create(registry, store, match)


def explored(registry, store, game, *moves):
    start = default_match(registry.game(game))
    explorer = Explorer(registry, store, start)
    explorer.indexer.catch_up()
    answer = explorer.explore(position_from(registry, start, moves), 99)
    return {one.move: one.results.games for one in answer.moves}, answer.newest


def test_counts_and_results_are_those_of_python_chess(home, store, monkeypatch):
    for module in (positions, indexing):
        monkeypatch.setattr(module, "SEGMENT_GAMES", 16)
    (home / "settings.toml").write_text('name = "Astrid Lind"')
    games = dict(enumerate(random_games(Random(1), 70), 1))
    for first, last in ((1, 40), (41, 45), (46, 70)):
        run("import", "-", input="\n\n".join(str(games[id]) for id in range(first, last + 1)))
    run("delete", 3, "17-32")
    games = {id: game for id, game in games.items() if id != 3 and not 17 <= id <= 32}
    registry = Registry(Settings(name="Astrid Lind"))
    start = default_match(registry.game("chess"))
    explorer = Explorer(registry, store, start)

    def is_black(game):
        return "lind" in game.headers["Black"].lower() and "lind" not in game.headers["White"].lower()

    for search, is_wanted in (("", bool), ("seat:black", is_black)):
        explorer.limit_to(search)
        played, reached, paths = defaultdict(lambda: defaultdict(set)), defaultdict(set), defaultdict(set)
        for id, game in games.items():
            board = chess.Board()
            for move in [*game.mainline_moves(), None] if is_wanted(game) else ():
                reached[board.epd()].add(id)
                paths[board.epd()].add(tuple(one.uci() for one in board.move_stack))
                if move:
                    played[board.epd()][move.uci()].add(id)
                    board.push(move)
        assert search or any(len(ways) > 1 for ways in paths.values())

        def results(ids):
            counts = Counter(games[id].headers["Result"] for id in ids)
            return len(ids), (counts["1-0"], counts["0-1"]), counts["1/2-1/2"]

        for epd, ids in reached.items():
            answer = explorer.explore(position_from(registry, start, min(paths[epd])), 5)
            assert (answer.results, answer.newest) == (results(ids), sorted(ids, reverse=True)[:5])
            assert {one.move: one.results for one in answer.moves} == {
                move: results(own) for move, own in played[epd].items()
            }


@pytest.mark.parametrize(
    ("game", "lines", "asked", "moves"),
    [
        ("gomoku", ["h8,i9,j9", "h8,g7,g6", "h8,h9"], ["h8"], {"i9": 2, "h9": 1}),
        ("gomoku", ["h8,i9,j9", "h8,g7,f7"], ["h8", "g9"], {"f9": 2}),
        ("morris", ["a7,d7,g7", "e3,e4,e5"], ["g1", "d1"], {"a1": 2}),
        ("reversi", ["f5,d6,c3", "d3,c5,f6"], ["e6", "f4"], {"c3": 2}),
        ("hex", ["a1,b1", "k11,j11", "a11,b11"], ["a1"], {"b1": 2}),
        ("pile", ["take 1,take 2,take 3", "take 2,take 1,take 3"], ["take 1", "take 2"], {"take 3": 2}),
    ],
)
def test_transpositions_and_mirror_images_are_found(registry, store, game, lines, asked, moves):
    stored(registry, store, game, *lines)
    answer, _ = explored(registry, store, game, *asked)
    assert answer == moves


@pytest.mark.parametrize(
    "game", ["chess", "gomoku", "morris", "dual-clash", "checkers", "backgammon", "2048"]
)
def test_each_move_of_a_random_game_is_found_in_its_position(registry, store, game):
    match, random = default_match(registry.game(game)), Random(2)
    while len(match.moves) < 6:
        match.play(random.choice(match.position.legal))
    SavedGame.create(registry, store, match)
    explorer, tracer = Explorer(registry, store, match), Tracer(match)
    explorer.indexer.catch_up()
    for ply, move in enumerate(match.moves):
        before = match.branch(ply)
        [one] = explorer.explore(before, 1).moves
        assert tracer.label(before.position.state, one.move) == tracer.label(before.position.state, move)
        assert explorer.ply_in(1, before) == ply


def test_the_index_follows_moves_deletions_and_a_change_of_keys(registry, store, monkeypatch):
    stored(registry, store, "chess", "e4", "d4")
    assert explored(registry, store, "chess") == ({"d2d4": 1, "e2e4": 1}, [2, 1])
    saved = SavedGame.open(registry, store, 1)
    saved.match.play("c5")
    saved.commit()
    assert explored(registry, store, "chess", "e4") == ({"c7c5": 1}, [1])
    assert (Library(store).ids("sicilian"), Library(store).ids("king's")) == ([1], [])
    monkeypatch.setattr(tracing, "VERSION", -1)
    assert explored(registry, store, "chess") == ({"d2d4": 1, "e2e4": 1}, [2, 1])
    Library(store).delete([1, 2])
    tables = ("facts", "segments", "buckets", "unindexed")
    assert [store.database.read(f"SELECT * FROM {table}") for table in tables] == [[]] * 4


def test_work_that_a_change_or_another_process_overtakes_is_not_stored(registry, store):
    stored(registry, store, "chess", "e4", "d4", "c4")
    slow = Indexer(registry, store)
    assert slow.step() and slow.step() and slow.step()
    Library(store).delete([3])
    with Store() as other:
        Indexer(registry, other).catch_up(most=1)
    saved = SavedGame.open(registry, store, 1)
    saved.match.play("e5")
    saved.commit()
    slow.flush()
    assert slow.waiting == 1
    assert explored(registry, store, "chess") == ({"d2d4": 1, "e2e4": 1}, [2, 1])
    assert explored(registry, store, "chess", "e4")[0] == {"e7e5": 1}


def test_an_operators_list_leaves_their_own_games_whole_in_the_index(registry, store):
    stored(registry, store, "pile", "take 1")
    run("history", "--server")
    assert explored(registry, store, "pile") == ({"take 1": 1}, [1])


def test_an_older_store_is_indexed_whole_although_a_batch_is_cut_short(home, monkeypatch):
    shutil.copy(Path(__file__).parents[2] / "release/0.2/minigames.db", home)
    registry = Registry(Settings())
    with Store() as store, monkeypatch.context() as patch:
        waiting = Indexer(registry, store).waiting
        patch.setattr(type(store.player.facts), "add", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            Indexer(registry, store).catch_up(most=3)
        assert Indexer(registry, store).waiting == waiting > 3 and not store.database.read(
            "SELECT * FROM segments"
        )
    games = [game for game in as_json("history") if game["game"] == "chess"]
    answer = as_json("explore", "chess")
    assert 0 < answer["games"] == len(found("preset:standard game:chess")) <= len(games)
    assert [one["title"] for one in as_json("study", "list")] == ["Analysis"]


def test_games_that_cannot_be_traced_leave_the_queue_and_secrets_are_not_indexed(registry, store):
    add(store, record("a", "b", revision=9), record("a", "b", moves=("nonsense",)), record("a", game="gone"))
    stored(registry, store, "cards", "bluff")
    indexer = Indexer(registry, store)
    indexer.catch_up()
    assert (indexer.waiting, Library(store).ids("player:a")) == (0, [2, 1])
    assert not store.database.read("SELECT * FROM segments")
    assert "hides information" in run("explore", "cards", status=1)


def test_the_explorer_as_a_command_and_in_line_mode(toys, store, minigames):
    games = pgn("1. d4 d5 2. Nf3 Nf6", White="Ann") + pgn("1. Nf3 d5 2. d4 c5", "0-1", White="Bob")
    run("import", "-", input=games)
    answer = as_json("explore", "chess", "1. d4 d5", "Nf3")
    assert [(one["move"], one["games"], one["wins"]) for one in answer["moves"]] == [
        ("g8f6", 1, [1, 0]),
        ("c7c5", 1, [0, 1]),
    ]
    assert [(game["id"], game["ply"]) for game in answer["latest"]] == [(2, 3), (1, 3)]
    assert as_json("explore", "chess", "--search", "white:ann")["moves"][0]["notation"] == "d4"
    assert run("explore", "chess", "--ascii", "--last", 0).isascii()
    assert "does not reach" in run("explore", "chess", "e4", "--open", 1, status=1)
    assert minigames("explore", "chess", "d4", "d5", "Nf3", "--open", 2).startswith("Move 2: d4")
    add(store, record("Ann", "", moves=("take 1", "take 2")), record("Bob", "", moves=("take 2", "take 1")))
    said = minigames("analyse", 3, input="engine\nexplore\nonly bob\ngames\nend\ngames 4\n")
    assert all(part in said for part in ("2 games.", "1 game found by: bob", "Bob – ?", "1.take 2 [take 1]"))


def test_the_shell_indexes_a_backlog_and_the_explorer_opens_a_game_at_its_position(shell, store):
    game = record("Ann", "Bob", moves=("take 1", "take 2", "take 3"))
    add(store, *(evolve(game, seed=seed) for seed in range(40)))
    with shell(columns=100, rows=36) as terminal:
        terminal.wait_for("Your games are indexed")
        terminal.click(*terminal.find("Explorer"))
        terminal.wait_for("40 games")
        terminal.click(*terminal.find("take 1    40"))
        terminal.wait_for("take 2    40")
        terminal.type("=carl\n")
        terminal.wait_for("No games found by: carl")
        terminal.press("=", "ctrl-u", "enter", "@")
        terminal.wait_for("Ann – Bob")
        terminal.press("enter")
        terminal.wait_for("Move 1 of 2: take 1")
        terminal.press("ctrl-c")
        terminal.wait_for_exit()
    assert len(Library(store).ids()) == 40, "browsing saves no study"
