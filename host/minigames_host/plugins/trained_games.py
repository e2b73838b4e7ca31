"""Finding a game's trained files, among the player's own and those that its plugin ships."""

import json
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minigames import FREE_LEVELS, Challenge, Game, Level, Preset, Rules, structure
from minigames.contract import PLAY_ON
from minigames.data import unstructure
from minigames.options import configure

from ..config.paths import trained_folder
from ..errors import Fault
from .fingerprint import fingerprint
from .plugin import Plugin

if TYPE_CHECKING:
    from minigames.learning import Model

    from .trained_files import TrainedFile, Training

SUFFIX, SIBLING_SUFFIX = ".npz", ".trained"
KEPT_MODELS = 4


class UnusableModel(Exception):
    """A file passed every check that needs no NumPy, yet its model cannot be used. It is now passed over."""


def can_be_trained(game: Game, preset: Preset | None) -> bool:
    """Levels of an author's own stay, unless the game names a folder of trained files."""
    if preset and preset.levels is not None:
        return tuple(preset.levels) == FREE_LEVELS
    return tuple(game.levels) == FREE_LEVELS or game.trained is not None


def file_name(game: Game, options: Mapping[str, Any]) -> str:
    """`options` are whole. The option that lets an analysis go on past a draw has no part in the name."""
    kept = {key: value for key, value in options.items() if key != PLAY_ON}
    key = json.loads(json.dumps([game.progress_key, kept]), parse_int=float)  # 7 and 7.0 are one value
    return f"{game.id}-{zlib.crc32(json.dumps(key, sort_keys=True).encode()):08x}{SUFFIX}"


def check_identity(training: "Training", game: Game, name: str) -> None:
    """Raises ValueError unless the record is of this game, and of the options that the file's `name` stands for."""
    if training.game != game.id or (training.revision < 0) != game.gives_way:
        raise ValueError("it was trained for another game")
    if training.revision != game.revision:
        raise ValueError(f"it was trained for revision {abs(training.revision)} of the rules")
    if file_name(game, training.options) != name:
        raise ValueError("it was trained for other options than its name stands for")


class Trained:
    """A file that has been checked."""

    def __init__(self, file: "TrainedFile", rules: Rules[Any], pass_over: Callable[[Path, str], str]) -> None:
        self.path, self.training, self.puzzles = file.path, file.training, file.puzzles
        self.rules, self._pass_over = rules, pass_over

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        from .trained_levels import trained_levels

        assert self.training.scale
        return trained_levels(self.training.scale, self.training.calibration, self.model)

    def model(self) -> "Model":
        """This imports NumPy. Raises UnusableModel."""
        try:
            return _model_of(self)
        except ValueError as error:
            raise UnusableModel(self._pass_over(self.path, str(error))) from None


@lru_cache(maxsize=KEPT_MODELS)
def _model_of(trained: Trained) -> "Model":
    from .trained_files import check_fit, read_model

    model = read_model(trained.path)
    check_fit(model, trained.rules)
    return model


class TrainedFiles:
    """One game's files. Each is read again when it changes, so a running shell or server takes up new training."""

    def __init__(self, game: Game, plugin: Plugin) -> None:
        self._game, self._plugin = game, plugin
        self.own_faults: set[str] = set()
        """The plugin's faults that are about the player's own files, for which its author is not to blame."""
        self._read: dict[Path, tuple[object, Trained | None]] = {}

    @property
    def shipped_folder(self) -> Path | None:
        if self._game.trained is not None:
            return Path(self._game.trained)
        return self._plugin.path and self._plugin.path.with_suffix(SIBLING_SUFFIX)

    def in_use(self, values: Mapping[str, Any]) -> Trained | None:
        """Of the files for these options that beat the untrained search, the one that has played the most."""
        if not (paths := self._paths()):
            return None
        kind = self._game.options
        name = file_name(self._game, unstructure(structure(values, kind)) if kind else {})
        found = (self._checked(path) for path in paths if path.name == name)
        usable = [one for one in found if one and one.training.scale]
        return max(usable, key=lambda one: one.training.games, default=None)

    def all(self) -> list[Trained]:
        """Every sound file, whether or not it is used."""
        return [trained for path in self._paths() if (trained := self._checked(path))]

    def puzzles(self) -> list[Challenge]:
        return list({puzzle.id: puzzle for one in self.all() for puzzle in one.puzzles}.values())

    def may_have_puzzles(self) -> bool:
        """It runs no rules, so it counts a file that has not been checked yet."""
        if not (paths := self._paths()):
            return False
        from .trained_files import lists_puzzles

        refused = [path for path, (stamp, found) in self._read.items() if not found and stamp == _stamp(path)]
        return any(lists_puzzles(path) for path in paths if path not in refused)

    def _paths(self) -> list[Path]:
        pattern, paths = f"{self._game.id}-{'[0-9a-f]' * 8}{SUFFIX}", []
        for folder in filter(None, (trained_folder(), self.shipped_folder)):
            with suppress(OSError):
                paths += sorted(folder.glob(pattern))
        return paths

    def _checked(self, path: Path) -> Trained | None:
        stamp = _stamp(path)
        if path not in self._read or self._read[path][0] != stamp:
            self._read[path] = stamp, None
            try:
                self._read[path] = stamp, self._open(path)
            except (ValueError, Fault) as error:
                self._pass_over(path, str(error))
        return self._read[path][1]

    def _open(self, path: Path) -> Trained | None:
        from .trained_files import read_trained

        game, file = self._game, read_trained(path)
        training = file.training
        if training.game == game.id and (training.revision < 0) != game.gives_way:
            return None  # it belongs to another plugin's game of this id, and has a name of its own
        check_identity(training, game, path.name)
        with self._plugin.guard("its rules", allow=ValueError):
            rules, options = configure(game, training.options)
            # The random games take some milliseconds, and a test plays them for the bundled files.
            is_trusted = self._plugin.bundled and path.parent == self.shipped_folder
            if options != training.options or not (is_trusted or fingerprint(rules) == training.fingerprint):
                raise ValueError("the rules have changed since it was trained")
        return Trained(file, rules, self._pass_over)

    def _pass_over(self, path: Path, reason: str) -> str:
        self._read[path] = self._read[path][0], None
        whose = "its" if path.parent == self.shipped_folder else "your"
        warning = f"{whose} trained file {path.name} is passed over: {reason}"
        fault = self._plugin.record_fault(warning)
        if path.parent != self.shipped_folder:
            self.own_faults.add(str(fault))
        return warning


def _stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None
