"""What the shell, line mode and the commands say about a game."""

from typing import TYPE_CHECKING

from minigames import Decision, join_words

from ...play.controller import Controller
from ...play.draws import repetition_warning
from ...play.events import Event
from ...play.forfeits import AWAY_MINUTES
from ...play.match import Match
from ...play.results import places_of, solo_score, standing_at, standing_of
from ...storage.listings import PLACE_WORDS, ordinal
from .labels import opponent_label, sentence

if TYPE_CHECKING:
    from ...storage.messages import Message

ANNOUNCEMENT = "Announcement:"
NO_CHAT = "Nothing has been said yet. Type say, and then your message."


def player_name(match: Match, seat: int) -> str:
    """Who sits in a seat. Empty for one of several unnamed people."""
    header = match.header
    if header.seats[seat].forfeited:
        return actor_name(match, seat)
    is_you = match.own_seat == seat and not header.imported
    return header.seats[seat].name or opponent_label(header.seats[seat].opponent or ("you" if is_you else ""))


def actor_name(match: Match, seat: int) -> str:
    """The subject of a sentence about what a seat has done: its player's name, or else its own."""
    taken = match.header.seats[seat]
    if taken.forfeited:
        return f"{opponent_label(taken.opponent or '')} for {taken.name or match.rules.seats[seat]}"
    return taken.name or opponent_label(taken.opponent or "") or match.rules.seats[seat]


def distinct_name(match: Match, seat: int) -> str:
    """As `actor_name`, except that several computers at one level go by their seats."""
    names = [actor_name(match, other) for other in range(len(match.rules.seats))]
    return names[seat] if names.count(names[seat]) == 1 else match.rules.seats[seat]


def headline(match: Match) -> str:
    """Who won a finished game, or how the player did."""
    assert match.outcome
    seats, places, stake = match.rules.seats, places_of(match), match.outcome.stake
    if match.outcome.termination == "abort":
        return "No result"
    standing, worth = standing_of(match, match.seats_taken), f" {stake} points" if stake > 1 else ""
    if (score := solo_score(match)) is not None:
        return f"You win with a score of {score:,}" if standing == "won" else f"Final score {score:,}"
    if standing == "won":
        return f"You win{worth}"
    if standing == "placed" or (standing == "lost" and len(set(places)) > 2):
        place = places[match.seats_taken[0]]
        is_tied = sum(places[team[0]] == place for team in match.teams) > 1
        return f"You {'tie for' if is_tied else 'come'} {PLACE_WORDS[place - 1]} of {len(match.teams)}"
    if standing == "lost":
        return f"You lose{worth}" if len(seats) > 1 else "Game over"
    if match.header.shared or match.header.seats != match.header.first_seats:
        seats = tuple(actor_name(match, seat) for seat in range(len(seats)))
    leaders = [name for name, place in zip(seats, places, strict=True) if place == 1]
    best = standing_at(match, places.index(1))
    if best == "won":
        return f"{join_words(leaders)} {'win' if leaders[1:] else 'wins'}{worth}"
    if len(seats) == 1:
        return "Game over"
    if best == "lost":
        return "Nobody wins"
    return "Draw" if len(leaders) == len(seats) else f"{join_words(leaders)} draw"


def place_notes(match: Match) -> dict[int, str]:
    """Each seat's place and score in a finished game, where those say more than the headline."""
    assert match.outcome
    places, scores = places_of(match), match.outcome.scores
    if len(places) < 2 or not (scores or len(set(places)) > 2):
        return {}
    is_ranked = len(match.teams) > 2
    return {
        seat: " ".join([*([ordinal(place)] if is_ranked else []), *([f"({scores[seat]})"] if scores else [])])
        for seat, place in enumerate(places)
    }


def places_line(match: Match) -> str:
    """Such as `North 1st (20), East 2nd (55)`, or else empty."""
    notes, places = place_notes(match), places_of(match)
    return ", ".join(
        f"{match.rules.seats[seat]} {notes[seat]}" for seat in sorted(notes, key=places.__getitem__)
    )


def result_line(match: Match) -> str:
    assert match.outcome
    winners = _other_winners(match)
    return f"{headline(match)}{f'. {winners}' if winners else ''}: {match.outcome.reason}"


def reason_text(match: Match) -> str:
    """How a finished game was decided, to stand under its headline."""
    assert match.outcome
    return sentence(": ".join(filter(None, [_other_winners(match), match.outcome.reason])))


