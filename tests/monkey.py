"""Rough handling of the real shell. The tests use a little of it, and `benchmarks/hardening.py` a lot."""

import re
import time
from pathlib import Path
from random import Random

from minigames import cell_name
from minigames.testing import Terminal
from minigames_host.storage.store import Store

KEYS = [
    *["up", "down", "left", "right", "enter"] * 8,
    *["space", "escape", "escape", "tab", "backspace", "delete", "home", "end", "pageup", "pagedown"],
    *[
        "ctrl-z",
        "ctrl-y",
        "ctrl-e",
        "ctrl-k",
        "ctrl-u",
        "ctrl-f",
        "ctrl-o",
        "ctrl-r",
        "ctrl-p",
        "ctrl-g",
        "ctrl-n",
        "ctrl-b",
        "ctrl-s",
        "ctrl-t",
        *'?!#/x*rscawb<>;-%@=dDntjpog"é漢',
    ],
]
TEXTS = [
    "a1\n",
    "e4\n",
    "d2\n",
    "undo\n",
    "accept\n",
    "हिन्दी 👨‍👩‍👧",
    "blow c3\n",
    "\x1b[200~pasted\x1b[31m\ntext\x1b[201~",
    "\x1b[200~(;GM[11]SZ[5];B[c2];W[swap-pieces])\x1b[201~",
    "\x1b[200~1. e4 e5 2. Nf3\x1b[201~",
    "\x1b[<35;9;9M",
    "\x1b[<65;9;9M",
]
SIZES = [(80, 24), (80, 24), (120, 40), (60, 15), (45, 40), (30, 10), (20, 8), (5, 2)]
BURST, SHORT_BURST, BURSTS_AWAY = 20, 10, 3


def monkey(arguments, home, seed, events, env=None):
    shake(lambda: Terminal(*arguments, home=home, env=env), seed, events)


def shake(open_terminal, seed, events):
    """Send random events, starting again if they quit. Fails on a crash, a hang or a garbled screen."""
    random, sent = Random(seed), 0
    while sent < events:
        with open_terminal() as terminal:
            terminal.wait_for("╭")
            size = SIZES[0]
            while sent < events and terminal.process.poll() is None:
                _burst(terminal, random, size, BURST)
                sent += BURST
                if random.random() < 0.3:
                    size = random.choice(SIZES)
                    terminal.resize(*size)
            _quit(terminal)


def shake_screen(open_screen, mark, seed, events):
    """Like `shake`, but it counts only the bursts that begin with `mark` in sight, and opens that screen again
    once it has stayed out of sight. The terminal is resized before the first event, since some screens are brief.
    """
    random, sent = Random(seed), 0
    while sent < events:
        with open_screen() as terminal:
            terminal.wait_for(lambda screen: re.search(mark, screen))
            away = 0
            while sent < events and away < BURSTS_AWAY and terminal.process.poll() is None:
                sent += 0 if away else SHORT_BURST
                terminal.resize(*(size := random.choice(SIZES)))
                _burst(terminal, random, size, SHORT_BURST)
                terminal.resize(*SIZES[0])
                _wait_until_handled(terminal)
                away = 0 if re.search(mark, terminal.screen) else away + 1
            _quit(terminal)


def _burst(terminal, random, size, events):
    for _ in range(events):
        _act(terminal, random, size)
    _wait_until_handled(terminal)


def _quit(terminal):
    terminal.resize(90, 30)
    terminal.wait_for(lambda screen: terminal.process.poll() is not None or _whole(screen))
    terminal.press("ctrl-c")
    assert terminal.wait_for_exit() in (0, -2, 130), terminal._output[-3000:].decode(errors="replace")
    assert b"Traceback" not in terminal._output, terminal._output[-3000:].decode(errors="replace")


def _wait_until_handled(terminal):
    """Ctrl-L clears the screen, but only once every event before it has been dealt with."""
    written = len(terminal._output)
    terminal.press("ctrl-l")
    terminal.wait_for(
        lambda _: b"\x1b[2J" in terminal._output[written:] or terminal.process.poll() is not None
    )


def _act(terminal, random, size):
    roll = random.random()
    if roll < 0.25:
        terminal.click(random.randrange(size[0]), random.randrange(size[1]), right=roll < 0.03)
    elif roll < 0.3:
        terminal.type(random.choice(TEXTS))
    else:
        terminal.press(random.choice(KEYS))


def _whole(screen):
    """Whether the topmost box is closed on all four sides, with no stray escape sequence anywhere."""
    lines = screen.split("\n")
    corners = [(line.index("╭"), row) for row, line in enumerate(lines) if "╭" in line]
    if not corners or re.search(r"\[\d+;\d+[Hm]", screen):
        return False
    x, top = corners[0]
    side = "".join(line[x : x + 1] for line in lines[top + 1 :])
    return bool(re.match("[│◂╭]*╰", side))


def kill_at_random(home, seed):
    """Kill a game of Gomoku at a random moment. Returns the moves that were shown, and those stored."""
    random = Random(seed)
    # One point in three, in a pattern that never makes five.
    moves = [cell_name(column, row) for column in range(0, 15, 3) for row in range(0, 15, 2)]
    random.shuffle(moves)
    with Terminal("play", "gomoku", "--hot-seat", home=home) as terminal:
        if random.random() < 0.2:
            time.sleep(random.uniform(0, 0.5))  # while it starts, and perhaps creates the store
        else:
            terminal.wait_for("White to move")
            head = random.randrange(1, len(moves) - 10)
            terminal.type("".join(move + "\n" for move in moves[:head]))
            terminal.wait_for(f" {moves[head - 1]}")
            for move in moves[head : head + random.randrange(10)]:
                terminal.type(move + "\n")
                time.sleep(random.uniform(0, 0.02))
        terminal.process.kill()
        terminal.process.wait()
        board = "".join(line.partition("││")[0] for line in terminal.screen.split("\n"))
    with Store(Path(home) / "minigames.db") as store:
        assert store.database.read("PRAGMA integrity_check") == [("ok",)]
        stored = [
            move for game in store.games.summaries(1) for move in store.games.load(game.id).state.record.moves
        ]
    return moves[: board.count("●")], stored
