"""The menu for everything that is not a game."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games import GAMES
from companion.languages import NAMES
from companion.messages import Phrase, msg
from display import places
from display.context import Context
from display.navigation import Action
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.scene.theme import Colour
from display.screen import Screen
from display.screens.common.posters import BLUE, PINK, VIOLET, tile
from display.screens.settings.reader import reader_state


class Item(NamedTuple):
    icon: str
    label: Phrase
    action: Action  # a place, or a function that flips a switch
    colour: Colour
    note: Phrase = ""  # its state in a word or two


def _items(ctx: Context) -> Iterator[Item]:
    """Gold is for play, blue for what is plugged in, violet for the device itself."""
    setup = ctx.device.setup
    for game in GAMES.values():
        if game.box_numbers:
            yield Item("box", msg("My box"), places.MyBox(game.id), theme.GOLD, game.about.title)
    yield Item("tag", msg("Cards and tags"), places.Tags(), theme.GOLD)
    if ctx.phones:
        state = msg("On") if ctx.phones.serving else msg("Off")
        yield Item("phone", msg("Phones"), places.Phones(), theme.GOLD, state)
    yield Item("globe", msg("Language"), places.Language(), theme.GOLD, NAMES[ctx.language.code])
    yield Item("sun", msg("Screen"), places.Picture(), BLUE)
    if setup:
        _, icon, colour = reader_state(ctx)
        alert = colour == theme.ALERT
        yield Item(icon, msg("Card reader"), places.CardReader(), colour if alert else BLUE)
    if setup and setup.has_gpio:
        yield Item("button", msg("Buttons"), places.Buttons(), BLUE)
    yield Item("hand", msg("Hardware test"), places.HardwareTest(), BLUE)
    if setup:
        yield Item("stick", msg("Backups and files"), places.Stick(), theme.GOOD)
    if setup and setup.can_set_clock:
        yield Item("clock", msg("Date and time"), places.DateAndTime(), VIOLET)
    if setup:
        yield Item("info", msg("About"), places.About(), VIOLET)
    if ctx.settings_fault:
        yield Item("warning", msg("Settings file"), places.SettingsFault(), theme.ALERT)
    if ctx.device.can_power_off:
        yield Item("power", msg("Shut down"), places.ShutDown(), PINK)


class SettingsMenu(Screen[places.Settings]):
    def build(self, scene: Scene) -> None:
        items = list(_items(self.ctx))
        rows = 2 if len(items) <= 8 else 3
        scene.title(msg("Settings"))
        for item, cell in zip(items, BODY.grid(max(3, -(-len(items) // rows)), rows), strict=False):
            tile(scene, cell, item.icon, item.label, item.note, item.action, item.colour)
        scene.back()
