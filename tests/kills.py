"""kill -9 just before a chosen step of some work on the store. Unlike a kill at a chosen time, it can be repeated."""

import os
import re
import shutil
import signal
import sqlite3
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from minigames_host.commands import Host, cli
from minigames_host.library import bulk_import
from minigames_host.play.new_game import HUMAN, new_match
from minigames_host.play.saved_game import SavedGame
from minigames_host.storage import imported_puzzles
from minigames_host.storage.store import Store
from tests.fuzzing.files import SAMPLES
from tests.fuzzing.harness import shared_registry
from tests.host.library.support import STUDY, random_games

BACKUP_PAGES = 8
Choice = Callable[[int], list[int]]
"""From the number of steps in the whole work, those before which to kill it."""


def die_at(step: int | None, work: Callable[[], object]) -> int | None:
    """Do the work in a forked process. Returns the number of its steps, or None if it was killed.

    A step is an SQL statement other than a query, a few pages of a backup, or a change to a file.
    """
    reader, writer = os.pipe()
    if pid := os.fork():
        os.close(writer)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        with open(reader) as pipe:
            assert status in (0, -signal.SIGKILL), pipe.read()
            return None if status else int(pipe.read())
    steps, connect = count(), sqlite3.connect

    def tick(*_: object) -> None:
        if next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    class Traced(sqlite3.Connection):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.set_trace_callback(lambda statement: statement.lstrip().startswith("SELECT") or tick())

        def backup(self, target):
            super().backup(target, pages=BACKUP_PAGES, progress=tick)

    try:
        sqlite3.connect = partial(connect, factory=Traced)
        sys.addaudithook(
            lambda event, _: event in ("os.rename", "os.remove", "os.chmod", "sqlite3.connect") and tick()
        )
        work()
        os.write(writer, b"%d" % next(steps))
        os._exit(0)
    except BaseException:
        os.write(writer, traceback.format_exc()[-4000:].encode())
    finally:
        os._exit(1)


def dump(path: Path) -> tuple[list[str], list[tuple[int]]]:
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return list(connection.iterdump()), connection.execute("PRAGMA user_version").fetchall()


def upgrade(release: str, choose: Choice) -> int:
    """A kill leaves the old store or the new one. The next start gives the new one, and the old one as its backup."""
    with TemporaryDirectory() as folder:
        released, left_behind = Path(__file__).parent / "release" / release / "minigames.db", set()
        path = Path(shutil.copy(released, folder))
        before, steps = dump(path), die_at(None, lambda: Store(path).close())
        after = dump(path)
    for step in (chosen := choose(steps)):
        with TemporaryDirectory() as folder, TemporaryDirectory() as copy:
            path = Path(shutil.copy(released, folder))
            assert die_at(step, lambda: Store(path).close()) is None  # noqa: B023
            shutil.copytree(folder, copy, dirs_exist_ok=True)  # reading it here must not mend it
            left_behind.add([before, after].index(dump(Path(copy, path.name))))
            Store(path).close()
            [backup] = Path(folder).glob("*.format-*")
            assert backup.suffix == ".backup" and (dump(backup), dump(path)) == (before, after), step
    assert left_behind == {0, 1}
    return len(chosen)


def study(_: Random, choose: Choice) -> int:
    """A chapter is as it was at the last save that was reported, or at the next. The other chapter is unchanged."""
    edits = ["engine", "end", "Nf6", "save", "comment Two knights", "save", "back", "Bc5", "promote", "save"]
    opening = "1. e4 e5 2. Nf3 Nc6 (2... d6 3. d4 { Take the centre. }) 3. Bc4"
    endings = ["", " Nf6", " Nf6 { Two knights }", " Bc5 (3... Nf6 { Two knights })"]

    def check(home: Path, said: str) -> None:
        text, saves = Command("study export open").run(home), said.count("Saved as")
        first, second = (" ".join(moves.split()) for moves in text.split("\n\n")[1:4:2])
        first = first.replace("( ", "(").replace(" )", ")")
        assert first in [f"{opening}{ending} *" for ending in endings[saves : saves + 2]], (said, first)
        assert "Sicilian" in text and "3. f4" in second

    return _kill(Command("study open open", "\n".join(edits)), choose, check, Command("import -", STUDY))


