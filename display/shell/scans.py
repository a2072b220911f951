"""From a tag on the reader to an action on the screen."""

from companion.wording import sentence
from display.navigation import Destination, Screen
from display.scene import Scene
from display.tags import Badge, Control, ObjectiveCard, PetalCard, ScanError, TagBook

_USES = {
    PetalCard: "scan it on the Lotus play screen, as it is laid",
    ObjectiveCard: "scan it at the end of Mandala Stones",
    Badge: "scan it at New game, to take a seat",
    Control: "it has nothing to do just now",
}


def take_scan(screen: Screen, scene: Scene, tag: str) -> Destination:
    scan = TagBook(screen.ctx.store).identify(tag)
    action, meaning = screen.scanned(scan), scan.meaning
    if not action and isinstance(meaning, Control):
        action = scene.action_of(meaning.name)
    if action:
        return action()
    if meaning is None:
        raise ScanError(f"Unknown tag {tag}. Tags are enrolled in Settings, under Cards and tags")
    raise ScanError(f"{sentence(str(meaning))}: {_USES[type(meaning)]}")
