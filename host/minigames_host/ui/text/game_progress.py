"""What a game means for the player's progress: its rival or its campaign level, its reward and its rating."""

from functools import lru_cache

from ...play.match import Match
from ...play.new_game import rematch
from ...play.rated_games import rating_terms, why_unrated
from ...play.results import scoreboard_of, solo_score, standing_of, why_no_best_score
from ...play.saved_game import SavedGame, margin_of
from ...progress.campaigns import level_match, level_played, stars_for
from ...progress.ranks import rank_of
from ...progress.rivals import rivalry_in
from ...storage.studies import Studies
from .progress import level_text, rating_change, rival_remark, score_text, star_terms, stars_text

LESSON_OFFER = "New to this game? Type learn for a short lesson."
OPENING_ROUNDS = 3
"""A rival's greeting, or a campaign level's advice, stays for this many rounds."""


def introduction(saved: SavedGame) -> str:
    """What to say in a game's first rounds. Empty after them."""
    match, registry, store = saved.match, saved.registry, saved.store
    if match.header.is_in_tournament:
        return f"{match.header.event}, round {match.header.tags['Round']}." if _is_opening(match) else ""
    if level := level_played(registry, store, match):
        text = level.challenge.text if _is_opening(match, len(level.challenge.moves)) else ""
        return f"Level {level.number}: {level.challenge.challenger}. {text}\n{star_terms(level)}"
    if not _is_opening(match) or not (rivalry := rivalry_in(registry, store, match)):
        return ""
    strength = f"Level: {level_text(match.installed, match.header.level)}." if match.header.level else ""
    return "\n".join(filter(None, [rival_remark(rivalry, "start"), strength]))


def terms_in_play(saved: SavedGame) -> str:
    """What the game does to the player's rating. One that was rated until it had help is not simply unrated."""
    if saved.match.header.assisted and saved.counts_as_lost:
        return "Assisted: rated as a loss."
    return rating_terms(saved.match)


def offers_lessons(saved: SavedGame) -> bool:
    """Whether this is the start of the player's first game of its kind, and they have not tried its lessons."""
    match, store = saved.match, saved.store
    if match.moves[len(match.rules.seats) :] or match.header.lone_person is None or match.header.challenge:
        return False
    if (
        match.header.shared
        or store.player.has_played(match.game.progress_key)
        or store.attempts.tried(match.game.progress_key, "lessons")
    ):
        return False
    return bool(saved.registry.series(match.game, store.player.profile(), "lessons"))


def ending_lines(saved: SavedGame) -> list[str]:
    match, store = saved.match, saved.store
    if match.header.practice:
        return ["This was practice: the first result stands."]
    if not saved.result:
        return []
    standing = standing_of(match, match.own_seats)
    lines = [_campaign_line(saved) if match.header.campaign else _reward_line(saved), _best_score_line(saved)]
    if rivalry := rivalry_in(saved.registry, store, match):
        remark = rival_remark(rivalry, standing)
        lines += [
            remark,
            score_text(rivalry.score) if remark else f"{rivalry.name}: {score_text(rivalry.score)}",
        ]
    if saved.counts_as_lost:
        lines.append("You had help, so your rating took this game as a loss.")
    elif why_unrated(match):
        lines.append(rating_terms(match))
    else:
        lines.append(rating_change(store, match.installed.rating_pool, saved.id))
    return [*filter(None, lines), *_repertoire_lines(saved, len(match.moves))]


@lru_cache(maxsize=1)
def _repertoire_lines(saved: SavedGame, plies: int) -> list[str]:
    """The shell asks at every redraw. `plies` tells a game's end from its end after an undo."""
    if not Studies(saved.store.database, saved.store.player.id).has_repertoire(saved.match.game.id):
        return []
    from .repertoire import repertoire_notes  # most players have no repertoire, and it is slow to import

    return [text for _, text in repertoire_notes(saved.registry, saved.store, saved.match)]


def same_again(saved: SavedGame) -> Match:
    """A rematch or, in a campaign, the same level."""
    level = level_played(saved.registry, saved.store, saved.match)
    return (
        level_match(saved.registry, saved.match.installed, level.challenge) if level else rematch(saved.match)
    )


def next_in_campaign(saved: SavedGame) -> Match | None:
    """None unless the game is a campaign's, and the level after it is open."""
    level = level_played(saved.registry, saved.store, saved.match, ahead=1)
    return (
        level_match(saved.registry, saved.match.installed, level.challenge)
        if level and level.is_open
        else None
    )


def _is_opening(match: Match, start: int = 0) -> bool:
    return len(match.moves) - start < OPENING_ROUNDS * len(match.rules.seats)


def _reward_line(saved: SavedGame) -> str:
    header, reward = saved.match.header, saved.reward
    if not reward:
        return (
            ""
            if header.challenge is None
            else "No reward: you had help."
            if header.assisted
            else "No reward."
        )
    if header.challenge is None:
        return f"★ +{reward} prestige.\nChallenges are now open, and the first is waiting at home."
    prestige = saved.store.player.prestige()
    rank = rank_of(prestige)
    return f"★ +{reward} prestige." + (
        f" You are now a {rank.name}." if prestige - reward < rank.prestige else ""
    )


def _best_score_line(saved: SavedGame) -> str:
    match = saved.match
    if (score := solo_score(match)) is None or match.header.lone_person is None or match.header.imported:
        return ""
    best = saved.store.player.results.best_before(match.game.progress_key, scoreboard_of(match), saved.id)
    known = "" if best is None else f"Your best is {best:,}."
    if reason := why_no_best_score(match):
        return f"This cannot be a best score: {reason}. {known}".strip()
    if best is None:
        return "★ This is your first best score."
    return f"★ A new best score! The last was {best:,}." if score > best else known


def _campaign_line(saved: SavedGame) -> str:
    match = saved.match
    if (level := level_played(saved.registry, saved.store, match)) is None:
        return ""
    if standing_of(match, match.own_seats) != "won":
        return f"Level {level.number} is not won this time."
    if match.header.assisted:
        return f"Level {level.number} is won, with no stars: you had help."
    stars = stars_for(level.challenge, margin_of(match, match.own_seats))
    further = level.challenge.stars[stars - 1 : stars]
    advice = f" A win by {further[0]} earns another." if further else ""
    return f"Level {level.number}: {stars_text(stars, level.most_stars)}{advice}"
