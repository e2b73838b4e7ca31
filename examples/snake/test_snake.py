from pathlib import Path

from attrs import evolve
from snake import Options, Pit, Snake, minigames_games

from minigames import Outcome
from minigames.testing import Terminal, check_game

RULES = Snake(Options(apples=3))
START = evolve(RULES.start(0), apple=(0, 0))


def after(pit: Pit, moves: str) -> Pit:
    for move in moves.split():
        assert move in RULES.moves(pit)
        pit = RULES.play(pit, move)
    return pit


def test_the_game_keeps_the_contract() -> None:
    check_game(minigames_games()[0])


def test_two_turns_within_a_tick_make_a_u_turn() -> None:
    assert "left" not in RULES.moves(START)
    assert after(START, "up left tick tick").body == ((2, 6), (3, 6), (3, 7))


def test_apples_lengthen_the_snake_and_the_last_one_wins() -> None:
    pit = START
    for x in (4, 5, 6):
        pit = after(evolve(pit, apple=(x, 7)), "tick")
        assert pit.apple not in pit.body
    assert len(pit.body) == 6
    assert RULES.outcome(pit) == Outcome(payoffs=(1,), reason="every apple is eaten", scores=(3,))


def test_the_snake_may_follow_its_tail_but_not_bite_it() -> None:
    loop = "up tick left tick down tick"
    assert not after(evolve(START, body=(*START.body, (0, 7))), loop).crash
    assert after(evolve(START, body=(*START.body, (0, 7), (0, 8))), loop).crash == "the snake bit itself"


def test_it_pauses_resumes_steers_and_replays(tmp_path: Path) -> None:
    with Terminal(
        "play", "snake", "-o", "columns=22", "-o", "speed=3", "--seed", "1", home=tmp_path
    ) as terminal:
        terminal.wait_for("Paused")
        start = terminal.find("@@")
        terminal.press("space")
        terminal.wait_for(lambda _: terminal.find("@@") != start)
        terminal.press("space")
        terminal.wait_for("Paused")
        head = terminal.find("@@")

    with Terminal("resume", home=tmp_path) as terminal:
        terminal.wait_for("Paused")
        assert terminal.find("@@") == head
        terminal.press("up")
        terminal.wait_for("the snake hit the wall")
        crash = terminal.find("XX")
        assert crash == (head[0], head[1] - 7)

    with Terminal("replay", home=tmp_path) as terminal:
        terminal.wait_for("Snake")
        terminal.press("end")
        assert terminal.find("XX") == crash
