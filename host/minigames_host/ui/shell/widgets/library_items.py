"""The home screen's items for the explorer, the insights and the studies."""

from functools import partial

from ....errors import HostError
from ....storage.positions import indexed_kinds
from ..app import Shell
from .background_index import index_for_screen
from .dialogs import Dialog
from .menu import Item


def library_items(shell: Shell) -> list[Item]:
    return [
        Item("Insights", shell.open.insights, about="What your games show is most worth working on."),
        Item(
            "Explorer", partial(_explore, shell), about="What was played in each position, and how it went."
        ),
        Item("Studies", shell.open.studies, about="Your studies and their chapters. Drill your repertoire."),
    ]


def _explore(shell: Shell) -> None:
    from ....library.tracing import default_match  # the home screen does not need it

    def open_board(kind: str) -> None:
        shell.open.explore(default_match(games[kind]))

    index_for_screen(shell)
    games = shell.registry.games
    indexed = indexed_kinds(shell.store.database, shell.store.player.id)
    kinds = [kind for kind in games if kind in indexed]
    if not kinds:
        raise HostError("there is nothing to explore until you have played or imported some games")
    if kinds[1:]:
        items = [Item(games[kind].game.title, partial(open_board, kind)) for kind in kinds]
        shell.push(Dialog(shell, "Explorer", "", items))
    else:
        open_board(kinds[0])
