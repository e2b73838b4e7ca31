"""What the public pages say. This runs a game's rules and view, so it is done in a job's process."""

from typing import Any

from ...play.saved_game import SavedGame
from ...play.score_sheet import move_rows
from ...plugins.registry import Registry
from ...storage.shared_games import SharedGames
from ...storage.store import Store
from ...storage.tournaments import Tournaments
from ...tournaments.standings import standings
from ...ui.text import tournaments as text
from ...ui.text.history import date_of
from ...ui.text.messages import actor_name, result_line
from ...ui.text.rounds import score_table
from ...ui.views.guarded_view import GuardedView
from .board_picture import board_picture


def tournament_page(registry: Registry, store: Store, id: int) -> dict[str, Any] | None:
    try:
        tournament = Tournaments(store.database).get(id)
    except ValueError:  # there is none
        return None
    names, games = text.entrant_names(tournament), SharedGames(store.database)
    return {
        "id": id,
        "title": tournament.name,
        "terms": text.terms_text(registry, tournament),
        "state": text.state_text(tournament),
        "is_over": tournament.is_over,
        "standings": text.standings_table(tournament, standings(tournament)),
        "boards": [
            {
                "round": 0 if tournament.terms.system == "arena" else board.round,
                "text": text.board_line(tournament, board, names),
                "game": board.game if board.game and _is_public(games, board.game) else None,
            }
            for board in tournament.boards
        ],
    }


def game_page(registry: Registry, store: Store, id: int) -> dict[str, Any] | None:
    """It shows what a spectator could have seen, without the chat."""
    if not _is_public(SharedGames(store.database), id):
        return None
    match = SavedGame.open(registry, store, id).match
    view, plies, described = GuardedView(match), len(match.moves), match.described()
    picture = view.draw(view.scene(plies, None, coordinates=True)).text
    rows = [
        [described[ply] if match.may_see_move(ply, None) else "?" for ply in row.plies]
        for row in move_rows(match, plies)
    ]
    return {
        "title": match.game.title,
        "players": [(side, actor_name(match, seat)) for seat, side in enumerate(match.rules.seats)],
        "result": result_line(match),
        "date": date_of(store.games.summary(id)),
        "board": board_picture(picture),
        "scores": score_table(match, plies),
        "first_move": match.first_move_number,
        "moves": rows,
    }


def _is_public(games: SharedGames, id: int) -> bool:
    game = games.get(id)
    return bool(game and not game.private and games.score(id))
