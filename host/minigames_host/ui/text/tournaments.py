"""What the shell, line mode and the commands say about a tournament."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from minigames import join_words, plural
from minigames.views.canvas import cells

from ...plugins.registry import Registry
from ...storage.listings import ordinal
from ...storage.tournaments import Board, System, Tournament
from ...tournaments.standings import TIE_BREAKS, Standing
from .history import title_of
from .labels import capitalised
from .tables import aligned

SYSTEM_NAMES: Mapping[System, str] = {
    "swiss": "Swiss",
    "round-robin": "round robin",
    "knockout": "knockout",
    "arena": "arena",
    "tables": "rounds of tables",
    "contest": "contest on one seed",
}
HEADINGS = {"buchholz": "Buchholz", "sonneborn_berger": "S-B", "wins": "Wins", "moves": "Moves"}
STAND_IN = "the computer"


def number(value: float) -> int | float:
    return int(value) if value == int(value) else value


def terms_text(registry: Registry, tournament: Tournament) -> str:
    """Such as `Chess 5+3, Swiss, 5 rounds`."""
    header, terms = tournament.header, tournament.terms
    parts = [f"{title_of(registry, header.game)} {header.clock}"]
    parts.append(("double " if terms.double else "") + SYSTEM_NAMES[terms.system])
    parts += [plural(terms.rounds, "round")] if terms.rounds else []
    parts += [f"{terms.minutes:g} min"] if terms.minutes else []
    return ", ".join(parts)


def state_text(tournament: Tournament) -> str:
    if tournament.state == "open":
        return f"open, {plural(len(tournament.entrants), 'player')}"
    if tournament.state != "running":
        return tournament.state
    if tournament.ends is None:
        return f"round {max(1, tournament.round)} of {tournament.terms.rounds}"
    minutes = math.ceil((tournament.ends - time.time()) / 60)
    return f"{minutes} min left" if minutes > 0 else "last games"


def summary_line(registry: Registry, tournament: Tournament) -> str:
    return f"{tournament.name}: {terms_text(registry, tournament)}; {state_text(tournament)}"


def own_board(tournament: Tournament, player: int | None) -> Board | None:
    """The player's game that is under way."""
    entrant = tournament.entrant_of(player)
    undecided = (board for board in tournament.boards if not (board.points or tournament.is_over))
    return next(
        (one for one in undecided if entrant and entrant.id in set(one.seats) - set(one.absent)), None
    )


def outlook(tournament: Tournament, rows: Sequence[Standing], player: int | None) -> str:
    """How things stand for a player, and what comes next."""
    own = next((row for row in rows if player and row.entrant.player == player), None)
    if tournament.state == "cancelled":
        return f"{tournament.name} was cancelled."
    if tournament.state == "finished":
        winners = [row.entrant.name for row in rows if row.place == 1]
        named = join_words(winners) if len(winners) < 5 else plural(len(winners), "player")
        place = f" You came {_ordinal(own.place)} of {len(rows)}." if own else ""
        return f"{tournament.name} is over: {named} {'share first place' if winners[1:] else 'won'}.{place}"
    if own is None:
        return (
            "You have not entered. Join it to play."
            if tournament.state == "open"
            else "You have not entered."
        )
    if tournament.state == "open" and tournament.organiser == player:
        return "You have entered. Start it when the others have joined."
    if tournament.state == "open":
        return "You have entered. Waiting for the organiser to start it."
    if own.is_out:
        return "You are out of this knockout."
    if own_board(tournament, player):
        return "Your game is under way."
    if own.entrant.withdrawn:
        missed = own.boards and own.entrant.id in own.boards[-1].absent
        return f"You {'missed a game, and ' if missed else ''}are withdrawn. Join again to go on."
    has_bye = own.boards and own.boards[-1].round == tournament.round and not own.boards[-1].game
    return f"{'You have no game in this round. ' if has_bye else ''}Waiting for your next game."


def standings_lines(tournament: Tournament, rows: Sequence[Standing], width: int | None = None) -> list[str]:
    """To fit a `width`, it leaves out the tie-breaks from the last, then the games, and then the rating."""
    table = standings_table(tournament, rows)
    spare = [at for at, heading in enumerate(table[0]) if heading not in ("", "Name", "Points")]
    while True:
        lines = aligned(table, {1, len(table[0]) - 1})
        if width is None or not spare or all(len(cells(line)) <= width for line in lines):
            return lines
        dropped = spare.pop()
        table = [[*row[:dropped], *row[dropped + 1 :]] for row in table]


def standings_table(tournament: Tournament, rows: Sequence[Standing]) -> list[list[str]]:
    """The headings, and then the cells of each row."""
    names = TIE_BREAKS[tournament.terms.system]
    table = [["", "Name", "Rating", "Points", "Games", *(HEADINGS[name] for name in names), ""]]
    for row in rows:
        figures = (row.entrant.rating, row.points, row.games, *row.tie_breaks.values())
        is_playing = row.boards and not row.boards[-1].points and not tournament.is_over
        note = "withdrawn" if row.entrant.withdrawn else "playing" if is_playing else ""
        note = "out" if row.is_out else note
        table.append([f"{row.place}.", row.entrant.name, *(str(number(one)) for one in figures), note])
    return table


def standings_json(rows: Sequence[Standing]) -> list[dict[str, Any]]:
    return [
        {
            "place": row.place,
            "name": row.entrant.name,
            "points": number(row.points),
            "games": row.games,
            **{name: number(value) for name, value in row.tie_breaks.items()},
            "rating": row.entrant.rating,
            "computer": row.entrant.player is None,
            "withdrawn": bool(row.entrant.withdrawn),
        }
        for row in rows
    ]


