"""Real Chromium, with the shell in its pages."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import Error, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "google-chrome"))), None
)
FLAGS = ("--disable-gpu", "--disable-quic", "--no-zygote")
DESKTOP = {"viewport": {"width": 1100, "height": 700}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
SCREEN = "(await import('/static/main.js')).screen"
LINES = """(terminal) => Array.from(
    {length: terminal.rows}, (_, y) => terminal.buffer.active.getLine(y).translateToString(false, 0, terminal.cols))"""


@contextmanager
def chromium():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as browser,
    ):
        yield browser


class Tab:
    """A page in a browser profile of its own."""

    def __init__(self, browser, device=DESKTOP, **options):
        self.context = browser.new_context(**device, **options)
        self.context.set_default_timeout(60_000)
        self.page, self.is_touch = self.context.new_page(), device.get("has_touch")
        self.problems, self.requests = [], []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note_message)
        self.page.on("request", lambda request: self.requests.append(request.url))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def _note_message(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def join(self, link, name=None):
        self.page.goto(link)
        if name is not None:
            self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("button", name="Play").click()
        return self

    def ask(self, function, argument=None):
        """The answer of a function of the page's `Screen`."""
        return self.page.evaluate(f"async (argument) => ({function})({SCREEN}, argument)", argument)

    @property
    def lines(self):
        return self.ask(f"(screen) => ({LINES})(screen.terminal)")

    @property
    def text(self):
        return "\n".join(self.lines)

    def wait_until(self, condition, argument=None):
        """`condition` is a function of the `Screen`. It is tried in the page, which costs far less than asking."""
        waiting = f"""async (screen, argument) => {{
            for (const end = Date.now() + 60000; !({condition})(screen, argument); ) {{
                if (Date.now() > end) throw new Error("timed out");
                await new Promise((resolve) => setTimeout(resolve, 25));
            }}
        }}"""
        try:
            self.ask(waiting, argument)
        except Error as error:
            raise AssertionError(f"no {argument or condition!r} in:\n{self.text}\n{self.problems}") from error

    def wait_for(self, text):
        self.wait_until("(screen, text) => screen.text().includes(text)", text)
        return self

    def wait_until_fitted(self):
        """Until the shell has drawn a board, and its panel's corner, at the size that a phone's page chose for it."""
        self.wait_until(
            "({report, terminal}) => report.board && terminal.rows >= report.board[1] && "
            "terminal.buffer.active.getLine(report.board[1] - 12).getCell(terminal.cols - 1).getChars() == '╮'"
        )

    def find(self, text):
        """The column and row at which some text first stands."""
        self.wait_for(" ".join(text.split()))
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def point(self, x, y):
        """Click or tap a cell."""
        cell = self.ask("(screen) => screen.cells()")
        place = cell["left"] + (x + 0.5) * cell["width"], cell["top"] + (y + 0.5) * cell["height"]
        (self.page.touchscreen.tap if self.is_touch else self.page.mouse.click)(*place)

    def choose(self, text):
        self.point(*self.find(text))

    def move(self, *squares):
        """Click or tap squares of a Chess board, which are found by its coordinates."""
        lines = self.lines
        files = next(line for line in lines if re.search("a +b +c|h +g +f", line))
        for file, rank in squares:
            self.point(
                files.index(file), next(y for y, line in enumerate(lines) if re.match(f" *│ *{rank} ", line))
            )

    def button(self, name):
        found = self.page.get_by_role("button", name=name, exact=True)
        found.tap() if self.is_touch else found.click()
