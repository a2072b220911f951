"""Choosing the language, each by its own name. At the first start there is no way back."""

from functools import partial

from companion import languages
from companion.messages import msg
from display import flows, places
from display.navigation import Back, Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BODY, Rect
from display.screen import Screen


class LanguageScreen(Screen[places.Language]):
    def build(self, scene: Scene) -> None:
        if self.place.first:
            scene.icon(Rect(0, 28, 800, 72), "globe", theme.GOLD)
        else:
            scene.title(msg("Language"))
            scene.back()
        cells = BODY.trim(top=56 * self.place.first).top(BODY.h).inset(60, 10).grid(2, 3, 10)
        for (code, name), cell in zip(languages.NAMES.items(), cells, strict=False):
            chosen = code == self.ctx.language.code
            style = chosen_if(chosen and not self.place.first)
            scene.key(name, cell, partial(self._use, code), style=style, size=28, likely=chosen)

    def _use(self, code: str) -> Destination:
        self.ctx.store.preferences.put({languages.PREFERENCE: code})
        self.ctx.language, self.ctx.language_unchosen = languages.language(code), False
        return flows.to_table(self.ctx) if self.place.first else Back()
