"""Measure a trained classic against its peer: `python -m tests.benchmarks.classics.strength GAME`.

It plays with the file that `minigames` would use. Go, Reversi and Backgammon need the peer's command as `--peer`.
The result so far is printed after each game.
"""

import multiprocessing
import time
from functools import cache, partial
from statistics import fmean

import click

from minigames import Opponent
from minigames_host.arena.standings import score_interval
from minigames_host.authoring.training.duels import Z_95, mean_and_error
from minigames_host.authoring.training.selfplay import decide, play_at_random
from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry
from tests.benchmarks.classics import gnubg
from tests.benchmarks.classics.scripts import BEGINNERS, SCRIPTS, DrawnForOpenSpiel

SECONDS = {"reversi": 0.5, "go": 2, "backgammon": 1, "hex": 1, "checkers": 0.5, "hearts": 0.5, "2048": 0.05}
OPENING_PLIES = {"reversi": 4, "hex": 2, "checkers": 2}
PEER_SECONDS = 60


@cache
def registry_with(game, engine):
    return Registry(Settings(games={game: {"engines": {"peer": engine}}} if engine else {}))


def new_match(registry, game, level, seed):
    """The match after its random opening, and the level's opponent."""
    match = Match.new(registry.game(game), {}, seed)
    assert match.installed.trained, f"{game} is not trained"
    play_at_random(match, OPENING_PLIES.get(game, 0))
    return match, registry.opponent(match.installed, level)[0]


def play(game, peer, level, seconds, first_seed, number):
    """The level's share of the win, and its score. Each opening or deal is played from every seat."""
    registry = registry_with(game, peer)
    seats = len(registry.game(game).configure({})[0].seats)
    own, seed = number % seats, first_seed + (number // seats if game != "go" else number)
    match, opponent = new_match(registry, game, level, seed)
    if peer:
        rival = registry.opponent(match.installed, "peer")[0]
    else:
        rival = Opponent(id="script", think=(BEGINNERS if level == "novice" else SCRIPTS).get(game, list))
    try:
        while not match.outcome:
            player, limit = (opponent, seconds) if match.turn == own else (rival, PEER_SECONDS)
            decision = decide(match, player, seconds=limit)
            if decision.resigns:
                return float(match.turn != own), None
            match.play(decision.move)
    except DrawnForOpenSpiel:
        return 0.5, None
    payoffs, scores = match.outcome.payoffs, match.outcome.scores
    share = payoffs[own] if seats < 3 else (payoffs[own] == max(payoffs)) / payoffs.count(max(payoffs))
    return share, scores[own] if scores else None


def judged_game(program, level, seconds, first_seed, number):
    """What each choice lost in a game of Backgammon against itself, and whether it was about the cube."""
    match, opponent = new_match(registry_with("backgammon", None), "backgammon", level, first_seed + number)
    choices = []
    while not match.outcome:
        move = decide(match, opponent, seconds=seconds).move
        if len(match.position.legal) > 1:
            choices.append((match.position.state, move))
        match.play(move)
    judged = gnubg.losses(program, match.rules, [state for state, _ in choices])
    return [
        (losses[move], not state.dice.faces) for (state, move), losses in zip(choices, judged, strict=True)
    ]


def use_processor_time():
    """A move then gets the same thought however busy the machine is."""
    time.monotonic = time.process_time


def mean_with_interval(values, digits):
    mean, error = mean_and_error(values)
    return f"{mean:,.{digits}f} ± {Z_95 * error:,.{digits}f}"


def summary_of_losses(results):
    checker, cube = (
        [loss for own in results for loss, is_cube in own if is_cube == wanted] for wanted in (False, True)
    )
    return (
        f"{len(checker)} moves lost {mean_with_interval([loss.chances for loss in checker], 2)} points of chances "
        f"and {mean_with_interval([loss.equity for loss in checker], 4)} of equity each; "
        f"{len(cube)} cube decisions lost {mean_with_interval([loss.equity for loss in cube], 4)} of equity each"
    )


def summary_of_shares(results):
    share = fmean(share for share, _ in results)
    low, high = score_interval(share, len(results))
    scores = [score for _, score in results if score is not None]
    points = f"; mean score {mean_with_interval(scores, 0)}" if scores else ""
    wins, losses = (sum(share == result for share, _ in results) for result in (1, 0))
    return f"{share:.1%}, 95% interval {low:.0%} to {high:.0%}; {wins} won and {losses} lost{points}"


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(SECONDS)))
@click.option("--peer", help="A GTP engine's command, or GNU Backgammon's path.")
@click.option("--level", default="grandmaster", help="With no peer, Novice meets a scripted beginner.")
@click.option(
    "--seconds", type=float, help="For a move. By default, the time at which the game's target is set."
)
@click.option("--games", default=40)
@click.option("--seed", default=5000)
@click.option("--jobs", default=1)
def main(game, peer, level, seconds, games, seed, jobs):
    seconds, is_judged = seconds or SECONDS[game], game == "backgammon" and peer
    work = partial(judged_game, peer) if is_judged else partial(play, game, peer)
    summary, results = summary_of_losses if is_judged else summary_of_shares, []
    with multiprocessing.Pool(jobs, use_processor_time) as pool:
        for result in pool.imap(partial(work, level, seconds, seed), range(games)):
            results.append(result)
            print(f"{game}, {level} at {seconds:g} s, {len(results)} games: {summary(results)}", flush=True)


if __name__ == "__main__":
    main()
