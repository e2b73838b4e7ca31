"""The checks of a game's view, in one position."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from itertools import product
from typing import Any

from attrs import evolve

from ..contract import Position, check_frame, has_secrets, require, routes_of
from ..game import Game
from ..rules.chance import Chance
from ..rules.dice import play_unless_rolled
from ..rules.rules import Rules
from ..rules.simultaneous import authors_rules, build_view
from ..views.canvas import Canvas, Rect, fragments, measure
from ..views.styles import BASE_STYLES
from ..views.view import Frame, Scene, Skin, View

USUAL_SIZE = (46, 21)
"""The room that a board has beside the Info panel, in a terminal of 80 by 24."""
SIZES = ((12, 6), USUAL_SIZE, (150, 55))


def widest_drawing(game: Game, rules: Rules[Any], positions: Sequence[Position]) -> int:
    """The most columns that the view takes in these positions, when it is offered the usual room."""
    view = build_view(game.view, rules)
    scenes = (
        Scene(state=rules.observe(one.state, one.turn), seat=one.turn, size=USUAL_SIZE) for one in positions
    )
    texts = ("".join(part for _, part in fragments(view.draw(scene).text)) for scene in scenes)
    return max(measure(line.rstrip())[0] for text in texts for line in text.split("\n"))


def check_view(
    game: Game,
    skin: Skin,
    rules: Rules[Any],
    position: Position,
    previous: Any,
    last_move: str | None,
    chance: Chance,
    checking: Callable[[str], AbstractContextManager[None]],
) -> None:
    seat = position.turn
    with checking("drawing"):
        view = build_view(skin.view or game.view, rules)
        require(isinstance(view, View), "Game.view must build a View", view)
        viewer = Viewer(view, skin)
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
        require(
            not strange or type((skin.view or game.view)(authors_rules(rules))) is View,
            "the board must be ASCII when scene.ascii is set",
            strange,
        )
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
        previewed = count == len(steps) - 1 and not has_secrets(game, rules)
        scene = evolve(scene, picked=picked, choices=choices, color=False)
        with checking("picking"):
            frame = viewer.draw(
                evolve(
                    scene,
                    cursor=step,
                    preview=play_unless_rolled(rules, seen, routes[steps]) if previewed else None,
                )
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
    def __init__(self, view: View[Any], skin: Skin) -> None:
        from prompt_toolkit.styles import Style

        self.view = view
        styles = {**BASE_STYLES, **view.styles, **skin.styles}
        self.style = Style.from_dict(styles)
        self.classes = {name.lower() for rule in styles for name in rule.split()}
        if skin.view is None:  # a skin with no view of its own can only restyle the game's view
            unknown = [rule for rule in skin.styles if rule not in view.styles and rule not in BASE_STYLES]
            unknown = [
                rule for rule in unknown if not any(name.startswith(f"{rule}.") for name in view.styles)
            ]
            require(not unknown, "a skin's styles must be classes that the view declares", unknown)

    def draw(self, scene: Scene[Any]) -> Frame:
        frame = self.view.draw(scene)
        check_frame(frame)
        for style in {style for style, _ in (*fragments(frame.text), *fragments(frame.panel))}:
            self.style.get_attrs_for_style_str(style)
            for name in (
                name
                for word in style.split()
                if word.startswith("class:")
                for name in word[6:].lower().split(",")
            ):
                # As in prompt_toolkit, the class a.b is also of the class a.
                declared = any(name == known or name.startswith(f"{known}.") for known in self.classes)
                require(declared, "a style's class must be declared in View.styles", name)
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
