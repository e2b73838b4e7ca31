"""Check the balance report against known answers: `python -m tests.benchmarks.balance [CASE]...`."""

import json
import resource
import subprocess
import sys
from pathlib import Path

import click

KNOWN_GAMES = Path(__file__).parents[1] / "host/authoring/balance/known_games.py"
CASES = {
    "tic-tac-toe": "noughts --level master --games 100",
    "hex": "hex -o size=5 --vary swap=no,yes --level journeyman --games 200",
    "hex-master": "hex -o size=5 --vary swap=no,yes --level master --games 100",
    "dual-clash": "dual-clash --preset classic --level journeyman --games 200",
    "dice": "race --level journeyman --games 200",
    "reversi": "reversi",
}


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@click.command(help=__doc__)
@click.argument("cases", type=click.Choice(list(CASES)), nargs=-1)
def main(cases):
    for case in cases or CASES:
        command = [sys.executable, "-m", "minigames_host", "--plugin", KNOWN_GAMES, "balance", "--json"]
        before = processor_seconds()
        done = subprocess.run([*command, *CASES[case].split()], stdout=subprocess.PIPE, check=True)
        print(f"{case}: {processor_seconds() - before:.0f} CPU seconds")
        for finding in json.loads(done.stdout)["findings"]:
            print(f"  {finding}", flush=True)


if __name__ == "__main__":
    main()
