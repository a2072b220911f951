"""Making the device match a Mandala Stones table, or copying a table on joining a game."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.corrections import (
    ADJUST,
    CorrectionForm,
    NoDraft,
    TheEnd,
    WhoseTurn,
    step_options,
)
from companion.engine.entry import AnyEntry, Entry, EntryContext, Outcome, SideAction
from companion.engine.joining import Join, copying
from companion.engine.moves import EndNow, Move, SetEnd
from companion.engine.prompts import Choice, Option, Prompt
from companion.games.mandala.board.moves import TrackingOff
from companion.games.mandala.entry import options
from companion.games.mandala.entry.board_editor import BoardEditor, PlaceArtists
from companion.games.mandala.entry.subjects import OnMandala, Rebuilt
from companion.games.mandala.moves import PrintedSpaces, SetMandala, SetTower
from companion.games.mandala.pieces import artist_art, stone_art
from companion.games.mandala.printed import LONGEST_TRACK, PLAIN, hands_mark
from companion.games.mandala.rules import TOO_TALL
from companion.games.mandala.state import TALLEST, TOWERS, State, Tower
from companion.messages import msg, msg_n


class TowersDraft(Struct, frozen=True):
    """The unsaved changes to one player's towers."""

    at: int = 0  # the selected tower
    towers: dict[int, Tower] = {}  # those that have been changed


class TowerEditor(CorrectionForm[State, TowersDraft]):
    """The form that corrects one player's towers."""

    id, blank = "towers", TowersDraft()

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def page(self, context: EntryContext[State], draft: TowersDraft) -> Prompt:
        state, seat = context.state, self._seat
        for at, tower in draft.towers.items():
            state = state.with_tower(seat, at, tower)
        player = state.players[seat]
        height = len(player.towers[draft.at])
        offered = list(options.colours(TOO_TALL if height == TALLEST else ""))
        for at, tower in enumerate(player.towers):
            offered.append(options.tower_option(at, tower, chosen=at == draft.at))
        refusal = "" if height else msg("Tower {tower} is empty", tower=draft.at + 1)
        offered.append(Option("lift", msg("Lift the top"), art="icons/up", refusal=refusal))
        return Prompt(
            (seat,),
            msg("{name}'s towers", name=player.name),
            tuple(offered),
            msg("Pick a tower, then add or lift stones"),
            msg("Make each tower look as it does on the table. Stones go on from the bottom up."),
            Rebuilt(state, seat),
        )

    def edited(self, state: State, draft: TowersDraft, chosen: str) -> TowersDraft:
        if chosen.startswith("tower"):
            return replace(draft, at=int(chosen.split()[1]) - 1)
        tower = draft.towers.get(draft.at, state.players[self._seat].towers[draft.at])
        tower = tower[:-1] if chosen == "lift" else (*tower, chosen)
        return replace(draft, towers=draft.towers | {draft.at: tower})

    def fixes(self, state: State, draft: TowersDraft) -> list[Move]:
        was, changed = state.players[self._seat].towers, sorted(draft.towers.items())
        return [SetTower(self._seat, at, tower) for at, tower in changed if tower != was[at]]


class MandalaDraft(Struct, frozen=True):
    """The unsaved change in the number of stones on the mandala."""

    more: int = 0  # negative for fewer


class MandalaEditor(CorrectionForm[State, MandalaDraft]):
    """The form that corrects how many stones lie on the mandala."""

    id, blank = "mandala", MandalaDraft()

    def page(self, context: EntryContext[State], draft: MandalaDraft) -> Prompt:
        count = len(context.state.mandala) + draft.more
        limit = msg("The mandala holds 0 to {most} stones", most=LONGEST_TRACK)
        steps = step_options((1, 5, 10, -1, -5, -10), count, range(LONGEST_TRACK + 1), limit)
        return Prompt(
            (),
            msg("Stones on the mandala: {count}", count=count),
            tuple(steps),
            help=msg("Count the stones on the mandala. Their colours make no difference."),
            subject=OnMandala(context.state.with_stones_laid(count)),
        )

    def edited(self, state: State, draft: MandalaDraft, chosen: str) -> MandalaDraft:
        return MandalaDraft(draft.more + int(chosen.split()[1]))

    def fixes(self, state: State, draft: MandalaDraft) -> list[Move]:
        return [SetMandala(len(state.mandala) + draft.more)] if draft.more else []


