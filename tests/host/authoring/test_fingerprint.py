"""A trained model reads a state by its fields and codes, so its file must not outlive a change to them."""

import os
import subprocess
import sys

import pytest

from minigames_host.plugins.fingerprint import fingerprint

SOURCE = """
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from minigames import Outcome, Rules

class Pace(Enum):
    SLOW = 1

class Runner(NamedTuple):
    steps: int

@dataclass(frozen=True)
class Course:
    runners: tuple
    marks: str = "xo"
    pace: Pace = Pace.SLOW
    flag: tuple = ("red", 40)
    gear: tuple = tuple({"hat", "map", "rope", "tent"})
    key: int = hash("course")

class Race(Rules):
    def start(self, seed): return Course((Runner(0), Runner(0)))
    def turn(self, state): return 0
    def moves(self, state): return [] if self.outcome(state) else ["1", "2"]
    def play(self, state, move): return Course((Runner(state.runners[0].steps + int(move)), Runner(0)))
    def outcome(self, state): return Outcome.win(0, "home") if state.runners[0].steps > 20 else None
"""


def fingerprint_after(old="", new=""):
    assert old in SOURCE
    exec(SOURCE.replace(old, new), names := {"__name__": __name__})
    return fingerprint(names["Race"]())


@pytest.mark.parametrize(
    "change",
    [
        ("runners", "people"),
        ("steps", "strides"),
        ('"xo"', '"XO"'),
        ("SLOW", "EASY"),
        ("40", "41"),
        ('"red", 40', '40, "red"'),
    ],
    ids=["field", "nested field", "letters", "member", "code", "order"],
)
def test_it_changes_with_the_way_that_a_state_is_written(change):
    assert fingerprint_after(*change) != fingerprint_after()


@pytest.mark.parametrize("change", [("Course", "Track"), ('"home"', '"first past the post"')])
def test_it_outlives_changes_that_no_model_sees(change):
    assert fingerprint_after(*change) == fingerprint_after()


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_it_is_the_same_in_a_process_with_other_hashes(hash_seed):
    code = f"{SOURCE}\nfrom {fingerprint.__module__} import fingerprint\nprint(fingerprint(Race()))"
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip()
        == fingerprint_after()
    )
