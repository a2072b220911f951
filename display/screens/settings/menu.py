"""The menu for everything that is not a game."""

from functools import partial

from companion.games import GAMES
from display.navigation import Screen
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screens.looks import FOLDERS, look
from display.screens.settings.hardware_test import HardwareTest
from display.screens.settings.picture import PictureSettings
from display.screens.settings.power import ShutDown
from display.screens.settings.reader import reader_state
from display.screens.settings.settings_fault import SettingsFault
from display.screens.settings.tile import tile
from display.screens.tags.overview import TagsOverview


class SettingsMenu(Screen):
    def build(self, scene: Scene) -> None:
        ctx, gold = self.ctx, theme.GOLD
        reader, waves, colour = reader_state(ctx)
        entries = [
            *(
                ("box", "My box", f"The numbers printed in {game.title}", my_box, gold)
                for game in GAMES.values()
                if game.id in FOLDERS and (my_box := look(game.id).my_box)
            ),
            ("enlightenment", "Screen", "Turn it, or set its brightness", PictureSettings, gold),
            (waves, "Cards and tags", reader, TagsOverview, colour),
            ("hand", "Hardware test", "See touches, presses and scans", HardwareTest, gold),
        ]
        if ctx.settings_fault:
            entries.append(
                ("cross", "Settings file", "It has an error", SettingsFault, theme.ALERT)
            )
        if ctx.device.can_power_off:
            entries.append(("power", "Shut down", "Before pulling the plug", ShutDown, gold))
        scene.title("Settings")
        cells = BODY.grid(2, -(-len(entries) // 2))
        for (icon, label, note, screen, accent), cell in zip(entries, cells, strict=False):
            tile(scene, cell, icon, label, note, partial(screen, ctx), accent)
        scene.back()
