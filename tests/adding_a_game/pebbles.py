"""Pebbles, a made-up game that shows all that a new game needs. It has no drawing code.

The pot starts with five pebbles for each player. On your turn, take one to three, each light or
dark. A light one scores 1 and a dark one 2, and a handful with both scores 1 more. The round in
which the pot empties is the last.
"""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.corrections import WhoseTurn
from companion.engine.entry import Entry, Outcome, SideAction
from companion.engine.game import Description, Game, Rules
from companion.engine.moves import IllegalMove, Missed, Points, SeatMove, SetTurn, Source
from companion.engine.notation import read_set_turn
from companion.engine.prompts import Option, Prompt
from companion.engine.setup import Mode
from companion.engine.standing import Standing, ranked
from companion.engine.turns import Turns
from companion.messages import all_of, msg, msg_n

WORTH = {"light": 1, "dark": 2}
SHADES = {"light": msg("Light"), "dark": msg("Dark")}
HANDFUL = 3
PEBBLES, MIXED = Source("pebbles", msg("Pebbles")), Source("mixed", msg("Mixed handfuls"))


class State(Struct, frozen=True):
    pot: int
    scores: tuple[int, ...]
    turns: Turns


class Take(SeatMove, frozen=True):
    pebbles: tuple[str, ...]

    def words(self):
        return f"take {' '.join(self.pebbles)}"

    def describe(self, names):
        return msg("took {pebbles}", pebbles=all_of(SHADES[shade] for shade in self.pebbles))


class Hand(Struct, frozen=True):
    """The draft."""

    pebbles: tuple[str, ...] = ()


class Taking(Entry):
    id, blank = "pebbles", Hand()

    def prompt(self, context, draft):
        seat, pot = context.state.turns.seat, context.state.pot
        options = [Option(shade, label) for shade, label in SHADES.items()]
        empty = "" if draft.pebbles else msg("Take a pebble first")
        options.append(Option("done", msg("Done"), refusal=empty, tone="primary", control="done"))
        question = msg("{name} · take pebbles", name=context.timeline.names[seat])
        hint = msg_n("{n} pebble in the pot", "{n} pebbles in the pot", pot - len(draft.pebbles))
        return Prompt((seat,), question, tuple(options), hint)

    def choose(self, context, draft, choice):
        if choice.id in SHADES:
            draft = Hand((*draft.pebbles, choice.id))
            if len(draft.pebbles) < HANDFUL:
                return Outcome(draft)
        return Outcome(self.blank, (Take(context.state.turns.seat, draft.pebbles),))

    def fits(self, context, draft):
        return True


class PebbleRules(Rules):
    def read(self, words, setup):
        if words.accept("set"):
            words.one_of("turn")
            return read_set_turn(words)
        seat = words.seat()
        if words.one_of("take", "missed") == "missed":
            return Missed(seat)
        return Take(seat, words.several(lambda: words.one_of(*WORTH)))

    def start(self, setup):
        seats = len(setup.players)
        return State(5 * seats, (0,) * seats, Turns(seats))

    def apply(self, state, move):
        if isinstance(move, SetTurn):
            return replace(state, turns=state.turns.given_to(move.player)), ()
        if state.turns.over or move.seat != state.turns.seat:
            raise IllegalMove(msg("It is not that player's turn"))
        pebbles = move.pebbles if isinstance(move, Take) else ()
        if len(pebbles) > HANDFUL:
            raise IllegalMove(msg("A handful is at most three pebbles"))
        points = [Points(move.seat, WORTH[shade], PEBBLES, SHADES[shade]) for shade in pebbles]
        if len(set(pebbles)) > 1:
            points.append(Points(move.seat, 1, MIXED, MIXED.label))
        scores = list(state.scores)
        scores[move.seat] += sum(part.amount for part in points)
        pot = max(0, state.pot - len(pebbles))
        turns = state.turns if pot else state.turns.triggered("finish-round")
        return State(pot, tuple(scores), turns.advanced()), tuple(points)

    def standing(self, state):
        if state.turns.over:
            ranks = ranked([(score,) for score in state.scores])
            return Standing(state.turns.current, state.scores, None, ranks=ranks)
        return Standing(state.turns.current, state.scores, "action", (state.turns.seat,))

    def sources(self, state):
        return PEBBLES, MIXED

    def gap(self, state):
        return None if state.turns.over else Missed(state.turns.seat)

    def entry(self, state):
        return Taking()

    def side_actions(self, context):
        return [SideAction("turn", msg("Whose turn"), entry=WhoseTurn())]


GAME = Game("pebbles", Description("Pebbles", {"": Mode(range(1, 13))}), PebbleRules())
