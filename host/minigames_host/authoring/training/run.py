"""One run of training, from the first study of the rules to the finished file."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from attrs import evolve

from minigames import Challenge
from minigames.learning import Model, merged

from ...arena.game_process import Job
from ...arena.runners import open_runner
from ...config.paths import trained_folder
from ...errors import HostError
from ...plugins.registry import InstalledGame, Registry
from ...plugins.trained_files import Calibration, MeasuredScale, Training, as_stored, write_trained
from ...plugins.trained_games import file_name
from ...worker.client import usable_cores
from . import jobs
from .calibration import fit_calibration
from .curve import Best, Curve
from .duels import Crew
from .folder import Destination, Stored, read_stored
from .jobs import Parcel, Player, Subject, job
from .scale import measure_scale, scale_from
from .verdict import verdict_on

R = TypeVar("R")

USUAL_SECONDS, SHORTEST_REST = 600.0, 60.0
ROUND_SECONDS = 3.0
"""Each core practises from the same model for this long, and then their models are merged."""
CHECKPOINT_SECONDS = 20.0
GRACE = 30.0
STUDY_SECONDS = 30.0
MEASURING_SHARE = 0.19
"""Of a run of the usual length."""
CURVE_POINTS, CURVE_SHARE = 8, 0.15
"""The share is of the time for measuring. The rest of that time comes at the end."""
CALIBRATION_GAMES, MOST_CALIBRATION_GAMES = 150, 1000
MOST_PUZZLES = 500


def measuring_seconds(total: float) -> float:
    """A longer run gives a smaller share of its time to measuring, and a short one at most half."""
    return float(min(total / 2, MEASURING_SHARE * USUAL_SECONDS * (total / USUAL_SECONDS) ** 0.7))


class Progress(NamedTuple):
    stage: str
    seconds: float
    total: float
    training: Training


class Trainer(NamedTuple):
    """What a run is asked to do, and whom it tells."""

    registry: Registry
    installed: InstalledGame
    values: Mapping[str, Any]
    seconds: float | None
    """By default, what was left of a run that was interrupted, or else ten minutes."""
    show: Callable[[Progress], object]
    notify: Callable[[str], object]
    output: Path | None = None
    scheduler: str | None = None
    spent: float = 0.0
    """The seconds that the command has taken to start."""


class Result(NamedTuple):
    training: Training
    path: Path
    is_solo: bool
    puzzles: int
    kept_earlier: bool = False
    """Whether an earlier result stays in use, because this one did not beat the untrained search."""


def train(trainer: Trainer) -> Result:
    began, installed = time.monotonic() - trainer.spent, trainer.installed.untrained_under(trainer.values)
    _require_trainable(installed)
    game, options = installed.game, installed.configure(trainer.values)[1]
    destination = Destination((trainer.output or trained_folder()) / file_name(game, options))
    files, cores = trainer.registry.files, usable_cores(trainer.registry.settings)
    with destination.held(), closing(open_runner(files, cores, trainer.scheduler, trainer.notify)) as runner:
        crew = Crew(runner, Subject(game.id, options, GRACE), lambda: None)
        return _Run(trainer, crew, destination, began).to_the_end()


def _require_trainable(installed: InstalledGame) -> None:
    game = installed.game
    if not game.levels and game.hidden_information:
        raise HostError(
            f"{game.title} hides information, so it cannot be trained until its rules define sample() "
            "and it has levels=FREE_LEVELS"
        )
    if not any(level.opponent for level in game.levels):
        raise HostError(f"{game.title} has no computer opponent to train")
    if not installed.can_be_trained:
        raise HostError(
            f"{game.title} has levels of its own, and keeps them; only the free opponent is trained"
        )


class _Run:
    def __init__(self, trainer: Trainer, crew: Crew, destination: Destination, began: float) -> None:
        self._trainer, self._crew, self._destination, self._began = trainer, crew, destination, began
        game, self._subject = trainer.installed.game, crew.subject
        self._total, self._stage = trainer.seconds or USUAL_SECONDS, "Studying the rules"
        self._training = Training(
            game=game.id, revision=game.revision, options=crew.subject.options, fingerprint=""
        )
        crew.tick = self._show
        self._show()
        self._traits = self._one(job(self._subject, STUDY_SECONDS, jobs.traits_of))
        self._training = evolve(self._training, fingerprint=self._traits.fingerprint)
        self._earlier, start = self._stored()
        self._training = evolve(start.training, verdict=None, scale=None) if start else self._training
        self._model = start.model if start else self._one(job(self._subject, STUDY_SECONDS, jobs.first_model))
        measuring = measuring_seconds(self._total)
        if not trainer.seconds and self._training.seconds_left:
            self._total = max(SHORTEST_REST, self._training.seconds_left)
            measuring = min(0.9 * self._total, measuring_seconds(self._total + self._training.seconds))
        self._end = began + self._total - min(1.0, self._total / 50)
        self._curve_seconds, self._closing_seconds = CURVE_SHARE * measuring, (1 - CURVE_SHARE) * measuring
        best = None
        if start and (strength := start.training.strength) is not None:
            error = start.training.curve[-1].error / 2 if start.training.curve else 0
            best = Best(Parcel.of(start.model), strength, error)
        self._curve = Curve(crew, self._traits.sides, best)

    def to_the_end(self) -> Result:
        try:
            self._learn()
            self._save_checkpoint()
            return self._finish()
        except (KeyboardInterrupt, HostError):
            if self._training.seconds:
                self._save_checkpoint()
            raise

    def _stored(self) -> tuple[Stored | None, Stored | None]:
        """The last result, and what to go on from. A player's training starts from what the plugin ships."""
        trainer, destination = self._trainer, self._destination

        def read(path: Path, *, is_own: bool = True) -> Stored | None:
            return read_stored(path, trainer.installed.game, self._training, trainer.notify, set_aside=is_own)

        def furthest(*found: Stored | None) -> Stored | None:
            return max(filter(None, found), key=lambda one: one.training.games, default=None)

        earlier, shipped = read(destination.result), trainer.installed.trained_files.shipped_folder
        if shipped and not trainer.output:
            earlier = furthest(earlier, read(shipped / destination.result.name, is_own=False))
        return earlier, furthest(read(destination.checkpoint), earlier)

    def _learn(self) -> None:
        self._stage = "Learning"
        crew, began, learned_before = self._crew, time.monotonic(), self._training.seconds
        # However long the study took, there is one round.
        stop = max(self._end - self._closing_seconds, began + 0.1)
        for_a_point = self._curve_seconds / CURVE_POINTS
        measured, measured_at, saved_at = 0.0, began, began
        while (left := stop - (now := time.monotonic())) > 0.05 or self._training.seconds == learned_before:
            seconds, learned = (
                max(0.05, min(ROUND_SECONDS, left, (stop - began) / CURVE_POINTS)),
                self._training.seconds,
            )
            progress = (learned + seconds) / (learned + max(seconds, left))
            parcel = Parcel.of(self._model)
            practice = job(self._subject, seconds, jobs.practise, parcel, seconds, progress)
            self._model = merged(self._model, list(crew.run([practice] * crew.runner.cores)))
            learned += time.monotonic() - now
            self._training = evolve(self._training, seconds=round(learned, 2), games=self._model.games)
            self._show()
            now = time.monotonic()
            can_afford = measured <= self._curve_seconds * (now - began) / (stop - began)
            if can_afford and min(now - measured_at, 2 * (stop - now)) >= (stop - began) / CURVE_POINTS:
                self._measure(for_a_point, min(4 * for_a_point, stop - now))
                measured_at = time.monotonic()
                measured += measured_at - now
            if now - saved_at >= min(CHECKPOINT_SECONDS, saved_at - began):
                self._save_checkpoint()
                saved_at = now

    def _measure(self, seconds: float, limit: float) -> None:
        training = self._training
        if point := self._curve.measure(Parcel.of(as_stored(self._model)), training.seconds, seconds, limit):
            self._training = evolve(training, curve=(*training.curve, point), strength=point.strength)
            self._show()

    def _kept(self) -> tuple[Training, Model]:
        """The latest model, unless it was found to be significantly worse than the best."""
        if self._curve.has_fallen and (best := self._curve.best):
            model = best.model.model()
            counted = Model(design=model.design, weights=model.weights, games=self._model.games)
            return evolve(self._training, strength=round(best.strength, 2)), counted
        return self._training, self._model

    def _save_checkpoint(self) -> None:
        training, model = self._kept()
        left = max(self._end - time.monotonic(), self._closing_seconds)
        write_trained(self._destination.checkpoint, evolve(training, seconds_left=round(left)), model)

    def _finish(self) -> Result:
        traits, earlier, destination = self._traits, self._earlier, self._destination
        self._stage = "Playing the untrained search"
        self._measure(self._left(0.03), self._left(0.15))
        if self._curve.has_fallen:
            self._trainer.notify(
                "The latest weights are weaker than earlier ones, which are kept in their place."
            )
        training, model = self._kept()
        model = as_stored(model)
        parcel, is_solo = Parcel.of(model), traits.sides == 1
        verdict = verdict_on(
            self._crew,
            parcel,
            sides=traits.sides,
            plies_a_game=self._curve.plies_a_game,
            seconds=self._left(0.6 if is_solo else 0.3),
            until=time.monotonic() + self._left(0.95 if is_solo else 0.65),
        )
        training, puzzles = evolve(training, verdict=verdict, seconds_left=0), []
        if not verdict.is_better and earlier and earlier.training.scale:
            write_trained(destination.checkpoint, training, model)
            return Result(training, destination.checkpoint, is_solo, 0, kept_earlier=True)
        if verdict.is_better:
            seconds_a_node = self._one(job(self._subject, STUDY_SECONDS, jobs.seconds_a_node, parcel))
            scale = scale_from([], seconds_a_node) if is_solo else self._scale(parcel, seconds_a_node)
            training = evolve(training, scale=scale)
            if traits.has_chances:
                training = evolve(training, calibration=self._calibration(parcel, scale, seconds_a_node))
            if traits.suits_puzzles:
                puzzles = self._puzzles(parcel, scale, training.calibration)
        write_trained(destination.result, training, model, puzzles)
        destination.checkpoint.unlink(missing_ok=True)
        return Result(training, destination.result, is_solo, len(puzzles))

    def _scale(self, model: Parcel, seconds_a_node: float) -> MeasuredScale:
        """The last scale's games still count, by the share of all the learning that had been done then."""
        self._stage, traits, tallies = "Measuring the levels", self._traits, []
        if self._earlier and (scale := self._earlier.training.scale):
            weight = min(1, self._earlier.training.seconds / self._training.seconds) ** 2
            tallies = [evolve(one, games=one.games * weight) for one in scale.tallies]
        share = 0.55 if traits.suits_puzzles else 0.8 if traits.has_chances else 1
        return measure_scale(
            self._crew,
            model,
            seconds_a_node=seconds_a_node,
            plies_a_game=self._curve.plies_a_game or jobs.LONGEST_GAME / 10,
            sides=traits.sides,
            earlier=tallies,
            until=time.monotonic() + self._left(share),
        )

    def _calibration(self, model: Parcel, scale: MeasuredScale, seconds_a_node: float) -> Calibration:
        self._stage, seconds = (
            "Calibrating the coach",
            self._left(0.25 if self._traits.suits_puzzles else 0.9),
        )
        plies = CALIBRATION_GAMES * (self._curve.plies_a_game or jobs.LONGEST_GAME)
        nodes = seconds * self._crew.runner.cores / (plies * seconds_a_node)
        player = Player(model=model, nodes=round(min(max(nodes, 1), scale.review_nodes)))
        games = self._on_every_core(job(self._subject, seconds, jobs.forecasts, player, seconds))
        return fit_calibration(games[:MOST_CALIBRATION_GAMES], self._training.calibration)

    def _puzzles(self, model: Parcel, scale: MeasuredScale, calibration: Calibration) -> list[Challenge]:
        """Earlier puzzles stay if their solutions end the game. The others rested on a weaker judgement."""
        self._stage, seconds = "Finding puzzles", self._left(1)
        found = self._on_every_core(
            job(self._subject, seconds, jobs.find_puzzles, model, scale, calibration, seconds)
        )
        old = (
            [one for one in self._earlier.puzzles if one.text.startswith(jobs.PROVED)]
            if self._earlier
            else []
        )
        return list({frozenset(enumerate(one.moves)): one for one in [*old, *found]}.values())[-MOST_PUZZLES:]

    def _one(self, work: Job[R]) -> R:
        (result,) = self._crew.run([work])
        return result

    def _on_every_core(self, work: Job[Iterable[R]]) -> list[R]:
        self._show()
        return [item for items in self._crew.run([work] * self._crew.runner.cores) for item in items]

    def _left(self, share: float) -> float:
        """A share of the seconds that are left. If learning overran, some are still allowed."""
        return share * max(self._end - time.monotonic(), min(1.0, self._closing_seconds / 4))

    def _show(self) -> None:
        self._trainer.show(Progress(self._stage, time.monotonic() - self._began, self._total, self._training))
