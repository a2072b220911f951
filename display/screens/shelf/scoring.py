"""Saying how a title is scored, with a keypad for its numbers."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.engine.scores import Score, digits
from companion.formats import number
from companion.games import OTHER
from companion.messages import Phrase, figures, msg
from companion.names import LONGEST_NAME
from companion.pad import keypad
from companion.pad.any_game import title as titles
from companion.pad.any_game.game import rules_for
from companion.pad.any_game.title import MOST_CATEGORIES, WAYS_TO_SCORE, WITH_CATEGORIES, Title
from companion.pad.sums import evaluate
from companion.starting.seating import Seating
from display import dialogs, places
from display.games import style_of
from display.navigation import Back, Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BODY, Rect
from display.screen import Screen
from display.screens.common.pager import Pager
from display.views.pad.scores import keypad_keys

_WAYS, _WINS, _MORE = BODY.top(96), BODY.trim(top=102).top(56), BODY.trim(top=168)
_EXPLANATION = _MORE.bottom(76).inset(6, 0)
_ENDING, _END_CATEGORIES = _MORE.top(54), _MORE.trim(top=60)
_PICTURES = {
    "running": "plus",
    "total": "sum",
    "rounds": "turn",
    "categories": "list",
    "winners": "trophy",
}


class TitleScoring(Screen[places.TitleScoring | dialogs.AskScoring]):
    """The choice of how a title is scored. Each way keeps its details while another is shown.

    It works on the title that a dialog gives it, or else on that of the game being set up.
    """

    def on_open(self) -> None:
        if isinstance(self.place, dialogs.AskScoring):
            self._title, self._accept = self.place.title, self.place.accept
        else:
            self._title, self._accept = self._seating.rules.switches, self._use_in_new_game
        self._pager = Pager(12)

    @property
    def _seating(self) -> Seating:
        assert self.ctx.seating
        return self.ctx.seating

    def build(self, scene: Scene) -> None:
        title = self._title
        scene.ground(style_of(OTHER.id).palette)
        scene.title(msg("How is it scored?"), title.name)
        for (way, (label, _)), cell in zip(
            WAYS_TO_SCORE.items(), _WAYS.columns(len(WAYS_TO_SCORE)), strict=True
        ):
            choose, style = partial(self._set, scoring=way), chosen_if(way == title.scoring)
            picture = f"icons/{_PICTURES[way]}"
            scene.key(label, cell, choose, picture=picture, name=way, style=style, group="ways")
        highest, lowest, *_ = _WINS.columns(4)
        if title.scoring != "winners":
            high, low = partial(self._set, lowest_wins=False), partial(self._set, lowest_wins=True)
            scene.key(msg("Highest wins"), highest, high, style=chosen_if(not title.lowest_wins))
            scene.key(msg("Lowest wins"), lowest, low, style=chosen_if(title.lowest_wins))
        if title.scoring == "categories":
            self._category_keys(scene, _MORE.grid(4, 3))
        elif title.scoring == "running":
            self._running_keys(scene)
        elif title.scoring == "rounds":
            self._ending_keys(scene, _MORE.top(84))
        if not (title.scoring in WITH_CATEGORIES and title.categories):
            _, words = WAYS_TO_SCORE[title.scoring]
            below = _EXPLANATION.bottom(52) if title.scoring == "running" else _EXPLANATION
            scene.text(below, words, 20, theme.MUTED, align="centre", wrap=True)
        scene.back(label=msg("Cancel"))
        scene.confirm(msg("OK"), self._save)

    def _ending_keys(self, scene: Scene, row: Rect) -> None:
        """Add the keys for what ends a game of rounds: a target score or a number of rounds."""
        first, second = row.columns(2)
        _number_key(scene, first, msg("Target score"), self._title.target, self._set_target)
        rounds = self._title.rounds or None
        _number_key(scene, second, msg("Number of rounds"), rounds, self._set_rounds)

    def _running_keys(self, scene: Scene) -> None:
        """Add the keys for a running score's target, when that ends it, and what counts then."""
        title, (target, at_once, after) = self._title, _ENDING.columns(3)
        _number_key(scene, target, msg("Target score"), title.target, self._set_target)
        for label, cell, finish_round in (
            (msg("Ends at once"), at_once, False),
            (msg("Ends after the round"), after, True),
        ):
            choose = None if title.target is None else partial(self._set, finish_round=finish_round)
            scene.key(label, cell, choose, style=chosen_if(title.finish_round == finish_round))
        if title.categories:
            self._category_keys(scene, _END_CATEGORIES.grid(4, 2))
        else:
            label, row = msg("Add a category to count at the end"), _END_CATEGORIES.rows(2)[0]
            add = partial(self._set_category, 0)
            ask = dialogs.AskText(msg("Add a category"), "", add, LONGEST_NAME)
            scene.key(label, row, ask, picture="icons/plus", style="quiet", size=18)

    def _category_keys(self, scene: Scene, cells: list[Rect]) -> None:
        """Add a key for each category, and one to add another if there is room."""
        names, self._pager.size = self._title.categories, len(cells)
        shown = self._pager.shown(scene, range(min(len(names) + 1, MOST_CATEGORIES)))
        for at, cell in zip(shown, cells, strict=False):
            new, group = at == len(names), f"categories {at // 4}"
            prompt = msg("Add a category") if new else msg("Rename, or erase to remove")
            name = "" if new else names[at]
            ask = dialogs.AskText(prompt, name, partial(self._set_category, at), LONGEST_NAME)
            if new:
                scene.key(prompt, cell, ask, picture="icons/plus", style="quiet", size=18)
            else:
                scene.key(name, cell, ask, name=f"Category {at + 1}", size=18, group=group)

    def _set(self, **changes: object) -> None:
        self._title = replace(self._title, **changes)

    def _set_target(self, target: Score) -> Destination:
        self._set(target=target or None)
        return Back()

    def _set_rounds(self, rounds: Score) -> Destination:
        self._title = titles.with_rounds(self._title, rounds)
        return Back()

    def _set_category(self, at: int, text: str) -> Destination:
        self._title = titles.with_category_changed(self._title, at, text)
        return Back()

    def _save(self) -> Destination:
        return self._accept(titles.normalised(self._title))

    def _use_in_new_game(self, title: Title) -> Destination:
        self._seating.rules = rules_for(title)
        return Back()


