"""Making the device match the table. The same editors copy a game that is joined under way."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import joining
from companion.engine.corrections import NoDraft, TheEnd, WhoseTurn
from companion.engine.entry import AnyEntry, Entry, Moment, Outcome
from companion.engine.moves import Move, SetEnd
from companion.engine.playable import ADJUST, Errand
from companion.engine.prompts import Choice, Option, Prompt
from companion.formats import signed
from companion.games.mandala.board.moves import TrackingOff
from companion.games.mandala.entry import options
from companion.games.mandala.entry.board import BoardEditor, PlaceArtists
from companion.games.mandala.entry.subjects import OnMandala, Rebuilt
from companion.games.mandala.moves import PrintedSpaces, SetMandala, SetTower
from companion.games.mandala.printed import LONGEST_TRACK, PLAIN
from companion.games.mandala.state import TALLEST, TOWERS, State, Tower
from companion.games.mandala.words import artist_art, stone_art
from companion.messages import msg, msg_n


def errands(state: State) -> Iterator[Errand]:
    turns, players = state.turns, state.players
    for seat, player in enumerate(players):
        theirs, art = TowerEditor(seat), stone_art("blue")
        yield Errand(f"towers {seat + 1}", player.name, msg("Their towers"), theirs, art=art)
    laid = msg_n("{n} stone", "{n} stones", len(state.mandala))
    yield Errand("mandala", msg("The mandala"), laid, StoneCount(), art="mandala/rosette")
    if state.board:
        editor = BoardEditor() if state.board.artists else None
        yield Errand(
            "board",
            msg("Artists and stacks"),
            msg("The main board"),
            editor,
            art=artist_art("star"),
        )
        carry_on = msg("Towers and scores carry on")
        yield Errand(
            "stop tracking",
            msg("Stop tracking"),
            carry_on,
            moves=(TrackingOff(),),
            art="icons/cross",
        )
    mover = msg("Nobody's") if turns.over else state.player.name
    yield Errand("turn", msg("Whose turn"), mover, WhoseTurn(), art="icons/person")
    end = msg("Not triggered") if turns.last is None else msg("Triggered")
    yield Errand("end", msg("The end"), end, _TheEnd(), art="icons/trophy")
    yield ADJUST
    yield Errand(
        "hands",
        msg("We covered the hands"),
        msg("Triggers the end"),
        CoveredHands() if turns.last is None else None,
        menu="game",
        art="icons/hand",
    )


def copying(state: State) -> AnyEntry:
    seats = len(state.players)
    board: list[AnyEntry] = [PlaceArtists(anywhere=True), BoardEditor()] if state.board else []
    table: list[AnyEntry] = [*map(TowerEditor, range(seats)), StoneCount(), *board]
    return joining.copying(state.joining, table, seats)


class Rebuilding(Struct, frozen=True):
    at: int = 0
    towers: dict[int, Tower] = {}  # those that have been changed


class TowerEditor(Entry[State, Rebuilding]):
    id, blank = "towers", Rebuilding()

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def prompt(self, moment: Moment[State], draft: Rebuilding) -> Prompt:
        state, seat = moment.state, self._seat
        for at, tower in draft.towers.items():
            state = state.with_tower(seat, at, tower)
        player = state.players[seat]
        height = len(player.towers[draft.at])
        full = msg("A tower has at most {most} stones", most=TALLEST) if height == TALLEST else ""
        none = "" if height else msg("Tower {tower} is empty", tower=draft.at + 1)
        offered = (
            *options.colours(full),
            *(options.tower(at, tower, at == draft.at) for at, tower in enumerate(player.towers)),
            Option("lift", msg("Lift the top"), art="icons/up", refusal=none),
            options.save(bool(self._changes(moment.state, draft))),
        )
        return Prompt(
            (seat,),
            msg("{name}'s towers", name=player.name),
            offered,
            msg("Pick a tower, then add or lift stones"),
            msg("Make each tower look as it does on the table. Stones go on from the bottom up."),
            Rebuilt(state, seat),
        )

    def choose(
        self, moment: Moment[State], draft: Rebuilding, choice: Choice
    ) -> Outcome[Rebuilding]:
        tower = draft.towers.get(draft.at, moment.state.players[self._seat].towers[draft.at])
        match choice.id.split():
            case ["done"]:
                return Outcome(self.blank, self._changes(moment.state, draft))
            case ["tower", number]:
                return Outcome(replace(draft, at=int(number) - 1))
        tower = tower[:-1] if choice.id == "lift" else (*tower, choice.id)
        return Outcome(replace(draft, towers=draft.towers | {draft.at: tower}))

    def _changes(self, state: State, draft: Rebuilding) -> tuple[Move, ...]:
        was, changed = state.players[self._seat].towers, sorted(draft.towers.items())
        return tuple(SetTower(self._seat, at, tower) for at, tower in changed if tower != was[at])


class Counting(Struct, frozen=True):
    more: int = 0


class StoneCount(Entry[State, Counting]):
    id, blank = "mandala", Counting()

    def prompt(self, moment: Moment[State], draft: Counting) -> Prompt:
        stones = moment.state.mandala
        count = len(stones) + draft.more
        limit = msg("The mandala holds 0 to {most} stones", most=LONGEST_TRACK)
        steps = (
            Option(
                f"by {by:+d}",
                signed(by),
                refusal="" if 0 <= count + by <= LONGEST_TRACK else limit,
                likely=by == 1,
            )
            for by in (1, 5, 10, -1, -5, -10)
        )
        return Prompt(
            (),
            msg("Stones on the mandala: {count}", count=count),
            (*steps, options.save(bool(draft.more))),
            help=msg("Count the stones on the mandala. Their colours make no difference."),
            subject=OnMandala(replace(moment.state, mandala=(stones + ("",) * count)[:count])),
        )

    def choose(self, moment: Moment[State], draft: Counting, choice: Choice) -> Outcome[Counting]:
        if choice.id != "done":
            return Outcome(Counting(draft.more + int(choice.id.split()[1])))
        count = len(moment.state.mandala) + draft.more
        return Outcome(self.blank, (SetMandala(count),) * bool(draft.more))


class _TheEnd(TheEnd):
    """An end that came too early may be the fault of My box."""

    def prompt(self, moment: Moment[State], draft: NoDraft) -> Prompt:
        state, asked = moment.state, super().prompt(moment, draft)
        hands = state.printed.hands_space(len(state.players))
        if not hands or hands > len(state.mandala):
            return asked
        return replace(asked, hint=msg("My box has the hands on space {space}", space=hands))


class CoveredHands(Entry[State, NoDraft]):
    """Unless My box learns where they are, the next game would miss them too."""

    id, blank = "hands", NoDraft()

    def prompt(self, moment: Moment[State], draft: NoDraft) -> Prompt:
        state = moment.state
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

    def choose(self, moment: Moment[State], draft: NoDraft, choice: Choice) -> Outcome[NoDraft]:
        players, facts = len(moment.state.players), []
        if choice.id != "not sure":
            if wrong := moment.state.printed.hands_space(players):
                facts.append(PrintedSpaces(wrong, (PLAIN,)))
            facts.append(PrintedSpaces(int(choice.id.split()[1]), (f"h{players}",)))
        return Outcome(draft, (*facts, SetEnd(True)))
