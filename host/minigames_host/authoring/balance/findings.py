"""What the figures bear out, in plain sentences.

A claim that was picked from several, such as the best of the first moves, must hold under intervals that are widened
for all of them. Where variants are compared, each claim is one of that many more.
"""

from collections.abc import Iterator, Sequence
from math import exp

from attrs import frozen

from minigames import join_words, plural

from .estimates import ERROR_RATE
from .figures import Figures
from .games import UNFINISHED
from .levels import level_title

NEGLIGIBLE = 0.1
"""A score that is certainly within this of its fair share counts as even."""
MOST_UNUSED = 5


def findings_of(figures: Figures, level: str, variants: int = 1) -> list[str]:
    parts = (_seats, _draws, _length, _skill, _luck, _lead, _first_moves)
    found = [sentence for part in parts for sentence in part(figures, variants)]
    return [*found, *_unused(figures, level, variants)]


def _claims(figures: Figures) -> int:
    """With two sides, one's score settles the other's."""
    return len(figures.sides) if len(figures.sides) > 2 else 1


def _seats(figures: Figures, variants: int) -> Iterator[str]:
    sides, fair, tries = figures.sides, figures.fair_share, variants * _claims(figures)
    worst, best = (pick(sides, key=lambda side: side.score.value) for pick in (min, max))
    if len(sides) == 1:
        if not best.score.is_share:
            yield f"The mean score is {best.score.written(tries)}."
        if best.score.is_share or best.wins.value:
            yield f"{best.wins.written(tries)} of games are won."
        return
    verb = "scores" if figures.draws.value else "wins"
    against = f", against a fair share of {fair:.0%}" if len(sides) > 2 else ""
    measured = f"{best.name} {verb} {best.score.written(tries)}{against}"
    _, least, most = unfairness(figures, variants)
    if not least and most < NEGLIGIBLE:
        yield f"The seats are about even: {measured}."
    elif not least:
        yield f"No seat is clearly favoured: {measured}. More games would narrow that."
    elif best.score.low(tries) > fair:
        advice = "try compensating the other " + ("side" if len(sides) == 2 else "seats")
        if len(sides) == 2 and best.team == figures.first_team and not figures.luck.has_chance:
            has_swap = any("swap" in kind.kind.casefold() for kind in figures.move_kinds)
            advice = advice if has_swap else "try a swap rule"
        yield f"{measured}: {advice}."
    if len(sides) > 2 and worst.score.high(tries) < fair:
        yield f"{worst.name} {verb} only {worst.score.written(tries)}{against}."


def _draws(figures: Figures, tries: int) -> Iterator[str]:
    if figures.draws.low(tries) > 0.5:
        yield f"Most games are drawn, {figures.draws.written(tries)}: try a tie-break, or more room to play."
    elif figures.draws.low(tries) > 0.2:
        yield f"Draws are common: {figures.draws.written(tries)} of games."


def _length(figures: Figures, tries: int) -> Iterator[str]:
    length = figures.length
    if stopped := next((ending for ending in figures.endings if ending.reason == UNFINISHED), None):
        yield f"{stopped.share.written(tries)} of games were {UNFINISHED}: try a rule that ends them."
    elif length.at_longest.low(tries) > 0.5:
        yield (
            f"Games run to a limit: {length.at_longest.written(tries)} last exactly"
            f" {plural(length.longest, 'move')}, and none lasted longer."
        )
    commonest, *others = figures.endings
    if others and commonest is not stopped and commonest.share.low(tries * len(figures.endings)) > 0.5:
        yield f'Most games, {commonest.share.written(tries * len(figures.endings))}, end with "{commonest.reason}".'


