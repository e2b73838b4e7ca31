"""Time the shell in a real pseudo-terminal: `python -m tests.benchmarks.shell`. Linux only."""

import os
import select
import sys
import tempfile
import time
from importlib.resources import files
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median, quantiles
from string import Template

from minigames.testing import Terminal
from minigames.testing.terminal import KEYS
from minigames_host.storage.games import GameState
from minigames_host.storage.records import Record, Seat
from minigames_host.storage.results import PlayerResult
from minigames_host.storage.store import Store
from tests.processes import children

RUNS = 15
PRESSES = 200
GAMES = ("gomoku", "chess", "morris", "dual-clash")
CLASSICS = ("reversi", "checkers", "go", "hex", "backgammon", "hearts", "2048")
EMPTY_APPLICATION = """
from prompt_toolkit.application import Application
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

Application(layout=Layout(Window(FormattedTextControl("ready"))), full_screen=True).run()
"""


def seconds_until(terminal, began, text):
    """Read the terminal raw, so that the emulator's time is not counted."""
    seen = b""
    while text not in seen:
        assert select.select([terminal._master], [], [], 30)[0], seen
        seen += os.read(terminal._master, 1 << 16)
    return time.perf_counter() - began


def drain(terminal):
    while select.select([terminal._master], [], [], 0.005)[0]:
        os.read(terminal._master, 1 << 16)


def home_and_history(home, env=None):
    """The median seconds to the first screen, and from there to the history screen."""
    firsts, histories = [], []
    for _ in range(RUNS):
        began = time.perf_counter()
        with Terminal(home=home, env=env) as terminal:
            firsts.append(seconds_until(terminal, began, b"open"))
            os.write(terminal._master, b"/history")
            time.sleep(0.5)
            drain(terminal)
            began = time.perf_counter()
            os.write(terminal._master, b"\r")
            histories.append(seconds_until(terminal, began, b"statistics"))
    return median(firsts), median(histories)


class EmptyApplication(Terminal):
    _PROGRAM = (sys.executable, "-P", "-c", EMPTY_APPLICATION)


def processor_seconds(terminal):
    return int(Path(f"/proc/{terminal.process.pid}/schedstat").read_text().split()[0]) / 1e9


def against_an_empty_application(home):
    """The median seconds to the home screen, to its answering a key, and to prompt_toolkit's barest screen.
    Last comes the ratio of the last two in processor time, which a busy machine changes far less.

    The runs alternate, since a machine's speed drifts.
    """
    shown, answered, empty, ratios = [], [], [], []
    for _ in range(RUNS):
        began = time.perf_counter()
        with Terminal(home=home) as terminal:
            shown.append(seconds_until(terminal, began, b"open"))
            os.write(terminal._master, b"?")
            answered.append(seconds_until(terminal, began, b"Help"))
            spent = processor_seconds(terminal)
        began = time.perf_counter()
        with EmptyApplication() as terminal:
            empty.append(seconds_until(terminal, began, b"ready"))
            ratios.append(spent / processor_seconds(terminal))
    return median(shown), median(answered), median(empty), median(ratios)


def with_plugins(folder, count):
    """Installs copies of the scaffold's game under different ids."""

    source = Template((files("minigames_host.authoring") / "templates" / "board.template").read_text())
    for number in range(count):
        name = f"trial{number}"
        (folder / f"{name}.py").write_text(source.substitute(name=name, title=name, release="0"))
        info = folder / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[minigames]\n{name} = {name}\n")
    return {"PYTHONPATH": str(folder)}


def with_games(home, count):

    moves = tuple(f"a{number}" for number in range(40))
    with Store(home / "minigames.db") as store, store.transaction():
        for number in range(count):
            seats = (Seat(), Seat(opponent="novice"))
            record = Record(
                game=GAMES[number % 4], revision=1, options={}, seed=number, seats=seats, moves=moves
            )
            id = store.games.add(GameState(record, finished=bool(number % 50)))
            if number % 50:
                store.games.append_result(
                    id, store.player.id, record, PlayerResult("lost" if number % 3 == 1 else "won"), 0
                )
    return home


