"""`minigames train`, on games so small that a few seconds teach them."""

import fcntl
import io
import json
import os
import pickle
import random
import shutil
import signal
import subprocess
import sys
import zipfile
import zlib
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
import pytest
from attrs import evolve

from minigames import Profile
from minigames.testing import Terminal
from minigames_host.authoring.training import run, scale
from minigames_host.authoring.training.calibration import fit_calibration
from minigames_host.authoring.training.curve import Best, Curve
from minigames_host.authoring.training.duels import Duel
from minigames_host.authoring.training.folder import read_stored
from minigames_host.authoring.training.jobs import Parcel, Round, Subject, Table, find_puzzles
from minigames_host.authoring.training.verdict import judged
from minigames_host.config.settings import Settings
from minigames_host.errors import HostError
from minigames_host.play.new_game import new_match
from minigames_host.play.rated_games import why_unrated
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.fingerprint import fingerprint
from minigames_host.plugins.registry import Registry
from minigames_host.plugins.trained_files import Calibration, Tally, read_model, read_trained, write_trained
from minigames_host.plugins.trained_games import file_name
from minigames_host.plugins.trained_levels import calibrated
from minigames_host.progress.starts import exercise_of
from tests.processes import alive, eventually, run_module

RACE = """
import os
import signal
import time
from pathlib import Path

from attrs import frozen

from minigames import Budget, Decision, Game, Outcome, Preset, Rules, hookimpl, ladder, option


@frozen
class Options:
    goal: int = option(12, between=(4, 30))


@frozen
class Track:
    places: tuple[int, int] = (0, 0)
    mover: int = 0


class Race(Rules):
    def __init__(self, options):
        self.goal = options.goal

    def start(self, seed):
        return Track()

    def turn(self, state):
        return state.mover

    def moves(self, state):
        return [] if self.outcome(state) else ["1", "2", "3"]

    def play(self, state, move):
        places = list(state.places)
        places[state.mover] += int(move)  # the step
        return Track(tuple(places), 1 - state.mover)

    def outcome(self, state):
        return Outcome.win(1 - state.mover, "home") if max(state.places) >= self.goal else None


def dawdle(turn):
    yield Decision(move="1", summary="dawdles")


@hookimpl
def minigames_games():
    own = {"levels": ladder(dawdle, *[Budget()] * 5), "trained": Path(__file__).with_name("shipped")}
    presets = [Preset(id=id, title=id.title(), options={"goal": goal}) for id, goal in (("usual", 12), ("long", 20))]
    return [
        Game(id="race", title="Race", rules=Race, options=Options, presets=presets, revision=1, **own),
        Game(id="free", title="Free race", rules=Race, options=Options),
    ]
"""
"""The untrained levels of `race` play as badly as can be, so that any learning at all is better."""
NEEDS_NO_NUMPY = """
import sys
from pathlib import Path
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
import minigames_host.ui.shell.screens.new_game, minigames_host.ui.shell.screens.training
registry = Registry(Settings(), [Path(sys.argv[1])])
assert registry.game("race").under({}).trained and "numpy" not in sys.modules
"""


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    """The file and the output of one run, which pytest's workers share."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "first-run"
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "output").exists():
            (folder / "race.py").write_text(RACE)
            (folder / "settings.toml").write_text("cores = 1")
            arguments = ("train", "race", "--minutes", "0.15", "--plugin", folder / "race.py")
            output = run_module(
                "minigames_host", *arguments, env={**os.environ, "MINIGAMES_HOME": str(folder)}
            )
            (folder / "output").write_text(output)
    [file] = (folder / "trained").iterdir()
    return file, (folder / "output").read_text()


@pytest.fixture
def plugin(tmp_path, home):
    (home / "settings.toml").write_text("cores = 1")
    (tmp_path / "race.py").write_text(RACE)
    yield tmp_path / "race.py"
    sys.modules.pop("race", None)


@pytest.fixture
def trained(first_run, home):
    (home / "trained").mkdir()
    return Path(shutil.copy(first_run[0], home / "trained"))


def registry_of(plugin, *changes):
    sys.modules.pop("race", None)
    plugin.write_text(RACE.replace(*changes) if changes else RACE)
    shutil.rmtree(plugin.with_name("__pycache__"), ignore_errors=True)
    return Registry(Settings(cores=1), [plugin])


def rewrite(path, changed, *, sealed=False):
    """With `sealed`, the checksums are put right too, as only a forger would."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changed
    if sealed:
        record = json.loads(members.pop("training.json"))
        record["checksums"] = {name: zlib.crc32(content) for name, content in members.items()}
        members["training.json"] = json.dumps(record)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def test_a_run_reports_its_curve_its_verdict_and_its_levels(first_run):
    file, output = first_run
    training = read_trained(file).training
    assert "Minutes" in output and "better than the untrained search" in output and "no better" not in output
    assert f"Grandmaster {training.scale.levels[-1]}" in output and training.curve and training.games > 0
    with np.load(file, allow_pickle=False) as arrays:
        assert {arrays[name].dtype for name in read_model(file).weights} == {np.dtype("float16")}


