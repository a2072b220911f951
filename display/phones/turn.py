"""A prompt on a narrow screen: its view's stage or else its picture, and rows of the other keys."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.prompts import Option, Prompt
from companion.engine.timeline import Timeline
from companion.live.move_editor import MoveEditor
from companion.memory import emptied_by_sweeps
from companion.messages import Language, Phrase
from display.games import style_of
from display.phones.placing import Placed, placed
from display.scene import Scene
from display.scene.geometry import Rect
from display.scene.items import Item
from display.views.plain import PLAIN
from display.views.stage import Stage
from display.views.style import View

_NARROW = Rect(0, 0, 408, 340)
WIDE = Rect(0, 0, 800, 270)
_MOST_IN_VIEW = 24  # a page with more plain keys than this has to scroll


class Picture(Struct, frozen=True):
    """A prompt's picture, which has no keys."""

    items: list[Item]
    frame: Rect


class Turn(Struct, frozen=True):
    """What one phone is shown of a question. It has options only while it is `asked`."""

    prompt: Prompt
    timeline: Timeline  # as it was, if the question is about an old move
    asked: bool
    picture: Picture | None = None
    stage: Placed | None = None
    rows: list[list[Option]] = []
    finish: Option | None = None  # stays in view while the rows scroll
    unshown: list[Option] = []  # refused, and given no place on the stage
    tiles: bool = True  # unless the stage needs their room
    was: Phrase = ""  # the old move that is being changed

    @property
    def is_long(self) -> bool:
        """Whether the page will scroll anyway, so that its picture need not shrink."""
        return sum(map(len, self.rows)) > _MOST_IN_VIEW


def turn_for(editor: MoveEditor, asked: bool, language: Language, room: Rect = _NARROW) -> Turn:
    """Lay out an editor's prompt, with its options if the viewer is `asked`."""
    prompt, context, view = editor.prompt, editor.context, _view_of(editor)
    timeline = context.timeline
    if not asked:
        return Turn(prompt, timeline, False, _picture(editor, language, room))
    was = context.old.move.describe(timeline.names) if context.old else ""
    stage = Stage(prompt, timeline, language)
    if view.upright:
        view.upright(stage)
    if not stage.height:
        rows, finish = _plain_keys(prompt)
        picture = _picture(editor, language, room)
        return Turn(prompt, timeline, True, picture, rows=rows, finish=finish, was=was)
    on_stage = placed(stage)
    rest = [option for option in prompt.options if option.id not in on_stage.option_ids]
    return Turn(
        replace(prompt, hint=stage.hint, help=stage.help),
        timeline,
        True,
        stage=on_stage,
        rows=_in_rows(option for option in rest if option.enabled),
        unshown=[option for option in rest if not option.enabled],
        tiles=view.tiles and not was,
        was=was,
    )


def plain_turn(prompt: Prompt, timeline: Timeline) -> Turn:
    """Lay out a prompt that has no picture."""
    rows, finish = _plain_keys(prompt)
    return Turn(prompt, timeline, asked=True, rows=rows, finish=finish)


def _plain_keys(prompt: Prompt) -> tuple[list[list[Option]], Option | None]:
    """Return a prompt's options in rows, apart from its main answer if that comes last."""
    options = prompt.options
    if options and options[-1].control == "done":
        return _in_rows(options[:-1]), options[-1]
    return _in_rows(options), None


def _in_rows(options: Iterable[Option]) -> list[list[Option]]:
    rows = groupby(options, lambda option: (option.group, option.control == "done"))
    return [list(row) for _, row in rows]


def _view_of(editor: MoveEditor) -> View:
    """Return the view that draws the editor's prompt."""
    views = style_of(editor.context.timeline.setup.game).views
    return views.get(type(editor.prompt.subject), PLAIN)


@emptied_by_sweeps  # each editor holds its whole game
@lru_cache(maxsize=8)  # phones that wait all share one
def _picture(editor: MoveEditor, language: Language, room: Rect) -> Picture | None:
    """Draw the prompt's picture, if it has one."""
    scene, timeline, view = Scene(language), editor.context.timeline, _view_of(editor)
    if view.picture:
        view.picture(scene, room, editor.prompt.subject)
    elif view is PLAIN and (table := style_of(timeline.setup.game).table):
        table(scene, room, timeline)
    items = scene.items[1:]  # without the ground
    if not items:
        return None
    top = max(0, min(item.rect.y for item in items))
    return Picture(items, Rect(0, top, room.w, max(item.rect.bottom_edge for item in items) - top))
