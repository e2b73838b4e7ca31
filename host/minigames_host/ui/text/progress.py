"""Ratings, ranks, rivals and campaigns in words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from minigames import join_words, plural
from minigames.views.canvas import cells

from ...plugins.registry import InstalledGame, Registry
from ...progress.campaigns import CampaignLevel
from ...progress.ranks import RANKS, Rank, Reward, next_rank, rank_of, rewards
from ...progress.rivals import Rivalry
from ...progress.streaks import puzzle_pool
from ...storage.players import LONGEST_NAME, HeadToHead
from ...storage.ratings import Leader, RatedResult, leaders
from ...storage.results import high_scores
from ...storage.store import Store
from .chart import chart
from .labels import label_for, scoreboard_title

CHART_ROWS, CHART_COLUMNS = 5, 60
LEAST_CHART_RANGE = 100
LEADERS = 10
LISTED_RULE_SETS = 3
PROVISIONAL = "A ? marks a provisional rating, which rests on too few recent results."
NO_RATING = "You have no rating yet. The new-game form says whether a game is rated."


def level_text(installed: InstalledGame, level: str) -> str:
    """Such as `Master (1300)`. On a rough scale the number has a ~ before it."""
    scale = installed.scale
    if scale is None or (rating := scale.rating_of(level)) is None:
        return label_for(level)
    number = f"{'~' if scale.rough else ''}{rating}"
    return f"{label_for(level)} ({number})" if level in scale.ratings else number


def rated_variants(installed: InstalledGame) -> dict[str, str]:
    """The title of each of a game's rating pools."""
    game = installed.game
    own = [one for one in game.presets if one.levels is not None or one is not game.presets[0]]
    return {game.progress_key: game.title} | {
        f"{game.progress_key}/{one.id}": f"{game.title}, {one.title}" for one in own
    }


def rating_lines(
    registry: Registry, store: Store, games: Sequence[InstalledGame], width: int = CHART_COLUMNS
) -> list[str]:
    """Each of the player's ratings at these games and their puzzles, with its chart, and their weakest themes."""
    from ...progress.themes import PuzzleSet  # the home screen does not need it
    from .themes import weakest_lines

    lines = []
    for installed in games:
        pools = {pool: (title, "game") for pool, title in rated_variants(installed).items()}
        pools[puzzle_pool(installed.game.progress_key)] = f"{installed.game.title} puzzles", "puzzle"
        for pool, (title, unit) in pools.items():
            if rating := store.ratings.current(pool):
                results = store.ratings.history(pool)
                state = "provisional, " if rating.is_provisional else ""
                margin = f"{state}give or take {2 * rating.deviation:.0f}"
                lines += [f"{title}: {rating} after {plural(len(results), unit)} ({margin})"]
                if unfinished := store.ratings.unfinished(pool):
                    lines += [unfinished_text(unfinished)]
                if unit == "puzzle":
                    lines += weakest_lines(PuzzleSet(registry, installed).standings(store))
                lines += [*_rating_chart(results, width), ""]
    return [*lines, PROVISIONAL] if lines else [NO_RATING]


def unfinished_text(ids: Sequence[int]) -> str:
    if len(ids) == 1:
        return f"Game {ids[0]} counts as lost until you finish it."
    return f"Games {join_words([str(id) for id in ids])} count as lost until you finish them."


def _rating_chart(results: Sequence[RatedResult], width: int) -> Iterator[str]:
    ratings = [result.after.rating for result in results]
    if len(ratings) < 2:
        return
    low, high = min(ratings), max(*ratings, min(ratings) + LEAST_CHART_RANGE)
    heights = [(rating - low) / (high - low) for rating in ratings]
    rows = chart(heights, max(1, min(width - 6, 3 * len(ratings))), CHART_ROWS)
    labels = [f"{high:.0f}", *[""] * (CHART_ROWS - 2), f"{low:.0f}"]
    yield from (f"{label:>5} {row}" for label, row in zip(labels, rows, strict=True))


def leaderboard_lines(store: Store, games: Sequence[InstalledGame], *, brief: bool = False) -> list[str]:
    """The best players of each game, and this player's own place if it is lower. `brief` counts no games."""
    lines, has_ratings = [], False
    for installed in games:
        for pool, title in rated_variants(installed).items():
            rated = leaders(store.database, pool)
            lines += _leaders(
                store,
                title,
                [(one.player, one.name, str(one.rating), _games_text(one)) for one in rated],
                brief,
            )
            has_ratings |= bool(rated)
        for scoreboard, scores in groupby(
            high_scores(store.database, installed.game.progress_key), lambda one: one.scoreboard
        ):
            title = f"{scoreboard_title(installed, scoreboard)}: best scores"
            lines += _leaders(
                store,
                title,
                [(one.player, one.name, f"{one.score:,}", plural(one.games, "game")) for one in scores],
                brief,
            )
    if has_ratings:
        return [
            *lines,
            f"{PROVISIONAL} Those come later.",
            "Players who have met only the computer come last.",
        ]
    return lines[:-1] or ["Nobody has played a rated game yet."]