def _other_winners(match: Match) -> str:
    """Who won, if the headline gives only the player's lower place. The reason would otherwise seem to be theirs."""
    places = places_of(match)
    if len(match.teams) < 3 or standing_of(match, match.seats_taken) not in ("placed", "lost"):
        return ""
    leaders = [name for name, place in zip(match.rules.seats, places, strict=True) if place == 1]
    if match.verdict or not match.outcome or places[match.seats_taken[0]] == 1:
        return ""
    return f"{join_words(leaders)} {'come' if leaders[1:] else 'comes'} first"


def move_with_reason(match: Match, ply: int, decision: Decision) -> str:
    return match.describe(ply, decision.move) + (f": {decision.summary}" if decision.summary else "")


def explanation_lead(match: Match, ply: int, decision: Decision) -> str:
    """Whose choice a decision is. `ply` is that of a move that was made, or of a hint."""
    choice, played = move_with_reason(match, ply, decision), match.moves[ply : ply + 1]
    name = distinct_name(match, match.mover(ply))
    if not played:
        return f"The coach would play {choice}"
    if match.header.seats[match.mover(ply)].opponent:
        return f"{name} {'played' if [decision.move] == played else 'would now play'} {choice}"
    if [decision.move] == played:
        return f"The coach too would have played {choice}"
    return f"{name} played {match.described()[ply]}. The coach would have played {choice}"


def move_report(controller: Controller, ply: int) -> str:
    """The move that a computer or a person elsewhere made at `ply`, as far as the player may know it."""
    match, decision = controller.match, controller.reasons.get(ply)
    name = distinct_name(match, match.mover(ply))
    if revealed := match.revealed_by(ply):
        return "Revealed: " + ", ".join(
            f"{match.mover_name(at)} played {match.described()[at]}" for at in revealed
        )
    if match.has_secrets:  # its reasons would tell what it holds
        return (
            f"{name} played {match.described()[ply]}"
            if match.may_see_move(ply, match.own_seat)
            else f"{name} moved."
        )
    return f"{name} played {move_with_reason(match, ply, decision) if decision else match.described()[ply]}"


def event_notice(controller: Controller, event: Event) -> str:
    """What to tell the player about an event that the board does not show. Empty for the others."""
    match = controller.match
    name = "" if event.seat is None else actor_name(match, event.seat)
    match event.kind:
        case "draw offered" if len(match.draw_offer) > 1:
            return f"{name} agrees to a draw, if the others do."
        case "draw offered" if event.seat == match.own_seat:
            return "You offer a draw." + ("" if controller.searching else " The offer stands while you move.")
        case "draw offered":
            return f"{name} offers a draw."
        case "draw declined":
            return "You decline the draw." if event.seat == match.own_seat else f"{name} declines the draw."
        case "takeback asked" if event.seat == match.own_seat:
            return "You ask to take back your last move."
        case "takeback asked":
            return f"{name} asks to take back their last move."
        case "forfeited" if event.seat is not None:
            side, player = match.rules.seats[event.seat], match.header.seats[event.seat].name
            who = "You have" if match.seats_taken == (event.seat,) else f"{player or side} has"
            return f"{who} lost. The computer takes over {side}, and the others play on."
        case "takeback declined":
            return "The move stands."
        case "rewound" if not match.is_local:
            return "The move is taken back."
        case "premove dropped":
            return f"The premove was not played: {event.reason}"
        case "rewound" if match.header.practice:
            return "The game's result stands. From here on it is practice."
        case "failed":
            return sentence(event.reason)
    return ""


def question_notice(controller: Controller) -> str:
    """The offer or request that waits for this player's answer, if one does."""
    match = controller.match
    if controller.offers.seat_to_answer is not None:
        return f"{actor_name(match, match.draw_offer[0])} offers a draw: type accept or decline."
    if controller.offers.seat_to_allow_takeback is not None:
        return f"{actor_name(match, match.takeback[0])} asks for a takeback: type accept or decline."
    return ""


def absence_advice(controller: Controller) -> str:
    """What a player can do while the person to move is away."""
    match = controller.match
    if not match.own_seats or (match.header.clock and match.stopwatch.started is not None):
        return "They can come back to this game."
    if match.header.is_in_tournament:
        return "The clocks wait for them, but only for some minutes."
    if not match.all_have_moved:
        return "You can wait, or type abort."
    return f"After {AWAY_MINUTES} minutes you can type claim to end the game."


def repetition_notice(match: Match) -> str:
    repeated, drawing_moves = repetition_warning(match)
    if drawing_moves and match.turn in match.own_seats:
        return f"{' or '.join(match.describe(-1, move) for move in drawing_moves)} would draw by repetition."
    return "This position has occurred before: a draw by repetition is near." if repeated else ""


def speaker(message: "Message") -> str:
    """The brackets keep a message from passing for one of the program's own lines."""
    return f"<{message.name}{', watching' if message.spectator else ''}>" if message.name else ANNOUNCEMENT