def crosstable_lines(tournament: Tournament, rows: Sequence[Standing], skip: int = 0) -> list[str]:
    """A round robin has a column for each opponent, an arena one for each game, and the others one for each round.

    The first `skip` of those columns are left out.
    """
    lines = {row.entrant.id: at for at, row in enumerate(rows, 1)}
    system, grid = tournament.terms.system, []
    for row in rows:
        id, boards = row.entrant.id, row.boards
        if system == "round-robin":
            meetings = ([one for one in boards if other in one.others(id)] for other in lines)
            marks = [" ".join(_scored(one, id) for one in meeting) for meeting in meetings]
            marks[lines[id] - 1] = "x"
        elif system == "arena":
            marks = [_cell(tournament, one, id, lines) for one in boards]
        else:
            rounds = ([one for one in boards if one.round == at + 1] for at in range(tournament.round))
            marks = [" ".join(_cell(tournament, one, id, lines) for one in played) for played in rounds]
        grid.append(marks)
    columns = range(skip, max(map(len, grid), default=0))
    table = [["", "Name", "Points", *(str(at + 1) for at in columns)]]
    for at, (row, marks) in enumerate(zip(rows, grid, strict=True), 1):
        shown = (marks[column] if column < len(marks) else "" for column in columns)
        table.append([str(at), row.entrant.name, str(number(row.points)), *shown])
    return aligned(table, {1})


def crosstable_key(tournament: Tournament) -> str:
    sides, marks = tournament.terms.sides, "+ and - are forfeits, and * is under way."
    if len(sides) != 2 or tournament.terms.system == "round-robin":
        return f"The points from each game; {marks}"
    return f"3{_side_letters(sides)[0]}1 is a win as {sides[0]} against line 3; {marks}"


def board_line(tournament: Tournament, board: Board, names: Mapping[int | None, str]) -> str:
    """Such as `alice - bob: 1-0`."""
    players = (" - " if len(board.seats) == 2 else ", ").join(names[entrant] for entrant in board.seats)
    if len(board.seats) < len(tournament.terms.sides):
        return f"{players}: bye"
    if not board.points:
        return f"{players}: {'no result' if tournament.is_over else 'playing'}"
    result = "-".join(
        "no score" if one is None else "1/2" if one == 0.5 else str(number(one)) for one in board.points
    )
    return f"{players}: {result}" + (
        " (corrected)" if board.corrected else " (forfeit)" if board.absent else ""
    )


def entrant_names(tournament: Tournament) -> dict[int | None, str]:
    return {None: STAND_IN, **{entrant.id: entrant.name for entrant in tournament.entrants}}


def boards_lines(tournament: Tournament) -> Iterator[str]:
    names, round = entrant_names(tournament), 0
    for board in tournament.boards:
        if board.round != round and tournament.terms.system != "arena":
            yield f"Round {(round := board.round)}"
        yield f"  {f'game {board.game}' if board.game else '':<10} {board_line(tournament, board, names)}"


def boards_json(tournament: Tournament) -> list[dict[str, Any]]:
    names = entrant_names(tournament)
    return [
        {
            "round": board.round,
            "board": board.number,
            "game": board.game,
            "players": [names[entrant] for entrant in board.seats],
            "points": [one and number(one) for one in board.points] or None,
            "forfeited": [names[entrant] for entrant in board.absent],
            "corrected": bool(board.corrected),
        }
        for board in tournament.boards
    ]


def boards_rows(tournament: Tournament) -> Iterator[Sequence[object]]:
    """For CSV: a heading, and then a row for each seat of each board."""
    names, sides = entrant_names(tournament), tournament.terms.sides
    yield "round", "board", "game", "side", "name", "points", "note"
    for board in tournament.boards:
        is_bye = len(board.seats) < len(sides)
        for seat, entrant in enumerate(board.seats):
            points = board.points[seat] if board.points else None
            note = (
                "bye"
                if is_bye
                else "forfeit"
                if entrant in board.absent
                else "corrected"
                if board.corrected
                else ""
            )
            side = "" if is_bye else sides[seat]
            yield board.round, board.number, board.game, side, names[entrant], points and number(points), note


def rules_lines(tournament: Tournament, organiser: str) -> list[str]:
    terms = tournament.terms
    lines = [f"Organised by {organiser}."]
    if not tournament.header.is_slow:
        minutes = f"{terms.no_show_minutes:g} minute{'' if terms.no_show_minutes == 1 else 's'}"
        lines.append(f"Whoever is not at their board within {minutes} forfeits, and is withdrawn.")
    if terms.system in ("round-robin", "knockout"):
        lines.append(f"{capitalised('a ' + SYSTEM_NAMES[terms.system])} takes no late entries.")
    return lines


def _cell(tournament: Tournament, board: Board, entrant: int, lines: Mapping[int, int]) -> str:
    sides, others = tournament.terms.sides, board.others(entrant)
    if len(sides) != 2:
        return _scored(board, entrant)
    if not others:
        return "bye"
    return f"{lines[others[0]]}{_side_letters(sides)[board.seats.index(entrant)]}{_scored(board, entrant)}"


def _scored(board: Board, entrant: int) -> str:
    if entrant in board.absent:
        return "-"
    if not board.points:
        return "*"
    if board.absent and len(board.seats) == 2:
        return "+"
    return "=" if board.points_of(entrant) == 0.5 else str(number(board.points_of(entrant)))


def _side_letters(sides: Sequence[str]) -> str:
    letters = "".join(side[:1].lower() for side in sides)
    return letters if letters.isalpha() and len(set(letters)) == 2 else "ab"


def _ordinal(place: int) -> str:
    return (
        f"{place}{ordinal(place % 10)[-2:] if place % 10 in (1, 2, 3) and place % 100 // 10 != 1 else 'th'}"
    )
