"""Games driven by another program, with no terminal."""

import pytest

from minigames import IllegalMove
from minigames_host.embed import Arcade, HostError, Store


@pytest.mark.parametrize("name", ["gomoku", "chess", "morris", "dual-clash"])
def test_a_program_plays_gets_a_hint_and_resumes_later(tmp_path, name):
    with (
        Store(tmp_path / "own.db") as store,
        Arcade(store).start(name, level="apprentice", clock="5+3") as game,
    ):
        events = []
        game.listen(events.append)
        first = game.legal_moves[0]
        game.play(first)
        assert game.legal_moves == ()
        reply = game.wait()
        hint = game.hint()
        assert hint.move in game.legal_moves
    assert [event.kind for event in events] == ["moved", "moved", "hint"]
    with Store(tmp_path / "own.db") as store, Arcade(store).open(game.id) as later:
        assert (later.moves, later.turn, later.state) == ((first, reply.move), 0, game.state)
        assert later.time_left(0) > 280
        later.resign()
        assert (later.result.assisted, later.outcome.payoffs[0]) == (True, 0)


def test_refusals_are_the_two_documented_errors(toys):
    with Store() as store:
        arcade = Arcade(store)
        for refused in (arcade.open, lambda: arcade.start("xx"), lambda: arcade.start("pile", clock="soon")):
            with pytest.raises(HostError):
                refused()
        with arcade.start("pile", level="raises") as game:
            with pytest.raises(IllegalMove):
                game.play("take 4")
            game.play("take 1")
            for _ in range(2):
                with pytest.raises(HostError, match="opponent raises"):
                    game.wait()


def test_a_program_sees_only_what_its_seat_may(toys):
    with Store() as store, Arcade(store).start("cards", side=1) as game:
        assert game.wait() is None
        assert game.state.cards[0] is None
        assert game.state.cards[1] is not None
