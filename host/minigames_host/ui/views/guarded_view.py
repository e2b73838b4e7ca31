"""A match's view, under guard. If a skin fails, the game's own view takes over, and if that fails, plain text."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, TypeVar

from attrs import evolve
from prompt_toolkit.styles import Style

from minigames import Frame, Scene, Skin, Text, View
from minigames.contract import check_frame, require, routes_of
from minigames.rules.simultaneous import build_view
from minigames.views.canvas import fragments
from minigames.views.styles import BASE_STYLES

from ...coach.lines import MoveNumber, Ply
from ...errors import Fault, HostError
from ...play.match import Match
from ...plugins.plugin import Plugin

T = TypeVar("T")

EMPHASES = ("bold", "underline", "italic", "reverse", "strike")


class StyledView:
    """One view with its styles."""

    def __init__(self, match: Match, skin: Skin) -> None:
        self.view = build_view(skin.view or match.game.view, match.rules)
        require(isinstance(self.view, View), "a view must be a View", self.view)
        self._style = Style.from_dict({**BASE_STYLES, **self.view.styles, **skin.styles})
        self._inlined: dict[str, str] = {}

    def draw(self, scene: Scene[Any]) -> Frame:
        frame = self.view.draw(scene)
        check_frame(frame)
        return evolve(frame, text=self._inline(frame.text), panel=self._inline(frame.panel))

    def _inline(self, text: Text) -> Text:
        """Classes are resolved here, so that a bad style counts as the plugin's fault and never reaches the shell."""
        return [
            (self._inlined.get(style) or self._resolve_style(style), part) for style, part in fragments(text)
        ]

    def _resolve_style(self, style: str) -> str:
        own = self._style.get_attrs_for_style_str(style)
        words = [emphasis for emphasis in EMPHASES if getattr(own, emphasis)]
        for side, colour in (("fg", own.color), ("bg", own.bgcolor)):
            if colour and colour != "default":
                words.append(
                    f"{side}:{colour}" if colour.startswith("ansi") else f"{side}:#{int(colour, 16):06x}"
                )
        self._inlined[style] = " ".join(words) or " "
        return self._inlined[style]


class GuardedView:
    def __init__(self, match: Match, skin: tuple[Skin, Plugin] | None = None) -> None:
        self.match = match
        owner = match.installed.plugin
        self._skins = [(Skin(id="", title=""), owner), (Skin(id="", title="", view=View), owner)]
        if skin:
            self._skins.insert(0, skin)
        self._styled: StyledView | None = None
        self.flip_method: Literal["flag", "seat"] | None = None
        """How the board is being flipped, if it is: by `Scene.flipped`, or by showing it from the next seat."""

    def scene(self, ply: int, seat: int | None, **fields: Any) -> Scene[Any]:
        """What `seat` may see after `ply` moves."""
        match = self.match
        scene = Scene(state=match.observe(ply, seat), seat=seat, flipped=self.flip_method == "flag", **fields)
        if self.flip_method == "seat":
            scene = evolve(scene, seat=((seat or 0) + 1) % len(match.rules.seats))
        if ply and match.may_see_move(ply - 1, seat):
            scene = evolve(scene, previous=match.observe(ply - 1, seat), last_move=match.moves[ply - 1])
        return scene

    def flip(self, seat: int | None) -> None:
        """Turn the board half round, or back again. A view that ignores `Scene.flipped` may still follow the seat."""
        if self.flip_method:
            self.flip_method = None
            return
        upright = self.draw(self.scene(0, seat))
        self.flip_method = "flag"
        if self.draw(self.scene(0, seat)) == upright:
            self.flip_method = "seat"
            if self.match.has_secrets or self.draw(self.scene(0, seat)) == upright:
                self.flip_method = None
                raise HostError("this board cannot be flipped")

    def draw(self, scene: Scene[Any]) -> Frame:
        try:
            return self._use(lambda styled: styled.draw(scene))
        except Fault:
            return Frame(text="This position cannot be drawn.")

    def routes(self, ply: int) -> dict[tuple[str, ...], str]:
        """The move that each sequence of steps makes."""
        position = self.match.positions[ply]
        state = self.match.observe(ply, position.turn)
        return self._use(lambda styled: routes_of(styled.view, state, position.legal))

    def refusal(self, state: Any, steps: tuple[str, ...]) -> str:
        return self._use(lambda styled: str(styled.view.refusal(state, steps)))

    def steps(self, ply: Ply) -> tuple[str, ...]:
        """How a move of a line is picked."""
        with suppress(Fault):
            with self.match.installed.plugin.guard("its rules"):
                seen = self.match.rules.observe(ply.before, ply.number.seat)
            return self._use(lambda styled: tuple(styled.view.steps(seen, ply.move)))
        return ()

    def steps_of(self, ply: int, move: str) -> tuple[str, ...]:
        """How a move is picked after `ply` moves. Empty if it is not one that the rules list."""
        position = self.match.positions[ply]
        if position.turn is None or move not in position.legal:
            return ()
        return self.steps(Ply(move, move, MoveNumber(0, position.turn), position.state, None))

    def _use(self, action: Callable[[StyledView], T]) -> T:
        while True:
            skin, plugin = self._skins[0]
            try:
                with plugin.guard(f"its skin {skin.id}" if skin.id else "its view"):
                    self._styled = self._styled or StyledView(self.match, skin)
                    return action(self._styled)
            except Fault:
                if len(self._skins) == 1:
                    raise
                del self._skins[0]
                self._styled = None
