from random import Random

import pytest

from minigames import Outcome
from minigames_host.authoring.balance.endings import endings_of
from minigames_host.authoring.balance.estimates import correlation_of, mean_of, median_of, rate_of, share_of
from minigames_host.authoring.balance.figures import figures_of
from minigames_host.authoring.balance.findings import fairest_of, findings_of
from minigames_host.authoring.balance.games import Played, Trial
from minigames_host.authoring.balance.leads import lead_figures
from minigames_host.authoring.balance.moves import kinds_by_move
from minigames_host.authoring.balance.variants import Variant


def played(identity, winner=0, reason="won", estimates=(None,), first_move=None):
    return Played(
        trial=Trial(game="", options={}, seed=0, players=(), first_move=first_move),
        moves=(first_move or "take 1", *["take 1"] * (len(estimates) - 1)),
        movers=tuple(ply % 2 for ply in range(len(estimates))),
        estimates=estimates,
        branching=2,
        outcome=Outcome.win(winner, reason),
        identity=identity,
        seconds=0,
        tally=None,
    )


@pytest.mark.parametrize("size", [4, 30])
def test_intervals_hold_the_truth_about_as_often_as_they_say(size):
    random, hits = Random(size), [0, 0, 0]
    for _ in range(400):
        sample = [random.gauss(50, 9) for _ in range(size)]
        estimates = (mean_of(sample, size), median_of(sample, size), share_of([x > 50 for x in sample], size))
        for index, (estimate, truth) in enumerate(zip(estimates, (50, 50, 0.5), strict=True)):
            hits[index] += estimate.low() <= truth <= estimate.high()
    assert 368 <= hits[0] <= 392 and hits[1] >= 372 and hits[2] >= 345


@pytest.mark.parametrize("wins", [0.03, 0.06, 0.15, 0.4])
def test_draws_narrow_a_score_but_keep_its_interval_true(wins):
    random = Random(2)
    scores = [share_of([1 if random.random() < wins else 0.5 for _ in range(50)], 50) for _ in range(300)]
    assert sum(score.low() <= 0.5 + wins / 2 <= score.high() for score in scores) >= 276
    assert all(score.high() - score.low() < 0.16 for score in scores)


def test_intervals_agree_with_the_tables():
    assert mean_of([-1, 1] * 5 + [0], 11).high() * 11**0.5 == pytest.approx(2.228, abs=0.01)
    assert correlation_of(0.5, 28).interval() == pytest.approx((0.156, 0.736), abs=0.001)
    assert str(rate_of(0.5, 100)) == "50% (40–60)" and rate_of(0.5, 100).written(5) == "50% (38–62)"
    assert str(mean_of([3], 1)) == "3 (?–?)"


def test_among_many_equal_choices_chance_seldom_makes_a_finding(registry):
    """Without the correction for multiple comparisons, most of these trials would make one."""
    random, claims = Random(1), 0
    variants = [Variant(registry.game("pile"), {}, f"v{number}") for number in range(6)]
    for _ in range(20):
        for variant in variants:
            variant.first_moves = {str(move): [] for move in range(20)}
            variant.equals = [played(game, random.randrange(2)) for game in range(40)]
            variant.forced = [
                played(game, random.randrange(2), first_move=str(game % 20)) for game in range(200)
            ]
        figures = [figures_of(variant, print) for variant in variants]
        findings = " ".join(
            finding for one in figures for finding in findings_of(one, "novice", len(figures))
        )
        claims += bool(
            "try " in findings or "first move" in findings or fairest_of(figures).clearly_fairer_than
        )
    assert claims <= 2


def test_one_game_played_many_times_proves_nothing(registry):
    variant = Variant(registry.game("pile"), {})
    variant.equals = [played("the same") for _ in range(100)]
    assert [finding[:27] for finding in findings_of(figures_of(variant, print), "novice")] == [
        "No seat is clearly favoured"
    ]


def test_the_lead_follows_the_players_estimates_and_not_their_optimism():
    teams, turned = ((0,), (1,)), (0.1, 0.9) * 5 + (0.9, 0.1) * 5
    comeback = lead_figures([played(0, estimates=turned)], teams)
    assert (comeback.changes.value, comeback.comebacks.value) == (1, 1)
    assert comeback.settled.value == pytest.approx(0.5, abs=0.06)
    hopeful = lead_figures([played(0, estimates=(0.8, 0.8) * 10)], teams)
    assert (hopeful.changes.value, hopeful.comebacks.value, hopeful.settled.value) == (0, 0, 1)


@pytest.mark.parametrize(
    ("template", "grouped"),
    [
        ("5 in a row, a{n} to e{n}", "# in a row, # to #"),
        ("Black wins by {n}.5", "Black wins by #"),
        ("the word was {word}", "the word was #"),
    ],
)
def test_endings_that_differ_only_in_a_detail_are_one(template, grouped):
    reasons = [template.format(n=n, word="x" * n) for n in range(1, 31)] + ["stalemate"] * 10
    endings = endings_of([played(index, reason=reason) for index, reason in enumerate(reasons)])
    assert [(one.reason, one.games) for one in endings] == [(grouped, 30), ("stalemate", 10)]


@pytest.mark.parametrize(
    ("cells", "kinds"),
    [
        (["e2", "e4", "e7", "e8"], {"e2e4": "__", "e7e8n": "__n"}),
        (["a", "s"], {"a": "_", "swap": "swap", "pop a": "pop _"}),
        (["1", "12"], {"12/1": "_/_", "bid 21": "bid 21"}),
        ([], {f"bid {n}": "bid #" for n in range(30)} | {f"drop b{n}": "drop _" for n in range(30)}),
    ],
)
def test_moves_of_one_kind(cells, kinds):
    assert kinds_by_move(kinds, cells) == kinds
