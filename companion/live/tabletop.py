"""Which game is on the table. Every screen listens here, and hears of each saved change."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from companion.engine.game import Thinking
from companion.engine.moves import Move
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.errors import ChangedElsewhere, StoreError
from companion.live import crowds
from companion.live.clock import Now
from companion.live.match import Match
from companion.messages import Phrase, msg
from companion.storage import Store
from companion.storage.history import Summary
from companion.storage.key_values import ON_THE_TABLE

Also = Callable[[], None]


def _nothing() -> None:
    """Save nothing more."""


def new_seed() -> int:
    """Return a seed for the shuffle of a seat that the device plays."""
    return random.randrange(10**9)


def news_of_abandoning(kept: bool) -> Phrase:
    """Say that a game was abandoned, and whether it stays in the history."""
    return msg("Game abandoned. It stays in History") if kept else msg("Game abandoned")


def is_unplayed(timeline: Timeline) -> bool:
    """Return whether a game holds no more than printed numbers and the choice of a way to log."""
    played = (line.move for line in timeline.lines if line.move.kind != "printed")
    openings = [(), *(way.moves for way in timeline.game.ways_to_log)]
    return tuple(islice(played, max(map(len, openings)) + 1)) in openings


class Tabletop:
    """Holds the game in play, and calls its `listeners` after every saved change.

    Whatever an `also` saves is part of the same write as the change of game.
    """

    def __init__(self, store: Store, now: Now) -> None:
        self.store, self._now = store, now
        self.match: Match | None = None
        self.listeners: list[Callable[[], None]] = []
        # The present names of renamed players, by their former ones, for as long as they play on.
        self.renamed: Mapping[str, str] = {}
        self._seated: tuple[str, tuple[str, ...]] = "", ()  # the last game's uid and players
        self._thinking: tuple[Timeline, Thinking] | None = None  # and what about
        self._interrupted: int | None = None

    @property
    def left_on_table(self) -> int | None:
        """The number of the game to take up again after a restart, if there is one."""
        number = self.store.preferences.get(ON_THE_TABLE)
        return int(number) if number else None

    @property
    def interrupted(self) -> Summary | None:
        """The game in play that a saved one took the place of, for as long as it waits."""
        waiting = self.store.history.unfinished() if self._interrupted else ()
        return next((game for game in waiting if game.id == self._interrupted), None)

    def open(self, game_id: int) -> Match:
        """Open any saved game. The one on the table is never opened twice."""
        if self.match and self.match.id == game_id:
            return self.match
        return Match(self.store, game_id, self._now)

    def begin(self, setup: Setup, first_moves: Sequence[Move] = (), also: Also = _nothing) -> Match:
        """Save a new game and put it on the table."""
        with self.store.transaction():
            match = Match.start(self.store, setup, self._now)
            if first_moves:
                match.play(*first_moves)
            self._remember(match, also)
        self._interrupted = None
        self.put(match)
        return match

    def rematch(self, played: Timeline, also: Also = _nothing) -> Match:
        """Begin another game with the same set-up, to be logged in the same way."""
        crowds.require_seats(played)
        moves = tuple(line.move for line in played.lines if line.move.kind != "printed")
        setup = played.setup.with_seeds(new_seed)
        for way in played.game.ways_to_log:
            if way.again and not setup.computers and moves[: len(way.moves)] == way.moves:
                return self.begin(setup, way.moves, also)
        return self.begin(setup, (), also)

    def resume(self, game_id: int, also: Also = _nothing) -> Match:
        """Put a saved game on the table, bringing it back if it was abandoned."""
        match, old = self._take_up(game_id, also), self.match
        if old and old.id != game_id and not old.timeline.standing.finished:
            self._interrupted = old.id
        self.put(match)
        return match

    def add_and_resume(self, add: Callable[[], int]) -> None:
        """Put on the table the game whose number `add` returns, in the same write as it saves."""
        with self.store.transaction():
            match = self._take_up(add(), _nothing)
        self.put(match)

    def _take_up(self, game_id: int, also: Also) -> Match:
        match = Match(self.store, game_id, self._now)
        crowds.require_seats_or_result(match.timeline)
        with match.one_write():
            if match.abandoned:
                match.set_deleted(False)
                match.abandon(False)
            self._remember(match, also)
        return match

    def leave(self, also: Also = _nothing) -> None:
        """Take the game off the table, to be resumed later."""
        with self.store.transaction():
            self._remember(None, also)
        self.put(None)

    def abandon(self, also: Also = _nothing) -> bool:
        """Abandon the game, and return whether it stays in the history. An unplayed one goes."""
        match = self.match
        assert match
        begun = not is_unplayed(match.timeline)
        with match.one_write():
            match.set_deleted(not begun)
            match.abandon()
            self._remember(None, also)
        self.put(None)
        return begun

    def keep_clock(self) -> None:
        """Save the clock before the program ends. Nothing else is at stake, so this may fail."""
        if self.match:
            with suppress(StoreError):
                self.match.keep_draft(self.match.draft)

    def catch_up(self) -> None:
        """Show what another program has written to the game on the table."""
        if match := self.match:
            try:
                match.catch_up()
            except ChangedElsewhere:
                self.put(Match(self.store, match.id, self._now))

    def think(self) -> bool:
        """Think for a moment if a seat of the device's is to act, and return whether it did.

        The listeners are told when it has chosen. Nothing is saved until the players confirm that.
        """
        match = self.match
        if not match or match.plan or not (computer := match.timeline.computer_to_act):
            self._thinking = None
            return False
        timeline = match.timeline
        if not self._thinking or self._thinking[0] is not timeline:
            assert timeline.game.computer
            self._thinking = timeline, timeline.game.computer.think(timeline, computer)
        if moves := next(self._thinking[1]):
            match.planned = timeline, moves
            self._tell()
        return True

    def put(self, match: Match | None) -> None:
        """Change which game is on the table. It writes nothing, so it works without the store."""
        if self.match:
            self.match.on_saved = None
        self.match = match
        if match and match.id == self._interrupted:
            self._interrupted = None
        if match:
            match.on_saved = self._tell
        self._tell()

    def _remember(self, match: Match | None, also: Also) -> None:
        """Save which game is on the table, and the clock of one that is taken off it."""
        if old := self.match:
            displaced = match and match.id != old.id and not old.timeline.standing.finished
            if displaced or not match:
                old.keep_draft(old.draft)  # with its clock
        self.store.preferences.put({ON_THE_TABLE: str(match.id) if match else None})
        also()

    def _follow_renames(self, match: Match) -> None:
        """Bring `renamed` up to date, by which a phone finds its player under a new name."""
        (uid, before), players = self._seated, match.timeline.setup.players
        if (uid, before) == (match.uid, players):
            return
        same_seats = uid == match.uid and len(before) == len(players)
        changed = dict(zip(before, players, strict=True)) if same_seats else {}
        changed = {old: new for old, new in changed.items() if old not in players}  # else moved
        renamed = changed | {old: changed.get(new, new) for old, new in self.renamed.items()}
        self.renamed = {
            old: new for old, new in renamed.items() if new in players and old not in players
        }
        self._seated = match.uid, players

    def _tell(self) -> None:
        if self.match:
            self._follow_renames(self.match)
        for listener in self.listeners:
            listener()
