"""The differences between the three rule sets."""

from attrs import field, frozen

from .geometry import PLAIN, WITH_DIAGONALS, Geometry


@frozen(kw_only=True)
class Variant:
    id: str
    """The value of the `variant` option."""
    title: str = field(eq=False, repr=False)
    """Its name, which is also Sanmill's for it."""
    summary: str = field(eq=False, repr=False)
    men: int = field(eq=False, repr=False)
    """How many each side begins with."""
    geometry: Geometry = field(default=PLAIN, eq=False, repr=False)
    slides_early: bool = field(default=False, eq=False, repr=False)
    """Whether a side with men in hand may slide instead of placing."""


NINE = Variant(id="nine", title="Nine Men's Morris", summary="Place nine men each, then slide them.", men=9)
LASKER = Variant(
    id="lasker",
    title="Lasker Morris",
    summary="Ten men each. You may slide before all of yours are placed.",
    men=10,
    slides_early=True,
)
TWELVE = Variant(
    id="twelve",
    title="Twelve Men's Morris",
    summary="Twelve men each, on a board with diagonals that are mills too.",
    men=12,
    geometry=WITH_DIAGONALS,
)
VARIANTS = {variant.id: variant for variant in (NINE, LASKER, TWELVE)}
