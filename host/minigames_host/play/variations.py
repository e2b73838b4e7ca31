"""Keeps a game's annotations when its moves change. What leaves the main line becomes a variation."""

from collections.abc import Sequence

from attrs import evolve

from minigames import Annotation, Variation


def along(
    annotations: Sequence[Annotation], old: Sequence[str], new: Sequence[str]
) -> tuple[Annotation, ...]:
    """The annotations of the line `old`, for a game whose main line is now `new`.

    A line that goes on past the last move is a variation of that move which begins by repeating it, as in PGN.
    Before any move has been made, it is a variation at ply 0.
    """
    if not annotations or tuple(old) == tuple(new):
        return tuple(annotations)
    notes = {note.ply: note for note in annotations}
    ply = next(
        (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other),
        min(len(old), len(new)),
    )
    ahead = _cut_off(notes, old, ply)
    for move in new[ply:]:
        ply += 1
        ahead = _follow(notes, ply, move, ahead)
    if ahead:
        last = notes.get(ply, Annotation(ply=ply))
        lines = [_with_first_move(line, new[-1]) if new else line for line in ahead]
        notes[ply] = evolve(last, variations=(*last.variations, *lines))
    return tuple(note for _, note in sorted(notes.items()) if note != Annotation(ply=note.ply))


def _cut_off(notes: dict[int, Annotation], moves: Sequence[str], ply: int) -> list[Variation]:
    """Take out of `notes` the lines that go on from the position after `ply` moves."""
    if ply < len(moves):
        later = tuple(evolve(notes.pop(at), ply=at - ply) for at in sorted(notes) if at > ply)
        return (
            _beside_its_alternatives(Variation(moves=tuple(moves[ply:]), annotations=later)) if later else []
        )
    last = notes.get(ply, Annotation(ply=ply))
    onward = [
        line for line in last.variations if not moves or (line.moves[1:] and line.moves[0] == moves[-1])
    ]
    notes[ply] = evolve(last, variations=tuple(line for line in last.variations if line not in onward))
    return _follow(notes, ply, moves[-1], onward) if moves else onward


def _follow(notes: dict[int, Annotation], ply: int, move: str, lines: Sequence[Variation]) -> list[Variation]:
    """Annotate `move` from the lines that could have been played there. Returns what goes on after it."""
    note, ahead = notes.get(ply, Annotation(ply=ply)), []
    for line in lines:
        if line.moves[:1] != (move,):
            note = evolve(note, variations=(*note.variations, line))
            continue
        for own in line.annotations:
            if own.ply <= 1:
                note = evolve(
                    note,
                    comments=(*note.comments, *own.comments),
                    marks=tuple(dict.fromkeys((*note.marks, *own.marks))),
                    variations=(*note.variations, *own.variations),
                )
        if line.moves[1:]:
            rest = tuple(evolve(own, ply=own.ply - 1) for own in line.annotations if own.ply > 1)
            ahead += _beside_its_alternatives(Variation(moves=line.moves[1:], annotations=rest))
    notes[ply] = note
    return ahead


def _beside_its_alternatives(line: Variation) -> list[Variation]:
    """A line, and then the variations of its first move, which start from the same position."""
    others = [other for note in line.annotations if note.ply == 1 for other in note.variations]
    notes = (evolve(note, variations=()) if note.ply == 1 else note for note in line.annotations)
    return [
        evolve(line, annotations=tuple(note for note in notes if note != Annotation(ply=note.ply))),
        *others,
    ]


def _with_first_move(line: Variation, move: str) -> Variation:
    """A comment that stood before the line now follows `move`."""
    notes = tuple(evolve(note, ply=note.ply + 1) for note in line.annotations)
    return Variation(moves=(move, *line.moves), annotations=notes)
