"""What the home screen and the list of games say about a game: its picture, the player's rating and its help."""

from contextlib import suppress
from functools import partial

from minigames import Rect, Text

from ....errors import HostError
from ....plugins.registry import InstalledGame
from ...text.progress import unfinished_text
from ..app import Shell
from ..page import WARNING, Page, below, wrap
from .first_play import choose_game
from .game_cards import PICTURE_HEIGHT, draw_picture
from .menu import Item


class GameDetails:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._pictures: dict[str, Text] = {}

    def item(self, installed: InstalledGame) -> Item:
        """The game in a list, beside the player's rating."""
        aside = "game unfinished" if self._rests_on_unfinished(installed) else self._rating(installed)
        return Item(installed.game.title, partial(choose_game, self._shell, installed), aside, installed)

    def caption(self, installed: InstalledGame) -> str:
        if self._rests_on_unfinished(installed):
            return "Game unfinished"
        rating = self._rating(installed)
        return f"Rating {rating}" if rating else "No rating yet"

    def draw(self, page: Page, room: Rect, installed: InstalledGame, *, with_picture: bool) -> None:
        if with_picture and room.height > PICTURE_HEIGHT:
            draw_picture(page, room._replace(height=PICTURE_HEIGHT), self.picture(installed))
            room = below(room, PICTURE_HEIGHT + 1)
        ratings, pool = self._shell.store.ratings, installed.rating_pool
        if (unfinished := ratings.unfinished(pool)) and (rating := ratings.current(pool)):
            text = f"{unfinished_text(unfinished)} Meanwhile your rating is {rating.in_words()}."
            room = below(page.paragraph(room, text, WARNING), 1)
        draw_paragraphs(page, room, "\n\n".join(filter(None, [installed.game.summary, installed.game.help])))

    def picture(self, installed: InstalledGame, *, is_chosen: bool = True) -> Text:
        """A game with no picture shows its starting position.

        That runs its rules, which may hang, so it waits until the game is chosen.
        """
        game = installed.game
        if game.picture or not is_chosen or game.id in self._pictures:
            return game.picture or self._pictures.get(game.id, "")
        from ....play.match import Match
        from ....play.new_game import level_options
        from ...views.guarded_view import GuardedView

        self._pictures[game.id] = ""
        with suppress(HostError):  # whoever chooses the game is told what is wrong with it
            options = {
                **level_options(installed, next(iter(installed.levels), None)),
                **installed.preset_options(),
            }
            view = GuardedView(Match.new(installed, options, 0))
            looks = {"color": self._shell.color, "ascii": self._shell.ascii}
            self._pictures[game.id] = view.draw(view.scene(0, 0, size=(30, PICTURE_HEIGHT), **looks)).text
        return self._pictures[game.id]

    def _rating(self, installed: InstalledGame) -> str:
        return str(self._shell.store.ratings.current(installed.rating_pool) or "")

    def _rests_on_unfinished(self, installed: InstalledGame) -> bool:
        """Whether the rating comes only from games that count as lost until they are finished."""
        ratings, pool = self._shell.store.ratings, installed.rating_pool
        unfinished = len(ratings.unfinished(pool))
        return 0 < unfinished == len(ratings.history(pool, unfinished + 1))


def draw_paragraphs(page: Page, room: Rect, text: str) -> None:
    """As many whole paragraphs as fit, and at least the start of the first."""
    for number, paragraph in enumerate(text.split("\n\n")):
        lines = wrap(paragraph, room.width)
        if number and len(lines) > room.height:
            break
        room = below(page.lines(room, lines), 1)
