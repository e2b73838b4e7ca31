"""Measure a trained classic against its peer: `python -m tests.benchmarks.classics.strength GAME`.

It plays with the file that `minigames` would use. Go, Reversi and Backgammon need the peer's command as `--peer`.
The result so far is printed after each game.
"""

import multiprocessing
import time
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple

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


class Result(NamedTuple):
    share: float
    """The level's share of the win."""
    score: float | None = None
    played_on: float | None = None
    """If OpenSpiel drew the game by its own limit, the share when the level takes over OpenSpiel's side too."""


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
    """Each opening or deal is played from every seat."""
    registry = registry_with(game, peer)
    seats = len(registry.game(game).configure({})[0].seats)
    own, seed = number % seats, first_seed + (number // seats if game != "go" else number)
    match, opponent = new_match(registry, game, level, seed)
    if peer:
        rival = registry.opponent(match.installed, "peer")[0]
    else:
        rival = Opponent(id="script", think=(BEGINNERS if level == "novice" else SCRIPTS).get(game, list))
    try:
        return play_out(match, own, (opponent, seconds), (rival, PEER_SECONDS))
    except DrawnForOpenSpiel:
        return Result(0.5, played_on=play_out(match, own, (opponent, seconds), (opponent, seconds)).share)


def play_out(match, own, level, rival):
    """`level` and `rival` are each an opponent and its seconds."""
    while not match.outcome:
        player, limit = level if match.turn == own else rival
        decision = decide(match, player, seconds=limit)
        if decision.resigns:
            return Result(float(match.turn != own))
        match.play(decision.move)
    payoffs, scores = match.outcome.payoffs, match.outcome.scores
    share = payoffs[own] if len(payoffs) < 3 else (payoffs[own] == max(payoffs)) / payoffs.count(max(payoffs))
    return Result(share, scores[own] if scores else None)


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


def share_text(shares):
    low, high = score_interval(fmean(shares), len(shares))
    counts = f"{shares.count(1)} won and {shares.count(0)} lost"
    return f"{fmean(shares):.1%}, 95% interval {low:.0%} to {high:.0%}; {counts}"


def summary_of_shares(results):
    text = share_text([one.share for one in results])
    if scores := [one.score for one in results if one.score is not None]:
        text += f"; mean score {mean_with_interval(scores, 0)}"
    if any(one.played_on is not None for one in results):
        shares = [one.share if one.played_on is None else one.played_on for one in results]
        text += f". With OpenSpiel's draws played on: {share_text(shares)}"
    return text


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
