"""Tells a player of invitations and turns on whatever screen they are, and takes them to a new game."""

from ....lobby.lobby import Lobby
from ....lobby.news import GameNews, InvitationNews, News
from ...text.lobby import news_text, rematch_notice, shared_game_title
from ..app import Shell


def watch_news(shell: Shell, lobby: Lobby) -> None:
    news = News(lobby)

    def report() -> None:
        items, shown = news.fresh(), {screen.game_shown for screen in shell.screens}
        for item in items:
            if isinstance(item, InvitationNews):
                at_table = item.kind == "received" and item.invitation.rematch_of in shown - {None}
                shell.notice = (
                    rematch_notice(item.invitation, "choose Rematch") if at_table else news_text(lobby, item)
                )
            elif not isinstance(item, GameNews):
                shell.notice = news_text(lobby, item)
            elif item.kind == "begun" and item.game.id not in shown and shell.screens[-1].idle:
                shell.notice = ""
                shell.open.play(lobby.open(item.game.id))
                shell.redraw()
            elif item.game.id not in shown:
                shell.notice = news_text(lobby, item)
        # A turn may have several moves, and only its first is news.
        if any(not (isinstance(item, GameNews) and item.game.id in shell.alerts.turns) for item in items):
            shell.alerts.ring()
        turns = (game for game in news.games if game.mover == lobby.me)
        shell.alerts.set_turns({game.id: shared_game_title(lobby, game) for game in turns})
        go_to_waiting_board()
        if shell.screens[-1].idle:
            shell.screens[-1].refresh()
            shell.redraw()

    def go_to_waiting_board() -> None:
        """A tournament's board waits only so long. It takes a player from any screen but another game with people."""
        waiting = [game.id for game in news.games if game.tournament and game.awaits(lobby.me)]
        urgent = {game.id for game in news.games if not game.slow}
        if waiting and not any(screen.game_shown in urgent for screen in shell.screens):
            shell.notice = ""
            shell.open.play(lobby.open(waiting[-1]))
            shell.redraw()

    lobby.follow_own(lambda: shell.from_thread(report))
