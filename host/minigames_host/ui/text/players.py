"""A server's players in words: each one's page, and what to do with the code for another key."""

from minigames import plural

from ...lobby.lobby import Lobby
from ...lobby.own_keys import CODE_MINUTES, KeyCode
from ...storage.accounts import Account
from ...storage.ratings import Ratings
from .progress import rated_variants, score_text


def player_lines(lobby: Lobby, account: Account) -> list[str]:
    """Their rating at each game, and this player's score against them."""
    ratings, lines = Ratings(lobby.store.database, account.id), []
    scores = {} if account.id == lobby.me else lobby.store.player.score_against(account.id)
    for installed in lobby.registry.games.values():
        for pool, title in rated_variants(installed).items():
            if rating := ratings.current(pool):
                lines.append(f"{title}: rated {rating} after {plural(len(ratings.history(pool)), 'game')}.")
        if score := scores.get(installed.game.progress_key):
            lines.append(f"{installed.game.title}: {score_text(score)}")
    lines = lines or ["No rating yet."]
    return lines if scores or account.id == lobby.me else [*lines, "You have not played each other yet."]


def second_key_lines(made: KeyCode) -> list[str]:
    in_browser = ["", "Or open this link in a browser:", "", f"    {made.url}"] if made.url else []
    return [
        f"Within {CODE_MINUTES} minutes, run this on the computer that has your other SSH key:",
        "",
        f"    {made.ssh}",
        *in_browser,
        "",
        "It works once. Whoever uses it can play as you, so show it to nobody.",
    ]
