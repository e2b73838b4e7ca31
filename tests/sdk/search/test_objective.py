"""What the free opponent plays for, in each of its searches, and what an author may tell it."""

from typing import NamedTuple

import pytest

from minigames import FREE_LEVELS, Budget, Chance, Outcome, RoundEnd, Rules, Turn
from minigames.search import prepare, think
from tests.toys import Heap, Pile


class Walk(NamedTuple):
    first: str = ""
    plies: int = 0
    seed: int = 0


class Choice(Rules):
    """The first move decides the outcome, which comes `length` plies later."""

    def __init__(self, outcomes, length=3):
        self.outcomes, self.length, self.plays = outcomes, length, 0
        self.seats = self.seats[: len(next(iter(outcomes.values())).payoffs)]

    def start(self, seed):
        return Walk(seed=seed)

    def turn(self, state):
        return state.plies % len(self.seats)

    def moves(self, state):
        return [] if state.plies == self.length else ["left", "right"] if state.plies else list(self.outcomes)

    def play(self, state, move):
        self.plays += 1
        return Walk(state.first or move, state.plies + 1, state.seed)

    def outcome(self, state):
        return self.outcomes[state.first] if state.plies == self.length else None


class Dice:
    def play(self, state, move):
        Chance(state.seed, state.plies).below(2)
        return super().play(state, move)


class Secrets:
    def sample(self, observed, seat, seed):
        return observed


class Level:
    def evaluate(self, state, seat):
        return 0


SEARCHES = {
    "mcts": (),
    "alpha_beta": (Level,),
    "dice": (Dice,),
    "expectimax": (Dice, Level),
    "secrets": (Secrets,),
    "evaluated secrets": (Secrets, Level),
}
every_search = pytest.mark.parametrize("search", SEARCHES)
by_playouts = pytest.mark.parametrize("search", ["mcts", "secrets"])
in_play_and_analysis = pytest.mark.parametrize("lines", [0, 1])


def kind(search, base=Choice, **methods):
    return type("Kind", (*SEARCHES[search], base), {"__module__": __name__, **methods})


def decide(rules, state=None, lines=0, seed=0, budget=None):
    state = rules.start(0) if state is None else state
    budget = budget or Budget(seconds=60, nodes=3000 if lines else 100)
    *_, last = think(Turn(rules=rules, state=state, seed=seed, lines=lines, budget=budget))
    return last


@every_search
@in_play_and_analysis
@pytest.mark.parametrize("winner", [0, 1])
def test_it_wins_the_highest_stake_and_loses_the_lowest(search, lines, winner):
    rules = kind(search)({f"for {stake}": Outcome.win(winner, "", stake=stake) for stake in (2, 1, 3, 4)})
    for seed in range(3):
        assert decide(rules, lines=lines, seed=seed).move == ("for 1" if winner else "for 4")


@every_search
@in_play_and_analysis
def test_alone_it_plays_for_the_score(search, lines):
    rules = kind(search)({str(score): Outcome.solo(score, "") for score in (200, 9000, 10, 8000)})
    for seed in range(3):
        decision = decide(rules, lines=lines, seed=seed)
        assert decision.move == "9000"
        assert "9,000" in decision.summary or Level in SEARCHES[search]


@by_playouts
@pytest.mark.parametrize("lowest_wins", [False, True])
def test_in_a_lost_game_it_still_plays_for_points_and_claims_no_chances(search, lowest_wins):
    def lost_by(points):
        return Outcome.ranked((50 + (points if lowest_wins else -points), 50), "", lowest_wins=lowest_wins)

    rules = kind(search)({f"by {points}": lost_by(points) for points in (30, 1, 20)}, length=30)
    for seed in range(3):
        decision = decide(rules, seed=seed)
        assert (decision.move, decision.score < 0.2) == ("by 1", True)


