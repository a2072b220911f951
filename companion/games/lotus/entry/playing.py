"""The entry of a Lotus game in play."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice, Prompt
from companion.engine.timeline import Line
from companion.games.lotus import moves, rules, tags
from companion.games.lotus.entry import reading, slip
from companion.games.lotus.entry.draft import BEDS, Card, Turn, cards_of, line_of
from companion.games.lotus.entry.prompt import prompt
from companion.games.lotus.entry.scanning import scan
from companion.games.lotus.entry.turn import Choosing, card_name
from companion.games.lotus.state import WINTER, State
from companion.messages import Phrase, msg

_NEXT_KIND = {"single": "double", "double": "wild", "wild": "single"}


class Playing(Entry[State, Turn]):
    id, blank = "playing", Turn()

    def prompt(self, context: EntryContext[State], draft: Turn) -> Prompt:
        return prompt(context, draft)

    def choose(self, context: EntryContext[State], draft: Turn, choice: Choice) -> Outcome[Turn]:
        turn = Choosing(context, draft)
        match choice.id.split():
            case ["petal", colour, flower, kind]:
                scan(turn, colour, flower, kind, choice.tag)
            case [bed, "guardian"]:
                turn.guard(BEDS.index(bed))
            case [bed, *kinds] if bed in BEDS:
                _tap_card(turn, Card(BEDS.index(bed), "".join(kinds) or "single"))
            case ["Winter" | "For" | "Save", *_]:
                _for_winter(turn, choice.id)
            case _:
                _answer(turn, choice.id)
        turn.lay_waiting()
        return turn.outcome

    def scanned(
        self, context: EntryContext[State], draft: Turn, meaning: str, tag: str
    ) -> Choice | None:
        if context.past:
            return None
        if meaning.startswith("petal "):
            return Choice(meaning, tag=tag)
        options = map(self.prompt(context, draft).option, tags.CHOOSES.get(meaning, ()))
        option = next(filter(None, options), None)
        if option and option.refusal:
            raise IllegalMove(option.refusal, option.fix)
        return Choice(option.id) if option else None

    def begun(self, draft: Turn) -> bool:
        return replace(draft, guessed="") != self.blank

    def last_tap(self, context: EntryContext[State], before: Turn, after: Turn) -> Phrase:
        if after.waiting[len(before.waiting) :]:
            return card_name(context.state, after.waiting[-1])
        if after.play:
            return moves.cards_on((after.play[-1].kind,), after.play[-1].flower)
        if after.guessed == "card":
            return msg("the last card")
        if after.drawn != before.drawn:
            return msg("a wildflower")
        if after.guessed:
            return msg("the guardian")
        return msg("the last tap")

    def draft_of(self, context: EntryContext[State], line: Line) -> Sequence[Turn]:
        match line.move:
            case moves.Play(flower=flower):  # the flower may no longer have room for them all
                cards = cards_of(line)[: context.state.lacks(flower)]
                return [Turn(cards[:count]) for count in range(1, len(cards) + 1)]
            case moves.Pluck() if "pluck" in context.state.player.powers:
                return [Turn(asking="pluck")]
            case moves.Reward(points=int(points)):
                return [Turn(points=points)]
            case moves.WinterMove():
                return [Turn(winter=True)]
        return ()

    def open_moves(self, context: EntryContext[State], draft: Turn) -> tuple[Line, ...]:
        line = draft.play and line_of(context.state.turns.seat, draft.play)
        return (line,) if line and reading.after(context.state, line.move) else ()

    def fits(self, context: EntryContext[State], draft: Turn) -> bool:
        return bool(self.open_moves(context, draft))


PLAYING = Playing()


def _tap_card(turn: Choosing, card: Card) -> None:
    play = turn.draft.play
    if turn.context.old and play and card.kind == "single" and card.flower != play[0].flower:
        _change_play(turn, card.flower, [each.kind for each in play])
    else:
        turn.lay(card)


def _change_play(turn: Choosing, flower: int, kinds: list[str]) -> None:
    """Its scanned tags are let go, as they may be the wrong cards."""
    if len(kinds) > turn.state.lacks(flower):
        rules.apply(turn.state, moves.Play(turn.state.turns.seat, flower, tuple(kinds)))
    turn.note(play=tuple(Card(flower, kind) for kind in kinds))


def _for_winter(turn: Choosing, chosen: str) -> None:
    match chosen.split():
        case ["For", seat]:
            turn.note(paid=int(seat) - 1)
        case ["Save"]:
            paid = WINTER if turn.draft.paid is None else turn.draft.paid
            turn.log(moves.WinterPoints(WINTER, paid, turn.points))
        case [_, "points"]:
            turn.ask("points")
        case [_, what]:
            turn.move_on()
            if what == "card":
                turn.log(moves.WinterCard(WINTER))
            turn.note(winter=True)


def _answer(turn: Choosing, chosen: str) -> None:
    draft = turn.draft
    match chosen.split():
        case ["Done"] if draft.winter:
            turn.note(winter=False)
        case ["Done"]:
            turn.end()
        case ["Draw", count, _]:
            turn.end(int(count))
        case ["Close"]:
            turn.close()
        case ["Exchange" | "Pass"]:
            turn.move_on()
            turn.log((moves.Pass if chosen == "Pass" else moves.Exchange)(turn.state.turns.seat))
        case ["From" | "Elder", *_]:
            turn.figure(chosen)
        case ["Pluck"]:
            turn.ask("pluck")
        case ["Pluck", bed]:
            turn.pluck(BEDS.index(bed))
        case ["Petal" | "Symbol", *_] if draft.at is not None:
            turn.log(reading.liftable(turn.state, draft.at, draft.winter)[chosen])
        case ["Points", "plus" | "minus" as way]:
            turn.note(points=turn.points + (1 if way == "plus" else -1))
        case ["Points", number]:
            turn.note(points=int(number))
        case ["Token"]:
            turn.reward(None)
        case ["Take", power]:
            turn.reward(power)
        case ["Card", number]:
            kinds, at = [card.kind for card in draft.play], int(number) - 1
            kinds[at] = _NEXT_KIND[kinds[at]]
            _change_play(turn, draft.play[0].flower, kinds)
        case ["Slip"] if (suspect := slip.suspect(turn.context.timeline)) is not None:
            slip.mend(turn, suspect)
