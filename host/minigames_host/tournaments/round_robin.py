"""Round robins, by Berger's tables."""

from ..storage.tournaments import Board, Tournament


def cycle_length(entrants: int) -> int:
    """The rounds in which everyone meets everyone once."""
    return entrants - 1 + entrants % 2


def pair_round_robin(tournament: Tournament) -> list[Board]:
    """The next round. With an odd number of entrants, each sits out one round for no points."""
    entrants, round = [entrant.id for entrant in tournament.entrants], tournament.round + 1
    length = cycle_length(len(entrants))
    cycle, step = divmod(round - 1, length)
    if tournament.terms.double and not cycle and length > 1 and step >= length - 2:
        step = (
            2 * length - 3 - step
        )  # swapping these two rounds spares everyone the same seat three times running
    pivot = step * (length + 1) // 2 % length
    pairs = [((pivot + offset) % length, (pivot - offset) % length) for offset in range(1, (length + 1) // 2)]
    pairs.append((length, pivot) if step % 2 else (pivot, length))
    boards = []
    for number, pair in enumerate(pairs, 1):
        seats = tuple(entrants[at] for at in (pair[::-1] if cycle else pair) if at < len(entrants))
        boards.append(Board(round, number, seats, () if seats[1:] else (0,)))
    return boards
