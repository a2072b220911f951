"""How the panel is turned and lit, as the store keeps it."""

from display.context import Context

TENTHS = range(1, 11)  # the levels of brightness


def turn(ctx: Context, by: int) -> None:
    """Turn the picture clockwise by so many degrees, and save the new angle."""
    rotation = (ctx.rotation + by) % 360
    ctx.store.preferences.put({"rotation": str(rotation)})
    ctx.rotation = rotation


def saved_brightness(ctx: Context) -> float:
    """Return the saved brightness or, if there is no valid one, that of the settings file."""
    levels = {str(tenths / 10): tenths / 10 for tenths in TENTHS}
    return levels.get(ctx.store.preferences.get("brightness"), ctx.settings.display.brightness)