def peak_megabytes(pid):
    """The peak resident memory of a process and its children."""
    own = next(
        int(line.split()[1])
        for line in Path(f"/proc/{pid}/status").read_text().splitlines()
        if line.startswith("VmHWM")
    )
    return own / 1024 + sum(map(peak_megabytes, children(pid)))


def while_thinking(game, columns, rows, analysing):
    """Grandmaster plays itself, or the analysis board's engine runs, while the cursor moves to and fro."""
    began = time.perf_counter()
    arguments = ("analyse", game) if analysing else ("play", game, "--seats", "grandmaster")
    with Terminal(*arguments, columns=columns, rows=rows) as terminal:
        first = seconds_until(terminal, began, b"Thinking" if analysing else b"Info")
        if analysing:
            terminal.press("tab")
        time.sleep(1)
        delays = []
        for press in range(PRESSES):
            drain(terminal)
            began = time.perf_counter()
            os.write(terminal._master, KEYS["left" if press % 2 else "right"].encode())
            delays.append(seconds_until(terminal, began, b"]") * 1000)
            time.sleep(0.015)
        return first, median(delays), quantiles(delays, n=20)[-1], peak_megabytes(terminal.process.pid)


def on_own_turn(game):
    """The median and the 95th percentile from an arrow to its frame. In 2048 it makes a move, which is stored first."""
    with Terminal("play", game) as terminal:
        seconds_until(terminal, 0, b"Info")
        time.sleep(1)
        if game == "backgammon":
            terminal.press("enter")
            time.sleep(1)
        keys, delays = ("left", "up", "right", "down") if game == "2048" else ("left", "right"), []
        for key in islice(cycle(keys), PRESSES // len(keys) * 2):
            drain(terminal)
            began = time.perf_counter()
            os.write(terminal._master, KEYS[key].encode())
            if select.select([terminal._master], [], [], 1)[0]:
                delays.append((time.perf_counter() - began) * 1000)
            time.sleep(0.015)
        return len(delays), median(delays), quantiles(delays, n=20)[-1]


def main():
    with tempfile.TemporaryDirectory() as temporary:

        def folder(name):
            (Path(temporary) / name).mkdir()
            return Path(temporary) / name

        if "keys" not in sys.argv:
            shown, answered, empty, by_processor = against_an_empty_application(folder("plain"))
            print(f"first screen: {shown:.3f} s")
            ratio = f"{answered / empty:.2f} times an empty application's {empty:.3f} s"
            print(f"  it answers a key after {answered:.3f} s, {ratio}; {by_processor:.2f} by processor time")
            (folder("set") / "settings.toml").write_text("coordinates = true")
            print(f"  with a settings file: {home_and_history(Path(temporary) / 'set')[0]:.3f} s")
            print(
                f"  with 50 more plugins: {home_and_history(folder('many'), with_plugins(folder('site'), 50))[0]:.3f} s"
            )
            for count in (1000, 10_000):
                first, history = home_and_history(with_games(folder(str(count)), count))
                print(f"  with {count} stored games: {first:.3f} s, and history in {history * 1000:.1f} ms")
    for analysing, game, size in product((False, True), GAMES, ((80, 24), (160, 50))):
        first, middle, high, memory = while_thinking(game, *size, analysing)
        print(
            f"{'analysing' if analysing else 'playing'} {game} at {size[0]}x{size[1]}: board in {first:.3f} s; "
            f"key to redraw {middle:.1f} ms, {high:.1f} ms at the 95th percentile; {memory:.0f} MB with the worker"
        )
    for game in CLASSICS:
        print(
            "{} at 80x24: {} keys redrawn in {:.1f} ms, {:.1f} ms at the 95th percentile".format(
                game, *on_own_turn(game)
            )
        )


if __name__ == "__main__":
    main()
