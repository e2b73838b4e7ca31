"""What releases 0.2 and 0.3 stored keeps opening. Add to the files here, but never change or remove what is in them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from minigames_host.authoring.training.selfplay import decide
from minigames_host.config.settings import Settings
from minigames_host.library.importing import read_games
from minigames_host.play.match import Match
from minigames_host.play.new_game import new_match
from minigames_host.play.saved_game import SavedGame, add_missing_scores
from minigames_host.plugins.registry import Registry
from minigames_host.progress.mistakes import mistake_session
from minigames_host.storage.accounts import Login
from minigames_host.storage.imported_puzzles import ImportedPuzzles
from minigames_host.storage.invite_codes import InviteCodes
from minigames_host.storage.records import record_to_json
from minigames_host.storage.store import Store
from tests.release.stored import contents, ending

FOLDER = Path(__file__).parent
EXPECTED = {name: json.loads((FOLDER / name / "expected.json").read_text()) for name in ("0.2", "0.3")}
EXAMPLES = [FOLDER.parents[1] / "examples" / name / f"{name}.py" for name in ("auction", "pig", "whist")]
INVITE_CODE = "join-hfe29-f2gtd-ypdqq-e98ns"
YEAR_2100 = 4_102_444_800


@pytest.fixture
def registry():
    return Registry(Settings(), EXAMPLES)


@pytest.fixture(params=EXPECTED)
def release(request):
    return request.param


@pytest.fixture
def path(release, tmp_path):
    return shutil.copy(FOLDER / release / "minigames.db", tmp_path)


@pytest.fixture
def stored(release):
    return EXPECTED[release]["store"]


def only_the_fields_of(released, present):
    """A later release may add fields to a record, and raises its version."""
    if isinstance(released, dict) and isinstance(present, dict) and released:
        kept = {key: only_the_fields_of(value, present[key]) for key, value in released.items()}
        return kept | ({"version": released["version"]} if "version" in released else {})
    if isinstance(released, list) and isinstance(present, list) and len(released) == len(present):
        return list(map(only_the_fields_of, released, present))
    return present


@pytest.mark.parametrize(
    ("release", "name"), [(one, name) for one in EXPECTED for name in EXPECTED[one]["records"]]
)
def test_a_released_record_is_read_whole_and_replays_to_the_same_end(registry, release, name):
    [match] = read_games(registry, FOLDER / release / name)
    assert json.loads(json.dumps(ending(match))) == EXPECTED[release]["records"][name]
    released = json.loads((FOLDER / release / name).read_text()) | {"imported": True, "shared": False}
    assert only_the_fields_of(released, json.loads(record_to_json(match.record))) == released


def test_a_released_store_opens_whole(registry, path, stored):
    with Store(path) as store:
        assert only_the_fields_of(stored, contents(registry, store)) == stored


def test_its_games_and_mistakes_can_be_played_on(registry, path, stored):
    with Store(path) as store:
        unfinished = [game for game in stored["games"] if game["payoffs"] is None]
        assert unfinished
        for game in unfinished:
            saved = SavedGame.open(registry, store, game["id"])
            move = saved.match.position.legal[0]
            saved.match.play(move)
            saved.commit()
            assert SavedGame.open(registry, store, game["id"]).match.moves == [*game["record"]["moves"], move]
        exercise = next(mistake_session(registry, store, ["chess"], clock=lambda: YEAR_2100).exercises)
        assert exercise.match.moves == stored["progress"]["chess"]["mistakes"][0][0]


def test_the_released_store_has_a_row_in_every_table_that_outlasts_a_connection(path):
    with closing(sqlite3.connect(path)) as database:
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        empty = [name for name in tables if not database.execute(f"SELECT 1 FROM {name}").fetchone()]
    assert empty == ["sessions"]


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_an_upgraded_store_has_the_schema_of_a_new_one_and_a_backup(tmp_path, release):
    def schema(path):
        with Store(path) as store:
            return sorted(store.database.read("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"))

    old = FOLDER / release / "minigames.db"
    assert schema(shutil.copy(old, tmp_path)) == schema(tmp_path / "new.db")
    assert (tmp_path / f"minigames.db.format-{release[-1]}.backup").exists()


@pytest.mark.parametrize("release", ["0.2"])
def test_a_hot_seat_game_from_an_old_store_gets_its_score(registry, path):
    with Store(path) as store:
        saved = SavedGame.create(
            registry, store, new_match(registry, registry.game("chess"), {}, players=["human"])
        )
        saved.match.replay(["f3", "e5", "g4", "Qh4"])
        saved.commit()
        store.database.write(
            "UPDATE games SET caption = replace(caption, '0-1', '') WHERE id = ?", [saved.id]
        )
        add_missing_scores(registry, store)
        assert store.games.summary(saved.id).caption.result == "0-1" and not store.games.without_score()


@pytest.mark.parametrize("release", ["0.3"])
def test_a_released_stores_invite_code_and_index_still_work(minigames, home, path):
    with Store(path) as store:
        assert InviteCodes(store.database).redeem(Login("a new key", code=INVITE_CODE)).name == "eve"
    shutil.copy(path, home)
    assert "e4" in minigames("explore", "chess")


def test_released_puzzles_and_a_trained_file_are_still_used(home):
    for folder in ("puzzles", "trained"):
        shutil.copytree(FOLDER / "0.3" / folder, home / folder)
    [puzzle] = ImportedPuzzles("chess").with_ids(["lichess-own01"])
    assert (puzzle.rating, puzzle.solutions) == (900, [["d8h4"]])
    installed = Registry(Settings(), [FOLDER / "programs-0.3/bridge.py"]).game("bridge").under({})
    assert installed.trained and installed.scale.rating_of("master") == 1771
    opening = decide(Match.new(installed, {}, 0), installed.coach, nodes=50, lines=1).move
    assert opening[0] in "cde" and opening[1] in "345"
