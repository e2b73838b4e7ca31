"""What a store holds for its players, as JSON values. A release's store must give the same in every later one."""

import json
import math

from minigames_host.lobby.lobby import Lobby
from minigames_host.play.own_names import aliases
from minigames_host.play.saved_game import SavedGame
from minigames_host.progress.challenges import Challenges
from minigames_host.progress.streaks import puzzle_pool
from minigames_host.storage.accounts import Accounts
from minigames_host.storage.invite_codes import InviteCodes
from minigames_host.storage.library import Library
from minigames_host.storage.records import record_to_json
from minigames_host.storage.results import Results
from minigames_host.storage.store import store_of
from minigames_host.storage.studies import Studies
from minigames_host.storage.tournaments import Tournaments
from minigames_host.tournaments.standings import standings


def ending(match):
    outcome = match.outcome
    return {
        "legal": len(match.position.legal),
        "payoffs": outcome and outcome.payoffs,
        "scores": outcome and outcome.scores,
        "clocks": match.clocks[-1] if match.header.clock else None,
    }


def games(registry, store):
    for id in sorted(summary.id for summary in store.games.summaries(100)):
        saved = SavedGame.open(registry, store, id)
        record = json.loads(record_to_json(saved.match.record))
        yield {"id": id, "record": record, "stake": saved.stake, **ending(saved.match)}


def mistakes(store, game):
    for id in sorted(store.mistakes.due([game], math.inf)):
        mistake = store.mistakes.load(id)
        yield [mistake.record.moves, mistake.review.move, mistake.review.better, mistake.card]


def progress(store, game):
    return {
        "ratings": store.ratings.history(game),
        "puzzle ratings": store.ratings.history(puzzle_pool(game)),
        "lessons": store.attempts.tried(game, "lessons"),
        "puzzles": store.attempts.tried(game, "puzzles"),
        "days solved": sorted(store.attempts.days_solved(game)),
        "campaign": store.player.campaign_margins(game),
        "mistakes": list(mistakes(store, game)),
        "skin": store.player.preference(f"skin {game}"),
    }


def studies(store):
    stored = Studies(store.database, store.player.id)
    for study in stored.all():
        yield [study.kind, study.title, study.chapters, study.seat, sorted(stored.cards(study.kind).values())]


def results(store):
    stored = Results(store.database, store.player.id)
    places = [[*key, sorted(counts.items())] for key, counts in sorted(stored.places().items())]
    return {"places": places, "points": sorted(stored.points().items()), "best": stored.best_scores()}


def tournaments(database):
    stored = Tournaments(database)
    for one in [*stored.unfinished(), *stored.latest_over(100)]:
        yield {
            "name": one.name,
            "state": one.state,
            "terms": one.terms._asdict(),
            "boards": [board._asdict() for board in one.boards],
            "standings": [[row.entrant.name, row.points] for row in standings(one)],
        }


def online(registry, store, account):
    lobby = Lobby(registry, store, most_invitations=10)
    channels = [None, *(one.id for one in lobby.desk.listed())]
    return {
        "account": [account.name, account.fingerprint, account.banned],
        "games": list(games(registry, store)),
        "ratings": store.ratings.history("chess"),
        "muted": sorted(lobby.messages.muted()),
        "invitations": [[one.header.game, one.private, one.seats] for one in lobby.invitations()],
        "chat": [lobby.messages.latest(one.id, 10, with_spectators=True) for one in lobby.own_games()],
        "other chat": [
            lobby.messages.latest(None, 10, with_spectators=True, tournament=id) for id in channels
        ],
        "keys": [[key.fingerprint, key.sponsor] for key in lobby.accounts.list_keys(account.id)],
        "slow games": [one.id for one in lobby.own_games() if one.slow],
    }


def contents(registry, store):
    accounts = sorted(Accounts(store.database).all())
    found = {
        "prestige": store.player.prestige(),
        "tallies": store.player.tallies(),
        "waiting": [offer.challenge.id for offer in Challenges(registry, store).waiting()],
        "search": [summary.id for summary in Library(store).find("ada", 10)],
        "games": list(games(registry, store)),
        "progress": {game: progress(store, game) for game in ("chess", "dual-clash", "gomoku", "morris")},
        "online": [online(registry, store_of(store.database, one.id), one) for one in accounts],
        "aliases": aliases(store),
        "results": results(store),
        "studies": list(studies(store)),
        "tournaments": list(tournaments(store.database)),
        "invited": [code.name for code in InviteCodes(store.database).all()],
    }
    return json.loads(json.dumps(found))
