"""Printing text that may have come from users, files or plugins."""

import sys

import click

from ..errors import printable


def say(*lines: str, err: bool = False) -> None:
    """Control codes are shown, and not obeyed."""
    for line in lines:
        click.echo(printable(line).rstrip(), err=err)


def warn(message: str) -> None:
    """Write on standard error, above any progress bar."""
    from tqdm import tqdm  # it is slow to import

    tqdm.write(printable(message), file=sys.stderr)
