"""Whether a game's record would tell a player more than the board does."""

from random import Random

from minigames.rules.dice import play_unless_rolled

from ..play.match import Match

MARKED_SEED = 7_310_582_946
TRIAL_PLIES = 100
SEED_WITHHELD = "SeedWithheld"
"""The tag of a record that was exported without its seed."""


def depends_on_seed(match: Match) -> bool:
    with match.installed.plugin.guard("its rules"):
        return bool(match.rules.start(MARKED_SEED) != match.positions[0].state)


def record_is_secret(match: Match) -> bool:
    """True if there are hidden cards, or if the seed decides dice that have not yet been rolled."""
    if match.has_secrets:
        return True
    if not depends_on_seed(match):
        return False
    rules, random = match.rules, Random(0)
    with match.installed.plugin.guard("its rules"):
        state = rules.start(MARKED_SEED)
        # The seed may only choose the start. Rules that roll later must keep it, or something made from it.
        if str(MARKED_SEED) in repr(state):
            return True
        for _ in range(TRIAL_PLIES):
            if not (moves := rules.moves(state)):
                break
            if (state := play_unless_rolled(rules, state, random.choice(moves))) is None:
                return True
    return False
