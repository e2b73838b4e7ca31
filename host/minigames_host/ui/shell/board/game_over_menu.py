"""What can be done after a game."""

from functools import partial

from ....coach.review import why_no_review
from ...actions.game import GameActions
from ..app import Shell
from ..page import with_alt_keys
from ..widgets.menu import Item, Menu


def game_over_menu(shell: Shell, actions: GameActions) -> Menu:
    match = actions.match
    if not shell.has_home:
        return Menu([Item("Continue", shell.pop)])
    watching = match.header.shared and not match.seats_taken
    items = [] if watching else [Item("Rematch", partial(actions.run, "rematch"), "^G")]
    if in_tournament := bool(actions.chat and match.header.is_in_tournament):
        items = [Item("Tournament", shell.pop, "Esc")]
    elif following := actions.next_label:
        key = with_alt_keys("^N") if shell.in_browser else "^N"
        items.append(Item(f"Next: {following}", partial(actions.run, "next"), key))
    if not why_no_review(match):
        items.append(Item("Review", partial(shell.open.review, match)))
    items.append(Item("Analyse", partial(shell.open.analyse, match, len(match.moves))))
    items.append(Item("Replay", partial(shell.open.replay, match)))
    if match.is_local and match.undo_point() is not None:
        items.append(Item("Undo", partial(actions.run, "undo"), "^Z"))
    return Menu(
        items if in_tournament else [*items, Item("Lobby" if actions.chat else "Home", shell.pop, "Esc")]
    )
