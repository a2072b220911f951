"""Choosing what to tag: a petal card, an objective card or a badge."""

from functools import partial

from companion.games.lotus.state import COLOURS, FLOWERS
from companion.games.mandala.state import MOST_OBJECTIVE
from companion.names import checked_name, is_placeholder, name_key
from companion.wording import counted
from display.context import Context
from display.navigation import Back, Destination, Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screens.common.keyboard import Keyboard
from display.screens.common.menu import Entry, Menu
from display.screens.settings.reader import reader_title
from display.screens.tags.enrol import Enrol
from display.screens.tags.faces import draw_bloom
from display.screens.tags.progress import deck_of, draw_deck_progress, tagged
from display.tags import Badge, ObjectiveCard, PetalCard, TagBook

_RECENT_PLAYERS = 23


def tags_note(count: int) -> str:
    return counted(count, "tag") if count else ""


class PetalCards(Screen):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._colour = COLOURS[0]

    def build(self, scene: Scene) -> None:
        counts, colour = TagBook(self.ctx.store).counts(), self._colour
        reader_title(scene, self.ctx, "Which Lotus card?")
        for deck, tab in zip((*COLOURS, "wild"), BODY.part(0, 0, 0, 60).columns(5), strict=True):
            chosen, ground = deck == colour, theme.COLOURS[deck]
            ink = theme.INK if chosen else theme.TEXT
            scene.box(tab, ground if chosen else theme.KEY)
            mark = theme.MARKS.get(deck, "ring")
            scene.icon(tab.part(16, 18, 24, 24), mark, theme.INK if chosen else ground)
            scene.text(tab.part(52, 6, -4, 28), deck.capitalize(), 20, ink, bold=True)
            progress = f"{tagged(counts, deck)} of {sum(deck_of(deck).values())}"
            scene.text(tab.part(52, 33, -4, 20), progress, 15, ink if chosen else theme.MUTED)
            scene.zone(deck.capitalize(), tab, partial(self._show, deck), likely=chosen)
        kinds = deck_of(colour)
        faces = [PetalCard(colour, flower, card) for flower in FLOWERS for card in kinds]
        columns = BODY.part(0, 66, 0, 0).columns(len(FLOWERS))
        cells = [cell for column in columns for cell in column.rows(len(kinds))]
        for face, cell in zip(faces, cells, strict=True):
            count, label = counts[face], f"{face.flower.capitalize()} {face.card}"
            scene.box(cell)
            draw_bloom(scene, cell.part(6, 6, -6, -30), face)
            scene.text(cell.part(4, -30, -4, 24), label, 17, bold=True, align="centre")
            if count:
                pill = cell.part(-40, 8, 32, 26)
                scene.box(pill, theme.GOLD, radius=13)
                scene.text(pill, str(count), 17, theme.INK, bold=True, align="centre")
            scene.zone(label, cell, partial(Enrol, self.ctx, face, faces), group="faces")
        scene.back()
        draw_deck_progress(scene, BAR.part(180, 0, -8, 0), colour, counts)

    def _show(self, colour: str) -> None:
        self._colour = colour


class ObjectivePoints(Screen):
    def build(self, scene: Scene) -> None:
        counts = TagBook(self.ctx.store).counts()
        reader_title(scene, self.ctx, "Which objective card?")
        words = "Choose the points printed on it, then scan every card that is worth as much."
        scene.text(BODY.part(6, 0, -6, 40), words, 20, theme.MUTED)
        cells = BODY.part(0, 50, 0, 0).grid(5, 4)
        for at, (points, cell) in enumerate(zip(range(1, MOST_OBJECTIVE + 1), cells, strict=True)):
            card = ObjectiveCard(points)
            scene.key(
                str(points),
                cell,
                partial(Enrol, self.ctx, card),
                note=tags_note(counts[card]),
                style="chosen" if counts[card] else "plain",
                size=26,
                group=f"row {at // 5}",
            )
        scene.back()


class Badges(Menu):
    title = "Whose badge?"
    aside = "Scanned at New game, it takes a seat"

    def entries(self) -> list[Entry]:
        ctx, counts = self.ctx, TagBook(self.ctx.store).counts()
        owners = sorted(badge.name for badge in counts if isinstance(badge, Badge))
        taken = set(map(name_key, owners))
        recent = [
            name
            for name in ctx.store.players.recent(_RECENT_PLAYERS)
            if not is_placeholder(name) and name_key(name) not in taken
        ]
        players = [
            Entry(
                name,
                partial(Enrol, ctx, Badge(name)),
                tags_note(counts[Badge(name)]),
                name=f"Badge {name}",
            )
            for name in (*owners, *recent)
        ]
        ask = partial(Keyboard, ctx, "Whose badge?", "", self._named)
        return [*players, Entry("Someone new", ask, "Type a name", "quiet")]

    def _named(self, name: str) -> Destination:
        return Back(1, Enrol(self.ctx, Badge(checked_name(name))))
