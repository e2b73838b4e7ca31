"""What a terminal shows after a series of pages, each written as its difference from the last."""

import io
from random import Random
from types import SimpleNamespace

import pytest
from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import Layout
from prompt_toolkit.output.vt100 import Vt100_Output

from minigames import Canvas
from minigames.testing.emulator import ByteStream, Screen
from minigames_host.ui.shell.terminal.renderer import PageRenderer
from minigames_host.ui.shell.terminal.surface import Surface

WIDTH, HEIGHT = 14, 5
TEXTS = ("a", "word", "   ", "漢", "漢字x", "│", "♞ ♞", "\x1b[2J", "x\u0323\u0301y")
STYLES = {"": (False, "default"), "bold": (True, "default"), "bg:ansired": (False, "red")}


@pytest.mark.parametrize("seed", range(5))
def test_every_cell_has_the_text_and_the_style_of_the_last_page(seed):
    random, page, written = Random(seed), Canvas(WIDTH, HEIGHT), io.StringIO()
    program = SimpleNamespace(draw=lambda *_: [list(row) for row in page])
    output = Vt100_Output(written, lambda: Size(HEIGHT, WIDTH), term="xterm")
    app = Application(Layout(Surface(program)), input=DummyInput(), output=output)
    renderer, screen = PageRenderer(program, output, ascii=False), Screen(WIDTH, HEIGHT)
    for _ in range(100):
        for _ in range(random.randrange(4)):
            place = random.randrange(-1, WIDTH - 1), random.randrange(HEIGHT)
            page.put(*place, random.choice(TEXTS), random.choice(list(STYLES)))
        start = written.tell()
        renderer.render(app, app.layout)
        ByteStream(screen).feed(written.getvalue()[start:].encode())
        for y, row in enumerate(page):
            shown = [screen.buffer[y][x] for x in range(WIDTH)]
            assert [(cell.data, cell.bold, cell.bg) for cell in shown if cell.data] == [
                (text, *STYLES[style]) for style, text in row if text
            ]
