"""The way to each screen that the monkey visits, and the pattern by which it knows that it is there."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from minigames.testing import Terminal
from minigames_host.play.new_game import HUMAN, new_match
from minigames_host.play.saved_game import SavedGame
from tests.fuzzing.files import SAMPLES
from tests.fuzzing.harness import Profile, empty_profile
from tests.host.library.support import random_games
from tests.host.server.support import Server
from tests.monkey import shake_screen

UNTRAINED = Path(__file__).parent / "fuzzing/pgn_game.py"
END, DOWN, RIGHT = "\x1b[F", "\x1b[B", "\x1b[C"


class Way(NamedTuple):
    mark: str
    command: str = ""
    steps: tuple[tuple[str, str], ...] = ()
    """Each is a text to wait for, and what to type then."""

    def follow(self, terminal: Terminal) -> None:
        for shown, typed in self.steps:
            terminal.wait_for(shown)
            terminal.type(typed)


def _found(name: str) -> tuple[str, str]:
    return "Your mistakes", f"/{name}\n"


TRICK, DEAL, DEAD_STONES = 1, 2, 3
"""The games that `_fill` stores first."""
LOCAL = {
    **{
        game: Way(f"─ {game.title()} ", f"play {game} --seed 1")
        for game in ("reversi", "checkers", "go", "hex", "backgammon", "hearts", "2048")
    },
    "dead stones": Way("accept", f"resume {DEAD_STONES}"),
    "trick": Way("takes", f"resume {TRICK}", (("Your move", "\n"),)),
    "deal": Way("─ Scores ", f"resume {DEAL}", (("Your move", "\n"),)),
    "replay of cards": Way("─ Hearts ", "replay 4"),
    "finder": Way("─ (Find|More games) ", steps=(("Your mistakes", "/"),)),
    "training": Way(
        "Training: Tables",
        f"--plugin={UNTRAINED}",
        (_found("tables"), ("Train the computer", f"{END}\n"), ("Not now", f"{DOWN}\n")),
    ),
    "studies": Way("─ Studies", steps=(_found("studies"),)),
    "chapter": Way("Italian", "study open open"),
    "drill": Way(r"\^N skip", "drill --all"),
    "insights": Way("─ Insights ", steps=(_found("insights"),)),
    "explorer": Way("@ games", steps=(_found("explorer"), ("─ Explorer ", "\n"))),
    "themes": Way("Puzzle run: ", steps=(_found("puzzle run"), ("─ Puzzle run ", "\n"))),
    "theme": Way("Puzzles: fork", "puzzle chess --theme fork"),
}
REMOTE = {
    "open tournament": Way(r"\[Standings\]", "tournament play Cup"),
    "standings": Way(r"\[Standings\]", "tournament play Cup"),
    "crosstable": Way(r"\[Crosstable\]", "tournament play Cup", (("[Standings]", RIGHT),)),
    "boards": Way(r"\[Boards\]", "tournament play Cup", (("[Standings]", RIGHT * 2),)),
    "organiser": Way("Cancel", "tournament play Cup", (("[Standings]", "o"),)),
    "new tournament": Way("New tournament: ", steps=(("Which game?", "\n"),)),
    "talk": Way("─ Talk ", steps=(("LOBBY", "t"),)),
    "chat": Way("─ Chat ", steps=(("LOBBY", "c"),)),
}


@contextmanager
def filled_profile() -> Iterator[Path]:
    with empty_profile() as profile, TemporaryDirectory() as folder:
        _fill(profile)
        profile.store.close()
        yield Path(shutil.copytree(profile.home, folder, dirs_exist_ok=True))


def shake_local(profile: Path, name: str, seed: int, events: int) -> None:
    """Each visit has its own copy of the profile, since the monkey may delete what leads to the screen."""
    way = LOCAL[name]

    @contextmanager
    def visit() -> Iterator[Terminal]:
        with TemporaryDirectory(ignore_cleanup_errors=True) as home:
            shutil.copytree(profile, home, dirs_exist_ok=True)
            with Terminal(*way.command.split(), home=home) as terminal:
                way.follow(terminal)
                yield terminal
            log = Path(home, "minigames.log")
            assert not log.exists(), log.read_text()

    shake_screen(visit, way.mark, seed, events)


def shake_remote(server: Server, name: str, seed: int, events: int) -> None:
    """Each visit is that of a new player, who organises a tournament of computers if the screen needs one."""
    way = REMOTE[name]

    @contextmanager
    def visit() -> Iterator[Terminal]:
        player = server.player("monkey")
        command = way.command.replace("Cup", player.name)
        player.run("chat 'Good evening, é漢'")
        if command:
            player.run(f"tournament create hex -o size=3 --name {player.name} --system round-robin --break 0")
            player.run(f"tournament add {player.name} random random random")
            if name != "open tournament":
                player.run(f"tournament start {player.name}")
        with player.screen(command) as terminal:
            if name == "new tournament":
                terminal.click(*terminal.find("Create a tournament"))
            way.follow(terminal)
            yield terminal

    shake_screen(visit, way.mark, seed, events)
    server.assert_no_traceback()


def _fill(profile: Profile) -> None:
    _store_hearts(profile, plies=3)
    _store_hearts(profile, plies=51)
    typed = "e5\nc3\npass\npass\n"
    assert profile.run("play", "go", "--hot-seat", input=typed).exit_code == 0
    _store_hearts(profile, plies=52, target=1)
    games = "\n\n".join(map(str, random_games(Random(0), 30)))
    assert profile.run("import", SAMPLES / "study.pgn", "-", input=games).exit_code == 0
    for line in ("alias Astrid Lind", "study repertoire open white"):
        assert profile.run(*line.split()).exit_code == 0


def _store_hearts(profile: Profile, plies: int, target: int = 100) -> None:
    """The person has the next card to play."""
    registry = profile.registry
    begin = partial(
        new_match, registry, registry.game("hearts"), {"passing": False, "target": target}, seed=1
    )
    trial = begin(players=[HUMAN])
    for _ in range(plies):
        trial.play(trial.rules.moves(trial.position.state)[0])
    match = begin(players=[HUMAN if seat == (trial.turn or 0) else "random" for seat in range(4)])
    match.replay(trial.moves)
    SavedGame.create(registry, profile.store, match)
