"""Play LEVEL against a peer from each of the OPENINGS, once with each colour.

PEER is `c-engine` (PATH is its gomoku-httpd; depth 4, exactly five) or `rapfi` (PATH is its pbrain).
LEVEL and PEER may end in seconds, as in `grandmaster:1`. Other arguments go to `minigames arena`.
"""

import os
from pathlib import Path

import click

from ..ladder import arena


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.argument("level")
@click.argument("peer")
@click.argument("path", type=click.Path(exists=True, resolve_path=True))
@click.argument("openings", type=click.Path(exists=True, path_type=Path))
@click.option("--nodes", default=0, help="Rapfi's limit for a move; 0 is none.")
@click.argument("others", nargs=-1)
def main(level, peer, path, openings, nodes, others):
    os.environ.update(GOMOKU_PEER=path, GOMOKU_NODES=str(nodes))
    games = 2 * len(openings.read_text().splitlines())
    rule = "exact" if peer == "c-engine" else "freestyle"
    arguments = ["--openings", openings, "--games", games, "--jobs", 1, "-o", f"rule={rule}", *others]
    result = arena("gomoku", level, peer, "--plugin", Path(__file__).with_name("peers.py"), *arguments)
    click.echo("{a} against {b}: {score:.1%} (+{wins} ={draws} -{losses})".format_map(result))
    click.echo(f"seconds a move: {result['seconds']}; faults: {result['faults']}")


if __name__ == "__main__":
    main()
