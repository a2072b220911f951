"""Pebbles, a made-up game that shows all that a new game needs. It has no drawing code.

The pot starts with five pebbles for each player. On your turn, take one to three, each light or
dark. A light one scores 1 and a dark one 2, and a handful with both scores 1 more. The round in
which the pot empties is the last.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.corrections import ADJUST, WhoseTurn
from companion.engine.entry import AnyEntry, Entry, EntryContext, Outcome, SideAction
from companion.engine.game import Description, Game, Rules
from companion.engine.moves import (
    Adjust,
    Applied,
    IllegalMove,
    Missed,
    Move,
    Names,
    Points,
    SeatMove,
    SetTurn,
    Source,
    not_their_turn,
)
from companion.engine.notation import read_adjust, read_set_turn
from companion.engine.prompts import Choice, Option, Prompt
from companion.engine.scores import Number
from companion.engine.setup import Mode, Setup
from companion.engine.standing import Standing, ranked
from companion.engine.turns import Turns
from companion.engine.words import Words
from companion.messages import Phrase, all_of, msg, msg_n

WORTH = {"light": 1, "dark": 2}
SHADES = {"light": msg("Light"), "dark": msg("Dark")}
HANDFUL = 3
PEBBLES, MIXED = Source("pebbles", msg("Pebbles")), Source("mixed", msg("Mixed handfuls"))


class State(Struct, frozen=True):
    names: tuple[str, ...]
    pot: int
    scores: tuple[Number, ...]
    turns: Turns


def with_points(scores: tuple[Number, ...], points: Sequence[Points]) -> tuple[Number, ...]:
    """Add points to the scores of their seats."""
    return tuple(
        score + sum(part.amount for part in points if part.seat == seat)
        for seat, score in enumerate(scores)
    )


class Take(SeatMove, frozen=True):
    pebbles: tuple[str, ...]

    def words(self) -> str:
        return f"take {' '.join(self.pebbles)}"

    def describe(self, names: Names) -> Phrase:
        return msg("took {pebbles}", pebbles=all_of(SHADES[shade] for shade in self.pebbles))


class Hand(Struct, frozen=True):
    """The draft: the pebbles that have been tapped so far."""

    pebbles: tuple[str, ...] = ()


class Taking(Entry[State, Hand]):
    id = "pebbles"  # saved with each draft
    blank = Hand()  # the draft before the first tap

    def prompt(self, context: EntryContext[State], draft: Hand) -> Prompt:
        seat, pot = context.state.turns.seat, context.state.pot
        options = [Option(shade, label) for shade, label in SHADES.items()]
        empty = "" if draft.pebbles else msg("Take a pebble first")
        options.append(Option("done", msg("Done"), refusal=empty, tone="primary", control="done"))
        question = msg("{name} · take pebbles", name=context.timeline.names[seat])
        hint = msg_n("{n} pebble in the pot", "{n} pebbles in the pot", pot - len(draft.pebbles))
        return Prompt((seat,), question, tuple(options), hint)

    def choose(self, context: EntryContext[State], draft: Hand, choice: Choice) -> Outcome[Hand]:
        if choice.id in SHADES:
            draft = Hand((*draft.pebbles, choice.id))
            if len(draft.pebbles) < HANDFUL:
                return Outcome(draft)
        return Outcome(self.blank, (Take(context.state.turns.seat, draft.pebbles),))

    def fits(self, context: EntryContext[State], draft: Hand) -> bool:
        """Keep a half-entered handful through a correction or an amendment."""
        return True


class PebbleRules(Rules[State]):
    def read(self, words: Words, setup: Setup) -> Move:
        if words.accept("adjust"):
            return read_adjust(words)
        if words.accept("set"):
            words.one_of("turn")
            return read_set_turn(words)
        seat = words.seat()
        if words.one_of("take", "missed") == "missed":
            return Missed(seat)
        return Take(seat, words.several(lambda: words.one_of(*WORTH)))

    def start(self, setup: Setup) -> State:
        seats = len(setup.players)
        return State(setup.players, 5 * seats, (0,) * seats, Turns(seats))

    def apply(self, state: State, move: Move) -> Applied[State]:
        if isinstance(move, SetTurn):
            return replace(state, turns=state.turns.given_to(move.player)), ()
        if isinstance(move, Adjust):
            return replace(state, scores=with_points(state.scores, move.itemised)), move.itemised
        assert isinstance(move, SeatMove)  # `read` and the entry make no other kind
        if state.turns.over:
            raise IllegalMove(msg("The game is over"))
        if move.seat != state.turns.seat:
            raise not_their_turn(state.names[state.turns.seat], state.names[move.seat])
        pebbles = move.pebbles if isinstance(move, Take) else ()
        if len(pebbles) > HANDFUL:
            raise IllegalMove(msg("A handful is at most three pebbles"))
        points = [Points(move.seat, WORTH[shade], PEBBLES, SHADES[shade]) for shade in pebbles]
        if len(set(pebbles)) > 1:
            points.append(Points(move.seat, 1, MIXED, MIXED.label))
        scores = with_points(state.scores, points)
        pot = max(0, state.pot - len(pebbles))
        turns = state.turns if pot else state.turns.triggered("finish-round")
        return State(state.names, pot, scores, turns.advanced()), tuple(points)

    def standing(self, state: State) -> Standing:
        if state.turns.over:
            ranks = ranked([(score,) for score in state.scores])
            return Standing(state.turns.current, state.scores, None, ranks=ranks)
        return Standing(state.turns.current, state.scores, "action", (state.turns.seat,))

    def sources(self, state: State) -> tuple[Source, ...]:
        return PEBBLES, MIXED

    def gap(self, state: State) -> Move | None:
        return None if state.turns.over else Missed(state.turns.seat)

    def entry(self, state: State) -> AnyEntry:
        return Taking()

    def side_actions(self, context: EntryContext[State]) -> list[SideAction]:
        return [SideAction("turn", msg("Whose turn"), entry=WhoseTurn()), ADJUST]


GAME = Game("pebbles", Description("Pebbles", {"": Mode(range(1, 13))}), PebbleRules())