@by_playouts
def test_a_long_game_is_played_out_and_not_called_a_draw(search):
    rules = kind(search)({"lose": Outcome.win(1, ""), "win": Outcome.win(0, "")}, length=600)
    decision = decide(rules, budget=Budget(seconds=60, nodes=12))
    assert (decision.move, decision.score > 0.6) == ("win", True)


class Match(NamedTuple):
    totals: tuple[int, int] = (0, 0)
    cost: int = 0
    plies: int = 0


class Deals(Secrets, Rules):
    """In each deal of four plies, one seat's first move costs it points. The rules do not say that there are deals."""

    latest = 0

    def start(self, seed):
        return Match()

    def turn(self, state):
        return state.plies // 4 % 2

    def moves(self, state):
        return [] if self.outcome(state) else ["wait"] if state.plies % 4 else ["5", "1", "13"]

    def play(self, state, move):
        self.latest = max(self.latest, state.plies + 1)
        totals, cost = list(state.totals), state.cost if move == "wait" else int(move)
        if state.plies % 4 == 3:
            self.shuffle(state)
            totals[self.turn(state)] += cost
        return Match(tuple(totals), cost, state.plies + 1)

    def shuffle(self, state):
        Chance(0, state.plies).shuffled(range(12))

    def outcome(self, state):
        return Outcome.ranked(state.totals, "", lowest_wins=True) if max(state.totals) >= 100 else None


class DeclaredDeals(Deals):
    def shuffle(self, state):
        pass

    def round_end(self, state, move, after):
        if not after.plies % 4:
            return RoundEnd(kind="deal", text="Scored.", standing=self.standing(after), lowest_wins=True)
        return None

    def standing(self, state):
        return state.totals


class ComputedDeals(DeclaredDeals):
    def standing(self, state):
        return tuple(total + 1 for total in state.totals)


@in_play_and_analysis
@pytest.mark.parametrize("deals", [Deals, DeclaredDeals, ComputedDeals])
@pytest.mark.parametrize(
    ("totals", "least", "most"), [((0, 0), 0.4, 0.6), ((80, 10), 0, 0.1), ((10, 80), 0.9, 1)]
)
def test_it_searches_to_the_end_of_the_deal_and_judges_by_the_standing(lines, deals, totals, least, most):
    rules = deals()
    prepare(Turn(rules=rules, state=Match()))
    rules.latest = 0
    decision = decide(rules, Match(totals), lines)
    assert (decision.move, rules.latest) == ("1", 4)
    assert least < decision.score < most


@in_play_and_analysis
def test_an_evaluation_is_used_beside_sampling(lines):
    def evaluate(self, state, seat):
        return 100 * (state.first == "b") * (1 - 2 * seat)

    rules = kind("secrets", evaluate=evaluate)(dict.fromkeys("abcd", Outcome.draw("")), length=200)
    assert {decide(rules, lines=lines, seed=seed).move for seed in range(3)} == {"b"}


@by_playouts
def test_the_levels_differ_and_do_little_work_however_long_the_playouts(search):
    rules, work = kind(search)(dict.fromkeys("ab", Outcome.draw("")), length=1000), []
    prepare(Turn(rules=rules, state=Walk()))
    for level in FREE_LEVELS[:4]:
        budget, rules.plays = level.opponent.budget, 0
        decide(rules, budget=Budget(seconds=60, nodes=budget.nodes, depth=budget.depth))
        work.append(rules.plays)
    assert work == sorted(set(work))
    assert work[-1] < 120_000


@every_search
def test_the_only_move_is_played_at_once(search):
    rules = kind(search)({"only": Outcome.draw("")}, length=300)
    prepare(Turn(rules=rules, state=Walk()))
    rules.plays = 0
    assert decide(rules, budget=Budget(seconds=60)).summary == "is the only move"
    assert rules.plays < 3000


