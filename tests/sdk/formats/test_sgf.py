import io
import re

import pytest

from minigames import Annotation, Transcript, sgf, sgf_format
from tests.toys import HeapOptions, Pile

SGF = sgf_format(77, lambda: sgf.Dialect("Pile", Pile, HeapOptions))


def test_a_game_without_points_gets_sgf_from_its_rules_alone():
    notes = (Annotation(ply=1, comments=("Bold",), marks=(1,)),)
    game = Transcript(
        moves=("take 1", "take 2"), options={"stones": 9}, players=("Ann", "Bob"), annotations=notes
    )
    text = SGF.write(game)
    assert text == "(;FF[4]GM[77]CA[UTF-8]PB[Ann]PW[Bob]XO[stones:9]\n;B[take 1]TE[1]C[Bold];W[take 2])\n"
    (again,) = SGF.read(io.StringIO(text), 0)
    assert (again.moves, again.options["stones"], again.annotations) == (game.moves, 9, notes)


def test_the_moves_after_a_pass_that_the_rules_lack_are_counted_and_kept():
    (game,) = SGF.read(io.StringIO("(;GM[77];B[take 1];W[];B[take 2])"), 0)
    assert (game.moves, game.annotations) == (
        ("take 1",),
        (Annotation(ply=1, comments=("Not played: W[] B[take 2]",)),),
    )
    assert "A comment keeps the 2 moves from there on" in game.notices[0]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("(;FF[4]AB[aa][bb] GM[ 77 ])(;GM[1])", 77),
        ("(;C[GM[77\\]];B[aa])", 1),
        ("(;GM[7])", None),
        ('[Event "Club"] 1. e4 { (;-) } *', None),
        ("(" * 60_000, None),
        ("(;" + "A[]" * 20_000 + "GM[7]", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_is_marked_by_the_number_in_its_first_root(text, number):
    marked = [one for one in (1, 77) if re.search(sgf_format(one, sgf.Dialect).marker, text)]
    assert marked == ([number] if number else [])
