"""The items of the home screen's list, apart from the games. Each one's `about` is what it stands for."""

from collections.abc import Callable
from functools import cached_property, partial

from minigames import join_words, plural

from ....progress.challenges import Offer
from ....storage.games import GameSummary
from ...text.history import title_of
from ...text.labels import label_for
from ...text.progress import next_rank_details, rank_lines, rating_lines, standing_text
from ..app import Shell
from .dialogs import TextViewer
from .library_items import library_items
from .menu import Item
from .practice_items import practice_items

IN_PROGRESS = 4
"""How many unfinished games are listed. History has the rest."""
WELCOME = "Beat the computer unaided to earn prestige 1 and open challenges."
MORE_GAMES_KEY = "g"
NAMED_GAMES = 12
HELP = f"""\
Choose with the arrows and Enter, or with the mouse. Left and Right go along the games, and {MORE_GAMES_KEY} \
lists more. To find a game or an action, type / and part of its name. Esc goes back from any screen, and \
Ctrl-C quits from any. Delete discards a game in progress.

Every move is saved as it is played, so quitting loses nothing.

Free play is always open. {WELCOME} Undo and hints count as aid. A challenge pays more prestige the harder the level \
you choose, and each rank of prestige brings something new.

A ? after a rating means that it is provisional. A rated game counts as lost until it is finished."""


class Description:
    """An item's text that asks every plugin about every game, and so is worked out only when it is shown."""

    def __init__(self, describe: Callable[[], str]) -> None:
        self._describe = describe

    @cached_property
    def text(self) -> str:
        return self._describe()


def waiting_items(shell: Shell) -> list[Item]:
    """Games between people in which it is the player's move, other games in progress, and rivals' challenges."""
    your_move = _your_move_items(shell)
    playing = [
        Item(f"Continue {_title(shell, game)}", partial(_resume, shell, game.id), _progress(game), game)
        for game in shell.store.games.summaries(IN_PROGRESS, playing=True)
        if ("game", game.id) not in [item.about for item in your_move]
    ]
    rivals = [
        Item(offer.challenge.challenger, partial(shell.open.challenge, offer), f"★ {offer.game.title}", offer)
        for offer in shell.challenges.waiting()
    ]
    return [*your_move, *playing, *rivals]


def standing_items(shell: Shell, waiting: list[Item]) -> list[Item]:
    """Those that follow the games."""
    has_rival = any(isinstance(item.about, Offer) for item in waiting)
    return [
        *_more_games_items(shell),
        *([] if has_rival else [_no_rival_item(shell)]),
        *_lobby_items(shell),
        *practice_items(shell),
        *_closing_items(shell),
    ]


def _more_games_items(shell: Shell) -> list[Item]:
    titles = [one.game.title for one in shell.registry.games.values() if not one.is_main]
    if not titles:
        return []
    named = (
        titles
        if len(titles) <= NAMED_GAMES
        else [*titles[: NAMED_GAMES - 1], f"{len(titles) - NAMED_GAMES + 1} more"]
    )
    return [Item("More games", shell.open.games, str(len(titles)), f"{join_words(named)}.")]


def _no_rival_item(shell: Shell) -> Item:
    hours = shell.registry.settings.challenge_hours
    wait = plural(round(hours), "hour") if hours >= 1 else plural(max(1, round(60 * hours)), "minute")
    about = f"A rival comes to challenge you every {wait} or so, even while you are away."
    if not shell.store.player.prestige():
        return Item("Rivals", partial(_show_ranks, shell), "come with your first win", f"{WELCOME} {about}")
    return Item("No rival is waiting", partial(_show_ranks, shell), f"one in {wait} or so", about)


def _lobby_items(shell: Shell) -> list[Item]:
    if (lobby := shell.lobby) is None:
        return []
    waiting = [found for found in lobby.invitations(with_open=False) if not found.has_seated(lobby.me)]
    aside = plural(len(waiting), "invitation") if waiting else ""
    return [Item("Lobby", shell.open.lobby, aside, "Play or watch the people on this server.")]


def _closing_items(shell: Shell) -> list[Item]:
    items = [
        Item(
            "History",
            shell.open.history,
            about="Search, replay or review past games, and see your results by level.",
        ),
        *library_items(shell),
        Item("Ratings", partial(_show_ratings, shell), about="Your rating at each game, with its chart."),
        Item(
            "Ranks",
            partial(_show_ranks, shell),
            about=Description(partial(next_rank_details, shell.registry, shell.store)),
        ),
    ]
    if not shell.lobby:
        faults = plural(len(shell.registry.faults), "fault") if shell.registry.faults else ""
        items.append(
            Item("Plugins", partial(_show_plugins, shell), faults, "What is installed, and any faults.")
        )
    if shell.debug:
        items.insert(0, Item("Debug", shell.open.debug, about="Trigger challenges, and see their weights."))
    return [*items, Item("Quit", shell.quit, about="Games in progress are kept.")]


def _your_move_items(shell: Shell) -> list[Item]:
    if (lobby := shell.lobby) is None:
        return []
    from ...text.lobby import shared_game_title

    return [
        Item(shared_game_title(lobby, game), partial(_resume, shell, game.id), "Your move", ("game", game.id))
        for game in lobby.own_games()
        if game.mover == lobby.me
    ]


def _title(shell: Shell, game: GameSummary) -> str:
    lobby = shell.lobby
    if lobby and game.shared and (shared := lobby.shared_games.get(game.id)):
        from ...text.lobby import shared_game_title

        return shared_game_title(lobby, shared)
    return title_of(shell.registry, game.game)


def _progress(game: GameSummary) -> str:
    level = "imported" if game.imported else "" if game.shared else label_for(game.level)
    return ", ".join(filter(None, ["★" if game.stake else "", level, plural(game.full_moves, "move")]))


def _resume(shell: Shell, id: int) -> None:
    from ....play.saved_game import SavedGame  # imported here to keep the home screen quick to open

    shell.open.play(SavedGame.open(shell.registry, shell.store, id))


def _show_ratings(shell: Shell) -> None:
    games = list(shell.registry.games.values())
    shell.push(TextViewer(shell, "Ratings", "\n".join(rating_lines(shell.registry, shell.store, games))))


def _show_ranks(shell: Shell) -> None:
    title = standing_text(shell.store.player.prestige())
    shell.push(TextViewer(shell, title, "\n".join(rank_lines(shell.registry, shell.store))))


def _show_plugins(shell: Shell) -> None:
    from ...text.plugin_report import describe_plugins

    shell.push(TextViewer(shell, "Plugins", "\n".join(describe_plugins(shell.registry))))