def test_every_level_and_number_plays_from_the_file_and_the_untrained_search_keeps_a_name(
    query, plugin, trained
):
    levels = read_trained(trained).training.scale.levels
    names = ["novice", "master", str(levels[2] + 1), "grandmaster", "untrained"]
    asked = [{"game": "race", "level": name, "seconds": 0.05, "moves": list("313131")} for name in names]
    *replies, untrained, other = query(*asked, asked[3] | {"preset": "long"}, arguments=["--plugin", plugin])
    assert all(reply["notes"] and reply["summary"] != "dawdles" for reply in replies)
    assert (replies[-1]["move"], replies[-1]["score"]) == ("3", 1)
    assert untrained["summary"] == other["summary"] == "dawdles"


def test_the_shell_needs_no_numpy_for_a_trained_game(plugin, trained):
    subprocess.run([sys.executable, "-c", NEEDS_NO_NUMPY, plugin], check=True)


def test_a_running_program_takes_up_a_file_that_is_added_or_removed(plugin, first_run, home):
    race = registry_of(plugin).game("race")
    assert not race.under({}).trained
    for folder in (home / "trained", plugin.with_name("shipped")):
        folder.mkdir()
        copy = Path(shutil.copy(first_run[0], folder))
        assert race.under({"goal": 12}).trained.path == copy and not race.under({"goal": 13}).trained
        copy.unlink()
        assert not race.under({}).trained


def test_a_plugin_of_one_file_brings_the_folder_beside_it(plugin, first_run):
    plugin.with_suffix(".trained").mkdir()
    shutil.copy(first_run[0], plugin.with_suffix(".trained"))
    assert registry_of(plugin, ", **own)", ")").game("race").under({}).trained


def test_a_files_puzzles_are_offered_and_can_be_solved(plugin, trained):
    registry, training, model = registry_of(plugin), read_trained(trained).training, read_model(trained)
    race, table = registry.game("race"), Table(registry, Subject("race", {}, 60))
    puzzles = eventually(lambda: find_puzzles(table, Parcel.of(model), training.scale, Calibration(), 0.3))
    write_trained(trained, training, model, puzzles)
    assert registry.has_series(race.game, "puzzles")
    assert {one.id for one in registry.series(race.game, Profile(), "puzzles")} == {one.id for one in puzzles}
    for puzzle in registry.series(race.game, Profile(), "puzzles"):
        exercise = exercise_of(registry, race, puzzle, "")
        for move in puzzle.solutions[0][::2]:
            exercise.play(move)
            if exercise.stage == "reply":
                exercise.reply()
        assert exercise.stage == "solved"


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def with_record(path, **fields):
    write_trained(path, evolve(read_trained(path).training, **fields), read_model(path))


