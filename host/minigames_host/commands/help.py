"""The list of commands in `--help`."""

import sys
from collections.abc import Iterable, Mapping

import click


class ListedInFull(click.Group):
    """Its help gives each command's whole first sentence, which click would cut short."""

    def sections(self, ctx: click.Context) -> Mapping[str, Iterable[str]]:
        """The names of the commands under each heading."""
        return {"Commands": self.list_commands(ctx)}

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in self.sections(ctx).items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            rows = [
                (name, one.get_short_help_str(sys.maxsize))
                for name, one in commands
                if one and not one.hidden
            ]
            with formatter.section(heading):
                formatter.write_dl(rows)
