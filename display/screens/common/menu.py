"""A title and a grid of choices."""

from msgspec import Struct

from companion.messages import Phrase
from display.context import Context
from display.navigation import Action, Screen
from display.scene import Scene, Style, theme
from display.scene.geometry import BODY
from display.screens.common.pager import Pager


class Entry(Struct, frozen=True):
    """With no action it is shown dimmed. `name` is needed only if labels may repeat."""

    label: Phrase
    action: Action | None
    note: Phrase = ""
    style: Style = "plain"
    name: str = ""
    picture: str = ""


class Menu(Screen):
    title: Phrase = ""
    aside: Phrase = ""
    lead: Phrase = ""  # a paragraph above the choices

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._pager = Pager(12)

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def build(self, scene: Scene) -> None:
        entries, area = self.entries(), BODY
        scene.title(self.title, self.aside)
        if self.lead:
            scene.text(BODY.part(6, 0, -6, 88), self.lead, 20, theme.MUTED, wrap=True)
            area = BODY.part(0, 98, 0, 0)
        columns = 3 if len(entries) > 8 else 2
        rows = max(2 if self.lead else 3, min(4, -(-len(entries) // columns)))
        shown = self._pager.shown(scene, entries)
        chosen = next((entry for entry in shown if entry.style == "chosen"), None)
        first = chosen or next((entry for entry in shown if entry.action), None)
        for entry, cell in zip(shown, area.grid(columns, rows), strict=False):
            scene.key(
                entry.label,
                cell,
                entry.action,
                note=entry.note,
                style=entry.style,
                name=entry.name,
                picture=entry.picture,
                size=22,
                likely=entry is first,
            )
        scene.back()


class Choice(Menu):
    """A menu whose entries are fixed when it opens."""

    def __init__(
        self, ctx: Context, title: Phrase, entries: list[Entry], lead: Phrase = ""
    ) -> None:
        super().__init__(ctx)
        self.title, self.lead, self._entries = title, lead, entries

    def entries(self) -> list[Entry]:
        return self._entries
