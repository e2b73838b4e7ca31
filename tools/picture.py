"""Draw the README's picture from the real program: `python tools/picture.py > docs/shell.svg`."""

from itertools import groupby
from string import hexdigits
from xml.sax.saxutils import escape

from minigames.testing import Terminal

WIDTH, HEIGHT, MARGIN = 9, 18, 12
INK, PAPER = "#e4e4e4", "#16181d"
FONT = "DejaVu Sans Mono, Menlo, Consolas, monospace"


def colour(name, default):
    return default if name == "default" else f"#{name}" if set(name) <= set(hexdigits) else name


def svg(screen):
    size = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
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
            if inked := [(x, cell.data) for x, cell in run if cell.data.strip()]:
                places = " ".join(str(MARGIN + x * WIDTH) for x, _ in inked)
                weight = ' font-weight="bold"' * bold
                text = escape("".join(character for _, character in inked))
                texts.append(f'<text x="{places}" y="{top + 14}" fill="{ink}"{weight}>{text}</text>')
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}"'.format(*size),
            f' font-family="{FONT}" font-size="15" shape-rendering="crispEdges">',
            f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
            *fills,
            *texts,
            "</svg>",
        ]
    )


if __name__ == "__main__":
    with Terminal("play", "chess", "--level", "master", "--seed", "1") as terminal:
        for number, move in enumerate(["Nf3", "g3", "Bg2", "O-O"], 1):
            terminal.wait_for("Your move")
            terminal.type(f"{move}\n")
            terminal.wait_for(f"{number}. {move}")
        terminal.wait_for("Master played")
        print(svg(terminal._screen))
