"""The menus of settings and hardware, and two single questions: language and shutting down."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from companion import languages
from companion.games import GAMES
from companion.messages import Phrase, joined, msg
from display import flows, places
from display.context import Context, Notice
from display.navigation import Action, Back, Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BODY, Rect
from display.scene.theme import Colour
from display.screen import Screen
from display.screens.common.posters import BLUE, CARD, PINK, VIOLET, poster, tile
from display.screens.settings.reader import reader_state


class _Item(NamedTuple):
    """One tile of the menu."""

    icon: str
    label: Phrase
    action: Action
    colour: Colour
    note: Phrase = ""  # its state in a word or two


def _settings(ctx: Context) -> Iterator[_Item]:
    """Yield this device's tiles: gold for play, blue for hardware, violet for the device."""
    setup = ctx.device.setup
    for game in GAMES.values():
        if game.box_numbers:
            yield _Item("box", msg("My box"), places.MyBox(game.id), theme.GOLD, game.about.title)
    if ctx.phones:
        state = msg("On") if ctx.phones.serving else msg("Off")
        yield _Item("phone", msg("Phones"), places.Phones(), theme.GOLD, state)
    language = languages.NAMES[ctx.language.code]
    yield _Item("globe", msg("Language"), places.Language(), theme.GOLD, language)
    fault = _reader_fault(ctx)
    note = fault or msg("Screen, buttons, tags")
    yield _Item("button", msg("Hardware"), places.Hardware(), theme.ALERT if fault else BLUE, note)
    if setup:
        yield _Item("stick", msg("Backups and files"), places.Stick(), theme.GOOD)
    if setup and setup.can_set_clock:
        yield _Item("clock", msg("Date and time"), places.DateAndTime(), VIOLET)
    if setup:
        yield _Item("info", msg("About"), places.About(), VIOLET)
    if ctx.settings_fault:
        yield _Item("warning", msg("Settings file"), places.SettingsFault(), theme.ALERT)
    if ctx.device.can_power_off:
        yield _Item("power", msg("Shut down"), places.ShutDown(), PINK)


def _hardware(ctx: Context) -> Iterator[_Item]:
    """Yield a tile for the screen and for each thing that can be attached to this device."""
    setup = ctx.device.setup
    yield _Item("sun", msg("Screen"), places.Picture(), BLUE)
    if setup and setup.has_gpio:
        yield _Item("button", msg("Buttons"), places.Buttons(), BLUE)
    if setup:
        words, icon, _ = reader_state(ctx)
        colour = theme.ALERT if _reader_fault(ctx) else BLUE
        yield _Item(icon, msg("Card reader"), places.CardReader(), colour, words)
    yield _Item("tag", msg("Cards and tags"), places.Tags(), BLUE)
    yield _Item("hand", msg("Hardware test"), places.HardwareTest(), BLUE)


def _reader_fault(ctx: Context) -> Phrase:
    words, _, colour = reader_state(ctx)
    return words if colour == theme.ALERT else ""


def _draw_menu(scene: Scene, title: Phrase, items: Sequence[_Item]) -> None:
    rows = 2 if len(items) <= 8 else 3
    columns = max(3, ceil(len(items) / rows))
    scene.title(title)
    for item, cell in zip(items, BODY.grid(columns, rows), strict=False):
        tile(scene, cell, item.icon, item.label, item.note, item.action, item.colour)
    scene.back()


class SettingsMenu(Screen[places.Settings]):
    """A grid of tiles, one for each setting that this device has."""

    def build(self, scene: Scene) -> None:
        _draw_menu(scene, msg("Settings"), list(_settings(self.ctx)))


class HardwareMenu(Screen[places.Hardware]):
    """The tiles for the screen, the buttons, the card reader and its tags."""

    def build(self, scene: Scene) -> None:
        _draw_menu(scene, msg("Hardware"), list(_hardware(self.ctx)))


class LanguageScreen(Screen[places.Language]):
    """The choice of language. At the first start it has a globe for a title, and no way back."""

    def build(self, scene: Scene) -> None:
        if self.place.first:
            scene.icon(Rect(0, 28, 800, 72), "globe", theme.GOLD)
        else:
            scene.title(msg("Language"))
            scene.back()
        area = BODY.at_y(BODY.y + 56) if self.place.first else BODY
        cells = area.inset(60, 10).grid(2, 3, 10)
        for (code, name), cell in zip(languages.NAMES.items(), cells, strict=False):
            chosen = code == self.ctx.language.code
            style = chosen_if(chosen and not self.place.first)
            scene.key(name, cell, partial(self._use, code), style=style, size=28, likely=chosen)

    def _use(self, code: str) -> Destination:
        self.ctx.store.preferences.put({languages.PREFERENCE: code})
        self.ctx.language, self.ctx.language_unchosen = languages.language(code), False
        return flows.to_table(self.ctx) if self.place.first else Back()


class ShutDown(Screen[places.ShutDown]):
    """The question before the device is powered off, and when it is safe to unplug it."""

    _begun = False

    def build(self, scene: Scene) -> None:
        # Said beforehand too, since the screen goes dark as soon as the shutdown begins.
        unplug = msg("Unplug it once the Pi's green light has stopped.")
        if self._begun:
            poster(scene, CARD, "power", PINK, msg("Shutting down"), unplug)
            scene.back(likely=True)
            return
        saved = msg("Every move is saved.")
        if self.ctx.game_in_play:
            saved = msg("Every move is saved. The game carries on from here next time.")
        poster(scene, CARD, "power", PINK, msg("Shut down?"), joined("\n", saved, unplug))
        scene.back(label=msg("Cancel"), likely=True)
        scene.confirm(msg("Shut down"), self._shut_down, likely=False)

    def _shut_down(self) -> None:
        self.ctx.table.keep_clock()
        if fault := self.ctx.device.power_off():
            self.ctx.tell(Notice(msg("Could not shut down: {cause}", cause=fault), "refusal", 6))
        else:
            self._begun = True
