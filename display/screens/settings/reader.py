"""Showing the card reader's state."""

from display.context import Context
from display.scene import Scene, theme
from display.scene.geometry import TITLE, Rect
from display.scene.theme import Colour


def reader_state(ctx: Context) -> tuple[str, str, Colour]:
    """Words, an icon and a colour."""
    if not ctx.device.reader_kind:
        return "No reader is set up", "no-waves", theme.MUTED
    if ctx.hardware.get("reader") == "connected":
        return "Reader connected", "waves", theme.GOOD
    if ctx.hardware.get("reader") == "garbled":
        return "Wrong kind of reader", "no waves", theme.ALERT
    return "Reader not connected", "no-waves", theme.ALERT


def reader_mark(scene: Scene, ctx: Context, rect: Rect) -> None:
    """The icon alone, and nothing on a device without a reader."""
    if ctx.device.reader_kind:
        scene.icon(rect, *reader_state(ctx)[1:])


def reader_title(scene: Scene, ctx: Context, title: str) -> None:
    words, icon, colour = reader_state(ctx)
    left, middle, right = TITLE.inset(6, 8).split(0, 190, 26, gap=8)
    scene.text(left, title, 28, bold=True)
    scene.text(middle, words, 17, colour, align="right")
    scene.icon(right, icon, colour)


def reader_news(before: str | None, state: str) -> str:
    """What to announce when the state changes; a reader that is there from the start is no news."""
    if state == "missing":
        return "The card reader is not connected. Play goes on by touch" if before != state else ""
    return "The card reader is connected" if before == "missing" else ""