@every_search
def test_a_move_that_the_prior_rules_out_is_never_played_but_can_be_reviewed(search):
    def prior(self, state, moves):
        return [move not in ("a", "left") for move in moves]

    rules = kind(search, prior=prior)(
        {"a": Outcome.win(0, ""), "b": Outcome.draw(""), "c": Outcome.win(1, "")}
    )
    assert decide(rules).move == "b"
    assert decide(rules, lines=1).move == "b"
    *_, review = think(Turn(rules=rules, state=Walk(), lines=2, among=("b", "a"), budget=Budget(nodes=999)))
    assert review.move == "a"


@by_playouts
def test_of_equal_moves_it_plays_the_one_that_the_prior_favours(search):
    def prior(self, state, moves):
        return [9 if move == "e" else 1 for move in moves]

    rules = kind(search, prior=prior)(dict.fromkeys("abcdefg", Outcome.draw("")), length=30)
    assert {decide(rules, seed=seed).move for seed in range(4)} == {"e"}


@by_playouts
def test_playouts_follow_the_authors_policy(search):
    def playout_move(self, state, moves, random):
        return f"take {state.stones % 4}" if state.stones % 4 else random.choice(moves)

    rules = kind(search, Pile, playout_move=playout_move)()
    for stones in (61, 62, 63):
        assert decide(rules, Heap(stones), budget=Budget(seconds=60, nodes=9)).move == f"take {stones % 4}"


@pytest.mark.parametrize(
    ("method", "answer"), [("prior", [1]), ("prior", [1, -1, 1]), ("playout_move", "take 9")]
)
def test_bad_knowledge_is_refused_by_name(method, answer):
    with pytest.raises(ValueError, match=method):
        decide(kind("mcts", Pile, **{method: lambda *arguments: answer})(), Heap(30))


def test_rules_that_roll_again_after_a_tie_can_be_searched():
    def play(self, state, move):
        chance = Chance(state.seed, state.plies)
        for _ in range(1000):
            if chance.below(6) != chance.below(6):
                return Choice.play(self, state, move)
        raise AssertionError("the dice never differ")

    assert (
        decide(kind("expectimax", play=play)({"a": Outcome.win(1, ""), "b": Outcome.win(0, "")}, 1)).move
        == "b"
    )


@pytest.mark.parametrize("search", ["mcts", "alpha_beta"])
def test_a_stake_that_cannot_grow_is_won_at_once(search):
    def outcome(self, state):
        return Outcome.win(0, "", stake=2) if state.first == "now" or state.plies == 3 else None

    def moves(self, state):
        return [] if self.outcome(state) else Choice.moves(self, state)

    rules = kind(search, outcome=outcome, moves=moves)(
        dict.fromkeys(["soon", "now", "later"], Outcome.draw(""))
    )
    assert {decide(rules, seed=seed).move for seed in range(4)} == {"now"}


@pytest.mark.parametrize("search", ["dice", "expectimax", "secrets"])
@in_play_and_analysis
def test_no_score_depends_on_the_real_seed(search, lines):
    def outcome(self, state):
        return Outcome.solo(Chance(state.seed, ord(state.first)).below(30), "") if state.plies == 3 else None

    rules = kind(search, outcome=outcome)(dict.fromkeys("ab", Outcome.solo(0, "")))
    assert decide(rules, Walk(seed=1), lines) == decide(rules, Walk(seed=2), lines)


@pytest.mark.parametrize("roll_matters", [False, True])
def test_a_roll_at_the_horizon_is_enumerated_only_if_the_evaluation_looks_at_it(roll_matters):
    """The mover rolls first and moves again, with a roll of the same size that does matter."""

    def play(self, state, move):
        return Choice.play(self, state, move)._replace(seed=Chance(0, state.plies).below(30))

    def turn(self, state):
        return state.plies // 2 % 2

    def evaluate(self, state, seat):
        return state.seed * roll_matters

    rules = kind("alpha_beta", play=play, turn=turn, evaluate=evaluate)(
        dict.fromkeys("ab", Outcome.draw("")), 9
    )
    decision = decide(rules, budget=Budget(seconds=60, nodes=1, depth=1))
    assert (decision.notes[0].data["nodes"] > 2 * 30 * 2 * 30) == roll_matters
