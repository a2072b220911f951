"""The entry of a Lotus turn, which sends each choice to the code that carries it out."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice, Prompt
from companion.engine.timeline import Line
from companion.games.lotus import moves, rules, tags
from companion.games.lotus.entry import queries, slip
from companion.games.lotus.entry.draft import BEDS, Card, TurnDraft, cards_of, line_of
from companion.games.lotus.entry.pending_turn import PendingTurn, card_name
from companion.games.lotus.entry.prompt import prompt
from companion.games.lotus.entry.scanning import scan
from companion.games.lotus.state import WINTER, State
from companion.messages import Phrase, msg

_NEXT_KIND = {"single": "double", "double": "wild", "wild": "single"}


class TurnEntry(Entry[State, TurnDraft]):
    """The entry for the turns of a game in play, by taps and by scans."""

    id, blank = "playing", TurnDraft()

    def prompt(self, context: EntryContext[State], draft: TurnDraft) -> Prompt:
        if context.live and context.timeline.computer_to_act:
            from companion.games.lotus.entry import computer_turn

            return computer_turn.prompt(context, draft)
        return prompt(context, draft)

    def choose(
        self, context: EntryContext[State], draft: TurnDraft, choice: Choice
    ) -> Outcome[TurnDraft]:
        turn = PendingTurn(context, draft)
        match choice.id.split():
            case ["petal", colour, flower, kind]:
                scan(turn, colour, flower, kind, choice.tag)
            case ["Computer", *_]:
                from companion.games.lotus.entry import computer_turn

                computer_turn.choose(turn, choice.id)
            case ["Slip", *refused]:
                slip.mend(turn, _card_of(refused))
            case [bed, "guardian"]:
                turn.guard(BEDS.index(bed))
            case words if card := _card_of(words):
                _tap_card(turn, card)
            case ["Winter" | "For" | "Save", *_]:
                _choose_for_winter(turn, choice.id)
            case _:
                _choose_other(turn, choice.id)
        turn.lay_waiting()
        return turn.outcome

    def scanned(
        self, context: EntryContext[State], draft: TurnDraft, meaning: str, tag: str
    ) -> Choice | None:
        if context.past:
            return None
        if meaning.startswith("petal "):
            return Choice(meaning, tag=tag)
        options = map(self.prompt(context, draft).option, tags.OPTIONS_BY_MEANING.get(meaning, ()))
        option = next((option for option in options if option), None)
        if option and option.refusal:
            raise IllegalMove(option.refusal, option.fix)
        return Choice(option.id) if option else None

    def begun(self, draft: TurnDraft) -> bool:
        return replace(draft, guessed="") != self.blank

    def last_tap(self, context: EntryContext[State], before: TurnDraft, after: TurnDraft) -> Phrase:
        if len(after.waiting) > len(before.waiting):
            return card_name(context.state, after.waiting[-1])
        if after.play:
            return moves.cards_on((after.play[-1].kind,), after.play[-1].flower)
        if after.guessed == "card" and (play := queries.last_play(context.timeline)):
            return moves.cards_on(play.cards[-1:], play.flower)
        if after.drawn != before.drawn:
            return msg("a wildflower")
        if after.guessed:
            return msg("the guardian")
        return msg("the last tap")

    def draft_of(self, context: EntryContext[State], line: Line) -> Sequence[TurnDraft]:
        match line.move:
            case moves.Play(flower=flower):  # the flower may no longer have room for them all
                cards = cards_of(line)[: context.state.petals_missing(flower)]
                return [TurnDraft(cards[:count]) for count in range(1, len(cards) + 1)]
            case moves.Pluck() if "pluck" in context.state.player.powers:
                return [TurnDraft(asking="pluck")]
            case moves.Reward(points=int(points)):
                return [TurnDraft(points=points)]
            case moves.WinterMove():
                return [TurnDraft(winter=True)]
        return ()

    def open_moves(self, context: EntryContext[State], draft: TurnDraft) -> tuple[Line, ...]:
        if not draft.play:
            return ()
        line = line_of(context.state.turns.seat, draft.play)
        return (line,) if queries.after(context.state, line.move) else ()

    def fits(self, context: EntryContext[State], draft: TurnDraft) -> bool:
        waits = (draft.waiting or draft.drawn) and rules.answer_due(context.state)
        return bool(self.open_moves(context, draft) if draft.play else waits)


TURN_ENTRY = TurnEntry()


def _card_of(words: Sequence[str]) -> Card | None:
    """Return the card that the option with these words in its id lays, if it lays one."""
    bed, kind, *_ = *words, "single"
    return Card(BEDS.index(bed), kind) if bed in BEDS and kind != "guardian" else None


def _tap_card(turn: PendingTurn, card: Card) -> None:
    """Lay a tapped card. In an old play, a tap on another flower moves the whole play there."""
    play = turn.draft.play
    if turn.context.old and play and card.kind == "single" and card.flower != play[0].flower:
        _change_play(turn, card.flower, turn.draft.kinds)
    else:
        turn.lay(card)


def _change_play(turn: PendingTurn, flower: int, kinds: Sequence[str]) -> None:
    """Replace the open play. Its scanned tags are dropped, as they may be the wrong cards."""
    if len(kinds) > turn.state.petals_missing(flower):  # let the rules word the refusal
        rules.apply(turn.state, moves.Play(turn.state.turns.seat, flower, tuple(kinds)))
    turn.update(play=tuple(Card(flower, kind) for kind in kinds))


def _choose_for_winter(turn: PendingTurn, chosen: str) -> None:
    """Carry out a choice of one of Winter's keys, or of who gets Winter's points."""
    match chosen.split():
        case ["For", seat]:
            turn.update(paid=int(seat) - 1)
        case ["Save"]:
            paid = WINTER if turn.draft.paid is None else turn.draft.paid
            turn.log(moves.WinterPoints(WINTER, paid, turn.points))
        case [_, "points"]:
            turn.ask("points")
        case [_, what]:
            turn.begin_action()
            if what == "card":
                turn.log(moves.WinterCard(WINTER))
            turn.update(winter=True)


def _choose_other(turn: PendingTurn, chosen: str) -> None:
    """Carry out any choice that is not a card, a flower's guardian key or one of Winter's keys."""
    draft = turn.draft
    match chosen.split():
        case ["Done"] if draft.winter:
            turn.update(winter=False)
        case ["Done"]:
            turn.end()
        case ["Draw", count, _]:
            turn.end(int(count))
        case ["Close"]:
            turn.close_play()
        case ["Exchange" | "Pass"]:
            turn.begin_action()
            seat = turn.state.turns.seat
            turn.log(moves.Pass(seat) if chosen == "Pass" else moves.Exchange(seat))
        case ["From" | "Elder", *_]:
            turn.choose_figure(chosen)
        case ["Pluck"]:
            turn.ask("pluck")
        case ["Pluck", bed]:
            turn.pluck(BEDS.index(bed))
        case ["Petal" | "Symbol", *_] if draft.at is not None:
            turn.log(queries.removals(turn.state, draft.at, draft.winter)[chosen])
        case ["Points", "plus" | "minus" as sign]:
            turn.update(points=turn.points + (1 if sign == "plus" else -1))
        case ["Points", number]:
            turn.update(points=int(number))
        case ["Token"]:
            turn.reward(None)
        case ["Take", power]:
            turn.reward(power)
        case ["Card", number]:
            kinds, at = list(draft.kinds), int(number) - 1
            kinds[at] = _NEXT_KIND[kinds[at]]
            _change_play(turn, draft.play[0].flower, kinds)
