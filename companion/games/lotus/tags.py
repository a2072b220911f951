"""The cards that can be tagged. Stored meanings read "petal COLOUR FLOWER CARD"."""

from companion.engine.playable import TagFace, TagSet
from companion.games.lotus.state import FLOWERS, WILDFLOWERS
from companion.messages import msg

_FLOWER_NAMES = (msg("Iris"), msg("Primrose"), msg("Cherry"), msg("Lily"), msg("Lotus"))
_FLOWERS = tuple(zip(FLOWERS, _FLOWER_NAMES, strict=True))
_USE = msg("scan it on the Lotus play screen, as it is laid")
# The copies of any one face are not known, only these sums.
_SINGLES, _DOUBLES = 26, 5
_DECKS = (
    ("yellow", msg("Yellow"), "lotus/butterfly", (243, 194, 80)),
    ("red", msg("Red"), "lotus/ladybug", (244, 120, 104)),
    ("blue", msg("Blue"), "lotus/dragonfly", (96, 182, 238)),
    ("green", msg("Green"), "lotus/caterpillar", (95, 207, 154)),
)


def _faces(colour: str) -> tuple[TagFace, ...]:
    return tuple(
        TagFace(
            f"petal {colour} {flower} {card}", label, f"lotus/petal-{flower}", most, card, marks
        )
        for flower, name in _FLOWERS
        for card, label, most, marks in (
            ("single", msg("{flower} single", flower=name), _SINGLES, 1),
            ("double", msg("{flower} double", flower=name), _DOUBLES, 2),
        )
    )


_WILD = tuple(
    TagFace(f"petal wild {flower} wild", name, f"lotus/petal-{flower}") for flower, name in _FLOWERS
)

TAG_SETS = (
    *(
        TagSet(colour, title, _faces(colour), _USE, _SINGLES + _DOUBLES, art=insect, colour=tint)
        for colour, title, insect, tint in _DECKS
    ),
    TagSet("wild", msg("Wildflowers"), _WILD, _USE, WILDFLOWERS, art="lotus/petal-cherry"),
)
