"""What is counted at the end of a Lotus game whose moves were not all logged."""

from companion.engine.moves import Source
from companion.games.lotus import scoring
from companion.games.lotus.state import FLOWERS, SIZES, TOKEN, State, flower_name
from companion.messages import msg
from companion.pad.final_count import CountPlan
from companion.pad.moves import Share
from companion.pad.sheet import Prize, Prizes, SheetRow

# To enter a number above one of these limits, the players start it with Plus.
_MOST_PETALS, _MOST_TOKENS, _MOST_PLUCKED, _MOST_CARDS = 99, 19, 9, 39

_PETALS = SheetRow(
    scoring.PETALS,
    msg("Count every card in the pile"),
    msg("Each petal card from the flowers that a player picked is worth 1 point."),
    "lotus/count-petals",
    most=_MOST_PETALS,
)
_EQUAL_TOKENS = SheetRow(
    scoring.TOKENS,
    msg("How many tokens?"),
    msg("Type how many scoring tokens the player has. Each is worth {points}.", points=TOKEN),
    "lotus/count-tokens",
    TOKEN,
    _MOST_TOKENS,
)
_PRINTED_TOKENS = SheetRow(
    scoring.TOKENS,
    msg("Add up what is printed on them"),
    msg("Type the tokens' total, or each token's value with Plus between them."),
    "lotus/count-tokens",
)
_PLUCKED = SheetRow(
    scoring.PLUCKED,
    msg("How many? Above 9, start with +"),
    msg("Each petal that a player took with the Pluck power is worth 1 point."),
    "lotus/count-plucked",
    most=_MOST_PLUCKED,
)
_WINTER = SheetRow(
    scoring.WINTER_EFFECTS,
    msg("Points won or lost by them"),
    msg("Type the points that the Winter Lotus cards gave or took away."),
    "lotus/winter",
)
_CARDS_LEFT = SheetRow(
    Source("cards", msg("Cards left")),
    msg("A tie! Count hand and deck"),
    msg("Of those who tie, whoever has the most cards in their hand and deck together wins."),
    "lotus/count-cards",
    most=_MOST_CARDS,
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
    Prize(Source(flower, flower_name(at)), SIZES[at] - 1) for at, flower in enumerate(FLOWERS)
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
    return CountPlan(
        tuple(row for row in (_PETALS, tokens, _PLUCKED, _WINTER) if row.source in sources),
        Prizes(_UNFINISHED, scoring.UNFINISHED.label, _FLOWERS, shared, garden),
        _CARDS_LEFT if scoring.breaks_ties_by_cards(state) else None,
        tie_break=msg("Tied on points: most cards left wins"),
        in_pieces=True,
    )
