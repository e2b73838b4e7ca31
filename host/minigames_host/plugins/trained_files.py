"""The file that `minigames train` writes: NumPy's zip of arrays, with a few members of JSON beside them.

Only the functions that take or give a model import NumPy, so the shell can check a file and read its scale without it.
"""

import io
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from attrs import evolve, field, frozen, validators

from minigames import Budget, Challenge, Rules, Turn, structure
from minigames.data import unstructure

from ..config.text_files import parse_json, replacing
from ..errors import HostError

if TYPE_CHECKING:
    from minigames.learning import Model

FORMAT, VERSION = "minigames-trained", 1
RECORD, DESIGN, PUZZLES, ARRAY = "training.json", "design.json", "puzzles.json", ".npy"
LARGEST_FILE, LARGEST_UNPACKED, LARGEST_JSON = 32, 128, 8
"""In megabytes."""
MOST_MEMBERS = 200
LEVEL_COUNT = 5
HIGHEST_RATING = 99_999


def _between(least: float, most: float, **more: Any) -> Any:
    return field(validator=[validators.ge(least), validators.le(most)], **more)


@frozen(kw_only=True)
class Rung:
    """A way to play, and its measured rating."""

    rating: int = _between(1, HIGHEST_RATING)
    error: int = 0
    """Half the width of the rating's 95% interval."""
    nodes: int = _between(1, 10**9)
    overlooked_share: float = _between(0, 1)
    noise: float = _between(0, 100)


@frozen(kw_only=True)
class Tally:
    """The games that two settings have played against each other, which the next measurement builds on."""

    weaker: int
    stronger: int
    games: float = _between(0, 10**9)
    score: float = _between(0, 1)


@frozen(kw_only=True)
class MeasuredScale:
    rungs: tuple[Rung, ...]
    """From the weakest. The last is Grandmaster, with the nodes that its time allowed."""
    levels: tuple[int, ...]
    """The five levels' ratings."""
    is_measured: bool = True
    """False in a solo game, which has no ratings. The numbers then only place the levels among the rungs."""
    is_rough: bool = False
    review_nodes: int = _between(1, 10**9)
    tallies: tuple[Tally, ...] = ()

    def __attrs_post_init__(self) -> None:
        climbs = all(low < high for low, high in pairwise([0, *self.levels, HIGHEST_RATING + 1]))
        if not (self.rungs and len(self.levels) == LEVEL_COUNT and climbs):
            raise ValueError(f"it must have rungs, and {LEVEL_COUNT} levels whose ratings climb")


@frozen(kw_only=True)
class Calibration:
    """Platt scaling: a score's log-odds, counted from those of the mean payoff, are multiplied by the slope."""

    slope: float = _between(0.05, 20, default=1.0)
    mean_payoff: float = _between(0.01, 0.99, default=0.5)


@frozen(kw_only=True)
class CurvePoint:
    seconds: float
    """Of learning, up to this point."""
    games: int
    strength: float
    """The network's rating without a search or, in a solo game, its mean score."""
    error: float


@frozen(kw_only=True)
class Verdict:
    is_better: bool
    """Whether it beat the untrained search. If not, it is not used."""
    text: str


@frozen(kw_only=True)
class Training:
    """What a file was trained for, and how that went."""

    game: str
    revision: int
    options: Mapping[str, Any]
    fingerprint: str
    seconds: float = _between(0, 10**9, default=0.0)
    """Of learning, in all runs."""
    games: int = _between(0, 10**15, default=0)
    seconds_left: float = _between(0, 10**9, default=0.0)
    """Of a run that was interrupted."""
    curve: tuple[CurvePoint, ...] = ()
    strength: float | None = None
    """That of the stored weights, as on the curve."""
    verdict: Verdict | None = None
    scale: MeasuredScale | None = None
    """Only a file that has one is used."""
    calibration: Calibration = Calibration()


@frozen
class TrainedFile:
    path: Path
    training: Training
    puzzles: tuple[Challenge, ...]


def read_trained(path: Path) -> TrainedFile:
    """Raises ValueError, with words that follow the file's name, unless every member is as it was written."""
    with _opened(path) as archive:
        training = _checked_record(archive)
        listed = _json(archive, PUZZLES) if PUZZLES in archive.namelist() else []
    puzzles = structure(listed, tuple[Challenge, ...])
    if not all(one.series == "puzzles" and one.solutions and all(one.solutions) for one in puzzles):
        raise ValueError("a puzzle in it has no solution")
    return TrainedFile(path, training, puzzles)


