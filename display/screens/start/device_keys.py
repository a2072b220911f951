"""The device's own corner of Home."""

from functools import partial

from companion.messages import msg, msg_n
from companion.storage.exposure import exposure
from display import places
from display.context import Context
from display.scene import Scene, theme
from display.scene.geometry import TITLE
from display.scene.items import Text
from display.screens.settings.panel import turn
from display.screens.settings.reader import reader_mark

_MANY_GAMES = 10


def device_keys(scene: Scene, ctx: Context) -> None:
    room = TITLE.trim(left=330)
    if ctx.device.can_power_off:
        room, cell = room.split(0, 64)
        scene.key(msg("Shut down"), cell, places.ShutDown(), icon="power", style="quiet")
    if ctx.rotation % 180 and not ctx.store.players.recent(1):
        # A portrait panel may be mounted either way up, so this reads both ways.
        room, cell = room.split(0, 260)
        label = msg("Turn the screen")
        scene.box(cell, theme.GOLD)
        scene.icon(cell.at(14, 12, 32, 32), "turn", theme.INK)
        for flipped, line in enumerate(cell.trim(left=52, top=3, right=8, bottom=3).rows(2, 0)):
            words = scene.say(label)
            scene.add(Text(line, words, 19, theme.INK, True, "centre", flipped=bool(flipped)))
        scene.zone(label, cell, partial(turn, ctx, 180))
    elif ctx.device.setup and (games := exposure(ctx.store.folder).games) >= _MANY_GAMES:
        room, cell = room.split(0, 260)
        label = msg_n("{n} game has no backup", "{n} games have no backup", games)
        stick = places.Stick()
        scene.key(label, cell, stick, name="Back up", picture="icons/stick", style="quiet", size=16)
    reader_mark(scene, ctx, room.trim(top=14, right=10).right(28).top(28))