DAMAGE = {
    "empty": (lambda path: path.write_bytes(b""), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:-40]), "damaged"),
    "a flipped bit": (flip_a_bit, "damaged"),
    "a pickle": (lambda path: path.write_bytes(pickle.dumps(print)), "damaged"),
    "other arrays": (lambda path: np.savez(path, a=np.zeros(3)), "did not write it"),
    "a folder": (lambda path: (path.unlink(), path.mkdir()), "not a plain file"),
    "edited": (lambda path: rewrite(path, {"design.json": "{}"}), "has been changed"),
    "a zip bomb": (
        lambda path: rewrite(path, {str(n): bytes(1 << 20) for n in range(129)}),
        "unpacks to more",
    ),
    "nested": (lambda path: rewrite(path, {"training.json": "[" * 100_000}), "nested too deeply"),
    "a later release": (
        lambda path: rewrite(path, {"training.json": '{"format": "minigames-trained", "version": 2}'}),
        "another release",
    ),
    "another game": (lambda path: with_record(path, game="free"), "another game"),
    "other options": (lambda path: with_record(path, options={"goal": 9}), "other options"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_or_foreign_file_is_named_and_passed_over(plugin, trained, kind):
    damage, reason = DAMAGE[kind]
    damage(trained)
    registry = registry_of(plugin)
    assert registry.game("race").under({}).trained is None
    [fault] = registry.faults
    assert trained.name in fault and reason in fault
    assert not registry.has_series(registry.game("race").game, "puzzles")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("revision=1", "revision=2"), "revision 1"),
        (('"2", "3"]', '"2", "4"]'), "rules have changed"),
        (("win(1 - state.mover", "win(state.mover"), "rules have changed"),
        (("places", "squares"), "rules have changed"),
    ],
)
def test_a_file_for_earlier_rules_is_named_and_passed_over(plugin, trained, change, reason):
    registry = registry_of(plugin, *change)
    assert registry.game("race").under({}).trained is None and reason in registry.faults[0]


def test_a_forged_file_runs_no_code_and_the_worker_goes_on_without_it(plugin, trained, tmp_path, home, query):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    np.save(stream := io.BytesIO(), np.array([Trap()]), allow_pickle=True)
    rewrite(trained, {"trap.npy": stream.getvalue()}, sealed=True)
    [reply] = query({"game": "race", "level": "master"}, arguments=["--plugin", plugin])
    assert reply["summary"] == "dawdles" and not (tmp_path / "ran").exists()
    assert f"{trained.name} is passed over" in (home / "minigames.log").read_text()


@pytest.mark.parametrize(
    "header",
    [
        b"{'descr': (",
        b",2",
        b"{'descr': (), 'fortran_order': False, 'shape': (1,)}",
        *(
            b"{'descr': '<f2', 'fortran_order': False, 'shape': (%a,)}" % size
            for size in (10**15, 10**30, True)
        ),
    ],
)
def test_an_array_with_a_false_header_is_refused(trained, header):
    rewrite(
        trained, {"more.npy": b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header}, sealed=True
    )
    with pytest.raises(ValueError):
        read_model(trained)


@contextmanager
def under_way(plugin, file):
    """A run that has saved a checkpoint. Once it has ended, none of its processes may be left."""
    checkpoint = file.with_suffix(".checkpoint")
    earlier = checkpoint.exists() and checkpoint.read_bytes()
    with subprocess.Popen(
        [sys.executable, "-m", "minigames_host", "train", "race", "--minutes", "0.3", "--plugin", plugin],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            eventually(lambda: checkpoint.exists() and checkpoint.read_bytes() != earlier)
            descendants = psutil.Process(process.pid).children(recursive=True)
            yield process
        finally:
            process.kill()
    assert descendants
    eventually(lambda: not any(alive(one.pid) for one in descendants))


def test_a_run_that_is_killed_or_interrupted_goes_on_and_leaves_the_last_result_in_use(
    plugin, trained, minigames
):
    before, checkpoint = trained.read_bytes(), trained.with_suffix(".checkpoint")
    with under_way(plugin, trained):
        assert "already training" in minigames("train", "race", "--plugin", plugin, status=1)
    killed = read_trained(checkpoint).training
    assert killed.games > read_trained(trained).training.games and killed.seconds_left
    with under_way(plugin, trained) as process:
        process.send_signal(signal.SIGINT)
        assert "the same command goes on" in process.communicate()[1] and process.returncode == 130
    assert read_trained(checkpoint).training.games > killed.games and trained.read_bytes() == before
    assert sorted(trained.parent.iterdir()) == [checkpoint, trained]


def train_here(registry, game, seconds, **more):
    said = []
    result = run.train(
        run.Trainer(registry, registry.game(game), {}, seconds, lambda _: None, said.append, **more)
    )
    return result, said


def test_a_game_of_no_skill_is_no_better_and_an_outdated_file_is_set_aside(plugin, trained):
    registry = registry_of(plugin, "int(move)  # the step", "3")
    result, [warning] = train_here(registry, "race", 3)
    assert "rules have changed" in warning and trained.with_suffix(".npz.old").exists()
    assert not result.training.verdict.is_better and "scored 50%" in result.training.verdict.text
    assert registry.game("race").under({}).trained is None and not registry.faults


def test_a_cluster_trains_into_the_output_folder(plugin, tmp_path, home):
    from distributed import LocalCluster

    addresses = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **addresses) as cluster:
        result, _ = train_here(
            registry_of(plugin), "race", 2, output=tmp_path / "out", scheduler=cluster.scheduler_address
        )
    assert list((tmp_path / "out").iterdir()) == [result.path] and result.training.games > 0
    assert not (home / "trained").exists()


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("int('x')", r"plugin race: .* raised ValueError.*race\.py, line \d+"),
        ("time.sleep(60)", r"plugin race: .* did not return .*play\(\) in race\.py"),
        (
            "signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM]) or time.sleep(60)",
            "did not return .* could not be interrupted",
        ),
        ("os._exit(7)", "ended with status 7"),
    ],
)
def test_rules_that_fail_give_a_clear_error(plugin, monkeypatch, step, message):
    monkeypatch.setattr(run, "STUDY_SECONDS", 0.1)
    monkeypatch.setattr(run, "GRACE", 2 if "did not return" in message else 60)
    with pytest.raises(HostError, match=message):
        train_here(registry_of(plugin, "int(move)  # the step", step), "free", 5)


