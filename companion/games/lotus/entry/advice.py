"""Advice, for those who ask for it. It only ever points to a flower that the player would win."""

from companion.games.lotus import moves
from companion.games.lotus.entry import reading
from companion.games.lotus.entry.draft import Turn
from companion.games.lotus.state import SIZES, State, flower_name
from companion.messages import Phrase, msg_n


def advice(state: State, draft: Turn) -> Phrase:
    seat, laid = state.turns.seat, tuple(card.kind for card in draft.play)
    for at in [draft.play[0].flower] if laid else reversed(range(len(SIZES))):
        more = state.lacks(at) - len(laid)
        done = reading.after(state, moves.Play(seat, at, (*laid, *["single"] * more)))
        if more and done and done.rewards == (seat,):
            return msg_n(
                "With {n} more single, you would pick and control the {flower}",
                "With {n} more singles, you would pick and control the {flower}",
                more,
                flower=flower_name(at),
            )
    return ""
