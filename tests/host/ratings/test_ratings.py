"""Strength as a number, the player's rating, and Match me."""

import json
import re
import time
from random import Random
from statistics import fmean

import pytest
from attrs import evolve

from minigames import Budget, Decision, Level, Opponent, Turn, at_strength
from minigames_host.play.new_game import new_match, next_level
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.strength import scale_of
from minigames_host.ratings.glicko import Encounter, updated
from minigames_host.ratings.matchmaking import even_strength
from minigames_host.storage.ratings import RatedGame, RatedResult, Rating
from tests.toys import Heap, Pile

GAMES = ["chess", "gomoku", "morris", "dual-clash"]


def test_the_worked_example_of_glickmans_paper():
    games = [Encounter(Rating(1400, 30), 1), Encounter(Rating(1550, 100), 0), Encounter(Rating(1700, 300), 0)]
    after = updated(Rating(1500, 200, 0.06), games)
    # The paper rounds as it goes.
    assert after.rating == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_any_run_of_results_moves_the_rating_their_way_and_keeps_it_finite():
    random, rating = Random(1), Rating()
    for _ in range(500):
        score = random.choice([0, 1])
        after = updated(rating, [Encounter(Rating(random.choice([100, 1500, 900_000]), 50), score)])
        assert (after.rating - rating.rating) * (score - 0.5) >= 0
        assert 0 < after.deviation < 1e6
        rating = after


def finished(registry, store, takes, level="master", header=None, **choices):
    """A game of Pile with ten stones, with both sides' moves given."""
    match = new_match(registry, registry.game("pile"), choices.pop("options", {}), level=level, **choices)
    match.header = evolve(match.header, **header or {})
    saved = SavedGame.create(registry, store, match)
    match.replay([f"take {count}" for count in takes])
    match.forfeit(0, "resigned")
    saved.commit()
    return saved


WIN, LOSS = (2, 1, 3, 1, 3), (3, 3, 1, 3)


def test_a_rating_follows_results_and_stops_being_provisional(registry, store, minigames):
    finished(registry, store, WIN)
    first = store.ratings.current("pile")
    assert first.rating > 1300 and str(first).endswith("?")
    for number in range(40):
        finished(registry, store, LOSS if number % 2 else WIN, level="1000")
    settled = store.ratings.current("pile")
    assert settled.rating == pytest.approx(1000, abs=120) and not settled.is_provisional
    shown = minigames("ratings", "pile")
    assert f"Pile: {settled} after 41 games" in shown and "█" in shown


@pytest.mark.parametrize(("level", "least", "most"), [("novice", 300, 600), ("grandmaster", 900, 1200)])
def test_a_first_loss_leaves_a_rating_a_little_below_the_computers(registry, store, level, least, most):
    finished(registry, store, LOSS, level=level)
    assert least < store.ratings.current("pile").rating < most


def test_a_rating_becomes_provisional_again_without_games(store, monkeypatch):
    store.ratings.append("pile", Rating(1500, 70), RatedGame(Rating(), 1, None, time.time()))
    assert not store.ratings.current("pile").is_provisional
    later = time.time() + 400 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert store.ratings.current("pile").is_provisional


@pytest.mark.parametrize(
    "terms",
    [
        {"header": {"assisted": True}},
        {"header": {"imported": True}},
        {"header": {"practice": True}},
        {"header": {"campaign": True}},
        {"players": ["human"]},
        {"players": ["master"]},
        {"level": "first"},
        {"options": {"seats": 3}},
        {"takes": (1,)},
    ],
    ids=str,
)
def test_these_games_are_not_rated(registry, store, terms):
    finished(registry, store, **{"takes": WIN} | terms)
    assert store.database.read("SELECT * FROM ratings") == []


def test_a_preset_with_its_own_scale_has_its_own_rating(registry):
    clash = registry.game("dual-clash")
    pools = [clash.under(clash.preset_options(name)).rating_pool for name in ("balanced", "classic")]
    assert pools == ["dual-clash", "dual-clash/classic"]