def _skill(figures: Figures, variants: int) -> Iterator[str]:
    steps, overall, fair = figures.skill, figures.overall_skill, figures.fair_share
    if figures.branching.value == 1:
        yield "Skill plays no part: no player ever had a choice of moves."
    if figures.branching.value == 1 or not overall:
        return
    tries = variants * (len(steps) + 1)
    measured = f"levels score {overall.written(tries)} against the one below"
    if clear := [step for step in steps if step.score.low(tries) > fair]:
        wins = (
            f"{level_title(step.level)} scores {step.score.number()} against {level_title(step.below)}"
            for step in clear
        )
        yield f"Skill matters: {join_words(wins)}."
    elif overall.low(tries) > fair:
        yield f"Skill matters: {measured}."
    elif overall.high(tries) < fair + NEGLIGIBLE:
        yield f"Skill makes little or no difference: {measured}."
    else:
        yield f"These games are too few to show whether skill matters: {measured}."


def _luck(figures: Figures, tries: int) -> Iterator[str]:
    if (share := figures.luck.share) and share.low(tries) > 0.1:
        verdict = "Luck decides most games" if share.low(tries) > 0.5 else "Luck matters"
        yield f"{verdict}: the deal or the dice account for {share.written(tries)} of the result, whoever plays."


def _lead(figures: Figures, tries: int) -> Iterator[str]:
    if not (lead := figures.lead) or not (lead.settled and lead.comebacks):
        return
    if lead.settled.high(tries) < 0.5:
        yield f"Games are settled early: the winner leads for good after {lead.settled.written(tries)} of the moves."
    if lead.comebacks.high(tries) < 0.15:
        yield f"Comebacks are rare: the winner was behind in {lead.comebacks.written(tries)} of won games."


def _first_moves(figures: Figures, variants: int) -> Iterator[str]:
    moves, tries = figures.first_moves, variants * len(figures.first_moves)
    if len(moves) < 2:
        return
    best = max(moves, key=lambda one: one.score.low(tries))
    worst = min(moves, key=lambda one: one.score.high(tries))
    if best.score.low(tries) > worst.score.high(tries):
        yield (
            f"The first move matters: {best.move} scores {best.score.written(tries)},"
            f" and {worst.move} only {worst.score.written(tries)}."
        )


def _unused(figures: Figures, level: str, variants: int) -> Iterator[str]:
    """A kind is named only if chance alone would hardly have left it out."""
    tries, repeats = variants * len(figures.move_kinds), figures.games / figures.distinct_games
    unused = [
        kind
        for kind in figures.move_kinds
        if not kind.played
        and exp(-kind.expected / repeats) < ERROR_RATE / tries
        and kind.used.high(tries) < 0.5
    ]
    for kind in unused[:MOST_UNUSED]:
        move = f'"{kind.example}"' if kind.example == kind.kind else f'a move like "{kind.example}"'
        player = level_title(level).capitalize()
        yield f"{player} never chose {move}, though it could in {plural(kind.offered, 'game')}."


@frozen(kw_only=True)
class Fairest:
    label: str
    clearly_fairer_than: list[str]
    sentence: str


def unfairness(figures: Figures, variants: int) -> tuple[float, float, float]:
    """How far the furthest side is from its fair share: as measured, at least and at most."""
    fair, tries = figures.fair_share, variants * _claims(figures)
    intervals = [side.score.interval(tries) for side in figures.sides]
    return (
        max(abs(side.score.value - fair) for side in figures.sides),
        max(max(0, low - fair, fair - high) for low, high in intervals),
        max(max(high - fair, fair - low) for low, high in intervals),
    )


def fairest_of(variants: Sequence[Figures]) -> Fairest | None:
    """None unless two of them have sides to be fair to."""
    gaps = {one.label: unfairness(one, len(variants)) for one in variants if len(one.sides) > 1}
    if len(gaps) < 2:
        return None
    label = min(gaps, key=gaps.__getitem__)
    most = gaps.pop(label)[2]
    worse = [other for other, (_, least, _) in gaps.items() if least > most]
    close = [other for other in gaps if other not in worse]
    if not close:
        sentence = f"{label} is the fairest."
    else:
        rivals = join_words(close, "or")
        sentence = f"{label} was the fairest in these games, but they are too few to tell it from {rivals}."
        sentence += f" It is fairer than {join_words(worse)}." if worse else ""
    return Fairest(label=label, clearly_fairer_than=worse, sentence=sentence)
