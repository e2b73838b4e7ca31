"""A whole report: the figures and findings of each variant, and which is the fairest."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from .figures import Figures, as_json, figures_of
from .findings import Fairest, fairest_of, findings_of
from .study import Study


@frozen(kw_only=True)
class Report:
    game: str
    title: str
    level: str
    trained: bool
    sets_training_aside: bool
    levels_left_out: list[str]
    seed: int
    interrupted: bool
    variants: list[Figures]
    compares: bool

    @property
    def fairest(self) -> Fairest | None:
        return fairest_of(self.variants)

    def findings(self, figures: Figures) -> list[str]:
        return findings_of(figures, self.level, len(self.variants))

    def comparison(self) -> list[str]:
        """The findings of a report that compares variants."""
        verdict = [self.fairest.sentence] if self.fairest else []
        return verdict + [
            f"{one.label}: {finding}" for one in self.variants for finding in self.findings(one)
        ]

    def json(self) -> dict[str, Any]:
        head = {
            name: getattr(self, name)
            for name in ("game", "level", "trained", "levels_left_out", "seed", "interrupted")
        }
        variants = [as_json(one) | {"findings": self.findings(one)} for one in self.variants]
        if not self.compares:
            return head | {key: value for key, value in variants[0].items() if key != "label"}
        fairest = self.fairest
        return head | {
            "variants": variants,
            "fairest": fairest and fairest.label,
            "clearly_fairer_than": fairest.clearly_fairer_than if fairest else [],
            "findings": self.comparison(),
        }


def report_of(study: Study, warn: Callable[[str], object], *, interrupted: bool) -> Report | None:
    """None if no game between equals has ended."""
    played = [variant for variant in study.variants if variant.equals]
    if not (played and study.level):
        return None
    game = played[0].installed.game
    tried = {
        study.level,
        *(level for variant in played for (level, _), games in variant.steps.items() if games),
    }
    return Report(
        game=game.id,
        title=game.title,
        level=study.level,
        trained=study.ladder.is_trained,
        sets_training_aside=study.ladder.sets_training_aside,
        levels_left_out=[level for level in study.ladder.levels if level not in tried],
        seed=study.seed,
        interrupted=interrupted,
        variants=[figures_of(variant, warn) for variant in played],
        compares=len(study.variants) > 1,
    )
