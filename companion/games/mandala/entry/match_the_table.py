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
from companion.engine.moves import Move, SetEnd
from companion.engine.prompts import Choice, Option, Prompt
from companion.games.mandala.board.moves import TrackingOff
from companion.games.mandala.corrections import TOO_TALL
from companion.games.mandala.entry import options
from companion.games.mandala.entry.artists import PlaceArtists
from companion.games.mandala.entry.board import BoardEditor
from companion.games.mandala.entry.subjects import OnMandala, Rebuilt
from companion.games.mandala.moves import PrintedSpaces, SetMandala, SetTower
from companion.games.mandala.pieces import artist_art, stone_art
from companion.games.mandala.printed import LONGEST_TRACK, PLAIN, hands_mark
from companion.games.mandala.state import TALLEST, TOWERS, State, Tower
from companion.messages import msg, msg_n


class Rebuilding(Struct, frozen=True):
    at: int = 0
    towers: dict[int, Tower] = {}  # those that have been changed


class TowerEditor(CorrectionForm[State, Rebuilding]):
    id, blank = "towers", Rebuilding()

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def page(self, context: EntryContext[State], draft: Rebuilding) -> Prompt:
        state, seat = context.state, self._seat
        for at, tower in draft.towers.items():
            state = state.with_tower(seat, at, tower)
        player = state.players[seat]
        height = len(player.towers[draft.at])
        none = "" if height else msg("Tower {tower} is empty", tower=draft.at + 1)
        offered = (
            *options.colours(TOO_TALL if height == TALLEST else ""),
            *(
                options.tower_option(at, tower, at == draft.at)
                for at, tower in enumerate(player.towers)
            ),
            Option("lift", msg("Lift the top"), art="icons/up", refusal=none),
        )
        return Prompt(
            (seat,),
            msg("{name}'s towers", name=player.name),
            offered,
            msg("Pick a tower, then add or lift stones"),
            msg("Make each tower look as it does on the table. Stones go on from the bottom up."),
            Rebuilt(state, seat),
        )

    def edited(self, state: State, draft: Rebuilding, chosen: str) -> Rebuilding:
        if chosen.startswith("tower"):
            return replace(draft, at=int(chosen.split()[1]) - 1)
        tower = draft.towers.get(draft.at, state.players[self._seat].towers[draft.at])
        tower = tower[:-1] if chosen == "lift" else (*tower, chosen)
        return replace(draft, towers=draft.towers | {draft.at: tower})

    def fixes(self, state: State, draft: Rebuilding) -> list[Move]:
        was, changed = state.players[self._seat].towers, sorted(draft.towers.items())
        return [SetTower(self._seat, at, tower) for at, tower in changed if tower != was[at]]


class MoreStones(Struct, frozen=True):
    more: int = 0


class MandalaEditor(CorrectionForm[State, MoreStones]):
    id, blank = "mandala", MoreStones()

    def page(self, context: EntryContext[State], draft: MoreStones) -> Prompt:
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

    def edited(self, state: State, draft: MoreStones, chosen: str) -> MoreStones:
        return MoreStones(draft.more + int(chosen.split()[1]))

    def fixes(self, state: State, draft: MoreStones) -> list[Move]:
        return [SetMandala(len(state.mandala) + draft.more)] if draft.more else []


def side_actions(state: State) -> Iterator[SideAction]:
    turns, players = state.turns, state.players
    for seat, player in enumerate(players):
        theirs, art = TowerEditor(seat), stone_art("blue")
        yield SideAction(f"towers {seat + 1}", player.name, msg("Their towers"), theirs, art=art)
    laid = msg_n("{n} stone", "{n} stones", len(state.mandala))
    yield SideAction("mandala", msg("The mandala"), laid, MandalaEditor(), art="mandala/rosette")
    if state.board:
        editor = BoardEditor() if state.board.artists else None
        label, art = msg("Artists and stacks"), artist_art("star")
        yield SideAction("board", label, msg("The main board"), editor, art=art)
        label, note = msg("Stop tracking"), msg("Towers and scores carry on")
        yield SideAction(
            "stop tracking", label, note, moves=_without_board(state), art="icons/cross"
        )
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


def copy_of_the_table(state: State) -> AnyEntry:
    seats = len(state.players)
    board: list[AnyEntry] = [PlaceArtists(anywhere=True), BoardEditor()] if state.board else []
    table: list[AnyEntry] = [*map(TowerEditor, range(seats)), MandalaEditor(), *board]
    return copying(state.joining, table, seats)


def _without_board(state: State) -> tuple[Move, ...]:
    """A copy of the table loses its two steps for the board, and must not skip others instead."""
    first = len(state.players) + 2
    return TrackingOff(), *[Join(max(first, state.joining - 2))] * (state.joining > first)


class _TheEnd(TheEnd):
    """An end that came too early may be the fault of My box."""

    def prompt(self, context: EntryContext[State], draft: NoDraft) -> Prompt:
        state, asked = context.state, super().prompt(context, draft)
        hands = state.printed.hands_space(len(state.players))
        if not hands or hands > len(state.mandala):
            return asked
        return replace(asked, hint=msg("My box has the hands on space {space}", space=hands))


class CoveredHands(Entry[State, NoDraft]):
    """Unless My box learns where they are, the next game would miss them too."""

    id, blank = "hands", NoDraft()

    def prompt(self, context: EntryContext[State], draft: NoDraft) -> Prompt:
        state = context.state
        spaces = (
            Option(f"hands {space}", msg("Space {space}", space=space), art=stone_art(colour))
            for space, colour in [*enumerate(state.mandala[:LONGEST_TRACK], 1)][-TOWERS:]
        )
        return Prompt(
            (),
            msg("Which space has the {players} hands?", players=len(state.players)),
            (*spaces, Option("not sure", msg("Not sure"), control="done")),
            help=msg("Any answer triggers the end. A space is kept in My box for later games."),
            subject=OnMandala(state),
        )

    def choose(
        self, context: EntryContext[State], draft: NoDraft, choice: Choice
    ) -> Outcome[NoDraft]:
        players, numbers = len(context.state.players), []
        if choice.id != "not sure":
            if wrong := context.state.printed.hands_space(players):
                numbers.append(PrintedSpaces(wrong, (PLAIN,)))
            numbers.append(PrintedSpaces(int(choice.id.split()[1]), (hands_mark(players),)))
        return Outcome(draft, (*numbers, SetEnd(True)))
