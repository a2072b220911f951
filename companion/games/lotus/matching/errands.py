"""Everything that can be put right on a Lotus table."""

from companion.engine.corrections import ADJUST, TheEnd, WhoseTurn
from companion.engine.entry import AnyEntry, SideAction
from companion.engine.joining import copying
from companion.engine.moves import Move
from companion.games.lotus.card_draw import cards_to_draw
from companion.games.lotus.corrections import SetCards
from companion.games.lotus.entry.draft import BEDS
from companion.games.lotus.matching.cards import CardsEditor, end_in_step
from companion.games.lotus.matching.flower import FlowerEditor
from companion.games.lotus.matching.powers import PowersEditor
from companion.games.lotus.state import ACTIONS, FLOWERS, SIZES, State, flower_name
from companion.messages import msg, msg_n


def _cut_short(state: State, seat: int) -> list[Move]:
    """The player whose turn is over will have drawn; it is counted as from the deck."""
    player, mover = state.player, state.turns.seat
    drawn = min(cards_to_draw(state), player.deck)
    if seat == mover or state.turns.over or not drawn:
        return []
    return [
        SetCards("hand", mover, player.hand + drawn),
        SetCards("deck", mover, player.deck - drawn),
        *end_in_step(state, {mover: player.deck - drawn}),
    ]


def copy_of_the_table(state: State) -> AnyEntry:
    """Powers come first, since they say who has an Elder to place."""
    flowers = map(FlowerEditor, range(len(FLOWERS)))
    table: list[AnyEntry] = [PowersEditor(), *flowers, CardsEditor(ends=False)]
    return copying(state.joining, table, len(state.players), ACTIONS)


def side_actions(state: State) -> list[SideAction]:
    flowers = (
        SideAction(
            BEDS[at],
            flower_name(at),
            msg_n(
                "{laid} of {n} petal", "{laid} of {n} petals", SIZES[at], laid=len(flower.petals)
            ),
            FlowerEditor(at),
            art=f"lotus/flower-{FLOWERS[at]}",
        )
        for at, flower in enumerate(state.garden)
    )
    return [
        *flowers,
        SideAction(
            "Cards",
            msg("Cards"),
            msg("Decks, hands and wildflowers"),
            CardsEditor(),
            art="lotus/deck",
        ),
        SideAction(
            "Powers", msg("Powers"), msg("Who holds which"), PowersEditor(), art="lotus/elder"
        ),
        SideAction(
            "turn",
            msg("Whose turn"),
            state.player.name,
            WhoseTurn(ACTIONS, _cut_short),
            art="icons/person",
        ),
        SideAction("end", msg("The end"), msg("Triggered or not"), TheEnd(), art="icons/trophy"),
        ADJUST,
    ]
