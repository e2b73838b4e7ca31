"""Mistyped searches, and mistyped arguments of the commands for studies, tournaments and invite codes."""

import shlex
from functools import partial
from random import Random

from tests.fuzzing.files import SAMPLES
from tests.fuzzing.harness import Case, Profile
from tests.fuzzing.mutations import NUMBERS, TEXTS, mutated_text

SEARCHES = [
    'lost white:lind eco:B20-B99 date:2020..2021 "Åsa Lind"',
    "mine seat:black opponent:wong rating:>=1500 moves:2..40 preset:9x9 result:1-0",
    'position:"e4 e5" position:1@2 study:open chapter:italian',
    "4k3/8/8/8/8/8/4P3/4K3 w - - 0 40",
    "game:go 2021.03 opponentrating:1000-2000 opening:sicilian",
]
LIBRARY = [
    "explore chess e4 e5 --mine --seat white --last 3 --json",
    "explore go c7 -o size=9 -o komi=6.5 --search lind",
    "insights go --json",
    "alias 'Åsa Lind'",
    "alias --remove 'Åsa Lind'",
    "study list --search open",
    "study rename 1 'Open games' --chapter 2",
    "study rename 1 'Open games'",
    "study repertoire 1 white",
    "study export 1 --format pgn",
    "study delete 'No such study'",
    "puzzle morris --theme mill --date 2026-03-04 --json",
]
CLUB = [
    "tournament create hex --name 'Spring {n}' --system swiss --rounds 3 --clock 5+3 -o size=5 --break 10",
    "tournament create go --name 'Arena {n}' --system arena --minutes 30 --no-show 1 --preset 9x9 --unrated",
    "tournament create hearts --name 'Tables {n}' --clock 3d",
    "tournament join Open --player Ann",
    "tournament withdraw 1 Ann",
    "tournament add 1 novice 1200",
    "tournament start Nobody",
    "tournament cancel 99999",
    "tournament correct Running 1 1/2-1/2",
    "tournament correct 2 1 3-2",
    "tournament standings 2 --csv",
    "tournament crosstable Running",
    "tournament boards 2 --json",
    "tournament export Running --format sgf",
    "invite 'Åsa Lind{n}' --days 7 --json",
    "invite Ann --add-key",
    "invite --revoke 3",
    "invite --list",
    "announce 'Round 2 begins at 19:30'",
    "motd 'Welcome to the club'",
]


def searches(profile: Profile) -> Case:
    _fill_library(profile)

    def case(random: Random) -> bool:
        command = random.choice([["history"], ["history"], ["study", "list"], ["explore", "chess"]])
        return (
            profile.run(*command, f"--search={mutated_text(random, random.choice(SEARCHES))}").exit_code == 0
        )

    return case


def library_commands(profile: Profile) -> Case:
    _fill_library(profile)
    return partial(_mistyped, profile, LIBRARY)


def club_commands(profile: Profile) -> Case:
    for line in (
        "invite Ann",
        "invite Bob",
        "tournament create hex --name Open",
        "tournament create hex --name Running",
        "tournament join Running --player Ann",
        "tournament join Running --player Bob",
        "tournament start Running",
    ):
        assert profile.run(*line.split()).exit_code == 0
    return partial(_mistyped, profile, CLUB)


def _fill_library(profile: Profile) -> None:
    games = [SAMPLES / name for name in ("study.pgn", "go.sgf", "renjunet.rif")]
    assert profile.run("import", *games, "-", input='[White "Åsa Lind"] 1. e4 e5 0-1').exit_code == 0
    assert profile.run("alias", "Åsa Lind").exit_code == 0


def _mistyped(profile: Profile, lines: list[str], random: Random) -> bool:
    """One value is damaged. The command's own name, and those of its options, are left as they are."""
    words = shlex.split(random.choice(lines).format(n=random.randrange(10**6)))
    first = 2 if words[0] in ("study", "tournament") else 1
    for at in random.sample(
        places := [at for at in range(first, len(words)) if words[at][0] != "-"], len(places[:1])
    ):
        odd = random.choice([*NUMBERS, *TEXTS]).replace("\0", "")
        words[at] = random.choice([odd, mutated_text(random, words[at])])
    return profile.run(*words).exit_code == 0


FUZZERS = {"search": searches, "library commands": library_commands, "club commands": club_commands}
