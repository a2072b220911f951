"""What can be tagged: cards, stored as "petal COLOUR FLOWER CARD", and actions, as "lotus …"."""

from companion.engine.tags import TagFace, TagSet
from companion.games.lotus.state import FLOWERS, POWERS, WILDFLOWERS, flower_name
from companion.messages import Phrase, msg

_FLOWERS = tuple((flower, flower_name(at)) for at, flower in enumerate(FLOWERS))
_USE = msg("scan it on the Lotus play screen, as it is laid")
# The cards of each kind in a deck. How many there are of each flower is not certain.
_SINGLES, _DOUBLES = 26, 5
COLOUR_NAMES = {
    "yellow": msg("Yellow"),
    "red": msg("Red"),
    "blue": msg("Blue"),
    "green": msg("Green"),
}
# The tint and the symbol of each colour.
INSECTS = {
    "yellow": ((243, 194, 80), "lotus/butterfly"),
    "red": ((244, 120, 104), "lotus/ladybug"),
    "blue": ((96, 182, 238), "lotus/dragonfly"),
    "green": ((95, 207, 154), "lotus/caterpillar"),
}
_WILD = tuple(
    TagFace(f"petal wild {flower} wild", name, f"lotus/petal-{flower}") for flower, name in _FLOWERS
)


def points_id(flower: int, step: int) -> str:
    """Return the id of the option that changes the points of the device's reward for a flower."""
    return f"Computer points {FLOWERS[flower]} {step:+d}"


_MORE, _LESS = ([points_id(at, step) for at in range(len(FLOWERS))] for step in (1, -1))
# An action tag's words, label, art and option ids. It chooses the first of those that is on offer.
_Action = tuple[str, Phrase, str, tuple[str, ...]]
_ACTIONS: tuple[_Action, ...] = (
    *(
        (
            f"guardian {flower}",
            msg("Guardian to {flower}", flower=name),
            f"lotus/guard-{flower}",
            ("From supply", f"{flower.capitalize()} guardian"),
        )
        for flower, name in _FLOWERS
    ),
    *(
        (
            f"from {flower}",
            msg("From {flower}", flower=name),
            f"lotus/from-{flower}",
            (f"From {flower.capitalize()}",),
        )
        for flower, name in _FLOWERS
    ),
    ("exchange", msg("Exchange"), "lotus/exchange", ("Exchange",)),
    ("pass", msg("Pass"), "lotus/pass", ("Pass",)),
    ("token", msg("Scoring token"), "lotus/token", ("Token",)),
    ("elder", POWERS["elder"], "lotus/elder", ("Take elder", "Elder")),
    ("enlightenment", POWERS["enlightenment"], "lotus/enlightenment", ("Take enlightenment",)),
    ("growth", POWERS["growth"], "lotus/growth", ("Take growth",)),
    ("pluck", POWERS["pluck"], "lotus/pluck", ("Take pluck", "Pluck")),
    ("plus", msg("One point more"), "icons/plus", ("Points plus", *_MORE)),
    ("minus", msg("One point less"), "icons/minus", ("Points minus", *_LESS)),
)
_SOLO: tuple[_Action, ...] = (
    ("winter card", msg("Winter card"), "lotus/winter", ("Winter card",)),
    ("winter effect", msg("Winter's effect"), "icons/pencil", ("Winter effect",)),
    ("winter points", msg("Points"), "icons/sum", ("Winter points",)),
    ("my points", msg("The points are mine"), "icons/person", ("For 1",)),
)
# The option ids of each action tag, by its meaning.
OPTIONS_BY_MEANING = {f"lotus {words}": options for words, _, _, options in (*_ACTIONS, *_SOLO)}


def _deck(colour: str) -> TagSet:
    """Return the tags for the deck of one colour: a single and a double of each flower."""
    faces = []
    for flower, name in _FLOWERS:
        meaning, art = f"petal {colour} {flower}", f"lotus/petal-{flower}"
        single, double = msg("{flower} single", flower=name), msg("{flower} double", flower=name)
        faces.append(TagFace(f"{meaning} single", single, art, _SINGLES, "single", marks=1))
        faces.append(TagFace(f"{meaning} double", double, art, _DOUBLES, "double", marks=2))
    tint, insect = INSECTS[colour]
    total = _SINGLES + _DOUBLES
    return TagSet(colour, COLOUR_NAMES[colour], tuple(faces), _USE, total, art=insect, colour=tint)


def _action_set(name: str, title: Phrase, actions: tuple[_Action, ...], art: str) -> TagSet:
    faces = tuple(TagFace(f"lotus {words}", label, picture) for words, label, picture, _ in actions)
    use = msg("scan it on the Lotus play screen, when that can be chosen")
    return TagSet(name, title, faces, use, printable=True, art=art)


TAG_SETS = (
    *map(_deck, INSECTS),
    TagSet("wild", msg("Wildflowers"), _WILD, _USE, WILDFLOWERS, art="lotus/petal-cherry"),
    _action_set("actions", msg("Actions"), _ACTIONS, "lotus/guardian"),
    _action_set("winter", msg("Winter"), _SOLO, "lotus/winter"),
)