def _games_text(leader: Leader) -> str:
    return f"{plural(leader.games, 'game')}, {leader.games_between_people} between people"


def _leaders(store: Store, title: str, ranked: Sequence[tuple[int, str, str, str]], brief: bool) -> list[str]:
    """`ranked` has each player's id, name, rating or score, and count of games."""
    width = max([6, *(len(figure) for _, _, figure, _ in ranked)])
    rows = [
        f"{place:>4}. {name}{' ' * (LONGEST_NAME - len(cells(name)))} "
        + (figure if brief else f"{figure:<{width}} {games}")
        for place, (player, name, figure, games) in enumerate(ranked, 1)
        if place <= LEADERS or player == store.player.id
    ]
    return [title, *rows, ""] if rows else []


def rating_change(store: Store, pool: str, game_id: int) -> str:
    """What a game did to the player's rating. Empty unless it is their latest rated game."""
    results = store.ratings.history(pool, 2)
    if not results or results[-1].game_id != game_id:
        return ""
    return f"Your rating is {results[-1].after.in_words(results[0].after if results[1:] else None)}."


def standing_text(prestige: int) -> str:
    return f"★ Prestige {prestige}, {rank_of(prestige).name}"


def next_rank_text(registry: Registry, store: Store) -> str:
    """In about one line."""
    profile = store.player.profile()
    if (rank := next_rank(profile.prestige)) is None:
        return f"You are a {RANKS[-1].name}, the highest rank."
    brought = rewards(registry, profile)[rank]
    skins = sum(reward.is_skin for reward in brought)
    things = [plural(len(brought) - skins, "rival")] if len(brought) > skins else []
    things += list(dict.fromkeys(reward.rules for reward in brought if reward.rules))[:LISTED_RULE_SETS]
    things += [plural(skins, "skin")] if skins else []
    return f"Next rank: {rank.name}, at {rank.prestige}" + (
        f", with {join_words(things)}." if things else "."
    )


def next_rank_details(registry: Registry, store: Store) -> str:
    profile = store.player.profile()
    if (rank := next_rank(profile.prestige)) is None:
        return next_rank_text(registry, store)
    return "\n".join(
        [f"{rank.name}, at prestige {rank.prestige}:", *_reward_lines(rank, rewards(registry, profile))]
    )


def rank_lines(registry: Registry, store: Store) -> Iterator[str]:
    profile = store.player.profile()
    brought = rewards(registry, profile)
    for rank in RANKS[1:]:
        yield f"{'★' if rank.prestige <= profile.prestige else '·'} {rank.name}, at prestige {rank.prestige}"
        yield from (f"    {line}" for line in _reward_lines(rank, brought))


def _reward_lines(rank: Rank, brought: Mapping[Rank, list[Reward]]) -> Iterator[str]:
    if rank == RANKS[1]:
        yield "Rivals, who come to challenge you"
    for name, game, is_skin, rules in sorted(brought[rank], key=lambda reward: reward.is_skin):
        yield (
            f"The {name} skin for {game}" if is_skin else f"{name}, at {game}{f' ({rules})' if rules else ''}"
        )


def score_text(score: HeadToHead) -> str:
    won, drawn, lost, placed = score
    if not any(score):
        return "You have not played each other yet."
    lead = "You lead" if won > lost else "You trail" if won < lost else "You are level at"
    others = [plural(drawn, "draw")] if drawn else []
    others += [f"{plural(placed, 'game')} between first and last"] if placed else []
    return f"{lead} {won}–{lost}" + (f", with {join_words(others)}." if others else ".")


def rival_introduction(rivalry: Rivalry) -> str:
    style = f"{rivalry.name} {rivalry.style}. " if rivalry.style else ""
    return f"{style}{score_text(rivalry.score)}"


def rival_remark(rivalry: Rivalry, moment: str) -> str:
    return f'{rivalry.name}: "{rivalry.remarks[moment]}"' if moment in rivalry.remarks else ""


def stars_text(stars: int, most: int) -> str:
    return "★" * stars + "·" * (most - stars)


def star_terms(level: CampaignLevel) -> str:
    """What each of a level's stars takes."""
    margins = (f"{'★' * count} by {margin}" for count, margin in enumerate(level.challenge.stars, 2))
    return ", ".join(["★ for a win without help", *margins]) + "."
