"""The networks that Grandmaster plays with. Each fits one mode under one rule set, for two on the plain 9×9 board.

Direct transfer has none, because networks fitted to it played no better than the plain evaluation.
"""

import zlib
from functools import cache
from importlib.resources import files

from attrs import evolve

from ..rules.options import RULE_SETS, Options
from .kernel.network import Network


def file_name(options: Options) -> str | None:
    """None if no network is fitted to such options."""
    mode = Options(resolution=options.resolution, adjacency=options.adjacency)
    for name, rule_set in RULE_SETS.items():
        if options == evolve(mode, **rule_set):
            return f"{name}-{options.resolution}-{options.adjacency}.bin"
    return None


@cache
def network_for(options: Options) -> Network | None:
    name = file_name(options)
    file = files(__package__).joinpath(name) if name else None
    return Network(zlib.decompress(file.read_bytes())) if file and file.is_file() else None