def read_model(path: Path) -> "Model":
    """Raises ValueError as `read_trained` does, and also if this release's learner cannot use the weights."""
    import numpy as np

    from minigames.learning import Model

    with _opened(path) as archive:
        games, weights = _checked_record(archive).games, {}
        design = structure(_json(archive, DESIGN), dict[str, Any])
        for name in archive.namelist():
            if name.endswith(ARRAY):
                content = io.BytesIO(_member(archive, name))
                try:
                    array = np.lib.format.read_array(content, allow_pickle=False)
                except Exception as error:  # a false header gives errors of many kinds
                    raise ValueError(f"{name} is not an array that can be read: {error}") from None
                if array.dtype != np.float16 or not np.isfinite(array).all():
                    raise ValueError(f"{name} does not hold finite numbers of 16 bits")
                weights[name.removesuffix(ARRAY)] = array.astype(np.float32)
    model = Model(design=design, weights=weights, games=games)
    model.check()
    return model


def check_fit(model: "Model", rules: Rules[Any]) -> None:
    """Raises ValueError unless the model can judge the first position. Its field for the score may be gone."""
    from minigames.learning import think

    try:
        state = rules.start(0)
        list(
            think(
                Turn(rules=rules, state=rules.observe(state, rules.turn(state)), budget=Budget(nodes=1)),
                model,
            )
        )
    except Exception as error:
        raise ValueError(f"it does not fit the rules: {error}") from None


def lists_puzzles(path: Path) -> bool:
    """A glance that is quick enough for the home screen. It checks nothing."""
    with suppress(ValueError), _opened(path) as archive:
        return PUZZLES in archive.namelist()
    return False


def as_stored(model: "Model") -> "Model":
    """The model with its weights rounded as in a file, so that what is measured is what will play."""
    import numpy as np

    from minigames.learning import Model

    if not all(np.isfinite(array).all() for array in model.weights.values()):
        raise HostError("learning has diverged: some weights are no longer numbers")
    most = float(np.finfo(np.float16).max)
    weights = {
        name: array.clip(-most, most).astype(np.float16).astype(np.float32)
        for name, array in model.weights.items()
    }
    return Model(design=model.design, weights=weights, games=model.games)


def write_trained(path: Path, training: Training, model: "Model", puzzles: Sequence[Challenge] = ()) -> None:
    """A file that is there is replaced only when the new one is complete."""
    import numpy as np

    members = {DESIGN: json.dumps(model.design).encode()}
    if puzzles:
        members[PUZZLES] = json.dumps(unstructure(puzzles)).encode()
    for name, array in as_stored(model).weights.items():
        stream = io.BytesIO()
        np.lib.format.write_array(stream, array.astype(np.float16), allow_pickle=False)
        members[name + ARRAY] = stream.getvalue()
    record = {
        "format": FORMAT,
        "version": VERSION,
        "checksums": {name: zlib.crc32(content) for name, content in members.items()},
        "training": unstructure(evolve(training, games=model.games)),
    }
    try:
        with replacing(path) as partial, ZipFile(partial, "w", ZIP_DEFLATED) as archive:
            for name, content in {RECORD: json.dumps(record, indent=1).encode(), **members}.items():
                archive.writestr(name, content)
    except OSError as error:
        raise HostError(f"cannot write {path}: {error.strerror or error}") from None


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        if not path.is_file():
            raise ValueError("it is not a plain file")
        if path.stat().st_size > LARGEST_FILE << 20:
            raise ValueError(f"it is larger than the limit of {LARGEST_FILE} MB")
        with ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MOST_MEMBERS or sum(one.file_size for one in members) > LARGEST_UNPACKED << 20:
                raise ValueError(f"it unpacks to more than {LARGEST_UNPACKED} MB or {MOST_MEMBERS} members")
            # zipfile puts no bound on what the other methods unpack at a time.
            is_plain = all(one.compress_type in (ZIP_STORED, ZIP_DEFLATED) for one in members)
            if not (is_plain and RECORD in archive.namelist()):
                raise ValueError("minigames train did not write it")
            yield archive
    except OSError as error:
        raise ValueError(f"it cannot be read: {error.strerror or error}") from None
    except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, MemoryError):
        raise ValueError("it is damaged") from None


def _checked_record(archive: ZipFile) -> Training:
    record = _json(archive, RECORD)
    if not (isinstance(record, dict) and record.get("format") == FORMAT):
        raise ValueError("minigames train did not write it")
    if record.get("version") != VERSION:
        raise ValueError("another release of minigames wrote it")
    found = {name: zlib.crc32(_member(archive, name)) for name in set(archive.namelist()) - {RECORD}}
    if found != record.get("checksums"):
        raise ValueError("it has been changed since it was written")
    return structure(record.get("training"), Training)


def _member(archive: ZipFile, name: str) -> bytes:
    """No more is unpacked than the size that the member declares, even if that is false."""
    with archive.open(name) as stream:
        return stream.read(archive.getinfo(name).file_size + 1)


def _json(archive: ZipFile, name: str) -> Any:
    if archive.getinfo(name).file_size > LARGEST_JSON << 20:
        raise ValueError(f"its {name} is larger than the limit of {LARGEST_JSON} MB")
    return parse_json(_member(archive, name).decode("utf-8-sig"))
