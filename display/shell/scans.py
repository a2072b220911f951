"""From a tag on the reader to an action on the screen."""

from companion.tags.book import TagBook
from display.navigation import Destination
from display.scene import Scene
from display.screen import Screen


def take_scan(screen: Screen, scene: Scene, tag: str) -> Destination:
    scan = TagBook(screen.ctx.store).identify(tag)
    action = screen.scanned(scan) or (scan.control and scene.action_of(scan.control))
    return (action or scan.refuse)()
