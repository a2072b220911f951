"""A turn: taking stones or scoring, with any printed numbers that the scoring needs."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import IllegalMove, Move, NumberNeeded, PrintedNumbers, SetEnd, caption
from companion.engine.prompts import Choice, Option, Prompt
from companion.engine.timeline import Line
from companion.games.mandala import moves, rules
from companion.games.mandala.entry import options, tables
from companion.games.mandala.entry.numbers_draft import NumbersDraft, last_tap
from companion.games.mandala.entry.spaces import CHECKED, MandalaCopy, last_copy
from companion.games.mandala.entry.subjects import AtTable
from companion.games.mandala.pieces import COLOUR_NAMES
from companion.games.mandala.printed import PLAIN, TowerNeeded, hands_mark, moves_stating
from companion.games.mandala.state import COLOURS, MandalaPlayer, State
from companion.messages import Phrase, joined, msg, msg_n

_HELP = msg(
    "To take, tap the colours of your stones from the bottom up, then the empty tower space that "
    "they go on. To score a colour, tap its Score key, which is there once it tops two of your "
    "towers. To score top stones for 1 point each, tap their towers, then Score tops."
)
NUMBERS_HELP = msg(
    "Above towers 2 to 4 is what each pays with one to four stones. A ? is asked for when it first "
    "matters. To correct those numbers or the mandala, tap them."
)
_WHOLE_HELP = joined(" ", _HELP, NUMBERS_HELP)


class TurnDraft(Struct, frozen=True, omit_defaults=True):
    """A half-entered turn: either a take or a scoring."""

    stones: tuple[str, ...] = ()  # those taken so far, from the bottom up
    picked: int | None = None  # the stone whose colour the next colour key changes
    tower: int | None = None  # where a changed take will go
    tops: tuple[int, ...] = ()  # the towers whose top stones are to be scored
    pending: str = ""  # a scoring that waits for printed numbers, as its record line
    copying: NumbersDraft = NumbersDraft()  # the numbers entered for it so far

    def with_stone(self, colour: str) -> "TurnDraft":
        """Return the draft with a stone of this colour added, or the picked one changed to it."""
        at = len(self.stones) if self.picked is None else self.picked
        return TurnDraft((*self.stones[:at], colour, *self.stones[at + 1 :]), tower=self.tower)

    def toggle_top(self, at: int) -> "TurnDraft":
        """Return the draft with a tower added to those to score, or taken out if it was in."""
        return TurnDraft(tops=tuple(sorted({*self.tops} ^ {at})))


class TurnEntry(Entry[State, TurnDraft]):
    """The entry for a turn while the main board is not tracked."""

    id, blank = "mandala turn", TurnDraft()

    def prompt(self, context: EntryContext[State], draft: TurnDraft) -> Prompt:
        state, seat = context.state, context.state.turns.seat
        if pending := _pending_scoring(context, draft):
            _, needed = pending
            if isinstance(needed, TowerNeeded):
                return tables.prompt(state, needed.tower, draft.copying)
            return _copy(state, draft).prompt((seat,))
        offered = list(options.colours_to_take(state, draft.stones, draft.picked))
        if draft.stones:
            offered += options.during_take(state, draft.stones, draft.picked, draft.tower)
        else:
            offered += options.for_scoring(state, draft.tops)
        if context.live:
            offered += *_check_offer(context, draft), *options.MEND_TOWERS, options.MEND_SPACES
        question, hint = _question(state.player, draft), _hint(state.player, draft)
        shown = AtTable(state, seat, draft.stones, draft.tops)
        return Prompt((seat,), question, tuple(offered), hint, _WHOLE_HELP, shown)

    def choose(
        self, context: EntryContext[State], draft: TurnDraft, choice: Choice
    ) -> Outcome[TurnDraft]:
        seat = context.state.turns.seat
        if pending := _pending_scoring(context, draft):
            return _answered(context, draft, *pending, choice.id)
        match choice.id.split():
            case ["score", colour]:
                return _scored(context, self.blank, moves.ScoreColour(seat, colour))
            case ["over", number]:
                return _turned_over(context, int(number) - 1)
            case ["no", "check"]:
                return Outcome(draft, habits=CHECKED)
            case ["stuck"]:
                return Outcome(self.blank, (moves.Stuck(seat),))
            case ["stone", number]:
                return Outcome(replace(draft, picked=int(number) - 1))
            case ["tower", number] if not draft.stones:
                return Outcome(draft.toggle_top(int(number) - 1))
            case ["tower", number] if context.old and draft.tower != int(number) - 1:
                return Outcome(replace(draft, tower=int(number) - 1))
            case ["tower", number]:
                return Outcome(self.blank, (moves.Take(seat, draft.stones, int(number) - 1),))
            case ["done"] if draft.tower is not None:
                return Outcome(self.blank, (moves.Take(seat, draft.stones, draft.tower),))
            case ["done"]:
                return _scored(context, draft, moves.ScoreTops(seat, draft.tops))
        return Outcome(draft.with_stone(choice.id) if choice.id in COLOURS else draft)

    def last_tap(self, context: EntryContext[State], before: TurnDraft, after: TurnDraft) -> Phrase:
        if after.pending:
            if not before.pending:
                return msg("scoring")
            if after.copying == NumbersDraft():
                return msg("the last answer")
            return last_tap(before.copying, after.copying)
        if after.stones and after.stones != before.stones:
            colour = after.stones[-1 if before.picked is None else before.picked]
            return msg("a {colour} stone", colour=COLOUR_NAMES[colour])
        return msg("choosing a stone") if after.picked is not None else msg("choosing a tower")

    def draft_of(self, context: EntryContext[State], line: Line) -> Sequence[TurnDraft]:
        move, state = line.move, context.state
        if isinstance(move, moves.Take):
            tower = None if state.player.towers[move.tower] else move.tower
            picked = 0 if len(move.stones) == 1 else None
            counts = range(1, len(move.stones) + 1)
            return [TurnDraft(move.stones[:count], picked, tower) for count in counts]
        if isinstance(move, moves.Scoring) and _needed_for(state, move):
            return [TurnDraft(pending=move.notate())]
        tops = move.towers if isinstance(move, moves.ScoreTops) else ()
        tops = tuple(at for at in tops if state.player.towers[at])
        return [TurnDraft(tops=tops[:count]) for count in range(1, len(tops) + 1)]

    def fits(self, context: EntryContext[State], draft: TurnDraft) -> bool:
        if pending := _pending_scoring(context, draft):
            # The mandala's copy holds in any position, but a tower's numbers are for one tower.
            return not isinstance(pending[1], TowerNeeded)
        return bool(draft.stones) and not all(context.state.player.towers)


def _question(player: MandalaPlayer, draft: TurnDraft) -> Phrase:
    name = player.name
    if count := len(draft.stones):
        return msg_n("{name} · taking {n} stone", "{name} · taking {n} stones", count, name=name)
    if draft.tops:
        return msg("{name} · score top stones", name=name)
    if all(player.towers):
        return msg("{name} · score", name=name)
    if any(player.towers):
        return msg("{name} · take stones or score", name=name)
    return msg("{name} · take stones", name=name)


def _hint(player: MandalaPlayer, draft: TurnDraft) -> Phrase:
    if draft.stones:
        if draft.picked is not None:
            return msg("Tap its new colour")
        if draft.tower is not None:
            return msg("Tap a stone, then its colour")
        return msg("More stones, or an empty tower")
    if draft.tops:
        return msg("Tap each tower to lift its top")
    return "" if all(player.towers) else msg("Tap colours from the bottom up")


def _check_offer(context: EntryContext[State], draft: TurnDraft) -> tuple[Option, ...]:
    """Offer a check of spaces that an earlier release learnt, while no stone hides any.

    Its keys stand in the place of the Score keys, which need two towers.
    """
    state = context.state
    if state.mandala or draft != TurnDraft() or CHECKED.keys() <= context.habits.keys():
        return ()
    has_room = sum(map(bool, state.player.towers)) < 2
    return options.CHECK_OFFER if has_room and PLAIN in context.box.values() else ()


def _needed_for(state: State, move: Move) -> NumberNeeded | None:
    """Return the first unknown printed number that a move needs, if it needs one."""
    try:
        rules.apply(state, move)
    except IllegalMove as error:
        return error if isinstance(error, NumberNeeded) else None
    return None


def _copy(state: State, draft: TurnDraft) -> MandalaCopy:
    return MandalaCopy(state.printed.numbers, draft.copying, state.mandala)


def _pending_scoring(
    context: EntryContext[State], draft: TurnDraft
) -> tuple[Move, NumberNeeded] | None:
    """Return the scoring that waits for a printed number, and which number it needs.

    There is none if the numbers have been put into My box meanwhile.
    """
    if not draft.pending:
        return None
    move = context.timeline.game.parse(draft.pending, context.timeline.setup)
    needed = _needed_for(context.state, move)
    return (move, needed) if needed else None


def _scored(context: EntryContext[State], draft: TurnDraft, move: Move) -> Outcome[TurnDraft]:
    """Log a scoring, or hold it in the draft if it needs a printed number."""
    if not (needed := _needed_for(context.state, move)):
        return Outcome(TurnDraft(), (move,))
    waiting = TurnDraft(tops=draft.tops, pending=move.notate())
    if isinstance(needed, TowerNeeded):
        return Outcome(waiting)
    copied = last_copy(context.habits, context.state.printed.numbers)
    return Outcome(replace(waiting, copying=copied))


def _turned_over(context: EntryContext[State], at: int) -> Outcome[TurnDraft]:
    """Turn over a tower that was entered upside down, and score the colour that is now on top."""
    state, seat = context.state, context.state.turns.seat
    fix = moves.SetTower(seat, at, state.player.towers[at][::-1])
    scoring = moves.ScoreColour(seat, fix.stones[-1])
    outcome = _scored(replace(context, state=rules.after(state, [fix])), TurnDraft(), scoring)
    return replace(outcome, moves=(fix, *outcome.moves), news=caption(fix, context.timeline.names))


def _answered(
    context: EntryContext[State], draft: TurnDraft, move: Move, needed: NumberNeeded, choice: str
) -> Outcome[TurnDraft]:
    """Apply a tap on a page of printed numbers, and log the scoring once it has all it needs."""
    state = context.state
    if isinstance(needed, TowerNeeded):
        if choice == "table done":
            return _learnt(context, draft, move, draft.copying.applied_to(state.printed.numbers))
        shown = tables.of_tower(state, needed.tower, draft.copying)
        return Outcome(replace(draft, copying=tables.after(draft.copying, shown, choice)))
    copy = _copy(state, draft)
    if choice == "spaces done":
        return replace(_learnt(context, draft, move, copy.numbers), habits=copy.habits)
    return Outcome(replace(draft, copying=copy.after(choice)))


def _learnt(
    context: EntryContext[State], draft: TurnDraft, move: Move, numbers: PrintedNumbers
) -> Outcome[TurnDraft]:
    """Log the numbers that are new, and then the scoring unless it needs others."""
    before = context.state
    answer = moves_stating(dict(numbers.items() - before.printed.numbers.items()))
    state = rules.after(before, answer)
    if context.live and _hands_turn_out_covered(before, state, draft):
        answer.append(SetEnd(True))
        state = rules.after(before, answer)
        if state.turns.over:
            return Outcome(TurnDraft(), tuple(answer))
    outcome = _scored(replace(context, state=state), draft, move)
    if outcome.moves:
        return replace(outcome, closed=tuple(answer))
    return replace(outcome, moves=tuple(answer))


def _hands_turn_out_covered(before: State, after: State, draft: TurnDraft) -> bool:
    """Return whether the players have just said that a stone lies on their hands."""
    players = len(before.players)
    if before.turns.last is not None or before.printed.hands_space(players):
        return False
    if hands := after.printed.hands_space(players):
        return hands <= len(before.mandala)
    return hands_mark(players) in draft.copying.closed
