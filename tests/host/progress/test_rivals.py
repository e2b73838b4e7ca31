"""Rivals, ranks, and the home screen that shows them."""

import re
from collections import Counter

import pytest
from attrs import evolve

from minigames import Chance, Profile
from minigames.contract import turn_for
from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.plugins.playing_styles import think_in_style
from minigames_host.plugins.registry import Registry
from minigames_host.progress.challenges import Challenges, playable_challenges
from minigames_host.progress.ranks import RANKS, rewards

MAGPIE = """
@hookimpl
def minigames_discover(game):
    remarks = {"start": "Shiny!", "won": "Keep it, then.", "lost": "Mine."}
    return [Challenge(id="few", challenger="A magpie", text="Two.", options={"stones": 2}, remarks=remarks)]
"""


def test_the_first_win_brings_one_challenge_at_once_and_the_rival_remembers(toys, install, minigames, store):
    install("magpie", MAGPIE)
    challenges = Challenges(Registry(Settings()), store, lambda: 0)
    assert challenges.discover() == []
    assert "the first is waiting" in minigames("play", "pile", "-o", "stones=1", input="take 1\n")
    [offer] = challenges.discover()
    assert offer.game.id == "pile"
    challenges.accept(offer, "novice")
    assert challenges.discover() == []
    said = minigames("resume", input="take 1\nrematch\ntake 2\nrematch\ntake 2\n")
    for text in (
        'A magpie: "Shiny!"',
        "A magpie played",
        '"Mine."\nYou trail 0–1',
        '"Keep it, then."\nYou lead 2–1',
    ):
        assert text in said
    assert minigames("history").count("You – A magpie") == 3


def test_every_rank_brings_something_and_holds_it_back_until_then():
    registry = Registry(Settings())
    brought = rewards(registry, Profile())
    assert all(brought[rank] for rank in RANKS[2:])
    wins = dict.fromkeys(registry.games, 99)
    counts = [
        sum(
            len(playable_challenges(registry, installed, Profile(prestige=rank.prestige, wins=wins)))
            for installed in registry.games.values()
        )
        for rank in RANKS[1:]
    ]
    assert counts == sorted(set(counts))


def test_each_bundled_rival_has_one_game_a_style_and_things_to_say():
    registry = Registry(Settings())
    games = [installed.game for installed in registry.games.values()]
    rivals = [(game, one) for game in games for one in registry.series(game, Profile(), "rivals")]
    assert max(Counter(rival.challenger.lower() for _, rival in rivals).values()) == 1
    for game, rival in rivals:
        assert bool(rival.style) == bool(game.styles), rival.challenger
        assert {"start", "won", "lost"} <= set(rival.remarks), rival.challenger
        assert "drawn" in rival.remarks or not game.styles, rival.challenger


@pytest.mark.parametrize("game", ["chess", "gomoku", "morris", "dual-clash"])
def test_each_style_changes_some_moves_to_its_liking(game):
    installed = Registry(Settings()).game(game)
    opponent = installed.levels["novice" if game == "dual-clash" else "apprentice"].opponent
    gains, match = Counter(), None
    for number in range(300):  # one game may never offer a style a choice
        if len(+gains) == len(installed.game.styles):
            break
        if not match or match.outcome or len(match.moves) == 80:
            match = Match.new(installed, installed.preset_options(), 1)
        turn = turn_for(match.game, match.rules, match.position, match.moves, opponent, 60)
        turn = evolve(turn, seed=Chance(1, number).below(1 << 31))
        *_, plain = opponent.think(turn)
        for style in installed.game.styles:
            *_, styled = think_in_style(opponent, style, turn)
            before, after = (style.appeal(match.rules, turn.state, one.move) for one in (plain, styled))
            assert after >= before
            gains[style.id] += after - before
        match.play(plain.move)
    assert set(+gains) == {style.id for style in installed.game.styles}


def test_a_rivals_style_reaches_the_worker(install, store, minigames):
    install(
        "styled",
        """
        from tests.toys import Pile
        def whim(turn): yield Decision(move=Chance(turn.seed).choice(turn.rules.moves(turn.state)), score=0.5)
        GREEDY = PlayingStyle(id="greedy", description="takes a lot", appeal=lambda rules, state, move: int(move[-1]))
        @hookimpl
        def minigames_games():
            class Long(Pile):
                def start(self, seed): return type(super().start(seed))(200)
            return [Game(id="long", title="Long", rules=Long, levels=ladder(whim, *[Budget()] * 5), styles=[GREEDY])]
        @hookimpl
        def minigames_discover(game):
            return [Challenge(id="a", challenger="A", text="", style="greedy")] * (game.id == "long")
        """,
    )
    challenges = Challenges(Registry(Settings()), store)
    challenges.accept(challenges.create_offer(challenges.registry.game("long")), "novice")
    said = minigames("resume", input="take 1\n" * 45)
    assert said.count("A played take 3") > 25


def test_a_skin_waits_for_its_rank(minigames, store):
    assert "opens at prestige 10" in minigames("play", "chess", "--skin", "marble", status=1)
    store.player.grant(10)
    assert "Chess, game" in minigames("play", "chess", "--skin", "marble")


def test_a_newcomer_moves_within_three_keys_and_home_then_shows_everything(shell, store):
    with shell() as terminal:
        assert "come with your first win" in terminal.wait_for("Five in a row")
        terminal.press("enter")
        terminal.wait_for("Learn to play")
        terminal.press("enter")
        terminal.wait_for("Type learn")
        terminal.press("enter")
        terminal.wait_for("Novice played")
        terminal.press("?")
        screen = terminal.wait_for("How to win")
        assert screen.index("Five in a row wins") < screen.index("move the cursor")
        terminal.press("escape")
        terminal.wait_for("Your move")
        terminal.type("learn\n")
        terminal.wait_for("1/6 Five in a row")
    store.player.grant(2)
    challenges = Challenges(Registry(Settings()), store)
    rivals = [
        challenges.create_offer(one).challenge.challenger
        for one in challenges.registry.games.values()
        if one.is_main
    ]
    with shell() as terminal:
        screen = terminal.wait_for("Next rank: Regular, at 4, with 2 rivals, Chess960, Swap2 and 1 skin")
    for text in ("Continue Gomoku", *rivals, "Today's puzzles", "Your mistakes", "♜ ♞ ♝", "●─────●"):
        assert text in screen
    assert len(re.findall("No rating yet", screen)) == 3  # the unfinished game of Gomoku counts