@pytest.mark.parametrize("game", GAMES)
def test_match_me_gives_a_fixed_player_an_even_game_after_ten(registry, game):
    scale, random = registry.game(game).scale, Random(1)
    for share in (0.1, 0.5, 0.8):
        strength, chances = scale.lowest + share * (scale.highest - scale.lowest), []
        for _ in range(8):
            results = []
            for _ in range(14):
                opponent = even_strength(scale, results)
                chance = 1 / (1 + 10 ** ((opponent - strength) / 400))
                chances += [chance] if len(results) >= 10 else []
                results.append(RatedResult(Rating(), opponent, float(random.random() < chance), None))
        assert 0.4 <= fmean(chances) <= 0.6, strength


def test_match_me_on_the_command_line_goes_up_after_wins(registry, store, minigames):
    def matched():
        minigames("play", "pile", "--level", "Match me")
        return int(store.games.summaries(1)[0].level)

    before = matched()
    for _ in range(3):
        finished(registry, store, WIN)
    assert matched() > before + 200


@pytest.mark.parametrize("game", [*GAMES, "pile"])
def test_a_number_is_an_opponent_in_every_game(toys, registry, begin, game):
    scale = registry.game(game).scale
    assert scale.rough == (game == "pile")
    for rating in (scale.lowest + 1, (scale.lowest + scale.highest) // 2):
        controller = begin(game=game, level=str(rating), side=1)
        controller.wait()
        assert len(controller.match.moves) == 1


def test_numbers_in_the_arena_and_beyond_the_scale(toys, minigames):
    assert json.loads(minigames("arena", "pile", "1150", " 700", "--games", 2, "--jobs", 1, "--json"))[
        "games"
    ]
    assert "can be played at 600 to" in minigames("play", "gomoku", "--level", "9000", status=1)
    assert "or a rating from 600" in minigames("play", "gomoku", "--level", "strong", status=1)


def test_the_next_level_after_a_number_is_a_higher_number(registry, store):
    assert next_level(finished(registry, store, WIN, level="1000").match).header.seats[1].opponent == "1100"


def test_a_rough_scale_mixes_the_two_nearest_levels_in_proportion():
    def level(id):
        return Level(
            id=id, reward=1, opponent=Opponent(id=id, think=lambda turn: [Decision(move=turn.opponent)])
        )

    opponent = scale_of([level("low"), level("high"), level("top")]).opponent(675)
    moves = [
        next(iter(opponent.think(Turn(rules=Pile(), state=Heap(9), seed=seed)))).move for seed in range(400)
    ]
    assert set(moves) == {"low", "high"} and moves.count("high") == pytest.approx(100, abs=25)


def test_settings_between_two_ratings_are_interpolated():
    scale = {1000: (Budget(depth=2), Budget(seconds=1.0)), 2000: (Budget(depth=4), Budget(seconds=3.0))}
    turns = [Turn(rules=Pile(), state=Heap(9), strength=1250, seed=seed) for seed in range(200)]
    found = [at_strength(turn, scale) for turn in turns]
    assert {settings.seconds for _, settings in found} == {1.5}
    assert fmean(turn.budget.depth for turn, _ in found) == pytest.approx(2.5, abs=0.1)


def test_the_slider_sets_a_number_and_the_result_shows_the_rating(shell, store):
    with shell() as terminal:
        terminal.click(*terminal.find("Pile"))
        assert "Novice (~600)" in terminal.wait_for("New game: Pile")
        terminal.press("down", "right", "right")
        assert "rough" in terminal.wait_for("By rating")
        terminal.press("enter")
        terminal.wait_for("Computer 700")
        terminal.press("enter")
        terminal.wait_for("Computer 700 played")
        terminal.press("ctrl-r", "down", "enter")
        rating = re.search(r"Your rating is (\d+), and", terminal.wait_for("provisional."))[1] + "?"
        terminal.press("escape")
        terminal.wait_for(lambda screen: re.search(rf"Pile +{re.escape(rating)}", screen))
