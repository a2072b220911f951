"""Saying where the artists stand: at the start, or on joining a game."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.prompts import Choice, Option, Prompt
from companion.games.mandala.board.layout import ARTISTS
from companion.games.mandala.board.moves import SetArtists, StartArtists, TrackingOff
from companion.games.mandala.board.state import PATTERNS, Board
from companion.games.mandala.entry.board import row_of, space_option
from companion.games.mandala.entry.subjects import BeingPlaced
from companion.games.mandala.pieces import PATTERN_NAMES
from companion.games.mandala.state import State
from companion.messages import Phrase, msg


class Placing(Struct, frozen=True):
    spaces: tuple[str, ...] = ()  # star artists first

    @property
    def artists(self) -> dict[str, str]:
        return {at: PATTERNS[number // 2] for number, at in enumerate(self.spaces)}


class PlaceArtists(Entry[State, Placing]):
    id, blank = "mandala artists", Placing()

    def __init__(self, anywhere: bool = False) -> None:
        self._anywhere = anywhere

    def _starts(self, board: Board) -> tuple[str, ...]:
        return () if self._anywhere else board.layout.starts

    def prompt(self, context: EntryContext[State], draft: Placing) -> Prompt:
        assert context.state.board
        board = replace(context.state.board, artists=draft.artists)
        starts, pattern = self._starts(board), PATTERNS[len(draft.spaces) // 2]
        elsewhere = msg("Artists start on the marked spaces") if starts else ""
        offered = [
            space_option(board, at)
            if at in starts
            else space_option(board, at, row_of(at), elsewhere)
            for at in board.layout.around
        ]
        if not (context.past or self._anywhere):
            offered.append(Option("stop tracking", msg("Stop tracking"), msg("follow scores only")))
        question = msg("Where is a {pattern} artist?", pattern=PATTERN_NAMES[pattern])
        if len(draft.spaces) % 2:
            question = msg("Where is the other {pattern} artist?", pattern=PATTERN_NAMES[pattern])
        meaning = msg(
            "Tap its space; a second tap lifts it again. The round arrow turns the drawing to "
            "match your table. No stones are entered: a top is asked about when it matters."
        )
        shown = BeingPlaced(board, pattern)
        return Prompt((), question, tuple(offered), msg("Tap its space"), meaning, shown)

    def choose(
        self, context: EntryContext[State], draft: Placing, choice: Choice
    ) -> Outcome[Placing]:
        """On marked starts, the circles follow from the stars."""
        if choice.id == "stop tracking":
            news = msg("Board tracking is off. Towers and scores carry on")
            return Outcome(self.blank, (TrackingOff(),), news=news)
        assert context.state.board
        space, spaces = choice.id.split()[1], draft.spaces
        spaces = tuple(at for at in spaces if at != space) if space in spaces else (*spaces, space)
        if len(spaces) == ARTISTS // 2:
            spaces += tuple(at for at in self._starts(context.state.board) if at not in spaces)
        if len(spaces) < ARTISTS:
            return Outcome(Placing(spaces))
        move = SetArtists if self._anywhere else StartArtists
        return Outcome(self.blank, (move.of(Placing(spaces).artists),))

    def last_tap(self, context: EntryContext[State], before: Placing, after: Placing) -> Phrase:
        return msg("placing an artist")
