"""How each game is drawn: the one place in this package where a game is named."""

from functools import cache

from display.views.pad.style import with_pad
from display.views.style import GameStyle


@cache
def style_of(game: str) -> GameStyle:
    """Imported when first asked for, so that a resumed game loads only its own drawing."""
    match game:
        case "lotus":
            from display.games.lotus.style import STYLE
        case "mandala-stones":
            from display.games.mandala.style import STYLE
        case "other":
            from display.games.other.style import STYLE
        case _:
            return GameStyle()
    return with_pad(STYLE)
