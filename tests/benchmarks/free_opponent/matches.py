"""Matches between two `think` functions in this process's children, without the host's worker."""

import multiprocessing
from collections import deque
from functools import partial

from minigames import Chance, Turn
from minigames.rules.rules import teams_of
from minigames_host.arena.standings import score_interval


def play(rules, thinkers, budget, number):
    """The first thinker's payoff. Each seed is played twice, with the sides changed."""
    chance, own = Chance(number // 2), teams_of(rules)[number % 2]
    state, history = rules.start(chance.below(1 << 31)), []
    while moves := rules.moves(state):
        seat = rules.turn(state)
        if len(moves) == 1:
            move = moves[0]
        else:
            seed = Chance(number, len(history)).below(1 << 31)
            turn = Turn(
                rules=rules,
                state=rules.observe(state, seat),
                budget=budget,
                seed=seed,
                history=tuple(history),
            )
            move = deque(thinkers[seat not in own](turn), maxlen=1)[0].move
        state = rules.play(state, move)
        history.append(move)
    return rules.outcome(state).payoffs[own[0]]


_game = None


def _play(number):
    return _game(number)


def match(name, rules, thinkers, budget, *, games, jobs):
    global _game
    _game = partial(play, rules, thinkers, budget)  # forked processes inherit it, unpickled
    with multiprocessing.get_context("fork").Pool(jobs) as pool:
        payoffs = pool.map(_play, range(games), chunksize=1)
    score = sum(payoffs) / games
    low, high = score_interval(score, games)
    won, lost = payoffs.count(1), payoffs.count(0)
    print(
        f"{name}: {score:.1%} (+{won} ={games - won - lost} -{lost}), 95% interval {low:.0%} to {high:.0%}",
        flush=True,
    )
    return score