def import_of_games(random: Random, choose: Choice) -> int:
    """The same command adds the rest, after which the games and the explorer are those of an undisturbed import."""
    command = Command("import -", "\n\n".join(map(str, random_games(random, 14))))

    def library(home: Path) -> list[str]:
        command.run(home)
        return [Command(line).run(home) for line in ("export --all --format pgn", "explore chess --last 0")]

    def check(home: Path, _: str) -> None:
        assert library(home) == whole

    with _home() as home, patch.object(bulk_import, "BATCH_BYTES", 2000):
        whole = library(home)
        return _kill(command, choose, check)


def import_of_puzzles(_: Random, choose: Choice) -> int:
    """What was stored can be read at once, and the same command adds the rest."""
    command = Command("import -", (SAMPLES / "puzzles.csv").read_text())

    def table(home: Path) -> object:
        command.run(home)
        return dump(next(home.rglob("chess.db")))

    def check(home: Path, _: str) -> None:
        assert "fork" in Command("puzzle chess --themes").run(home).lower()
        assert table(home) == whole

    with _home() as home, patch.object(imported_puzzles, "BATCH", 1):
        whole = table(home)
        return _kill(command, choose, check)


def classic(game: str, random: Random, choose: Choice) -> int:
    """Each move that was answered is stored, and the game goes on with the same dice, cards or tiles."""
    registry, seed = shared_registry(), random.randrange(1, 10**6)
    installed, typed, keyboard = registry.game(game), "", None
    match = new_match(registry, installed, installed.preset_options(), players=[HUMAN], seed=seed)
    for _ in range(14):
        move = random.choice([move for move in match.rules.moves(match.position.state) if move != "double"])
        typed += f"\n{move}\n" if match.has_secrets and match.turn != keyboard else f"{move}\n"
        keyboard = match.turn
        match.play(move)
        if match.position.round_end:  # everyone looks at the trick, and then the keyboard is passed again
            keyboard = None

    def check(home: Path, said: str) -> None:
        prompts = len(re.findall(f"(?m)^(?:{'|'.join(match.rules.seats)})> ", said))
        with Store(home / "minigames.db") as store:
            if not (prompts or store.games.recent_ids(1)):
                return
            again = SavedGame.open(registry, store, 1).match
        plies = len(again.moves)
        assert prompts - 1 <= plies <= prompts and again.moves == match.moves[:plies], said
        assert again.position.state == match.positions[plies].state
        assert "> " in Command("resume").run(home)

    return _kill(Command(f"play {game} --hot-seat --seed {seed}", typed), choose, check)


KILLS = {
    "a study": study,
    "an import of games": import_of_games,
    "an import of puzzles": import_of_puzzles,
    **{game: partial(classic, game) for game in ("backgammon", "hearts", "2048")},
}


class Command(NamedTuple):
    line: str
    typed: str = ""

    def run(self, home: Path) -> str:
        """Returns what it has printed. It must succeed."""
        die_at(None, partial(self.main, home))
        return (home / "output").read_text()

    def main(self, home: Path) -> None:
        """For a forked process."""
        os.environ["MINIGAMES_HOME"] = str(home)
        (home / "input").write_text(self.typed)
        host = Host()
        host.registry = shared_registry()
        with (home / "input").open() as sys.stdin, (home / "output").open("w", buffering=1) as sys.stdout:
            assert not cli.main(self.line.split(), obj=host, standalone_mode=False)


def _kill(
    command: Command,
    choose: Choice,
    check: Callable[[Path, str], None],
    prepare: Command | None = None,
) -> int:
    """`check` is given the profile that a kill has left, and what the command had printed. Returns the kills."""
    with _home() as start:
        (prepare or Command("history")).run(start)
        with _home(start) as home:
            steps = choose(die_at(None, partial(command.main, home)))
        kills = 0
        for step in steps:
            with _home(start) as home:
                kills += die_at(step, partial(command.main, home)) is None
                check(home, (home / "output").read_text())
                dump(home / "minigames.db")
    return kills


@contextmanager
def _home(copy_of: Path | None = None) -> Iterator[Path]:
    shared_registry()  # it is loaded once, before the forks
    with TemporaryDirectory() as folder:
        if copy_of:
            shutil.copytree(copy_of, folder, dirs_exist_ok=True)
        yield Path(folder)
