"""No action drops an annotation that the player did not delete."""

import random
from collections import Counter

import pytest
from attrs import evolve

from minigames import Annotation, Variation
from minigames_host.library.pasting import read_paste
from minigames_host.play.saved_game import SavedGame
from minigames_host.play.variations import along
from minigames_host.storage.annotations import pack_annotations

PGN = "1. e4 e5 2. Nf3 {note} (2. f4) *"


@pytest.fixture
def imported(minigames, registry, store):
    minigames("import", "-", "--format", "chess/pgn", input=PGN)
    return SavedGame.open(registry, store, 1)


def stored(saved):
    return saved.store.games.load(saved.id).state.record.annotations


@pytest.mark.parametrize("plies", [1, 2, 3])
def test_undo_and_redo_bring_the_annotations_back_as_they_were(imported, control, plies):
    controller, before = control(imported), stored(imported)
    for action in [controller.undo] * plies + [controller.redo] * plies:
        action()
        assert "note" in str(stored(imported)) and "f2f4" in str(stored(imported))
    assert stored(imported) == before


def test_a_move_that_is_taken_back_and_replaced_becomes_a_variation(imported, minigames):
    minigames("resume", input="undo\nquit\n")
    assert "note" in minigames("export", "--format", "pgn")
    minigames("resume", input="d4\nquit\n")
    assert "2. d4 (2. Nf3 {note}) (2. f4)" in minigames("export", "--format", "pgn").replace(
        "{ note }", "{note}"
    ).replace("( ", "(").replace(" )", ")")


def test_a_move_keeps_what_was_saved_in_another_window(imported, control, store):
    controller, note = control(imported), Annotation(ply=1, comments=("written meanwhile",))
    store.games.annotate(imported.id, evolve(imported.match.record, annotations=(note,)))
    controller.play("Nc6")
    assert stored(imported) == (note,)


def test_a_pasted_game_keeps_its_annotations(registry, begin):
    pasted = read_paste(begin(game="chess", level="novice").match, registry, f'[Event "?"]\n\n{PGN}')
    assert pasted.header.annotations[0].comments == ("note",)


def random_annotations(chance, moves, depth=0):
    for ply in range(1, len(moves) + 1):
        if chance.random() < 0.5:
            others = [
                move for move in "abc" if move != moves[ply - 1] and depth < 2 and chance.random() < 0.3
            ]
            lines = [(move, *chance.choices("abc", k=chance.randrange(3))) for move in others]
            variations = (
                Variation(moves=line, annotations=tuple(random_annotations(chance, line, depth + 1)))
                for line in lines
            )
            yield Annotation(ply=ply, comments=(str(chance.random()),), variations=tuple(variations))


def comments_by_position(moves, annotations, before=()):
    found = Counter()
    for note in annotations:
        found.update(((*before, *moves[: note.ply]), comment) for comment in note.comments)
        for line in note.variations:
            found += comments_by_position(
                line.moves, line.annotations, (*before, *moves[: max(0, note.ply - 1)])
            )
    return found


@pytest.mark.parametrize("seed", range(100))
def test_every_comment_stays_at_its_position_whatever_the_main_line_does(seed):
    chance = random.Random(seed)
    moves = chance.choices("abc", k=6)
    annotations = tuple(random_annotations(chance, moves))
    comments = comments_by_position(moves, annotations)
    for _ in range(20):
        new = moves[: chance.randint(0, len(moves))] + chance.choices("abc", k=chance.randrange(4))
        annotations, moves = along(annotations, moves, new), new
        pack_annotations(annotations, len(moves))
        assert comments_by_position(moves, annotations) == comments
