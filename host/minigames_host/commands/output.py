"""Printing text that may have come from users, files or plugins."""

import sys

import click

from ..errors import printable
from ..ui.text.qr_code import qr_lines


def say(*lines: str, err: bool = False) -> None:
    """Control codes are shown, and not obeyed."""
    for line in lines:
        click.echo(printable(line).rstrip(), err=err)


def show_qr_code(link: str) -> None:
    """Only a terminal that has block characters gets it."""
    if sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"):
        for line in qr_lines(link):
            click.echo("    " + click.style(line, fg="bright_white", bg="black"))


def warn(message: str) -> None:
    """Write on standard error, above any progress bar."""
    from tqdm import tqdm  # it is slow to import

    tqdm.write(printable(message), file=sys.stderr)
