"""How moves are numbered, on the screen and in files alike."""


def begins_row(last_seat: int, seat: int, seats: int) -> bool:
    """Whether a move takes the next number. A seat that moves again is still in its turn, unless it plays alone."""
    return seat < last_seat or seats == 1