@pytest.mark.parametrize(
    ("game", "reason"), [("chess", "levels of its own"), ("fuse", "no computer opponent")]
)
def test_a_game_that_cannot_be_trained_says_why(registry, game, reason):
    with pytest.raises(HostError, match=reason):
        train_here(registry, game, 5)


@pytest.mark.cold_start
def test_the_form_says_what_is_untrained_and_its_offer_starts_a_run_that_ends_with_the_shell(
    plugin, trained, home
):
    with Terminal("--plugin", plugin, home=home) as terminal:
        terminal.wait_for("Chess")
        terminal.press("g")
        terminal.click(*terminal.find("  Race"))
        assert "untrained" not in terminal.wait_for("New game: Race")
        terminal.click(*terminal.find("Usual"))
        terminal.wait_for("trained for Goal: 12")
        terminal.press("end", "enter", "down", "enter")
        terminal.wait_for("Studying the rules")
        descendants = psutil.Process(terminal.process.pid).children(recursive=True)
    assert descendants
    eventually(lambda: not any(alive(one.pid) for one in descendants))


def test_a_game_is_rated_against_the_level_as_it_was_at_the_start(plugin, first_run, home, store):
    registry = registry_of(plugin)
    saved = SavedGame.create(registry, store, new_match(registry, registry.game("race"), {}, level="novice"))
    for move in "3131":
        saved.match.play(move)
    saved.commit()
    (home / "trained").mkdir()
    file = Path(shutil.copy(first_run[0], home / "trained"))
    with_record(file, scale=evolve(read_trained(file).training.scale, levels=(2000, 2100, 2200, 2300, 2400)))
    saved = SavedGame.open(registry, store, saved.id)
    for move in "313":
        saved.match.play(move)
    saved.commit()
    assert saved.match.installed.scale.lowest == 2000
    assert [(one.opponent, one.score) for one in store.ratings.history("race")] == [(600, 1)]


def test_a_later_preset_is_rated_once_it_is_trained_and_a_number_off_its_new_scale_still_plays(
    plugin, trained
):
    registry, options = registry_of(plugin), {"goal": 20}
    race = registry.game("race")
    assert "not measured" in why_unrated(new_match(registry, race, options))
    training = evolve(
        read_trained(trained).training, options=options, fingerprint=fingerprint(race.configure(options)[0])
    )
    write_trained(trained.with_name(file_name(race.game, options)), training, read_model(trained))
    match = new_match(registry, race, options)
    assert not why_unrated(match) and match.installed.rating_pool == "race/long"
    assert registry.opponent(match.installed, "1")[0].id == str(training.scale.levels[0])


def rounds(*scores, games=2):
    return Duel([Round(score, score, games, 10) for score in scores])


