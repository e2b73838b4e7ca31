"""Why a move was chosen, in words for a player."""

from minigames import Finding, Note, join_words, plural

from ..board import COLOURS, EMPTY, GRAY, SEATS, Board
from ..rules.axes import neighbours
from ..rules.rules import BLOW, BOMB, DROP, PLACE, DualClash, split


def summary(rules: DualClash, state: Board, move: str) -> str:
    """What `move` achieves, to follow it in a sentence."""
    after, seat = rules.play(state, move), state.to_move
    if outcome := rules.outcome(after):
        if 1 not in outcome.payoffs:
            return "leaves nobody the winner"
        return "wins the game" if outcome.payoffs[seat] else "ends the game"
    action, name = split(move)
    if after.full_lines(seat) > state.full_lines(seat):
        return "completes a line"
    for rival in range(len(rules.seats)):
        if rival != seat and after.full_lines(rival) < state.full_lines(rival):
            return f"breaks {SEATS[rival]}'s line"
    if action == DROP:
        return f"reopens {plural(state.cells.count(GRAY), 'gray cell')}"
    if action in (PLACE, BOMB) and state.cells.count(EMPTY) == 1:
        return "fills the board, which sets off the bombs"
    if action == BOMB:
        return f"threatens row {name[1:]} and column {name[0]}"
    if action == PLACE:
        return placement_effects(rules, state, after) or "claims open ground"
    lost = [state.cells.count(colour) - after.cells.count(colour) for colour in COLOURS]
    if theirs := sum(lost) - lost[seat]:
        return f"destroys {plural(theirs, 'rival cell')} for {lost[seat] or 'none'} of its own"
    return f"reopens the cells {'around' if action == BLOW else 'in line with'} {name}"


def search_note(best: Finding, nodes: int) -> Note:
    """A finding's score is the lead that the mover expects over its rivals."""
    margin = round(abs(best.score))
    outlook = "level" if not margin else f"{margin} {'ahead' if best.score > 0 else 'behind'}"
    if not best.score and best.payoff in (0, 1):
        outlook += f", and to {'win' if best.payoff else 'lose'} on move points"
    return Note(
        label="search",
        text=f"Looking {plural(best.depth, 'turn')} on, it expects to finish {outlook}.",
        score=round(best.score, 1),
        line=best.line,
        data={"depth": best.depth, "nodes": nodes},
    )


def placement_effects(rules: DualClash, state: Board, after: Board) -> str:
    """What the placement that leads to `after` does besides claiming its cell, if anything."""
    colour = COLOURS[state.to_move]
    changed = list(state.changes(after).values())
    effects = []
    if taken := changed.count(colour) - 1:
        effects.append(f"takes {plural(taken, 'cell')}")
    if grayed := changed.count(GRAY):
        effects.append(f"turns {plural(grayed, 'cell')} gray")
    if settled := safe_cells(rules, after, colour) - safe_cells(rules, state, colour):
        effects.append(f"makes {plural(settled, 'cell')} safe from infection")
    return join_words(effects)


def safe_cells(rules: DualClash, state: Board, colour: str) -> int:
    """How many cells of a colour have no empty neighbour."""
    around = neighbours(rules.options.adjacency, state.size)
    own = {index for index, held in enumerate(state.cells) if held == colour}
    return len(own.difference(*(around[index] for index, held in enumerate(state.cells) if held == EMPTY)))
