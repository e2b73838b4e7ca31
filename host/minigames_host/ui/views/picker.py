"""The one way to enter a move in steps: the legal moves, narrowed step by step."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from minigames import IllegalMove


class Picker:
    def __init__(self, routes: Mapping[tuple[str, ...], str]) -> None:
        self.routes = routes
        self.picked: tuple[str, ...] = ()

    def choices(self, picked: tuple[str, ...] | None = None) -> list[str]:
        """The steps that may come next, in the order of the moves."""
        picked = self.picked if picked is None else picked
        count = len(picked)
        return list(
            dict.fromkeys(route[count] for route in self.routes if route[count:] and route[:count] == picked)
        )

    def move_at(self, step: str | None) -> str | None:
        """The move that picking `step` would complete."""
        return self.routes.get((*self.picked, step or ""))

    def pick(self, steps: tuple[str, ...]) -> bool:
        """Take these steps, if they lead on to a move. `move` then says whether it is complete."""
        onward = self.picked + steps
        if onward in self.routes or self.choices(onward):
            self.picked = onward
        elif self.picked and self.picked[-len(steps) :] == steps:
            self.picked = self.picked[: -len(steps)]
        elif self.picked and self.choices(steps):  # a change of mind never completes a move by itself
            self.picked = steps
        else:
            return False
        return True

    @property
    def move(self) -> str | None:
        return self.routes.get(self.picked)

    def step_named(self, text: str) -> str | None:
        """The next step that some typed text names, whatever its case and spacing."""
        choices = self.choices()
        matches = [
            step for step in choices if "".join(step.split()).casefold() == "".join(text.split()).casefold()
        ]
        return text if text in choices else matches[0] if len(matches) == 1 else None

    def pick_typed_beginning(self, text: str, parse: Callable[[str], str]) -> None:
        """Pick the steps that `text` stands for, if it is a move that lacks only its last step."""
        starts = set()
        for step in {route[-1] for route in self.routes if len(route) > 1}:
            with suppress(IllegalMove):
                move = parse(f"{text} {step}")
                starts |= {route[:-1] for route, made in self.routes.items() if made == move}
        self.picked = starts.pop() if len(starts) == 1 else ()