def side_actions(state: State) -> Iterator[SideAction]:
    """Yield the corrections, and the game menu's "We covered the hands"."""
    turns, players = state.turns, state.players
    for seat, player in enumerate(players):
        towers, art = TowerEditor(seat), stone_art("blue")
        yield SideAction(f"towers {seat + 1}", player.name, msg("Their towers"), towers, art=art)
    laid = msg_n("{n} stone", "{n} stones", len(state.mandala))
    yield SideAction("mandala", msg("The mandala"), laid, MandalaEditor(), art="mandala/rosette")
    if state.board:
        editor = BoardEditor() if state.board.artists else None
        label, art = msg("Artists and stacks"), artist_art("star")
        yield SideAction("board", label, msg("The main board"), editor, art=art)
        label, note = msg("Stop tracking"), msg("Towers and scores carry on")
        moves = _stop_tracking(state)
        yield SideAction("stop tracking", label, note, moves=moves, art="icons/cross")
    mover = msg("Nobody's") if turns.over else state.player.name
    yield SideAction("turn", msg("Whose turn"), mover, WhoseTurn(), art="icons/person")
    end = msg("Not triggered") if turns.last is None else msg("Triggered")
    yield SideAction("end", msg("The end"), end, _TheEnd(), art="icons/trophy")
    yield ADJUST
    yield SideAction(
        "hands",
        msg("We covered the hands"),
        msg("Triggers the end"),
        CoveredHands() if turns.last is None else None,
        menu="game",
        art="icons/hand",
    )


def joining_entry(state: State) -> AnyEntry:
    """Return the entry for the step reached in copying the table of a game under way."""
    seats = len(state.players)
    table: list[AnyEntry] = [*map(TowerEditor, range(seats)), MandalaEditor()]
    if state.board:
        table += [PlaceArtists(anywhere=True), BoardEditor()]
    last = [_EndSoFar()] if _hands_may_be_covered(state) else []
    return copying(state.joining, table, seats, last=last)


def _hands_may_be_covered(state: State) -> bool:
    laid = len(state.mandala)
    if hands := state.printed.hands_space(len(state.players)):
        return hands <= laid
    return None in state.printed.marks(range(1, laid + 1))


class _EndSoFar(Entry[State, NoDraft]):
    """The last step of joining, which asks whether the end came before the device was there."""

    id, blank = "end so far", NoDraft()

    def prompt(self, context: EntryContext[State], draft: NoDraft) -> Prompt:
        state = context.state
        offered = [Option("no end", msg("No, play goes on"), ends=True)]
        # If the first seat is next, the round in which they were covered is complete.
        if state.switches.ending == "finish-round" and state.turns.seat:
            offered.append(Option("last round", msg("Yes, we are finishing the round"), ends=True))
        offered.append(Option("stopped", msg("Yes, play has stopped"), ends=True))
        question = msg("Is a stone on the {players} hands?", players=len(state.players))
        help_ = msg("The device works out from this who takes the final turn.")
        return Prompt((), question, tuple(offered), help=help_)

    def choose(
        self, context: EntryContext[State], draft: NoDraft, choice: Choice
    ) -> Outcome[NoDraft]:
        if choice.id == "stopped":
            return Outcome(draft, (SetEnd(False), EndNow()))
        return Outcome(draft, (SetEnd(choice.id == "last round"),))


def _stop_tracking(state: State) -> tuple[Move, ...]:
    """Return the moves that switch board tracking off.

    Joining then has two steps fewer, so the step reached moves back, or others would be skipped.
    """
    first_board_step = len(state.players) + 2
    if state.joining <= first_board_step:
        return (TrackingOff(),)
    return TrackingOff(), Join(max(first_board_step, state.joining - 2))


class _TheEnd(TheEnd):
    """The usual correction of the end, with a hint if My box may have triggered it too early."""

    def prompt(self, context: EntryContext[State], draft: NoDraft) -> Prompt:
        state, asked = context.state, super().prompt(context, draft)
        hands = state.printed.hands_space(len(state.players))
        if not hands or hands > len(state.mandala):
            return asked
        return replace(asked, hint=msg("My box has the hands on space {space}", space=hands))


class CoveredHands(Entry[State, NoDraft]):
    """The entry that triggers the end and asks where the hands are, so the next game knows."""

    id, blank = "hands", NoDraft()

    def prompt(self, context: EntryContext[State], draft: NoDraft) -> Prompt:
        state = context.state
        spaces = (
            Option(
                f"hands {space}",
                msg("Space {space}", space=space),
                art=stone_art(colour),
                ends=True,
            )
            for space, colour in [*enumerate(state.mandala[:LONGEST_TRACK], 1)][-TOWERS:]
        )
        return Prompt(
            (),
            msg("Which space has the {players} hands?", players=len(state.players)),
            (*spaces, Option("not sure", msg("Not sure"), control="done", ends=True)),
            help=msg("Any answer triggers the end. A space is kept in My box for later games."),
            subject=OnMandala(state),
        )

    def choose(
        self, context: EntryContext[State], draft: NoDraft, choice: Choice
    ) -> Outcome[NoDraft]:
        players = len(context.state.players)
        numbers = []
        if choice.id != "not sure":
            if wrong := context.state.printed.hands_space(players):
                numbers.append(PrintedSpaces(wrong, (PLAIN,)))
            numbers.append(PrintedSpaces(int(choice.id.split()[1]), (hands_mark(players),)))
        return Outcome(draft, (*numbers, SetEnd(True)))
