"""The arena's sequential test, and its matches against another build."""

import json
import shlex
import sys
from random import Random

import pytest

from minigames_host.arena.sprt import Sprt, verdict

THIS_BUILD = shlex.join([sys.executable, "-P", "-m", "minigames_host"])


def accepted(elo, draws, random):
    test, score = Sprt(0, 60, 2), 1 / (1 + 10 ** (-elo / 400))
    for number in range(1, 10_000):
        test.add(
            number, random.choices((1, 0.5, 0), (score - draws / 2, draws, 1 - score - draws / 2))[0], number
        )
        if number % 2 == 0 and (hypothesis := test.figures()["accepted"]):
            return hypothesis
    return None


@pytest.mark.parametrize("draws", [0, 0.6])
@pytest.mark.parametrize(("elo", "right"), [(0, "H0"), (60, "H1")])
def test_it_is_wrong_about_as_seldom_as_it_promises(elo, right, draws):
    random = Random(1)
    assert [accepted(elo, draws, random) for _ in range(150)].count(right) >= 136


def test_an_opening_counts_only_when_all_its_games_are_in_whatever_their_order():
    test = Sprt(0, 10, 2)
    for number in (4, 1, 5):
        test.add(number, 1, number)
    assert test.log_likelihood_ratio() == 0
    test.add(3, 1, 3)
    assert test.log_likelihood_ratio() > 0


@pytest.mark.parametrize(
    ("players", "hypothesis"), [(("master", "random"), "H1"), (("random", "master"), "H0")]
)
def test_a_tournament_ends_once_its_result_is_clear(toys, minigames, players, hypothesis):
    arguments = ["arena", "pile", *players, "-o", "stones=21", "--sprt", 0, 300, "--jobs", 1]
    figures = json.loads(minigames(*arguments, "--json"))
    assert (figures["sprt"]["accepted"], figures["interrupted"]) == (hypothesis, False)
    assert figures["wins"] + figures["losses"] < 100
    assert "more games are needed" in minigames(*arguments, "--games", 2)


def test_repeated_games_are_no_evidence_and_the_test_still_ends(toys, minigames):
    arguments = ["arena", "pile", "master", "first", "-o", "stones=6", "--sprt", 0, 300, "--jobs", 1]
    figures = json.loads(minigames(*arguments, "--opening-plies", 0, "--json"))
    assert (figures["score"], figures["interrupted"]) == (1, False)
    assert (figures["sprt"]["accepted"], figures["sprt"]["exhausted"]) == (None, True)
    assert figures["games"] < 200
    assert "the games only repeat" in verdict(figures["sprt"])


def test_another_build_makes_the_second_players_moves(toys, minigames, tmp_path):
    (tmp_path / "old.py").write_text(
        'import sys\nfor _ in sys.stdin: print(\'{"move": "take 1", "seconds": 7}\', flush=True)'
    )
    arguments = ["arena", "pile", "master", "master", "-o", "stones=21", "--games", 2, "--jobs", 1, "--json"]
    figures = json.loads(
        minigames(*arguments, "--build", shlex.join([sys.executable, str(tmp_path / "old.py")]))
    )
    assert (figures["wins"], figures["seconds"]["b"]["median"]) == (2, 7)
    assert json.loads(minigames(*arguments, "--build", THIS_BUILD))["wins"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--sprt", 5, 5], "the lower lead first"),
        (["--build", " "], "needs a command"),
        (["--build", "'open"], "no closing quotation"),
        (["--build", "/no/such/program"], "cannot run"),
        (["--build", "true"], "does not answer"),
        (["--build", """sh -c 'echo {\\"move\\":9,\\"seconds\\":1}; cat >/dev/null'"""], "illegal here"),
    ],
)
def test_a_mistake_is_named_and_is_not_scored_as_a_loss(toys, minigames, arguments, cause):
    assert cause in minigames("arena", "pile", "first", "master", "--jobs", 1, *arguments, status=1)
