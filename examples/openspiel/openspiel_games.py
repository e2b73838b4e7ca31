"""The OpenSpiel games that fit. OpenSpiel itself is imported only when one of them is played."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from minigames import FREE_LEVELS, Chance, Decision, Game, Level, Opponent, Turn, hookimpl, lazy

NEEDS_MINIGAMES = "0.3"

OPEN = """
    2048 amazons antichess backgammon banqi breakthrough catch checkers chess chinese_checkers cliff_walking clobber
    connect_four crazyhouse cursor_go dots_and_boxes einstein_wurfelt_nicht go gomoku havannah hex hive
    lines_of_action maedn mancala mnk nim nine_mens_morris othello oware pentago pig quoridor shogi tic_tac_toe twixt
    ultimate_tic_tac_toe xiangqi y yacht
"""
AT_ONCE = """
    blotto capture_the_flag goofspiel laser_tag markov_soccer matching_pennies_3p matrix_bos matrix_brps matrix_cd
    matrix_coordination matrix_mp matrix_pd matrix_rps matrix_rpsw matrix_sh matrix_shapleys_game oshi_zumo
    pathfinding snake
"""
SAMPLED = "bargaining blackjack colored_trails euchre gin_rummy hearts kuhn_poker leduc_poker oh_hell universal_poker"
UNSAMPLED = """
    battleship coin_game coordinated_mp crazy_eights cribbage dark_chess dark_hex dark_hex_ir deep_sea dou_dizhu
    first_sealed_auction go_fish hanabi kriegspiel latent_ttt lewis_signaling liars_dice liars_dice_ir phantom_go
    phantom_ttt phantom_ttt_ir rbc repeated_leduc_poker sheriff skat social_deduction solitaire spades
    tiny_bridge_2p tiny_bridge_4p tiny_hanabi trade_comm
"""


def guess(turn: Turn[Any]) -> Iterator[Decision]:
    yield Decision(
        move=Chance(turn.seed).choice(turn.rules.moves(turn.state)), summary="was picked at random"
    )


GUESSER = (Level(id="guesser", reward=0, opponent=Opponent(id="guesser", think=guess)),)
"""The free opponent cannot search a game whose hidden state OpenSpiel cannot sample."""


def games(
    names: str, rules: str, *, hidden: bool = False, levels: tuple[Level, ...] = FREE_LEVELS
) -> Iterator[Game]:
    for name in names.split():
        yield Game(
            id=f"spiel-{name.replace('_', '-')}",
            title=f"Spiel: {name.replace('_', ' ')}",
            summary=f"OpenSpiel's {name}",
            rules=partial(lazy(f"openspiel_bridge:{rules}"), name),
            hidden_information=hidden,
            levels=levels,
        )


@hookimpl
def minigames_games() -> list[Game]:
    return [
        *games(OPEN, "InTurns"),
        *games(AT_ONCE, "AtOnce"),
        *games("coop_box_pushing", "AtOnce", hidden=True, levels=GUESSER),
        *games(SAMPLED, "WithSamples", hidden=True),
        *games(UNSAMPLED, "InTurns", hidden=True, levels=GUESSER),
    ]


@hookimpl
def minigames_weight(game: Game) -> float | None:
    """A hundred more games would crowd out every other challenge."""
    return 0 if game.id.startswith("spiel-") else None
