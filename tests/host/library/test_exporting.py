"""What an export keeps back, and how `import` recognises the games that the library already has."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from minigames import Annotation, Outcome
from minigames_host.config.settings import Settings
from minigames_host.library.exporting import Withheld, export_all, export_text
from minigames_host.library.formats import formats_of
from minigames_host.play.match import Match
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.storage import damage
from minigames_host.storage.library import Library
from minigames_host.storage.records import Seat, TimeControl, record_to_json
from minigames_host.storage.reviews import MoveReview, Review
from minigames_host.storage.store import Store
from tests.host.library.test_importing import ANNOTATED, pgn, run

__all__ = ["run"]

ROOT = Path(__file__).parents[3]
EXAMPLES = [ROOT / "examples" / name / f"{name}.py" for name in ("auction", "pig", "whist")]
WITH_EXAMPLES = [word for path in EXAMPLES for word in ("--plugin", path)]
RULE_SETS = [
    ("chess", {}),
    ("chess", {"variant": "chess960"}),
    ("gomoku", {"size": 9}),
    ("gomoku", {"rule": "renju"}),
    ("gomoku", {"opening": "swap2"}),
    ("morris", {}),
]


@pytest.fixture
def registry():
    return Registry(Settings(), EXAMPLES)


def played(registry, game, options, plies, seed=1, **fields):
    match, chance = Match.new(registry.game(game), options, seed, **fields), Random(seed)
    while len(match.moves) < plies and not match.outcome:
        match.play(chance.choice(match.position.legal), chance.random())
    return match


def reviewed(match):
    other = next(move for move in match.positions[0].legal if move != match.moves[0])
    first = MoveReview(
        move=match.moves[0], best_score=1, score=0, judgement="blunder", better=(other,), comment="A blunder."
    )
    moves = (first, *(MoveReview(move=move) for move in match.moves[1:]))
    return evolve(match.record, review=Review(coach="", moves=moves))


def count(store):
    return len(Library(store).ids())


def store_every_kind(registry, store, game, options):
    kinds = [
        {"seats": (Seat(), Seat(opponent="novice")), "level": "novice"},
        {"seats": (Seat(opponent="novice", name="Old Tom"), Seat()), "clock": TimeControl(seconds=900)},
        {},
        {"seats": (Seat(name="Ann [2]"), Seat(name="Бob")), "shared": True},
        {"imported": True, "study": True, "event": "Analysis"},
    ]
    for seed, fields in enumerate(kinds):
        for plies in (0, 3, 4, 12):
            match = played(registry, game, options, plies, seed, **fields)
            if plies == 3:
                match.draw("aborted", "abort")
            if plies == 12:
                match.forfeit(seed % 2, "resigned", "resignation")
                match.header = evolve(reviewed(match), annotations=(Annotation(ply=2, comments=("Hm }",)),))
            store.games.add(match.state)
    for _ in range(2):
        store.games.add(played(registry, game, options, 90).state)


def formats_with_moves(registry, game):
    own = formats_of([registry.game(game)], writing=True)
    return ["minigames", *(one.full_name for one in own if one.format.read)]


@pytest.mark.parametrize(("game", "options"), RULE_SETS)
def test_no_export_of_a_game_made_here_is_stored_again(run, registry, store, game, options):
    store_every_kind(registry, store, game, options)
    ids = Library(store).ids()
    for format in formats_with_moves(registry, game):
        texts = list(export_all(registry, store, format, on_failure=print))
        if not texts:
            assert options == {"size": 9}, "only a format that has no place for the size may refuse them all"
            continue
        said = run("import", "-", "--skip-bad", "--format", format, input="".join(texts))
        assert "Imported 0 games" in said, format
        assert "Left out 1 game" in run("import", "-", "--format", format, input=texts[-1])
    assert Library(store).ids() == ids


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_no_export_of_a_released_store_is_stored_again(run, home, registry, release):
    shutil.copy(ROOT / "tests/release" / release / "minigames.db", home)
    with Store() as store:
        before = count(store)
        for format in {
            "minigames",
            *(one.full_name for one in formats_of(registry.games.values()) if one.format.write),
        }:
            if text := "".join(export_all(registry, store, format, on_failure=print)):
                said = run(*WITH_EXAMPLES, "import", "-", "--skip-bad", "--format", format, input=text)
                assert "Left out" in said
        assert count(store) == before


@pytest.mark.parametrize("has_fingerprint", [True, False])
def test_an_imported_game_is_recognised_in_its_file_and_in_each_export(run, store, has_fingerprint):
    text = ANNOTATED + "".join(pgn(name, "1. f3 e5 2. g4 Qh4#", "0-1") for name in "ABCDEFGHIJKK")
    run("import", "-", input=text)
    if not has_fingerprint:
        store.database.write("UPDATE games SET fingerprint = NULL")
    for again in (text, run("export", "--all"), run("export", "--all", "--format", "pgn")):
        assert "Imported 0 games. Left out 13" in run("import", "-", input=again)


def test_an_export_is_recognised_after_its_game_was_reviewed(run, registry, store):
    match = played(registry, "chess", {}, 6)
    store.games.add(match.state)
    texts = [run("export", "--format", format) for format in ("minigames", "pgn")]
    store.games.annotate(1, reviewed(match))
    for text in texts:
        assert "Left out 1 game" in run("import", "-", input=text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ash", "Elm"),
        ('"3"', '"4"'),
        ("2024", "2023"),
        ("Club night", "Open"),
        ("+/-", "1-0"),
        ("Sharp.", "Dull."),
        ("e4!", "e4?"),
        ("$14", "$14 2. c4"),
        ("c5 ", "c5 { New. } "),
        ("[Round", '[ECO "B20"]\n[Round'),
    ],
)
def test_the_same_moves_with_anything_new_are_stored(run, store, old, new):
    run("import", "-", input=ANNOTATED)
    run(
        "import",
        "-",
        input=run("export", "--format", "pgn").replace("$1 ", "!").replace("e4 !", "e4!").replace(old, new),
    )
    assert count(store) == 2


def test_a_record_with_a_new_review_seed_opponent_or_ending_is_stored(run, registry, store):
    match = played(registry, "chess", {}, 6)
    match.forfeit(0, "resigned", "resignation")
    run("import", "-", input=record_to_json(match.record))
    others = [
        reviewed(match),
        evolve(match.record, seed=2),
        evolve(match.record, seats=(Seat(), Seat(opponent="master"))),
        evolve(match.record, verdict=evolve(match.verdict, reason="White ran out of time")),
    ]
    for number, record in enumerate(others, 2):
        for _ in range(2):
            run("import", "-", input=record_to_json(record))
            assert count(store) == number


def test_a_stored_game_stands_for_only_one_of_a_file(run, registry, store):
    store.games.add(played(registry, "chess", {}, 4).state)
    assert "Imported 1 game. Left out 1" in run("import", "-", input=run("export", "--format", "pgn") * 2)


@pytest.mark.parametrize(("change", "games"), [("play on", 1), ("rewrite", 2), ("delete the comment", 2)])
def test_a_changed_game_is_imported_again_only_if_something_was_lost(run, registry, store, change, games):
    text = pgn("A", "1. e4 e5 2. Nf3 { A note. } (2. f4)", "*")
    run("import", "-", input=text)
    saved = SavedGame.open(registry, store, 1)
    if change == "delete the comment":
        store.games.annotate(1, evolve(saved.match.record, annotations=()))
    else:
        saved.match.rewind(3 if change == "play on" else 1)
        saved.match.play("d5")
        saved.commit()
    for _ in range(2):
        run("import", "-", input=text)
        assert count(store) == games


@pytest.mark.parametrize(("kept", "games"), [(4, 1), (2, 2)])
def test_a_backup_is_left_out_if_its_game_has_only_gone_on(run, registry, store, kept, games):
    saved = SavedGame.create(
        registry, store, played(registry, "chess", {}, 4, seats=(Seat(), Seat(opponent="novice")))
    )
    store.database.write("UPDATE games SET updated = updated - 200000")
    backup = run("export", "--all")
    saved.match.rewind(kept)
    saved.match.forfeit(0, "resigned", "resignation")
    saved.commit()
    run("import", "-", input=backup)
    assert count(store) == games


def test_another_players_game_is_no_duplicate(run, registry, store):
    with Store(player="Ann") as other:
        other.games.add(played(registry, "chess", {}, 4).state)
        run("import", "-", input=export_text(registry, other, 1))
    assert count(store) == 1


@pytest.mark.parametrize("game", ["auction", "pig", "whist"])
def test_an_unfinished_game_with_secrets_is_exported_only_when_it_is_over(run, registry, store, game):
    store.games.add(played(registry, "chess", {"variant": "chess960"}, 2).state)
    saved = SavedGame.create(registry, store, played(registry, game, {}, 1, seed=987_654_321))
    assert "when the game is over" in run(*WITH_EXAMPLES, "export", status=1)
    said = run(*WITH_EXAMPLES, "export", "--all")
    assert ("Left out: game 2" in said, "chess960" in said, "987654321" in said) == (True, True, False)
    saved.match.draw("by agreement", "agreement")
    saved.commit()
    assert json.loads(run(*WITH_EXAMPLES, "export"))["seed"] == 987_654_321


@pytest.mark.parametrize(
    ("game", "status", "said"), [("whist", 1, "without its seed"), ("gomoku", 0, "Left out 1")]
)
def test_without_its_plugin_an_unfinished_game_is_exported_without_its_seed(
    run, registry, store, game, status, said
):
    store.games.add(played(registry, game, {}, 2, seed=987_654_321).state)
    notices = []
    text = export_text(Registry(Settings(disabled=("gomoku",))), store, 1, notify=notices.append)
    assert ("987654321" in text, len(json.loads(text)["moves"]), len(notices)) == (False, 2, 1)
    assert said in run(*WITH_EXAMPLES, "import", "-", input=text, status=status)


def test_a_damaged_store_gives_up_every_game_that_is_the_players_alone(registry, monkeypatch):
    with Store() as store:
        for shared in (False, True):
            store.games.add(played(registry, "whist", {}, 2, seed=77, shared=shared).state)
    monkeypatch.setattr(damage, "is_intact", lambda *_: False)
    with Store() as store:
        for plugins in (registry, Registry(Settings())):
            assert json.loads(export_text(plugins, store, 1))["seed"] == 77
            with pytest.raises(Withheld):
                export_text(plugins, store, 2)


def test_an_aborted_game_has_no_result_in_a_file(run, registry, store, monkeypatch, tmp_path):
    match = played(registry, "chess", {}, 1)
    match.conclude(Outcome(payoffs=(0.5, 0.5), reason="aborted", termination="abort"))
    store.games.add(match.state)
    assert '[Result "*"]' in run("export", "--format", "pgn")
    native = run("export")
    monkeypatch.setenv("MINIGAMES_HOME", str(tmp_path))
    run("import", "-", input=native)
    assert "1/2" not in run("history", "--json")
