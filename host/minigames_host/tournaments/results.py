"""What a board is worth to each seat: from its finished game, or from an organiser's correction."""

import re

from ..errors import HostError, shorten
from ..play.match import Match
from ..play.results import places_of, solo_score
from ..play.saved_game import LARGEST
from ..storage.tournaments import Board

NUMBER = re.compile(r"\d{1,2}(\.[05])?|\.5")


def decided(board: Board, match: Match, now: float) -> Board:
    """A seat gets a point for each side that it finished above, and a half for each that it tied with."""
    assert match.outcome
    if len(board.seats) == 1:
        score = solo_score(match)
        score = int(match.outcome.payoffs[0] == 1) if score is None else max(-LARGEST, min(score, LARGEST))
        if match.verdict:
            return board._replace(points=(None,), ended=now)
        return board._replace(points=(score,), plies=len(match.moves) if score else 0, ended=now)
    places, points = places_of(match), []
    for seat, entrant in enumerate(board.seats):
        rivals = [places[team[0]] for team in match.teams if seat not in team]
        earned = sum((place > places[seat]) + (place == places[seat]) / 2 for place in rivals)
        has_left = entrant in board.absent or match.header.seats[seat].forfeited
        points.append(0 if has_left or match.outcome.termination == "abort" else earned)
    return board._replace(points=tuple(points), ended=now)


def parse_result(text: str, seats: int) -> tuple[float, ...]:
    """Each seat's points, such as `1-0`, `1/2-1/2` or `3-2-1-0`, or a solo game's score."""
    plain = "".join(text.split()).lower()
    if seats == 1:
        if re.fullmatch(r"-?[0-9]{1,12}", plain := plain.replace(",", "")):
            return (int(plain),)
        raise HostError(f"'{shorten(text)}' is not a score: give a whole number")
    plain = ".5-.5" if plain in ("draw", "=") else re.sub("1/2|½", ".5", plain.replace(",", "."))
    parts = re.split("[-–:]", plain)
    if len(parts) == seats and all(map(NUMBER.fullmatch, parts)):
        points = tuple(map(float, parts))
        if max(points) < seats and sum(points) <= seats * (seats - 1) / 2:
            return points
    example = "1-0, 0-1, 1/2-1/2 or 0-0" if seats == 2 else "-".join(map(str, reversed(range(seats))))
    raise HostError(f"'{shorten(text)}' is not a result: give each seat's points, as in {example}")
