"""A report as headings, sentences and charts. The terminal and the HTML page draw the same sections."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isfinite

from attrs import field, frozen

from minigames import join_words, plural

from .board import Board
from .endings import Bin
from .estimates import Estimate
from .figures import Figures
from .levels import level_title
from .report import Report
from .results import SeatResult

MOST_ROWS = 12


@frozen
class Bar:
    label: str
    text: str
    value: float
    low: float
    high: float
    """These three run from 0 to 1."""


@frozen
class HeatMap:
    title: str
    board: Board
    values: Mapping[str, Estimate]
    """By cell."""

    @property
    def hottest(self) -> Estimate:
        return max(self.values.values(), key=lambda estimate: estimate.value)

    def heat(self, cell: str) -> float:
        """From 0 to 1."""
        return self.values[cell].value / (self.hottest.value or 1)


def _without_blanks(lines: Sequence[str]) -> Sequence[str]:
    return [line for line in lines if line]


@frozen(kw_only=True)
class Section:
    title: str
    points: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    """The first row and the first column are headings."""
    bars: Sequence[Bar] = ()
    fair_share: float | None = None
    """Where to mark the bars."""
    histogram: Sequence[Bin] = ()
    maps: Sequence[HeatMap] = ()
    notes: Sequence[str] = field(default=(), converter=_without_blanks)


def bars_of(rows: Sequence[tuple[str, Estimate]]) -> list[Bar]:
    """Shares are drawn from 0 to 1, and other figures on a scale that holds them all."""
    ends = [end for _, one in rows for end in (one.value, *one.interval()) if isfinite(end)]
    least = min([0, *ends])
    span = 1 if all(one.is_share for _, one in rows) else max([0, *ends]) - least or 1
    return [
        Bar(label, str(one), *(max(0, min(1, (end - least) / span)) for end in (one.value, *one.interval())))
        for label, one in rows
    ]


def introduction(report: Report) -> Sequence[str]:
    variants = report.variants
    games, unlike = sum(one.games for one in variants), sum(one.distinct_games for one in variants)
    shared = [
        f"{name}={str(value).lower() if isinstance(value, bool) else value}"
        for name, value in variants[0].options.items()
        if value != "" and all(one.options[name] == value for one in variants)
    ]
    lines = [
        f"{level_title(report.level).capitalize()} played {plural(games, 'game')} against itself."
        + (f" Of those, {unlike:,} were distinct, and intervals count only them." if unlike < games else "")
        + " Figures in brackets are 95% intervals, and a finding's are wider where it was picked from several.",
        "Its games repeated, so their first moves were drawn at random from those that it did not judge worse."
        if variants[0].varied_openings
        else "",
        "The levels are the trained ones." if report.trained else "",
        "Not every value has been trained, so the untrained levels played them all."
        if report.sets_training_aside
        else "",
        f"Options: {', '.join(shared)}" if shared else "",
        "The run was interrupted, so this is only what had been played." if report.interrupted else "",
    ]
    return _without_blanks(lines)


def overview(report: Report) -> list[Section]:
    """All of a report on one variant, or the comparison of several."""
    if not report.compares:
        return details(report, report.variants[0])
    variants = report.variants
    scores = [(f"{one.label}: {side.name}", side.score) for one in variants for side in _charted_sides(one)]
    shares = {one.fair_share if len(one.sides) > 1 else None for one in variants}
    rows: dict[str, Callable[[Figures], object]] = {
        "Games": lambda one: one.games,
        "Draws": lambda one: one.draws,
        "Median length": lambda one: one.length.median,
        "Branching": lambda one: one.branching,
        "Higher level": lambda one: one.overall_skill,
        "Luck": lambda one: one.luck.share,
        "Lead changes": lambda one: one.lead and one.lead.changes,
        "Settled after": lambda one: one.lead and one.lead.settled,
    }
    table = [[name, *(str(read(one) or "") for one in variants)] for name, read in rows.items()]
    return [
        Section(title="Findings", points=report.comparison()),
        Section(title="Scores", bars=bars_of(scores), fair_share=shares.pop() if len(shares) == 1 else None),
        Section(
            title="Side by side",
            table=[["", *(one.label for one in variants)], *(row for row in table if any(row[1:]))],
        ),
    ]


def _charted_sides(figures: Figures) -> Sequence[SeatResult]:
    """With two sides, one's score settles the other's."""
    return figures.sides[:1] if len(figures.sides) == 2 else figures.sides


def details(report: Report, figures: Figures) -> list[Section]:
    return [
        Section(title="Findings", points=report.findings(figures)),
        _seats(figures),
        _length(figures),
        Section(title="Endings", bars=bars_of([(one.reason, one.share) for one in figures.endings])),
        _skill(report, figures),
        *_luck_and_lead(figures),
        _first_moves(figures),
        *_moves(figures),
    ]


def _seats(figures: Figures) -> Section:
    sides, scores = figures.sides, bars_of([(side.name, side.score) for side in figures.sides])
    if len(sides) == 1:
        return Section(title="Score", bars=scores)
    points = [f"{seat.name} {seat.points}" for seat in figures.seats if seat.points]
    stakes = [f"{side.name} {side.stakes}" for side in sides if side.stakes]
    return Section(
        title="Seats",
        bars=scores,
        fair_share=figures.fair_share,
        notes=[
            f"Draws: {figures.draws}. Sides that tie for first place share the win.",
            f"Mean points: {', '.join(points)}." if points else "",
            f"Stakes won in a game: {', '.join(stakes)}." if stakes else "",
        ],
    )


def _length(figures: Figures) -> Section:
    length = figures.length
    return Section(
        title="Length",
        histogram=length.histogram if length.shortest < length.longest else (),
        notes=[
            f"Moves in a game: {length.median} at the median, and from {length.shortest:,} to {length.longest:,}.",
            f"Branching: {figures.branching} legal moves in a position.",
        ],
    )


def _skill(report: Report, figures: Figures) -> Section:
    rows = [
        (
            f"{level_title(step.level)} against {level_title(step.below)}, {plural(step.games, 'game')}",
            step.score,
        )
        for step in figures.skill
    ]
    left_out = join_words(map(level_title, report.levels_left_out))
    alone = "Two levels play from the same start, and the better result wins."
    return Section(
        title="Skill",
        bars=bars_of(rows),
        fair_share=figures.fair_share,
        notes=[
            "" if rows else "No level played one below it.",
            alone if rows and len(figures.sides) == 1 else "",
            f"{left_out} did not play. More --minutes or a higher --level would play further levels."
            if left_out and not report.interrupted
            else "",
        ],
    )


def _luck_and_lead(figures: Figures) -> Iterator[Section]:
    def shown(*rows: tuple[str, Estimate | None]) -> list[Bar]:
        return bars_of([(label, estimate) for label, estimate in rows if estimate])

    luck, lead = figures.luck, figures.lead
    weakest = level_title(figures.skill[0].level) if figures.skill else ""
    yield Section(
        title="Luck",
        bars=shown(
            ("of the result goes with the deal or the dice", luck.share),
            (f"of games {weakest} lost to random play", luck.upsets),
        ),
        notes=[
            "" if luck.has_chance else "The game has no deal and no dice.",
            "The games between levels do not show the part of the deal or the dice."
            if luck.has_chance and not luck.share
            else "",
        ],
    )
    if lead:
        yield Section(
            title="The lead",
            bars=shown(
                ("of the moves come before it is settled", lead.settled),
                ("of winners had been behind", lead.comebacks),
            ),
            notes=[f"The lead changes {lead.changes} times in a game, by the players' own estimates."],
        )


def _first_moves(figures: Figures) -> Section:
    moves, choices, half = figures.first_moves, figures.first_move_choices, MOST_ROWS // 2
    if choices < 2:
        reason = "no choice that most deals or rolls offer" if figures.luck.has_chance else "no real choice"
        return Section(title="First moves", notes=[f"The first player has {reason}."])
    shown = moves if len(moves) <= MOST_ROWS else [*moves[:half], *moves[-half:]]
    rows = [
        (
            f"{one.move}{f' and {len(one.mirrored)} like it' if one.mirrored else ''}, {plural(one.games, 'game')}",
            one.score,
        )
        for one in shown
    ]
    return Section(
        title="First moves",
        bars=bars_of(rows),
        fair_share=figures.fair_share if len(figures.sides) > 1 else None,
        notes=[
            f"{len(moves)} of the {choices} were tried." if len(moves) < choices else "",
            f"These are the {half} best and the {half} worst." if len(shown) < len(moves) else "",
            "Their order may be chance, except as a finding says." if moves else "",
        ],
    )


def _moves(figures: Figures) -> Iterator[Section]:
    if figures.board and figures.heat:
        picks = {one.cell: one.picks for one in figures.heat}
        taken = {one.cell: one.taken for one in figures.heat if one.taken}
        maps = [
            HeatMap("Picks in a game", figures.board, picks),
            HeatMap("Picked when on offer", figures.board, taken),
        ]
        yield Section(title="Heat map", maps=maps)
    if kinds := figures.move_kinds:
        rows = [
            (one.kind if one.kind == one.example else f"moves like {one.example}", one.used)
            for one in kinds[:MOST_ROWS]
        ]
        rest = f" These are the {MOST_ROWS} least used of {len(kinds)}." if kinds[MOST_ROWS:] else ""
        note = f"Each bar is the share of the games that used a kind, of those that offered it.{rest}"
        yield Section(title="Kinds of move", bars=bars_of(rows), notes=[note])
