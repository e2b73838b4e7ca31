"""Reviewing many games, and what the insights make of them."""

import json
from random import Random

import pytest
from attrs import evolve

from minigames import Annotation, Outcome
from minigames_host.coach.bulk_review import BulkReview
from minigames_host.coach.insights import Insights
from minigames_host.library.indexing import Indexer
from minigames_host.library.search import searchable_library
from minigames_host.play.own_names import add_alias
from minigames_host.storage.library import Library
from minigames_host.storage.reviews import MoveReview, Review
from tests.host.library.support import as_json, run
from tests.host.library.test_library import add, record
from tests.monkey import monkey

SOUND = MoveReview(move="take 1", best_score=0.5, score=0.5)
BLUNDER = evolve(SOUND, score=0.1, judgement="blunder", better=("take 2",), reason="drops it")


def game(number, *, won, first="take 1", hurried=False):
    """Ann's twelve plies at 30 stones. If she is `hurried`, her clock runs low and her last move is a blunder."""
    moves = (first, *["take 1"] * 11)
    reviews = (evolve(SOUND, move=first), *[SOUND] * 9, BLUNDER if hurried else SOUND, SOUND)
    return record(
        "Ann",
        "Bob",
        options={"stones": 30},
        moves=moves,
        date=f"2024-01-{number % 28 + 1:02}",
        seed=number,
        verdict=Outcome.win(0 if won else 1, "resignation"),
        tags={"TimeControl": "600"},
        annotations=(Annotation(ply=9, comments=("[%clk 0:00:20]" if hurried else "[%clk 0:09:00]",)),),
        review=Review(coach="", moves=reviews),
    )


@pytest.fixture
def insights(registry, store):
    def insights(games):
        Library(store).delete(Library(store).ids())
        add_alias(store, "ann")
        add(store, *games)
        Indexer(registry, store).catch_up()
        return Insights(registry, store, registry.game("pile"))

    return insights


def weak_games():
    return [game(number, won=number < 9) for number in range(10)] + [
        game(number, won=False, first="take 3", hurried=True) for number in range(10, 16)
    ]


def test_the_weaknesses_that_were_planted_lead_and_open_their_games(insights, registry, store, minigames):
    found = insights(weak_games())
    opening, *others = found.priorities
    assert opening.title == "1.take 3, take 1, as North"
    assert opening.evidence == "You score 0% in 6 games, and 90% in your other 10 as North."
    assert searchable_library(registry, store).ids(opening.search) == [16, 15, 14, 13, 12, 11]
    assert {one.title for one in others} == {
        "Your play in this phase: End of the game",
        "Your play with under a tenth of your time left",
    }
    assert all(one.mistakes == [(id, 10) for id in range(11, 17)] for one in others)
    data = as_json("insights")
    assert data["mistakes"] == [{"kind": "Going wrong in a level position", "times": 6, "games": 6}]
    assert [(one["name"], one["moves"], round(one["accuracy"])) for one in data["time_left"]] == [
        ("Over half", 90, 100),
        ("Under a tenth", 6, 16),
    ]
    assert [one["name"] for one in data["phases"]] == ["Opening", "Middle game", "End of the game"]
    assert [data["seats"][0][key] for key in ("games", "won", "lost")] == [16, 9, 7]
    report = minigames("insights", "pile")
    assert all(part in report for part in ("1. 1.take 3", "Accuracy over time", "2024-01-16", "█"))
    assert "Ann played 6.take 1 here" in minigames("insights", "--open", 2)


def test_nothing_is_claimed_from_few_games_or_from_luck(insights):
    few = insights([game(number, won=False, hurried=True) for number in range(4)])
    assert (few.priorities, few.openings, few.seats[0].share, few.times[0].accuracy) == ([], [], None, None)
    random, alarms = Random(1), 0
    for _ in range(10):
        games = [
            game(number, won=random.random() < 0.5, first=f"take {number % 3 + 1}") for number in range(24)
        ]
        alarms += bool(insights([evolve(one, review=None) for one in games]).priorities)
    assert alarms <= 2


def test_many_games_are_reviewed_once_and_only_your_own_give_mistakes(registry, store, worker, minigames):
    add_alias(store, "Ann")
    lost = {"options": {"stones": 5}, "moves": ("take 2", "take 3")}
    add(store, record("Ann", "Bob", **lost), record("Cy", "Di", **lost), record("Ann", "Bob", moves=()))
    assert "Reviewed 1 game." in minigames("review", "--search", "cy")
    assert store.mistakes.due(["pile"], 1e12) == []
    assert BulkReview(registry, store, worker, [1, 2]).waiting == [1]
    reviews = json.loads(minigames("review", "1-9", "--json"))
    assert [one["id"] for one in reviews] == [1, 2] and reviews[0]["accuracy"][0] < reviews[0]["accuracy"][1]
    assert len(store.mistakes.due(["pile"], 1e12)) == 1
    assert "Reviewed 0 games. 2 had a review already." in run("review", "1-3")
    assert "no stored game from 7 to 9" in run("review", "7-9", status=1)


def test_the_shell_opens_each_priority_and_reviews_the_rest(insights, shell, home):
    short = {
        "options": {"stones": 5},
        "moves": ("take 2", "take 3"),
        "verdict": Outcome.win(1, "the last stone"),
    }
    insights([*weak_games(), record("Ann", "Bob", **short), record("Bob", "Ann", **short)])
    with shell("insights") as terminal:
        terminal.wait_for("18 games of yours, 16 reviewed")
        terminal.press("enter")
        terminal.wait_for("6 games")
        terminal.press("escape")
        terminal.wait_for("Search by")
        terminal.press("escape")
        terminal.wait_for("Most worth")
        terminal.press("r")
        terminal.wait_for("18 games of yours, 18 reviewed")
        terminal.press("down", "enter")
        terminal.wait_for("Mistake 1 of 6")
    monkey(["insights"], home, seed=1, events=100)
    assert not (home / "minigames.log").exists()
