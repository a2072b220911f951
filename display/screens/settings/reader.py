"""Showing the card reader's state."""

from companion.messages import Phrase, msg
from display.context import Context
from display.scene import Scene, theme
from display.scene.geometry import TITLE, Rect
from display.scene.theme import Colour


def reader_state(ctx: Context) -> tuple[Phrase, str, Colour]:
    """Return the words, icon and colour that show the reader's state."""
    if not ctx.device.reader_kind:
        return msg("No reader is set up"), "no-waves", theme.MUTED
    match ctx.hardware.get("reader"):
        case "connected":
            return msg("Reader connected"), "waves", theme.GOOD
        case "garbled":
            return msg("Reader not understood"), "no-waves", theme.ALERT
    return msg("Reader not connected"), "no-waves", theme.ALERT


def reader_mark(scene: Scene, ctx: Context, rect: Rect) -> None:
    """Draw the icon for the reader's state, if the device has a reader."""
    if ctx.device.reader_kind:
        _, icon, colour = reader_state(ctx)
        scene.icon(rect, icon, colour)


def reader_title(scene: Scene, ctx: Context, title: Phrase) -> None:
    """Draw a screen's title, with the reader's state on the right."""
    words, icon, colour = reader_state(ctx)
    left, middle, right = TITLE.inset(6).split(0, 200, 26, gap=8)
    scene.text(left, title, 28, bold=True)
    scene.text(middle, words, 17, colour, align="right", wrap=True)
    scene.icon(right, icon, colour)


def reader_news(before: str | None, state: str) -> Phrase:
    """Return what to announce when the state changes. A reader found at the start is no news."""
    if state == before:
        return ""
    if state == "missing":
        return msg("The card reader is not connected. Play goes on by touch")
    if state == "garbled":
        return msg("The reader sends no card that can be read. Try Settings, Hardware")
    return msg("The card reader is connected") if before == "missing" else ""
