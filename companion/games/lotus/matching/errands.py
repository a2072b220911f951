"""Everything that can be put right on a Lotus table."""

from companion.engine.corrections import TheEnd, WhoseTurn
from companion.engine.entry import AnyEntry
from companion.engine.joining import copying
from companion.engine.moves import Move
from companion.engine.playable import ADJUST, Errand
from companion.games.lotus import moves
from companion.games.lotus.card_draw import cards_to_draw
from companion.games.lotus.entry.draft import BEDS
from companion.games.lotus.matching.cards import SetCounts, end_in_step
from companion.games.lotus.matching.flower import SetFlower
from companion.games.lotus.matching.powers import SetPowers
from companion.games.lotus.state import ACTIONS, FLOWERS, SIZES, State, flower_name
from companion.messages import msg, msg_n


def _cut_short(state: State, seat: int) -> list[Move]:
    """The player whose turn is over will have drawn; it is counted as from the deck."""
    player, mover = state.player, state.turns.seat
    drawn = min(cards_to_draw(state), player.deck)
    if seat == mover or state.turns.over or not drawn:
        return []
    return [
        moves.SetCards("hand", mover, player.hand + drawn),
        moves.SetCards("deck", mover, player.deck - drawn),
        *end_in_step(state, {mover: player.deck - drawn}),
    ]


def copy_of_the_table(state: State) -> AnyEntry:
    """Powers come first, since they say who has an Elder to place."""
    flowers = map(SetFlower, range(len(FLOWERS)))
    table: list[AnyEntry] = [SetPowers(), *flowers, SetCounts(ends=False)]
    return copying(state.joining, table, len(state.players), ACTIONS)


def errands(state: State) -> list[Errand]:
    flowers = (
        Errand(
            BEDS[at],
            flower_name(at),
            msg_n(
                "{laid} of {n} petal", "{laid} of {n} petals", SIZES[at], laid=len(flower.petals)
            ),
            SetFlower(at),
            art=f"lotus/flower-{FLOWERS[at]}",
        )
        for at, flower in enumerate(state.garden)
    )
    return [
        *flowers,
        Errand(
            "Cards",
            msg("Cards"),
            msg("Decks, hands and wildflowers"),
            SetCounts(),
            art="lotus/deck",
        ),
        Errand("Powers", msg("Powers"), msg("Who holds which"), SetPowers(), art="lotus/elder"),
        Errand(
            "turn",
            msg("Whose turn"),
            state.player.name,
            WhoseTurn(ACTIONS, _cut_short),
            art="icons/person",
        ),
        Errand("end", msg("The end"), msg("Triggered or not"), TheEnd(), art="icons/trophy"),
        ADJUST,
    ]