def _number_key(
    scene: Scene, cell: Rect, label: Phrase, value: Score, accept: Callable[[Score], Destination]
) -> None:
    """Add a key that shows a number, or that it is off, and asks for another."""
    note = msg("Off") if value is None else number(value)
    ask = dialogs.AskScore(label, value, accept)
    scene.key(label, cell, ask, note=note, size=22, style=chosen_if(value is not None))


class AskScore(Screen[dialogs.AskScore]):
    """A keypad for one number, which may be typed as a sum."""

    takes_text = enter_selects = True

    def on_open(self) -> None:
        self._initial = digits(self.place.value)
        self._text: str | None = None  # until the first key

    @property
    def _shown(self) -> str:
        return self._initial if self._text is None else self._text

    def build(self, scene: Scene) -> None:
        scene.title(self.place.title)
        left, keys = BODY.split(0, 380, gap=16)
        totals = self.place.totals
        field = left.top(110) if totals else left.middle(left.w, 110)
        cells = left.trim(top=120).grid(1 if len(totals) <= 6 else 2, 6, gap=4)
        for (name, total), cell in zip(totals, cells, strict=False):
            who, points = cell.inset(8, 0).split(0, 70)
            scene.text(who, name, 20, theme.MUTED, elastic=True)
            scene.text(points, total, 22, bold=True, align="right", elastic=True)
        scene.box(field, theme.PANEL, theme.GOLD)
        text = figures(self._shown[-16:]) or "_"
        scene.text(field.inset(16, 4), text, 64, bold=True, align="right")
        for key, cell, face in keypad_keys(keys):
            press, group = partial(self._press, key), f"keys {cell.y}"
            scene.key(rect=cell, action=press, name=f"key {key}", group=group, **face)
        scene.back(label=msg("Cancel"))
        scene.confirm(msg("OK"), partial(self.typed, "\n"))

    def typed(self, text: str) -> Destination:
        if text == "\n":
            return self.place.accept(evaluate(self._shown))
        for option in keypad.options(whole=False):
            if text in option.types:
                self._press(option.id.removeprefix("key "))
        return None

    def _press(self, key: str) -> None:
        self._text = keypad.pressed(self._text, self._initial, key)
