"""Ferry, a made-up game that is unlike the built-in ones wherever it can be.

Players draft crates that weigh 1, 2 or 3, in a snake: up the seats in round 1, down them in round
2, and up again in round 3. A turn is three crates. Then each shows a secret ticket, which takes 0
to 3 off their load. The lightest load wins. It can also be scored by a final count.
"""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.corrections import NoDraft
from companion.engine.entry import Entry, Outcome
from companion.engine.game import Description, Game, Rules
from companion.engine.highlights import Review
from companion.engine.moves import IllegalMove, Missed, Points, SeatMove, Source, not_their_turn
from companion.engine.prompts import Option, Prompt
from companion.engine.setup import Mode
from companion.engine.standing import Standing, ranked
from companion.engine.turns import Turn
from companion.messages import msg
from companion.pad.final_count import CountOnPad, CountPlan
from companion.pad.sheet import SheetRow

ROUNDS, CRATES_A_TURN = 3, 3
WEIGHTS, TICKET_VALUES = range(1, 4), range(4)
CRATES, TICKETS = Source("crates", msg("Crates")), Source("tickets", msg("Tickets"))


class State(Struct, frozen=True):
    names: tuple[str, ...]
    loads: tuple[int, ...]
    tickets: tuple[int | None, ...]
    drafted: int = 0  # crates, by everyone

    @property
    def turn(self):
        seats = len(self.names)
        final = snake_turn(ROUNDS * seats - 1, seats)
        number = self.drafted // CRATES_A_TURN
        if number > final.number:
            return Turn(number, final.seat, final.round, final)
        now = snake_turn(number, seats)
        return replace(now, final=final) if now.round == ROUNDS else now

    @property
    def yet_to_show(self):
        return tuple(seat for seat, ticket in enumerate(self.tickets) if ticket is None)


def snake_turn(number, seats):
    rounds_done, place = divmod(number, seats)
    return Turn(number, seats - 1 - place if rounds_done % 2 else place, rounds_done + 1)


def with_item(items, at, item):
    return (*items[:at], item, *items[at + 1 :])


class Load(SeatMove, frozen=True):
    weight: int

    def words(self):
        return f"load {self.weight}"

    def describe(self, names):
        return msg("loaded a crate of {weight}", weight=self.weight)


class Ticket(SeatMove, frozen=True):
    kind = "final"
    value: int

    def words(self):
        return f"ticket {self.value}"

    def describe(self, names):
        return msg("showed a ticket")  # and not its value, which is secret until all have


class Loading(Entry):
    id, blank = "crates", NoDraft()

    def prompt(self, context, draft):
        seat = context.state.turn.seat
        options = tuple(Option(f"crate {weight}", str(weight)) for weight in WEIGHTS)
        return Prompt(
            (seat,), msg("{name} · which crate?", name=context.state.names[seat]), options
        )

    def choose(self, context, draft, choice):
        return Outcome(draft, (Load(context.state.turn.seat, int(choice.id.split()[1])),))


class Showing(Entry):
    """The table is asked seat by seat. A seated phone answers for itself, at any time."""

    id, blank = "tickets", NoDraft()

    def prompt(self, context, draft):
        waiting = context.state.yet_to_show
        seat = context.seat if context.seat in waiting else waiting[0]
        question = msg("{name} · what is your ticket worth?", name=context.state.names[seat])
        options = tuple(Option(f"ticket {value}", str(value)) for value in TICKET_VALUES)
        return Prompt((seat,), question, options)

    def choose(self, context, draft, choice):
        (seat,) = self.prompt(context, draft).seats
        return Outcome(draft, (Ticket(seat, int(choice.id.split()[1])),))


class FerryRules(Rules):
    def start(self, setup):
        seats = len(setup.players)
        return State(setup.players, (0,) * seats, (None,) * seats)

    def read(self, words, setup):
        seat = words.seat()
        match words.one_of("load", "ticket", "missed"):
            case "load":
                return Load(seat, words.number(msg("a weight"), WEIGHTS[0], WEIGHTS[-1]))
            case "ticket":
                return Ticket(seat, words.number(msg("a value"), 0, TICKET_VALUES[-1]))
        return Missed(seat)

    def apply(self, state, move):
        if isinstance(move, Ticket):
            return self._show(state, move)
        if state.turn.over:
            raise IllegalMove(msg("The ferry is full"))
        if move.seat != state.turn.seat:
            raise not_their_turn(state.names[state.turn.seat], state.names[move.seat])
        state = replace(state, drafted=state.drafted + 1)
        if isinstance(move, Missed):
            return state, ()
        loads = with_item(state.loads, move.seat, state.loads[move.seat] + move.weight)
        return replace(state, loads=loads), (Points(move.seat, move.weight, CRATES, CRATES.label),)

    def _show(self, state, move):
        """No ticket scores until the last is in, or the totals would give it away."""
        if not state.turn.over or move.seat not in state.yet_to_show:
            raise IllegalMove(msg("That ticket cannot be shown now"))
        state = replace(state, tickets=with_item(state.tickets, move.seat, move.value))
        if state.yet_to_show:
            return state, ()
        points = [Points(at, -n, TICKETS, TICKETS.label) for at, n in enumerate(state.tickets)]
        loads = tuple(load - n for load, n in zip(state.loads, state.tickets, strict=True))
        return replace(state, loads=loads), tuple(points)

    def standing(self, state):
        if not state.turn.over:
            return Standing(state.turn, state.loads, "action", (state.turn.seat,))
        if state.yet_to_show:
            return Standing(state.turn, state.loads, "final", state.yet_to_show)
        ranks = ranked([(-load,) for load in state.loads])
        return Standing(state.turn, state.loads, None, ranks=ranks)

    def sources(self, state):
        return CRATES, TICKETS

    def gap(self, state):
        return None if state.turn.over else Missed(state.turn.seat)

    def entry(self, state):
        return Showing() if state.turn.over else Loading()


GAME = Game(
    "ferry",
    Description("Ferry", {"": Mode(range(2, 6))}, lowest_wins=True),
    FerryRules(),
    review=Review(final_sources=(TICKETS,)),
    final_count=CountOnPad(lambda state: CountPlan((SheetRow(CRATES), SheetRow(TICKETS)))),
)
