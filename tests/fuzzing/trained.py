"""Damaged trained files, in the player's own folder. Most have checksums that fit, so that the rest is read."""

import io
import json
import zlib
from random import Random
from zipfile import ZipFile

import numpy as np

from minigames import Budget, Turn
from minigames_host.config.paths import trained_folder
from minigames_host.plugins.trained_files import ARRAY, DESIGN, PUZZLES, RECORD
from minigames_host.plugins.trained_games import TrainedFiles, UnusableModel
from tests.fuzzing.files import PLUGINS, is_playable
from tests.fuzzing.harness import Case, Profile
from tests.fuzzing.mutations import bit_rot, mutated, mutated_json

SHIPPED = sorted((PLUGINS / "minigames_classics/trained").glob("*.npz"))
SHAPES = [
    (),
    (0,),
    (-1,),
    (1 << 20, 1 << 20),
    (1 << 31,),
    (1 << 62, 4),
    (10**30,),
    (1,) * 99,
    (0.5,),
    (True,),
]
TYPES = ["<f4", ">f2", "<i2", "|O", "<U9", "|V0", [("a", "<f2")], ("<f2", (1 << 30,)), (), None]


def trained_file(profile: Profile) -> Case:
    """A file is passed over with a warning that names it, or else its levels make a legal move."""
    trained_folder().mkdir(parents=True)

    def case(random: Random) -> bool:
        shipped = random.choice(SHIPPED)
        installed, path = (
            profile.registry.game(shipped.name.partition("-")[0]),
            trained_folder() / shipped.name,
        )
        path.write_bytes(_damaged(random, shipped.read_bytes()))
        try:
            [trained] = [
                one for one in TrainedFiles(installed.game, installed.plugin).all() if one.path == path
            ]
            trained.model()
        except (ValueError, UnusableModel):
            assert all(
                f"trained file {path.name} is passed over" in fault for fault in profile.registry.faults
            )
            return False
        finally:
            installed.plugin.faults.clear()
            path.unlink()
        for puzzle in random.sample(trained.puzzles, min(1, len(trained.puzzles))):
            is_playable(profile, installed.game.id, puzzle)
        if trained.training.scale:
            _makes_a_move(random.choice(trained.levels).opponent, trained.rules)
        return True

    return case


def _makes_a_move(opponent, rules) -> None:
    state = rules.start(0)
    turn = Turn(rules=rules, state=state, opponent=opponent.id, budget=Budget(nodes=3, seconds=0.05))
    *_, decision = opponent.think(turn)
    assert decision.move in rules.moves(state)
    assert decision.score is None or 0 <= decision.score <= 1


def _damaged(random: Random, content: bytes) -> bytes:
    if random.random() < 0.15:
        return bit_rot(random, content)
    with ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    array = random.choice([name for name in members if name.endswith(ARRAY)])
    name = random.choice([RECORD, DESIGN, DESIGN, array, PUZZLES if PUZZLES in members else RECORD])
    record = json.loads(members.pop(RECORD))
    if name != RECORD:
        members[name] = (_damaged_array if name == array else mutated_json)(random, members[name])
    if random.random() < 0.03:
        del members[random.choice(list(members))]
    record["checksums"] = {name: zlib.crc32(member) for name, member in members.items()}
    if name == RECORD:
        training = mutated_json(random, json.dumps(record.pop("training")).encode())
        members[RECORD] = json.dumps(record).encode()[:-1] + b', "training": ' + training + b"}"
    else:
        members[RECORD] = json.dumps(record).encode()
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return stream.getvalue()


def _damaged_array(random: Random, content: bytes) -> bytes:
    array, stream = np.load(io.BytesIO(content)), io.BytesIO()
    header = {"descr": "<f2", "fortran_order": False, "shape": array.shape}
    match random.randrange(5):
        case 0:
            return mutated(random, content[:128]) + content[128:]
        case 1:
            header["shape"] = random.choice([*SHAPES, array.shape[::-1], (array.size,)])
        case 2:
            header["descr"] = random.choice(TYPES)
        case 3:
            array.reshape(-1)[:1] = random.choice([np.nan, np.inf, 65504])
        case 4:
            array[...] = random.choice([0, 65504, -65504, np.nan])
    np.lib.format.write_array_header_1_0(stream, header)
    return stream.getvalue() + array.tobytes()


FUZZERS = {"trained file": trained_file}
