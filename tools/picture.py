"""Draw the README's moving picture from the real program: `python tools/picture.py > docs/shell.svg`."""

import re
from itertools import groupby
from string import hexdigits
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from minigames.testing import Terminal

WIDTH, HEIGHT, MARGIN = 9, 18, 12
SIZE = 80 * WIDTH + 2 * MARGIN, 24 * HEIGHT + 2 * MARGIN
FRAME_SECONDS = 1.8
INK, PAPER = "#e4e4e4", "#16181d"
FONT = "DejaVu Sans Mono, Menlo, Consolas, monospace"


def colour(name, default):
    return default if name == "default" else f"#{name}" if set(name) <= set(hexdigits) else name


def frame(screen):
    fills, texts = [], []
    for y in range(screen.lines):
        cells = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
        for (fg, bg, bold, reverse), run in groupby(
            cells, lambda cell: (cell[1].fg, cell[1].bg, cell[1].bold, cell[1].reverse)
        ):
            run = list(run)
            ink, paper = (colour(fg, INK), colour(bg, PAPER))[:: -1 if reverse else 1]
            top = MARGIN + y * HEIGHT
            if paper != PAPER:
                left = MARGIN + run[0][0] * WIDTH
                fills.append(
                    f'<rect x="{left}" y="{top}" width="{len(run) * WIDTH}" height="{HEIGHT}" fill="{paper}"/>'
                )
            weight = ' font-weight="bold"' * bold
            for words in re.finditer(r"\S+( \S+)*", "".join(cell.data or " " for _, cell in run)):
                left, width = MARGIN + (run[0][0] + words.start()) * WIDTH, len(words[0]) * WIDTH
                place = f'x="{left}" y="{top + 14}" textLength="{width}"'
                texts.append(f'<text {place} fill="{ink}"{weight}>{escape(words[0])}</text>')
    return "\n".join([*fills, *texts])


def animation(frames):
    """Each frame shows for its turn. A viewer that cannot animate shows the first."""
    seconds = len(frames) * FRAME_SECONDS
    style = (
        "g{visibility:hidden}g:first-of-type{visibility:visible}"
        f"@keyframes turn{{0%{{visibility:visible}}{100 / len(frames):.3f}%,100%{{visibility:hidden}}}}"
        f"g{{animation:turn {seconds:g}s step-end infinite}}"
    )
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}"'.format(*SIZE),
            f' font-family="{FONT}" font-size="15" shape-rendering="crispEdges">',
            f"<style>{style}</style>",
            f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
            *(
                f'<g style="animation-delay:{number * FRAME_SECONDS:g}s">\n{frame}\n</g>'
                for number, frame in enumerate(frames)
            ),
            "</svg>",
        ]
    )


def play(home, game, moves):
    with Terminal("play", game, "--level", "master", "--seed", "1", home=home) as terminal:
        for move in moves:
            terminal.wait_for("Your move")
            terminal.type(f"{move}\n")
            terminal.wait_for(f". {move}")
            terminal.wait_for("Master played")
            yield frame(terminal._screen)


def frames(home):
    yield from play(home, "chess", ["Nf3", "g3", "Bg2", "O-O"])
    yield from play(home, "gomoku", ["h8", "e5", "k11"])
    with Terminal("puzzle", "morris", home=home) as terminal:
        terminal.wait_for("Your move")
        yield frame(terminal._screen)
    with Terminal(home=home) as terminal:
        terminal.wait_for("Continue Chess")
        yield frame(terminal._screen)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        print(animation(list(frames(home))))