@pytest.mark.parametrize(
    ("duel", "words"),
    [
        (rounds(*[0.5] * 500), "is no better"),
        (rounds(*[0, 1] * 50, 1), "is no better"),
        (rounds(1), "not known to be better"),
        (rounds(1, 0.5, 0.5), "is probably better"),
        (rounds(*[1, 0.5] * 10), "is better"),
    ],
)
def test_the_verdict_claims_no_more_than_the_games_show(duel, words):
    verdict = judged(duel, 2, 0.1)
    assert words in verdict.text and verdict.is_better == (words in ("is better", "is probably better"))


@pytest.mark.parametrize(
    ("duel", "has_fallen", "is_best"),
    [
        (rounds(0, 1, 0, 0.5), False, False),
        (rounds(*[0, 0.5] * 20), True, False),
        (rounds(*[1, 0.5] * 20), False, True),
    ],
)
def test_the_best_model_is_kept_only_against_one_that_is_significantly_worse(
    first_run, duel, has_fallen, is_best
):
    class Played:
        def duel(self, *players, **terms):
            return duel

    old, new = (Parcel.of(read_model(first_run[0])) for _ in range(2))
    curve = Curve(Played(), 2, Best(old, 1000))
    point = curve.measure(new, 1, 1, 1)
    assert (curve.has_fallen, curve.best.model == new, point.strength > 1000) == (
        has_fallen,
        is_best,
        is_best,
    )


@pytest.mark.parametrize("gap", [0, 30, 150, 400])
def test_the_scale_recovers_known_ratings_and_always_climbs(gap):
    chance, tallies = random.Random(gap), []
    for low in range(11):
        for high in (low + 1, low + 2):
            wins = sum(chance.random() < 1 / (1 + 10 ** (gap * (low - high) / 400)) for _ in range(400))
            tallies.append(Tally(weaker=low, stronger=high, games=400, score=wins / 400))
    for seconds_a_node in (1e-5, 1e-3, 1):
        measured = scale.scale_from(tallies, seconds_a_node)
        assert not measured.is_rough and scale.scale_from(tallies[:2], seconds_a_node).is_rough
        assert measured.levels[0] <= max(600, measured.rungs[0].rating)
        for step, rung in enumerate(measured.rungs[:-1][:12], 1):
            assert abs(rung.rating - 400 - gap * step) <= 1.5 * rung.error + scale.LEAST_GAP * step


@pytest.mark.parametrize("slope", [0.5, 1, 2])
def test_calibration_recovers_a_known_slope_and_keeps_proofs_apart(slope):
    chance, truth = random.Random(1), Calibration(slope=slope)
    scores = [chance.uniform(0.02, 0.98) for _ in range(1500)]
    games = [[(score, float(chance.random() < calibrated(score, truth)))] for score in scores]
    fitted = fit_calibration(games, Calibration())
    assert fitted.slope == pytest.approx(slope, rel=0.2)
    assert [calibrated(score, fitted) in (0, 1) for score in (0, 1e-9, 1 - 1e-9, 1)] == [
        True,
        False,
        False,
        True,
    ]


def test_a_file_whose_design_fails_on_the_first_position_is_passed_over(plugin, trained, home, query):
    with zipfile.ZipFile(trained) as archive:
        design = json.loads(archive.read("design.json")) | {"is_bounded": False, "score_field": "points"}
    rewrite(trained, {"design.json": json.dumps(design).encode()}, sealed=True)
    [reply] = query({"game": "race", "level": "master"}, arguments=["--plugin", plugin])
    assert reply["summary"] == "dawdles"
    assert "is passed over: it does not fit the rules" in (home / "minigames.log").read_text()
    game, warnings = registry_of(plugin).game("race").game, []
    assert read_stored(trained, game, read_trained(trained).training, warnings.append, set_aside=True) is None
    assert "does not fit the rules" in warnings[0] and not trained.exists()


@pytest.mark.parametrize(("game", "plies"), [("hearts", 0), ("reversi", 4)])
def test_a_measured_game_opens_with_random_moves_only_if_it_is_not_dealt(registry, game, plies):
    table = Table(registry, Subject(game, registry.game(game).preset_options(), 30))
    assert len(table.opening(1, 4).moves) == plies
