"""What each tap on the tracked board does."""

from msgspec.structs import replace

from companion.engine.moves import IllegalMove, Move
from companion.engine.timeline import Line, as_line
from companion.games.mandala import rules
from companion.games.mandala.board.layout import ARTISTS
from companion.games.mandala.board.moves import ArtistTake, SetStack, StartArtists, TrackingOff
from companion.games.mandala.board.state import Board
from companion.games.mandala.board.stuck import proved_stuck
from companion.games.mandala.moves import Stuck, Take
from companion.live.match import Draft
from companion.wording import listed
from display.context import Notice
from display.games.mandala.board import entry as entries
from display.games.mandala.board.editor import BoardEditor
from display.games.mandala.play import MandalaPlay
from display.navigation import Back, Destination, Screen

_FIXED = "fixed "


class TrackedTurn(MandalaPlay):
    @property
    def fixes(self) -> list[Move]:
        """In the past, corrections wait in the draft and go in with the take that needs them."""
        lines = (tap.removeprefix(_FIXED) for tap in self.draft if tap.startswith(_FIXED))
        return [self.desk.timeline.game.parse(line, self.setup) for line in lines]

    @property
    def board(self) -> Board:
        state = self.state
        for fix in self.fixes:
            state, _ = rules.apply(state, fix)
        assert state.board
        return state.board

    @property
    def taking(self) -> entries.Taking:
        return entries.read(self.draft, self.board)

    def taps_of(self, line: Line) -> Draft:
        if self.state.board and isinstance(line.move, Take):
            return entries.taps_of(line.move) if isinstance(line.move, ArtistTake) else ()
        return super().taps_of(line)

    def last_tap(self) -> str:
        return entries.in_words(self.draft[-1]) or super().last_tap()

    def play(self, *moves: Move | Line, draft: Draft = ()) -> Destination:
        """A turn that leaves the next player provably stuck logs that too, as one step of Undo."""
        state, played = self.state, [as_line(move).move for move in moves]
        stuck: list[Stuck] = []
        if self.desk.match and state.board and played[-1].kind == "action":
            for move in played:
                state, _ = rules.apply(state, move)
            while proved_stuck(state):
                stuck.append(Stuck(state.turns.seat))
                state, _ = rules.apply(state, stuck[-1])
        destination = super().play(*moves, *stuck, draft=draft)
        if stuck:
            who = listed(self.names[move.seat] for move in stuck)
            then = "play stops" if state.turns.over else "this is the last round"
            self.ctx.tell(Notice(f"{who} can neither take nor score, so {then}", seconds=10))
        return destination

    def tap_start(self, space: str) -> None:
        """A second tap lifts the artist again. On marked starts, the circles follow the stars."""
        starts, spaces = self.board.layout.starts, entries.placed(self.draft)
        if starts and space not in starts:
            raise IllegalMove("Artists start on the marked spaces")
        spaces = [at for at in spaces if at != space] if space in spaces else [*spaces, space]
        if len(spaces) == ARTISTS // 2:
            spaces += [at for at in starts if at not in spaces]
        if len(spaces) == ARTISTS:
            self._correct([StartArtists.of(entries.artists_on(spaces))], draft=())
        else:
            self.desk.keep_draft(tuple(f"place {at}" for at in spaces))

    def tap_artist(self, start: str) -> None:
        player = self.state.player
        if all(player.towers):
            raise IllegalMove(f"{player.name} has no empty tower space, so must score")
        self._begin_again(f"artist {start}")

    def tap_tower(self, at: int) -> Destination:
        if self.state.board and not self.state.player.towers[at] and self.entry.tops is None:
            raise IllegalMove("To take stones, first tap the artist that moved")
        return super().tap_tower(at)

    def tap_space(self, space: str) -> None:
        self._begin_again(f"artist {self.taking.start}", f"space {space}")

    def _begin_again(self, *taps: str) -> None:
        self.desk.keep_draft((*(tap for tap in self.draft if tap.startswith(_FIXED)), *taps))

    def tap_stack(self, at: str) -> Destination:
        taking = self.taking
        if at not in taking.hopeful:
            raise _out_of_reach(taking, at)
        if at in taking.stones and not (taking.asked or taking.order):
            return self.tap_first(at)
        return self.tap(f"ask {at}")

    @property
    def only_tower(self) -> int | None:
        """The last empty tower space, which a new take need not be asked about."""
        empty = [at for at, tower in enumerate(self.state.player.towers) if not tower]
        return empty[0] if len(empty) == 1 and not self.desk.old else None

    def tap_top(self, shows: str) -> Destination:
        tap = f"shows {self.taking.asked} {shows}"
        taking = entries.read((*self.draft, tap), self.board)
        if taking.asked or not taking.order or self.only_tower is None:
            return self.tap(tap)
        return self._log(taking, self.only_tower)

    def tap_first(self, at: str) -> Destination:
        if self.only_tower is None:
            return self.tap(f"first {at}")
        return self._log(replace(self.taking, first=at), self.only_tower)

    def tap_onto(self, at: int) -> Destination:
        taking = self.taking
        if self.desk.old and at != taking.tower and not self.state.player.towers[at]:
            return self.tap(f"onto {at}")
        return self._log(taking, at)

    def _log(self, taking: entries.Taking, tower: int) -> Destination:
        return self.play(*self.fixes, taking.move(self.state.turns.seat, tower))

    def edit_board(self) -> Screen:
        def save(moves: list[Move]) -> Destination:
            self._correct(moves, self.draft)
            return Back()

        return BoardEditor(self.ctx, self.board, save)

    def _correct(self, moves: list[Move], draft: Draft) -> None:
        if self.desk.match:
            self.play(*moves, draft=draft)
        else:
            self.desk.keep_draft((*draft, *(f"{_FIXED}{move.notate()}" for move in moves)))

    def stop_tracking(self) -> None:
        self.play(TrackingOff())
        self.ctx.tell("Board tracking is off. Towers and scores carry on")


def _out_of_reach(taking: entries.Taking, at: str) -> IllegalMove:
    why = taking.why_not(at)
    if why == "blocked":
        return IllegalMove("That stack touches another artist, so it gives nothing")
    if why == "empty":
        return IllegalMove("That stack has no stones left", SetStack(at, 1))
    unseen = SetStack(at, taking.board.stacks[at].height)
    return IllegalMove(f"That stack was seen to show a {why}", unseen)
