"""Measure Swiss tournaments: `python -m tests.benchmarks.swiss --help`."""

import tempfile
import time
from random import Random

import click

import minigames_host.tournaments.swiss  # noqa: F401  (so that its import is not timed)
from minigames_host.tournaments.rounds import next_boards
from tests.host.server.support import TOYS, Server
from tests.host.server.swiss_night import play_swiss
from tests.host.tournaments.simulation import RESULTS, dutch_pairs, field, played, score_gaps


@click.group()
def main():
    pass


@main.command()
@click.option("--players", default=200, show_default=True)
@click.option("--rounds", default=9, show_default=True)
@click.option("--compare", is_flag=True, help="Pair each round with py4swiss too.")
def pairing(players, rounds, compare):
    """Pair each round of a Swiss with random results."""
    chance, tournament = Random(1), field("swiss", players, rounds=rounds)
    while True:
        began = time.process_time()
        if (boards := next_boards(tournament, (), 0)) is None:
            return
        line, ours = (
            f"Round {boards[0].round}: {time.process_time() - began:.2f} s of CPU",
            [one.seats for one in boards],
        )
        if compare and (theirs := dutch_pairs(tournament)):
            line += (
                f"; {len(set(ours) & set(theirs))} of {len(ours)} boards as py4swiss has them; squared score gaps "
                f"{score_gaps(tournament, ours)[1]:g} against {score_gaps(tournament, theirs)[1]:g}"
            )
        print(line)
        tournament = played(tournament, boards, lambda _: chance.choice(RESULTS))


@main.command()
@click.option("--players", default=64, show_default=True, help="An even number.")
@click.option("--rounds", default=6, show_default=True)
@click.option("--kills", default=2, show_default=True)
def night(players, rounds, kills):
    """Scripted OpenSSH players finish a Swiss through kills of the server, and every result is checked."""
    games, began = players // 2 * rounds, time.monotonic()
    moments = sorted(Random(1).sample(range(1, games), kills))
    with tempfile.TemporaryDirectory() as home, Server(home, "--open", "--plugin", TOYS) as server:
        play_swiss(server, players, rounds, moments, timeout=900)
    print(
        f"{players} players, {rounds} rounds, kills after {moments} results: "
        f"all {games} results are right, in {time.monotonic() - began:.0f} s."
    )


if __name__ == "__main__":
    main()
