"""The changes that Edit this play can make. Each is saved at once, as one step of Undo."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from msgspec.structs import replace

from companion import details
from companion.editing.carrying import carry_over, without_seat
from companion.engine import undo_labels
from companion.engine.log import Change
from companion.engine.moves import Caption, IllegalMove
from companion.engine.play_edit import Occupant, PlayEdit, lines_starting
from companion.engine.setup import Setup
from companion.engine.timeline import Line
from companion.errors import SetupError
from companion.formats import in_minutes
from companion.games import OTHER
from companion.live import drafts
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.live.side_actions import beside_the_draft
from companion.live.targets import LiveTarget
from companion.messages import Phrase, joined, msg
from companion.names import (
    checked_name,
    is_placeholder,
    name_key,
    same_name,
    with_known_apostrophes,
)
from companion.notation.header import write_setup
from companion.pad import moves
from companion.pad.any_game import title as titles
from companion.pad.any_game.game import TEAMS, rules_for
from companion.pad.any_game.title import MOST_SEATS, Title
from companion.pad.moves import Arrive, Finish, TurnDone, Withdraw
from companion.starting.form import in_field
from companion.starting.shelf import Shelf
from companion.storage import Store
from companion.storage.players import SavedPlayer

_TITLE_WORDS = {"title", "title-id", "bgg"}  # together they say which title it is


class WouldLose(SetupError):
    """A change that cannot carry all the scores over. It is made once the players have agreed."""


class PlayEditor:
    """Edits one play, on the table or not. A refusal raises, and has changed nothing."""

    def __init__(self, store: Store, match: Match) -> None:
        self._store, self.match = store, match

    @property
    def setup(self) -> Setup:
        return self.match.timeline.setup

    @property
    def on_pad(self) -> bool:
        """Whether its title, teams and scoring are the players' own, and so can be edited."""
        return self.setup.game == OTHER.id

    @property
    def title(self) -> Title:
        if not self.on_pad:
            raise SetupError(msg("That cannot be done in this game"))
        title: Title = self.setup.rules.switches
        return title

    @property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team from 1, as it is or as it would be in a team game."""
        return titles.teams_of(self.title, len(self.setup.players))

    @property
    def has_room(self) -> bool:
        return takes_latecomers(self.setup)

    @property
    def can_remove_seats(self) -> bool:
        return self.on_pad and len(self.setup.players) > 1

    @property
    def undo_label(self) -> Caption | None:
        """The name of the latest change, if that was an edit and not a move."""
        return self.match.undo_label if _ends_in_edit(self.match.state.log.done) else None

    @property
    def redo_label(self) -> Caption | None:
        return self.match.redo_label if _ends_in_edit(self.match.state.log.undone) else None

    def undo(self) -> None:
        """Take back the latest edit, and keep a half-entered move if it still fits."""
        if not self.undo_label:
            raise IllegalMove(msg("There is nothing to undo"))
        live, edit = LiveTarget(self.match), self.match.state.log.done[-1].entry.edit
        if live.done or not live.draft_history or (edit and edit.changes_layout):
            self.match.undo()
        elif (editor := MoveEditor(live)).undo_label == self.undo_label:
            editor.undo()
        else:
            self.match.undo(drafts.logging_nothing(live.draft_history, live.entry))

    def redo(self) -> None:
        if not self.redo_label:
            raise IllegalMove(msg("There is nothing to redo"))
        with beside_the_draft(self.match):
            self.match.redo()

    def require_person(self, seat: int) -> None:
        """Raise `SetupError` if the device plays a seat, since its cards belong to that seat."""
        if self.setup.computer_at(seat):
            words = msg("The device plays seat {seat}, so that seat cannot change", seat=seat + 1)
            raise SetupError(words)

    def seat(self, seat: int, name: str) -> None:
        """Put a player in a seat. If they have another, the two swap, and the scores stay."""
        players, name = self.setup.players, self._as_saved(name)
        others = (at for at, other in enumerate(players) if at != seat and same_name(other, name))
        if (other := next(others, None)) is None:
            self.set_players({seat: name})
        else:
            self.set_players({seat: players[other], other: players[seat]})

    def perhaps_misspelt(self, seat: int, typed: str) -> SavedPlayer | None:
        """Return a seat's player if they have other games, and `typed` is nobody's name yet."""
        players, name = self._store.players, self._as_saved(typed)
        player = players.called(self.setup.players[seat])
        if not player or is_placeholder(name) or players.called(name):
            return None
        return player if players.has_games(player.id, besides=self.match.id) else None

    def set_players(self, typed: Mapping[int, str]) -> None:
        """Put these players in these seats. Each seat keeps its scores and its moves."""
        before = self.setup.players
        names = list(before)
        for seat, name in typed.items():
            with in_field("names", seat):
                self.require_person(seat)
                names[seat] = self._as_saved(name)
        for seat in typed:
            with in_field("names", seat):
                checked_name(names[seat], names[:seat] + names[seat + 1 :])
        # Someone who only changes seats is moved, so that their phone goes with them.
        moved = {new: before.index(name) for new, name in enumerate(names) if name in before}
        moved = {new: old for new, old in moved.items() if names[new] != before[new]}
        stayed = {seat: seat for seat, name in enumerate(names) if name == before[seat]}
        came_from = moved | stayed
        freed = (seat for seat in range(len(before)) if seat not in came_from.values())
        order = [came_from[at] if at in came_from else next(freed) for at in range(len(before))]
        replaced = {
            seat: (Occupant(before[old]), Occupant(names[seat]))
            for seat, old in enumerate(order)
            if seat not in came_from
        }
        self._save("players", PlayEdit(order=tuple(order) if moved else (), players=dict(replaced)))

    def move_up(self, seat: int) -> None:
        """Swap a seat with the one before it.

        On the pad, scores and teams go with the players. In a game with rules, the moves were made
        in the order of the seats, so only the players change places.
        """
        order = list(range(len(self.setup.players)))
        if seat not in order[1:]:
            raise SetupError(msg("That cannot be chosen now"))
        self.require_person(seat - 1)
        self.require_person(seat)
        order[seat - 1], order[seat] = seat, seat - 1
        if not self.on_pad:
            self._save("order", PlayEdit(order=tuple(order)))
            return
        new_seats = {old: new for new, old in enumerate(order)}
        lines = [
            replace(line, move=moves.reseated(line.move, new_seats))
            for line in self.match.timeline.lines
        ]
        edit = self._with_teams([self.teams[old] for old in order])
        self._save("order", replace(edit, order=tuple(order)), lines)

    def seat_latecomer(self, name: str, starting_score: str = "") -> None:
        """Add a seat after the last. In a team game it joins the smallest team."""
        players, teams = self.setup.players, self.teams
        if not self.has_room:
            raise SetupError(msg("Every seat is taken"))
        with in_field("name"):
            name = self.checked_newcomer(name)
        seat = len(players)
        with in_field("score"):
            arrival = moves.arrival(seat, starting_score)
        team = min(teams, key=teams.count)
        partners = [at for at in range(seat) if self.setup.mode != TEAMS or teams[at] == team]
        lines = [
            _with_place_for(line, seat, partners if self.setup.mode else ())
            for line in self.match.timeline.lines
        ]
        if any(isinstance(line.move, TurnDone | Arrive) for line in lines):
            lines.insert(0, Line(Withdraw(seat)))  # so that the earlier rounds close without it
        edit = self._with_teams([*teams, team])
        edit = replace(edit, players={seat: (None, Occupant(name))})
        self._save("latecomer", edit, [*lines, Line(arrival)])

    def remove_seat(self, seat: int, agreed: bool = False) -> None:
        """Take a seat out of the play, as if it had never been there. It may raise `WouldLose`."""
        players = self.setup.players
        if not self.can_remove_seats or seat not in range(len(players)):
            raise SetupError(msg("That cannot be chosen now"))
        edit = self._with_teams(self.teams[:seat] + self.teams[seat + 1 :])
        carried = without_seat(self.match.timeline, seat)
        if carried.losses and not agreed:
            raise WouldLose(joined(" ", *carried.losses))
        # Each later player takes the seat before theirs, and the last seat goes.
        later = [Occupant(name) for name in players[seat:]]
        shifted = dict(enumerate(zip_longest(later, later[1:]), seat))
        self._save("players", replace(edit, players={**shifted}), carried.lines)

    @property
    def starting_scores(self) -> dict[int, str]:
        """What each seat that came late started with, as it was typed."""
        lines = self.match.timeline.lines
        moves_at = ((seat, lines[at].move) for seat, at in self._arrivals().items())
        return {seat: move.text for seat, move in moves_at if isinstance(move, Arrive)}

    def set_starting_score(self, seat: int, text: str) -> None:
        """Change what a seat that came late started with."""
        timeline, at = self.match.timeline, self._arrivals().get(seat)
        if at is None:
            raise SetupError(msg("That cannot be chosen now"))
        lines = list(timeline.lines)
        lines[at] = replace(lines[at], move=moves.arrival(seat, text))
        if lines[at] != timeline.lines[at]:
            label = undo_labels.stored("change", timeline.round_of(at))
            with beside_the_draft(self.match):
                self.match.edit(PlayEdit(), label, lines)

    def _arrivals(self) -> dict[int, int]:
        """Return the index of each seat's arrival: its last with a score, or else its first."""
        found: dict[int, int] = {}
        if self.on_pad and self.title.scoring != "winners":
            for at, line in enumerate(self.match.timeline.lines):
                move = line.move
                if isinstance(move, Arrive) and (move.text or move.player not in found):
                    found[move.player] = at
        return found

    def checked_newcomer(self, name: str) -> str:
        """Return a name tidied, or raise `SetupError` if it is bad or already has a seat."""
        return checked_name(self._as_saved(name), self.setup.players)

    def set_teams(self, mode: str, teams: Sequence[int], agreed: bool = False) -> None:
        """Change the way to play, and in a team game each seat's team. It may raise `WouldLose`."""
        title, state = self.title, self.match.timeline.state
        if mode == TEAMS:
            if len(teams) != len(self.setup.players):
                raise SetupError(msg("That cannot be chosen now"))
            if self.setup.mode != TEAMS or tuple(teams) != self.teams:
                title = titles.with_teams(title, teams)
        if not mode:
            title = replace(title, own_scores=False)
        elif not self.setup.mode and (state.cells or any(state.totals)):
            title = replace(title, own_scores=True)  # so that everyone keeps what they have scored
        self._carry_over("teams", replace(self.setup, rules=rules_for(title), mode=mode), agreed)

    def set_title(self, name: str, folders: Sequence[Path]) -> None:
        """Make this a play of another title, which may be new. It is still scored as it was."""
        title, name = self.title, titles.checked_title(name)
        if name_key(name) == name_key(title.name):
            title = replace(title, name=name)
        else:
            shelf = Shelf(self._store, folders)
            shelved = shelf.called(name)
            other = shelf.as_last_played(shelved)[0] if shelved else Title(name)
            title = replace(title, name=other.name, id=other.id, bgg=other.bgg)
        self._save("title", self._header_edit(replace(self.setup, rules=rules_for(title))))

    def set_scoring(self, scored: Title, agreed: bool = False) -> None:
        """Score the play as `scored` says, and carry its scores over. It may raise `WouldLose`."""
        now = self.title
        title = replace(scored, name=now.name, id=now.id, bgg=now.bgg)
        title = titles.normalised(replace(title, teams=now.teams, own_scores=now.own_scores))
        self._carry_over("scoring", replace(self.setup, rules=rules_for(title)), agreed)

    def set_winners(self, seats: Sequence[int]) -> None:
        """Say who won a finished play on the pad, whatever its scores."""
        timeline = self.match.timeline
        if not (self.on_pad and timeline.standing.finished):
            raise SetupError(msg("That cannot be chosen now"))
        sides = (side for side in timeline.state.sides_in_play if {*side} & {*seats})
        winners, leaders = tuple(sorted(s for side in sides for s in side)), timeline.state.leaders
        if winners != timeline.standing.winners:
            tie = bool(winners) and {*winners} < {*leaders}
            finish = Finish() if leaders and winners == leaders else Finish(winners, tie)
            self._save("winners", PlayEdit(), [*timeline.lines, Line(finish)])

    def set_date(self, text: str) -> None:
        self._save("date", self._details_edit(date=details.read_date(text), listed=""))

    def set_length(self, text: str) -> None:
        """Give the length in minutes. With none, it is the time that the clocks measured."""
        self._save("length", self._details_edit(minutes=details.read_minutes(text.strip() or "0")))

    def set_place(self, text: str) -> None:
        self._save("place", self._details_edit(place=details.read_place(text)))

    def set_note(self, text: str) -> None:
        self._save("note", self._details_edit(note=details.read_note(text)))

    def _as_saved(self, name: str) -> str:
        return checked_name(with_known_apostrophes(name, self._store.players.called))

    def _details_edit(self, **wanted: str | int) -> PlayEdit:
        was = self.match.state.details
        pairs = {field: (getattr(was, field), new) for field, new in wanted.items()}
        return PlayEdit(details=pairs if any(old != new for old, new in pairs.values()) else {})

    def _with_teams(self, teams: Sequence[int]) -> PlayEdit:
        """Return the edit that puts the seats in these teams, if this is a team game."""
        if self.setup.mode != TEAMS:
            return PlayEdit()
        rules = rules_for(titles.with_teams(self.title, teams))
        return self._header_edit(replace(self.setup, rules=rules))

    def _header_edit(self, setup: Setup) -> PlayEdit:
        """Return the edit that gives the play this set-up, apart from its players."""
        old, new = write_setup(self.setup), write_setup(setup)
        words = {line.partition(" ")[0] for line in f"{old}\n{new}".split("\n")} | _TITLE_WORDS
        pairs = {word: (lines_starting(word, old), lines_starting(word, new)) for word in words}
        changed = {word for word, (before, after) in pairs.items() if before != after}
        if changed & _TITLE_WORDS:
            changed |= _TITLE_WORDS
        return PlayEdit({word: pairs[word] for word in sorted(changed)})

    def _carry_over(self, kind: undo_labels.Kind, setup: Setup, agreed: bool) -> None:
        edit = self._header_edit(setup)
        if not edit.changes_layout:
            self._save(kind, edit)
            return
        carried = carry_over(self.match.timeline, setup)
        if carried.losses and not agreed:
            raise WouldLose(joined(" ", *carried.losses))
        self._save(kind, edit, carried.lines)

    def _save(
        self, kind: undo_labels.Kind, edit: PlayEdit, lines: Sequence[Line] | None = None
    ) -> None:
        """Log an edit, unless it changes nothing. `lines` are all the moves afterwards."""
        if edit != PlayEdit() or lines is not None:
            with beside_the_draft(self.match):
                self.match.edit(edit, undo_labels.stored(kind), lines)


def takes_latecomers(setup: Setup) -> bool:
    """Return whether a play can be given another seat."""
    return setup.game == OTHER.id and len(setup.players) < MOST_SEATS


def length_in_words(match: Match) -> Phrase:
    """Return the play's length, or "" if nothing is known of it."""
    return in_minutes(match.length_ms) if match.length_ms else ""


def _ends_in_edit(changes: Sequence[Change]) -> bool:
    return bool(changes) and changes[-1].entry.edit is not None


def _with_place_for(line: Line, seat: int, partners: Sequence[int]) -> Line:
    """Give a new seat its partners' place or else the last, if this line gives the result."""
    if isinstance(line.move, Finish) and {*(line.move.winners or ())} & {*partners}:
        return replace(line, move=replace(line.move, winners=(*(line.move.winners or ()), seat)))
    if not (isinstance(line.move, Finish) and line.move.order):
        return line
    order = tuple((*place, seat) if {*place} & {*partners} else place for place in line.move.order)
    return replace(
        line, move=Finish(order=(*order, (seat,)) if order == line.move.order else order)
    )
