"""`minigames balance`."""

import json
import os
import shutil
import sys
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, NoReturn

import click
from tqdm import tqdm

from ..arena.runners import open_runner
from ..authoring.balance.levels import Ladder
from ..authoring.balance.page import page_of
from ..authoring.balance.report import Report, report_of
from ..authoring.balance.study import Study
from ..authoring.balance.variants import Variant
from ..config.text_files import write_text
from ..errors import HostError, printable, shorten
from ..plugins.registry import InstalledGame
from ..ui.front_end import needs_ascii
from ..ui.text.balance import ReportText
from . import ASCII, Host, completion, pass_host
from .arguments import assigned_values, option_values, options_option, preset_option
from .output import warn

MOST_VARIANTS = 20
WIDEST_TEXT = 110


@click.command(params=[ASCII])
@click.argument("game", shell_complete=completion.games)
@click.option(
    "--level",
    shell_complete=completion.opponents,
    help="Who plays: a level, a rating or another opponent. By default the strongest level that there is time for.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="Games between equals. By default as many as there is time for.",
)
@click.option(
    "--minutes",
    type=click.FloatRange(0.01, 1440),
    default=1,
    show_default=True,
    metavar="N",
    help="About how long to play, for each value of --vary. With both --level and --games there is no limit.",
)
@preset_option
@options_option
@click.option("--vary", multiple=True, metavar="KEY=A,B,...", help="Compare these values of an option.")
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Games at once; by default one for each core."
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Also write the report as one web page."
)
@pass_host
def balance(
    host: Host,
    game: str,
    level: str | None,
    games: int | None,
    minutes: float,
    preset: str | None,
    options: tuple[str, ...],
    vary: tuple[str, ...],
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    html: Path | None,
) -> None:
    """Report whether GAME is fair, and what decides it.

    The computer plays itself. The report has each seat's score, draws, length,
    endings, skill, luck, the lead, first moves and a heat map.
    """
    if minutes != minutes:
        raise click.BadParameter("nan is not a number of minutes.", param_hint="--minutes")
    registry = host.registry
    installed = registry.game(game)
    values = option_values(installed, options, preset)
    changes: dict[str, Mapping[str, Any]] = {"": {}}
    for text in vary:
        changes = _combined(installed, changes, text)
    variants = [Variant(installed, {**values, **change}, label) for label, change in changes.items()]
    ladder = Ladder(registry, variants)
    level = ladder.named(level) if level else None
    for fault in registry.faults:
        warn(f"Warning: {fault}")

    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    runner = open_runner(registry.files, jobs or cores, scheduler, warn)
    bar: tqdm[NoReturn] = tqdm(unit="game", leave=False, disable=None)
    study = Study(
        variants=variants,
        ladder=ladder,
        level=level,
        games=games,
        minutes=minutes,
        seed=seed,
        runner=runner,
        show_progress=lambda title, done, expected: _show_progress(bar, title, done, expected),
    )
    try:
        with closing(runner), bar:
            study.play()
    finally:
        if report := report_of(study, warn, interrupted=sys.exception() is not None):
            _print(host, report, as_json)
            if html:
                write_text(html, page_of(report))
        elif isinstance(sys.exception(), KeyboardInterrupt):
            warn("Interrupted before any game between equals had ended.")


def _combined(
    installed: InstalledGame, changes: Mapping[str, Mapping[str, Any]], text: str
) -> dict[str, Mapping[str, Any]]:
    """Each of some changes to the options, by its label, with each of the values in one --vary."""
    key, equals, listed = text.partition("=")
    if not equals:
        raise HostError(f"--vary is written key=a,b, not {shorten(text)!r}")
    values: dict[str, Mapping[str, Any]] = {}
    for word in filter(None, map(str.strip, listed.split(","))):
        value = assigned_values(installed, [f"{key}={word}"])
        if any(value.keys() & change.keys() for change in changes.values()):
            raise HostError(f"--vary names {shorten(key)} twice")
        if value not in values.values():
            values[f"{next(iter(value))}={word}"] = value
    if len(values) < 2:
        raise HostError(f"--vary needs two values or more of {shorten(key)}, with commas between")
    if len(values) * len(changes) > MOST_VARIANTS:
        raise HostError(f"--vary compares at most {MOST_VARIANTS} sets of options")
    return {
        f"{before} {label}".strip(): {**change, **value}
        for before, change in changes.items()
        for label, value in values.items()
    }


def _show_progress(bar: "tqdm[NoReturn]", title: str, done: int, expected: int) -> None:
    if bar.disable:
        return
    if bar.desc != printable(title) or done < bar.n:
        bar.set_description_str(printable(title), refresh=False)
        bar.reset(expected)
    bar.total = expected
    bar.update(done - bar.n)


def _print(host: Host, report: Report, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(report.json()))
        return
    text = ReportText(
        min(shutil.get_terminal_size().columns, WIDEST_TEXT),
        ascii=host.modes.get("ascii", False) or needs_ascii(host.registry.settings),
        colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR"),
    )
    click.echo("\n".join(text.lines(report)))
