"""A game on the analysis board: its tree, the place in it, the changes that can be made, and saving them."""

from collections.abc import Sequence

from attrs import evolve

from minigames import IllegalMove

from ..errors import HostError
from ..library.chapters import UNTITLED, checked_title, titles_of, with_titles
from ..library.secrecy import record_is_secret
from ..play.match import Match
from ..play.new_game import retry
from ..storage.annotations import LONGEST_COMMENT
from ..storage.games import GameState
from ..storage.listings import LONGEST_FIELD
from ..storage.records import Record
from ..storage.reviews import MoveReview
from ..storage.store import Store
from .tree import Node, Tree


def why_no_analysis(match: Match) -> str:
    """Empty if the game may go on the analysis board, where it could help someone who is still playing it."""
    header = match.header
    if match.outcome or header.imported:
        return ""
    is_casual = header.assisted or len(header.people) == len(header.seats) > 1
    if match.is_local and is_casual and not record_is_secret(match):
        return ""
    return "a game is analysed once it is over"


class Study:
    def __init__(self, source: Match, ply: int = 0) -> None:
        if reason := why_no_analysis(source):
            raise HostError(reason)
        self.source = source
        self.tree = Tree(source)
        self.match = source.branch(0)
        """The line that leads to `node`."""
        self.node = self.tree.root
        self.revision = 0
        """It counts the changes to the tree."""
        self._saved_revision = 0
        self.is_browsed = False
        """True if it was opened to explore, so that moves alone are not work to be saved."""
        self._stored_id, self._stored = source.stored_id, source.record
        self.titles = titles_of(source.header) or (UNTITLED, "")
        """Of the study and the chapter as which it is saved, if it is not saved with its game."""
        self._is_retitled = False
        self._reviewed = (
            dict(zip(self.tree.game[1:], source.review.moves, strict=True)) if source.review else {}
        )
        self.go(self.tree.game[ply])

    @property
    def unsaved(self) -> bool:
        return self.revision != self._saved_revision

    def review_of(self, node: Node) -> MoveReview | None:
        return self._reviewed.get(node)

    # Walking the tree

    def go(self, node: Node) -> None:
        path, self.node = node.path(), node
        self.match.adopt([one.move for one in path[1:]], [one.position for one in path])
        self.match.header = evolve(self.match.header, options=self.tree.options_to_pass(path))

    def step(self, plies: int) -> None:
        """Go on along this line, or back, as far as there are moves."""
        nodes = self.node.line() if plies > 0 else self.node.path()[::-1]
        self.go(nodes[min(abs(plies), len(nodes) - 1)])

    def switch(self, offset: int) -> None:
        """Go to another move in place of this one or, if it has none, of the last that has."""
        forks = [node for node in self.node.path() if len(node.siblings) > 1]
        if not forks:
            raise HostError("there is no variation up to here")
        siblings = forks[-1].siblings
        self.go(siblings[(siblings.index(forks[-1]) + offset) % len(siblings)])

    # Changing it

    def play(self, text: str) -> None:
        """Raises IllegalMove."""
        move = self.match.parse(text)
        is_new = self.node.child(move) is None
        self.go(self.tree.add(self.node, move))
        is_idle = self.is_browsed and self._stored_id is None and not self.unsaved
        self.revision += is_new
        if is_idle:
            self._saved_revision = self.revision

    def play_line(self, moves: Sequence[str]) -> None:
        """Play several moves. If one is illegal, those before it stay played."""
        for move in moves:
            self.play(move)

    def moves_in(self, text: str) -> list[str]:
        """The moves of a list that goes on from here, past any draws. Empty unless all are legal."""
        trial = self.match.branch(self.node.ply)
        with trial.installed.plugin.guard("its rules"):
            words = [str(word) for word in trial.rules.split_moves(text)]
        try:
            for word in words:
                trial.play(word)
                trial.positions[-1] = self.tree.opened(trial.position, len(trial.moves))
        except IllegalMove:
            return []
        return trial.moves[self.node.ply :]

    def promote(self) -> None:
        """Swap this variation with the line that it branches from."""
        if not (branches := self.node.branches()):
            raise HostError("this is the main line already")
        siblings = branches[-1].siblings
        siblings.remove(branches[-1])
        siblings.insert(0, branches[-1])
        self.revision += 1

    def delete(self) -> None:
        """Remove this move, and all that follows it."""
        node = self.node
        if node.parent is None:
            raise IllegalMove("there is no move to delete at the start")
        node.parent.children.remove(node)
        self.revision += 1
        self.go(node.parent)

    def set_comment(self, text: str) -> None:
        text = " ".join(text.split())
        if len(text) > LONGEST_COMMENT:
            raise HostError(f"a comment is at most {LONGEST_COMMENT:,} characters long")
        if text != self.node.remark:
            self.node.set_remark(text)
            self.revision += 1

    def set_titles(self, text: str) -> None:
        """`text` is the study's title, and after a colon the chapter's. A played game is then saved as a copy."""
        study, chapter = self.titles
        if text.startswith(f"{study}: "):  # the study's title may have a colon of its own
            chapter = checked_title(text.removeprefix(f"{study}: "))
        elif text != study:
            first, _, second = text.partition(":")
            study, chapter = checked_title(first), checked_title(second) if second.strip() else chapter
        self.titles, self._is_retitled = (study, chapter), True
        self.revision += 1

    @property
    def is_saved_as_chapter(self) -> bool:
        return self._stored.study

    def game_from_here(self) -> Match:
        """A new game against the computer, in which the player has the seat that is to move."""
        if self.match.outcome:
            raise HostError("the game is over here; step back to play on")
        line = self.match.branch(len(self.match.moves))
        level = self.source.header.level
        has_opponent = level in line.installed.levels and line.installed.levels[level].opponent
        line.header = evolve(line.header, level=level if has_opponent else None)
        return retry(line, len(line.moves))

    # Saving it

    def save(self, store: Store) -> str:
        """Returns what happened. A real game's moves never change, so a changed main line is saved as a new game."""
        with store.transaction():
            id, current = self._stored_id, self._unchanged_record(store)
            main_line = self.tree.root.line()
            is_annotated = current and not (current.study or self._is_retitled)
            if id and current and is_annotated and self._begins_with(main_line, current.moves):
                annotations = self.tree.annotations(main_line[: len(current.moves) + 1])
                record = evolve(current, annotations=annotations)
                store.games.annotate(id, record)
                report = f"Saved with game {id}."
            else:
                replaced = id if current and current.study else None
                if replaced:
                    store.games.delete(replaced)
                record = self._as_study(main_line)
                end = main_line[-1].position
                finished = bool(record.verdict or end.outcome or end.waived)
                id = store.games.add(GameState(record, finished), id=replaced)
                report = f"Saved as game {id}." + (
                    f" Game {self._stored_id} is unchanged." if self._stored_id and not replaced else ""
                )
        if id == self.source.stored_id and not record.study:
            self.source.header = evolve(self.source.header, annotations=record.annotations)
        self._stored_id, self._stored, self._saved_revision = id, record, self.revision
        return report

    def _unchanged_record(self, store: Store) -> Record | None:
        """The stored game, if it is the player's alone, nobody is playing it, and no other window has changed it."""
        if self._stored_id is None:
            return None
        try:
            state = store.games.load(self._stored_id).state
        except HostError:
            return None
        record, known = state.record, self._stored
        is_settled = (state.finished or record.imported) and not record.shared
        is_unchanged = (record.moves, record.annotations) == (known.moves, known.annotations)
        return record if is_settled and is_unchanged else None

    @staticmethod
    def _begins_with(line: Sequence[Node], moves: Sequence[str]) -> bool:
        """Without a last move to repeat, more moves cannot be kept as a variation."""
        return [node.move for node in line[1 : len(moves) + 1]] == list(moves) and (
            bool(moves) or len(line) == 1
        )

    def _as_study(self, main_line: Sequence[Node]) -> Record:
        """The record of a study. It keeps the source's result only if its moves are the same."""
        source, moves = self.source.record, tuple(node.move for node in main_line[1:])
        record = evolve(
            self.match.header,
            options=self.tree.options_to_pass(main_line[:-1]),
            moves=moves,
            annotations=self.tree.annotations(main_line),
            study=True,
        )
        is_same = bool(moves) and moves == source.moves
        if is_same or source.study:
            record = evolve(record, event=source.event, date=source.date, tags=source.tags)
        if is_same:
            record = evolve(record, result=source.result, verdict=source.verdict, review=source.review)
        title, chapter = self.titles
        players = (
            " – ".join(seat.name for seat in source.seats) if all(seat.name for seat in source.seats) else ""
        )
        opening = self.match.analyst.opening(main_line[-1].position.state)
        first_moves = (
            " ".join([main_line[1].numbered, *(node.text for node in main_line[2:4])]) if moves else ""
        )
        self.titles = title, (chapter or players or opening or first_moves or "Position")[:LONGEST_FIELD]
        return with_titles(record, *self.titles)
