"""Tells a player of invitations and turns on whatever screen they are, and takes an idle one to a new game."""

from ....lobby.lobby import Lobby
from ....lobby.news import GameNews, News
from ...text.lobby import news_text, rematch_notice
from ..app import Shell


def watch_news(shell: Shell, lobby: Lobby) -> None:
    news = News(lobby)

    def report() -> None:
        items, shown = news.fresh(), {screen.game_shown for screen in shell.screens}
        for item in items:
            if not isinstance(item, GameNews):
                at_table = item.kind == "received" and item.invitation.rematch_of in shown - {None}
                shell.notice = rematch_notice(item.invitation) if at_table else news_text(lobby, item)
            elif item.kind == "begun" and item.game.id not in shown and shell.screens[-1].idle:
                shell.notice = ""
                shell.open.play(lobby.open(item.game.id))
                shell.redraw()
            elif item.game.id not in shown:
                shell.notice = news_text(lobby, item)
        if shell.screens[-1].idle:
            shell.screens[-1].refresh()
            shell.redraw()

    lobby.follow_own(lambda: shell.from_thread(report))
