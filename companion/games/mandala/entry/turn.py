"""A turn: taking stones or scoring, with any printed numbers that the scoring needs."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import Move, NumberNeeded
from companion.engine.prompts import Choice, Prompt
from companion.engine.timeline import Line
from companion.games.mandala import moves, rules
from companion.games.mandala.entry import options, printed_numbers
from companion.games.mandala.entry.printed_numbers import Copying
from companion.games.mandala.entry.subjects import AtTable
from companion.games.mandala.pieces import COLOUR_NAMES
from companion.games.mandala.state import State
from companion.messages import Phrase, msg, msg_n

_HELP = msg(
    "To take, tap the colours of your stones from the bottom up, then the empty tower space that "
    "they go on. To score a colour, tap its Score key, which is there once it tops two of your "
    "towers. To score top stones for 1 point each, tap their towers, then Score tops."
)


class Turn(Struct, frozen=True, omit_defaults=True):
    stones: tuple[str, ...] = ()
    picked: int | None = None  # the stone whose colour the next colour key changes
    tower: int | None = None  # where a changed take will go
    tops: tuple[int, ...] = ()
    pending: str = ""  # a scoring that waits for printed numbers, as its record line
    copying: Copying = Copying()

    def with_stone(self, colour: str) -> "Turn":
        at = len(self.stones) if self.picked is None else self.picked
        return Turn((*self.stones[:at], colour, *self.stones[at + 1 :]), tower=self.tower)

    def with_top(self, at: int) -> "Turn":
        return Turn(tops=tuple(sorted({*self.tops} ^ {at})))


class TurnEntry(Entry[State, Turn]):
    id, blank = "mandala turn", Turn()

    def prompt(self, context: EntryContext[State], draft: Turn) -> Prompt:
        state, player = context.state, context.state.player
        if asking := _asking(context, draft):
            return printed_numbers.prompt(state, asking[1], draft.copying)
        hint: Phrase = msg("Tap colours from the bottom up")
        if draft.stones:
            count = len(draft.stones)
            question = msg_n(
                "{name} · taking {n} stone", "{name} · taking {n} stones", count, name=player.name
            )
            hint = msg("More stones, or an empty tower")
            if draft.picked is not None:
                hint = msg("Tap its new colour")
            elif draft.tower is not None:
                hint = msg("Tap a stone, then its colour")
        elif draft.tops:
            question = msg("{name} · score top stones", name=player.name)
            hint = msg("Tap each tower to lift its top")
        elif all(player.towers):
            question, hint = msg("{name} · score", name=player.name), ""
        elif any(player.towers):
            question = msg("{name} · take stones or score", name=player.name)
        else:
            question = msg("{name} · take stones", name=player.name)
        rest = (
            options.taking(state, draft.stones, draft.picked, draft.tower)
            if draft.stones
            else options.scorings(state, draft.tops)
        )
        colours = options.colours_to_take(state, draft.stones, draft.picked)
        seat, offered = state.turns.seat, (*colours, *rest)
        shown = AtTable(state, seat, draft.stones, draft.tops)
        return Prompt((seat,), question, offered, hint, _HELP, shown)

    def choose(self, context: EntryContext[State], draft: Turn, choice: Choice) -> Outcome[Turn]:
        state, seat = context.state, context.state.turns.seat
        if asking := _asking(context, draft):
            return _answered(state, draft, *asking, choice.id)
        match choice.id.split():
            case ["score", colour]:
                return _scored(state, self.blank, moves.ScoreColour(seat, colour))
            case ["stuck"]:
                return Outcome(self.blank, (moves.Stuck(seat),))
            case ["stone", number]:
                return Outcome(replace(draft, picked=int(number) - 1))
            case ["tower", number] if not draft.stones:
                return Outcome(draft.with_top(int(number) - 1))
            case ["tower", number] if context.old and draft.tower != int(number) - 1:
                return Outcome(replace(draft, tower=int(number) - 1))
            case ["tower", number]:
                return Outcome(self.blank, (moves.Take(seat, draft.stones, int(number) - 1),))
            case ["done"] if draft.tower is not None:
                return Outcome(self.blank, (moves.Take(seat, draft.stones, draft.tower),))
            case ["done"]:
                return _scored(state, draft, moves.ScoreTops(seat, draft.tops))
        return Outcome(draft.with_stone(choice.id))

    def last_tap(self, context: EntryContext[State], before: Turn, after: Turn) -> Phrase:
        if after.pending:
            if after.copying == Copying():
                return msg("the last answer") if before.pending else msg("scoring")
            return printed_numbers.last_tap(before.copying, after.copying)
        if after.stones and after.stones != before.stones:
            colour = after.stones[-1 if before.picked is None else before.picked]
            return msg("a {colour} stone", colour=COLOUR_NAMES[colour])
        return msg("choosing a stone") if after.picked is not None else msg("choosing a tower")

    def draft_of(self, context: EntryContext[State], line: Line) -> Sequence[Turn]:
        move, state = line.move, context.state
        if isinstance(move, moves.Take):
            tower = None if state.player.towers[move.tower] else move.tower
            picked = 0 if len(move.stones) == 1 else None
            counts = range(1, len(move.stones) + 1)
            return [Turn(move.stones[:count], picked, tower) for count in counts]
        scores = isinstance(move, moves.ScoreColour | moves.ScoreTops)
        if scores and printed_numbers.needed_for(state, move):
            return [Turn(pending=move.notate())]
        tops = move.towers if isinstance(move, moves.ScoreTops) else ()
        tops = tuple(at for at in tops if state.player.towers[at])
        return [Turn(tops=tops[:count]) for count in range(1, len(tops) + 1)]

    def fits(self, context: EntryContext[State], draft: Turn) -> bool:
        return bool(draft.stones) and not all(context.state.player.towers)


def _asking(context: EntryContext[State], draft: Turn) -> tuple[Move, NumberNeeded] | None:
    """There is nothing to ask if the numbers have been put into My box meanwhile."""
    if not draft.pending:
        return None
    move = context.timeline.game.parse(draft.pending, context.timeline.setup)
    needed = printed_numbers.needed_for(context.state, move)
    return (move, needed) if needed else None


def _scored(state: State, draft: Turn, move: Move) -> Outcome[Turn]:
    if printed_numbers.needed_for(state, move):
        return Outcome(Turn(tops=draft.tops, pending=move.notate()))
    return Outcome(Turn(), (move,))


def _answered(
    state: State, draft: Turn, move: Move, needed: NumberNeeded, choice: str
) -> Outcome[Turn]:
    answer = printed_numbers.choose(state, needed, draft.copying, choice)
    if isinstance(answer, Copying):
        return Outcome(replace(draft, copying=answer))
    outcome = _scored(rules.after(state, answer), draft, move)
    if outcome.moves:
        return replace(outcome, closed=tuple(answer))
    return replace(outcome, moves=tuple(answer))
