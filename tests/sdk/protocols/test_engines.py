import pytest

from minigames import DataError, OpponentError, engine_opponents


def connected(entry):
    seen = []
    [opponent] = engine_opponents({"engines": {"rival": entry}}, seen.append)
    return opponent, seen


def test_a_command_is_split_as_a_shell_would_unless_it_is_a_path(tmp_path):
    path = tmp_path / "it's my engine"
    path.touch()
    assert connected(str(path))[1][0].command == (str(path),)
    assert connected("engine --book 'a b' $HOME")[1][0].command == ("engine", "--book", "a b", "$HOME")


def test_a_table_gives_seconds_and_options():
    opponent, [engine] = connected({"command": "engine", "seconds": 3, "options": {"Hash": 64}})
    assert (opponent.id, opponent.budget.seconds, engine.options) == ("rival", 3, {"Hash": 64})


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (" ", "empty"),
        ("'open", "quotation"),
        (7, "must be an object"),
        ({"comand": "x"}, "command is missing"),
        ({"command": "x", "seconds": 0}, "seconds must be above 0"),
        ({"command": "x", "options": {"a": "1\nquit"}}, "one line"),
        ({"command": "x", "options": {"a\nquit": 1}}, "one line"),
    ],
)
def test_a_bad_entry_is_explained_only_when_it_is_asked_to_move(entry, cause):
    opponent, _ = connected(entry)
    with pytest.raises(OpponentError, match=f"engine rival in the settings: .*{cause}"):
        opponent.think(None)


def test_engines_must_be_a_table():
    with pytest.raises(DataError, match="must be a table"):
        engine_opponents({"engines": "stockfish"}, print)
