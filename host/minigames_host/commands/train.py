"""`minigames train`."""

import math
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from minigames.rules.rules import teams_of

from ..errors import HostError, printable
from . import Host, completion, pass_host
from .arguments import option_values, options_option, preset_option
from .output import say, warn

if TYPE_CHECKING:
    from ..authoring.training.run import Progress

SHORTEST, LONGEST = 0.01, 100_000
BAR = "{desc} {percentage:3.0f}%|{bar}|{postfix}"


@click.command()
@click.argument("game", shell_complete=completion.games)
@click.option(
    "--minutes",
    type=click.FloatRange(SHORTEST, LONGEST),
    metavar="N",
    help="For the whole command. By default 10, or what was left of a run that was interrupted.",
)
@preset_option
@options_option
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Keep the result here, for a plugin to ship, and not among your own.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@pass_host
def train(
    host: Host,
    game: str,
    minutes: float | None,
    preset: str | None,
    options: tuple[str, ...],
    output: Path | None,
    scheduler: str | None,
) -> None:
    """Teach the computer a game by self-play.

    It goes on from any earlier training. If it ends up better than the untrained search,
    the levels, hints and reviews use it from then on.
    """
    from tqdm import tqdm  # these are slow to import, and `--help` imports every command

    from ..authoring.training import report, run

    if minutes is not None and math.isnan(minutes):
        raise HostError("--minutes must be a number")
    installed = host.registry.game(game)
    values = option_values(installed, options, preset)
    is_solo = len(teams_of(installed.configure(values)[0])) == 1
    shown, learned = 0, 0.0

    def show(progress: "Progress") -> None:
        nonlocal shown, learned
        curve, learned = progress.training.curve, progress.training.seconds
        for point in curve[shown:]:
            with bar.external_write_mode():
                say(*([] if shown else [report.curve_heading(is_solo)]), report.curve_line(point))
            shown += 1
        left = max(0, progress.total - progress.seconds)
        bar.n = min(1, progress.seconds / progress.total)
        bar.set_description_str(printable(progress.stage), refresh=False)
        bar.postfix = f"{progress.training.games:,} games, {tqdm.format_interval(left)} left"
        bar.refresh()

    seconds = minutes and 60 * minutes
    try:
        with tqdm(total=1, bar_format=BAR, leave=False, disable=None) as bar:
            trainer = run.Trainer(host.registry, installed, values, seconds, show, warn, output, scheduler)
            result = run.train(trainer._replace(spent=time.process_time()))
    except KeyboardInterrupt:
        if learned:
            warn("Stopped. What it has learned is kept: the same command goes on, and then puts it to use.")
        raise
    say(*report.result_lines(result, is_own=output is None))
    say(f"Saved as {result.path} ({result.path.stat().st_size / 1e6:.2f} MB).")
