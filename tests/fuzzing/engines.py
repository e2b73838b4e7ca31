"""Damaged answers from a GTP engine."""

import json
import shlex
import sys
from functools import reduce
from pathlib import Path
from random import Random

from minigames import Budget, OpponentError, Turn
from minigames.options import configure
from minigames_classics import GAMES, minigames_opponents
from tests.fuzzing.harness import Case, Profile
from tests.fuzzing.mutations import mutated

ENGINE = Path(__file__).parents[1] / "plugins/classics/protocols/scripted_engine.py"
GO = {"genmove": "D4", "reg_genmove": "d4", "estimate_score": "B+3.5 (upper bound: 4.5, lower: 2.5)"}
HEX = {"genmove": "c3", "reg_genmove": "c3", "mohex-get-pv": "c3 b4 d2", "dfpn-solve-state": "black"}
EXCHANGES = [
    ("go", ["e5"], GO),
    ("go", ["e5"], GO | {"genmove": "resign"}),
    ("go", ["e5"], GO | {"genmove": "E5", "restricted_genmove": "C3"}),
    ("go", ["e5", "c3", "pass", "pass"], {"final_status_list": "C3\nE5"}),
    ("hex", ["a1", "b2"], HEX | {"mohex-values": "c3 .612@1.5k b4 .48@210 d2 W@3 e5 L@1"}),
    ("hex", ["a1"], HEX | {"genmove": "swap-pieces", "mohex-values": "b4 .48@210"}),
    ("reversi", ["f5"], {"genmove": "D6"}),
]
"""A game, its moves so far, and sound answers."""


def gtp_answers(profile: Profile) -> Case:
    def case(random: Random) -> bool:
        game, moves, sound = random.choice(EXCHANGES)
        damaged = random.sample(list(sound), random.randint(1, min(2, len(sound))))
        answers = {
            command: [
                mutated(random, text.encode()).decode(errors="replace")[:20_000]
                if command in damaged
                else text
            ]
            for command, text in sound.items()
        }
        command = shlex.join(
            [sys.executable, "-S", str(ENGINE), str(profile.home / "heard"), json.dumps(answers)]
        )
        [engine] = minigames_opponents(GAMES[game], {"engines": {"rival": command}})
        rules, _ = configure(GAMES[game], {})
        state = reduce(rules.play, moves, rules.start(0))
        turn = Turn(
            rules=rules,
            state=state,
            history=tuple(moves),
            lines=random.choice([0, 3]),
            budget=Budget(seconds=1),
        )
        try:
            [decision] = engine.think(turn)
        except OpponentError as error:
            assert "rival" in str(error) and str(error).isprintable() and len(str(error)) < 600, error
            return False
        for one in (decision, *decision.alternatives):
            assert one.move in rules.moves(state) and 0 <= (one.score or 0) <= 1, one
        return True

    return case


FUZZERS = {"GTP": gtp_answers}
