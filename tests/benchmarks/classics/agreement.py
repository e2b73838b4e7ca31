"""The board classics against OpenSpiel's: `python -m tests.benchmarks.classics.agreement [GAMES]`."""

import sys

from tests.plugins.classics.openspiel_referee import REFEREES

if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    for name, referee in REFEREES.items():
        print(f"{name}: {games} games and {sum(map(referee, range(games))):,} positions agree")
