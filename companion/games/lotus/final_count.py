"""What is counted at the end of a Lotus game whose moves were not all logged."""

from companion.engine.moves import Source
from companion.games.lotus import scoring
from companion.games.lotus.state import FLOWERS, SIZES, TOKEN, State, flower_name
from companion.messages import msg
from companion.pad.final_count import CountPlan
from companion.pad.moves import Share
from companion.pad.sheet import Prize, Prizes, SheetRow

_PETALS = SheetRow(
    scoring.PETALS,
    msg("How many cards from completed flowers?"),
    msg("Each petal card from the flowers that a player picked is worth 1 point."),
    "lotus/count-petals",
    grows="pieces",
)
_EQUAL_TOKENS = SheetRow(
    scoring.TOKENS,
    msg("How many tokens? Count the tokens, not their points"),
    msg("Type how many scoring tokens the player has. Each is worth {points}.", points=TOKEN),
    "lotus/count-tokens",
    TOKEN,
    grows="pieces",
)
_PRINTED_TOKENS = SheetRow(
    scoring.TOKENS,
    msg("How many points? Add up the numbers on the tokens"),
    msg("Type the tokens' total, or each token's value with Plus between them."),
    "lotus/count-tokens",
    grows="pieces",
)
_PLUCKED = SheetRow(
    scoring.PLUCKED,
    msg("How many cards taken with Pluck?"),
    msg("Each petal that a player took with the Pluck power is worth 1 point."),
    "lotus/count-plucked",
    grows="pieces",
)
_WINTER = SheetRow(
    scoring.WINTER_EFFECTS,
    msg("How many points won or lost by Winter cards?"),
    msg("Type the points that the Winter Lotus cards gave or took away."),
    "lotus/winter",
)
_CARDS_LEFT = SheetRow(
    Source("cards", msg("Cards left")),
    msg("A tie! How many cards in hand and deck together?"),
    msg("Of those who tie, whoever has the most cards in their hand and deck together wins."),
    "lotus/count-cards",
    grows="",
)
_UNFINISHED = SheetRow(
    scoring.UNFINISHED,
    msg("Tap who controls it, then its petals"),
    msg(
        "For each flower still in the garden, tap whoever has the most symbols and guardians on "
        "it, or all who tie, and then how many petals it has. The Elder counts 2. Leave out a "
        "flower that nobody controls. The device shares out the points, so leave the cards there."
    ),
    "lotus/count-unfinished",
)
_FLOWERS = tuple(
    Prize(
        Source(flower, flower_name(at)),
        SIZES[at] - 1,
        msg("{flower}: how many petals?", flower=flower_name(at)),
    )
    for at, flower in enumerate(FLOWERS)
)


def plan_of(state: State) -> CountPlan:
    """Return the rows to count under these rules, with the garden as it was last logged."""
    switches = state.switches
    tokens = _EQUAL_TOKENS if switches.reward == "token-or-power" else _PRINTED_TOKENS
    sources = scoring.sources_in_play(switches, state.mode)
    garden = tuple(
        Share(prize.source, len(flower.petals), flower.leaders(len(state.players)))
        for prize, flower in zip(_FLOWERS, state.garden, strict=True)
    )
    shared = switches.unfinished_tie == "share"
    question = msg("Who controls each flower that is left at the end?")
    return CountPlan(
        tuple(row for row in (_PETALS, tokens, _PLUCKED, _WINTER) if row.source in sources),
        Prizes(_UNFINISHED, question, msg("No flower scores"), _FLOWERS, shared, garden),
        _CARDS_LEFT if scoring.breaks_ties_by_cards(state) else None,
        tie_break=msg("Tied on points: most cards left wins"),
        in_pieces=True,
    )
