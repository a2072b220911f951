"""The options that several prompts share, so that each means the same everywhere."""

from functools import lru_cache
from typing import Any

from companion.engine.moves import Move
from companion.engine.prompts import Option
from companion.games.mandala.pieces import COLOUR_NAMES, stone_art, stones_in_words
from companion.games.mandala.state import COLOURS, Tower
from companion.messages import Phrase, capitalised, msg


@lru_cache(maxsize=16)
def colours(refusal: Phrase = "", fix: Move | None = None) -> tuple[Option, ...]:
    return tuple(
        Option(
            colour,
            capitalised(COLOUR_NAMES[colour]),
            art=stone_art(colour),
            refusal=refusal,
            fix=fix,
            likely=colour == "red",
            control=colour,
        )
        for colour in COLOURS
    )


@lru_cache(maxsize=64)
def tower(at: int, stones: Tower, chosen: bool = False, **rest: Any) -> Option:
    return Option(
        f"tower {at + 1}",
        msg("Tower {tower}", tower=at + 1),
        stones_in_words(stones) or msg("empty"),
        art=stone_art(stones[-1]) if stones else "mandala/tower-space",
        tone="chosen" if chosen else "plain",
        control=f"slot{at + 1}",
        **rest,
    )
