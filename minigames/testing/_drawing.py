"""The checks of a game's view, in one position."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import product
from typing import Any

from attrs import evolve

from .._canvas import Canvas, Rect, fragments, measure
from .._chance import Chance
from .._contract import Position, check_frame, require, routes_of
from .._game import Game
from .._rules import Rules
from .._styles import BASE_STYLES
from .._view import Frame, Scene, View

SIZES = ((12, 6), (46, 21), (150, 55))


def check_view(
    game: Game,
    rules: Rules[Any],
    position: Position,
    previous: Any,
    last_move: str | None,
    chance: Chance,
    checking: Callable[[str], AbstractContextManager[None]],
) -> None:
    seat = position.turn
    with checking("drawing"):
        view = game.view(rules)
        require(isinstance(view, View), "Game.view must build a View", view)
        viewer = Viewer(view)
        seen = rules.observe(position.state, seat)
        previous = None if last_move is None else rules.observe(previous, seat)
        scene = Scene(state=seen, seat=seat, previous=previous, last_move=last_move)
        viewer.draw(Scene(state=rules.observe(position.state, None)))
        viewer.draw(evolve(scene, flipped=True))
        for size in SIZES:
            viewer.draw(evolve(scene, size=size, coordinates=True))
        require(viewer.draw(scene) == viewer.draw(scene), "one scene must always give one frame", seen)
    with checking("drawing in ASCII"):
        text = "".join(part for _, part in fragments(viewer.draw(evolve(scene, ascii=True)).text))
        strange = sorted({character for character in text if not character.isascii()})
        require(not strange or type(view) is View, "the board must be ASCII when scene.ascii is set", strange)
    with checking("drawing without colour"):
        viewer.check_plain(evolve(scene, color=False))
    if not position.legal:
        return

    with checking("picking"):
        routes = routes_of(view, seen, position.legal)
    steps = chance.choice(list(routes))
    for count, step in enumerate(steps):
        picked = steps[:count]
        choices = frozenset(route[count] for route in routes if route[:count] == picked)
        previewed = count == len(steps) - 1 and not game.hidden_information
        scene = evolve(scene, picked=picked, choices=choices, color=False)
        with checking("picking"):
            frame = viewer.draw(
                evolve(scene, cursor=step, preview=rules.play(seen, routes[steps]) if previewed else None)
            )
            if refused := [target for target in frame.targets if target not in choices]:
                reason = view.refusal(seen, (*picked, chance.choice(refused)))
                require(isinstance(reason, str) and reason, "refusal() must say why", reason)
        with checking("drawing without colour"):
            if step in frame.targets:
                marked = viewer.uncoloured(viewer.draw(evolve(scene, cursor=step)))
                require(
                    marked != viewer.uncoloured(viewer.draw(scene)),
                    "the cursor must show without colour",
                    step,
                )


class Viewer:
    def __init__(self, view: View[Any]) -> None:
        from prompt_toolkit.styles import Style

        self.view = view
        self.style = Style.from_dict({**BASE_STYLES, **view.styles})

    def draw(self, scene: Scene[Any]) -> Frame:
        frame = self.view.draw(scene)
        check_frame(frame)
        for style in {style for style, _ in (*fragments(frame.text), *fragments(frame.panel))}:
            self.style.get_attrs_for_style_str(style)
        width, height = measure(frame.text)
        owners: dict[tuple[int, int], str] = {}
        for step, area in frame.targets.items():
            require(area.x < width and area.y < height, "a target must lie on the drawing", {step: area})
            for spot in _spots(area):
                require(
                    owners.setdefault(spot, step) == step, "targets must not overlap", (owners[spot], step)
                )
        return frame

    def uncoloured(self, frame: Frame) -> list[list[tuple[str, bool]]]:
        return [[look for look, _ in row] for row in self._looks(frame)]

    def check_plain(self, scene: Scene[Any]) -> None:
        """Two targets that look alike without colour must not rely on the colour of their text."""
        frame = self.draw(scene)
        rows = self._looks(frame)
        colours: dict[object, tuple[object, str]] = {}
        for step, area in frame.targets.items():
            cells = [
                cell
                for row in rows[area.y : area.y + area.height]
                for cell in row[area.x : area.x + area.width]
            ]
            inked = [(look, colour) for look, colour in cells if look[0].strip()]
            key, ink = tuple(look for look, _ in inked), [colour for _, colour in inked]
            other_ink, other = colours.setdefault(key, (ink, step))
            require(
                ink == other_ink,
                "when scene.color is false, cells must not differ by colour alone",
                (other, step),
            )

    def _looks(self, frame: Frame) -> list[list[tuple[tuple[str, bool], str | None]]]:
        """Each cell's character and whether it is emphasised, then its colour."""
        canvas = Canvas(*measure(frame.text))
        canvas.put(0, 0, frame.text)
        attributes = {
            style: self.style.get_attrs_for_style_str(style)
            for style in {s for row in canvas for s, _ in row}
        }
        return [
            [
                ((cell, bool((own := attributes[style]).reverse or own.underline)), own.color)
                for style, cell in row
            ]
            for row in canvas
        ]


def _spots(area: Rect) -> "product[tuple[int, int]]":
    return product(range(area.x, area.x + area.width), range(area.y, area.y + area.height))
