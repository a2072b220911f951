"""The status line of the play screen, and Undo. Messages appear here, where no game has keys."""

from companion.engine.moves import Caption
from companion.engine.prompts import Prompt
from companion.engine.setup import Setup
from companion.history.itemised import itemised
from companion.live import preferences
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.messages import Phrase, joined, msg, msg_n
from display import places
from display.context import Context
from display.navigation import Action, Back
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.screens.settings.reader import reader_mark

_MINUTE = 60_000
_LETTER = 10.8  # the usual width of one, in the question


def live(
    scene: Scene, line: Rect, ctx: Context, editor: MoveEditor, prompt: Prompt, tiles: bool
) -> None:
    """The last points are explained only under the `tiles` that show them."""
    match, redo = editor.match, editor.redo_label
    assert match
    words, again, ask, log, menu = line.split(0, 52, 52, 52, 52, gap=3)
    timeline, missing = match.timeline, match.timeline.unlogged_actions
    last = timeline.steps[-1].points if timeline.steps and not editor.begun else ()
    unlogged = msg_n(
        "{n} action is missing from the log", "{n} actions are missing from the log", missing
    )
    reminder = "" if editor.begun else _reminder(scene, ctx, match)
    hint = reminder or itemised(last * tiles, timeline.names) or prompt.hint
    if redo:
        hint = msg("Redo: {move}", move=redo)
        scene.key(msg("Redo"), again, editor.redo, icon="redo", control="redo")
    scene.banner, room = words, words if redo else line.left(again.right_edge - line.x)
    _words(
        scene,
        room,
        prompt.question,
        unlogged if missing and not (redo or editor.begun) else hint,
    )
    _help_key(scene, ask, timeline.setup, prompt, tiles)
    scene.key(
        msg("Log"),
        log,
        places.Log(match.id),
        icon="list",
        style="chosen" if missing else "quiet",
        group="menu",
    )
    scene.key(
        msg("Menu"), menu, places.GameMenu(match.id), icon="menu", style="quiet", group="menu"
    )
    reader_mark(scene, ctx, menu.trim(top=2, right=3).right(13).top(13))


def aside(scene: Scene, line: Rect, editor: MoveEditor, prompt: Prompt) -> None:
    """For a correction or a move in the past, which can be left."""
    words, cancel = line.split(0, 108, gap=4)
    context, hint = editor.context, prompt.hint
    if prompt.help:
        words, ask = words.split(0, 52, gap=4)
        _help_key(scene, ask, context.timeline.setup, prompt)
    if context.old:
        was = msg("Was: {move}", move=context.old.move.describe(context.timeline.names))
        hint = joined("\n", was, hint)
    scene.banner = words
    _words(scene, words, prompt.question, hint)
    control = "" if editor.undo_label else "undo"
    scene.key(msg("Cancel"), cancel, Back, style="quiet", control=control)


def _help_key(scene: Scene, rect: Rect, setup: Setup, prompt: Prompt, tiles: bool = False) -> None:
    explained = places.Help(setup, prompt.question, prompt.help or prompt.hint, tiles)
    scene.key(msg("Help"), rect, explained, icon="help", style="quiet", group="menu")


def undo_key(scene: Scene, rect: Rect, what: Caption | None, undo: Action) -> None:
    """It names the move: its player beside the verb, and the rest below."""
    name = msg("Undo")
    if not what:
        scene.key(name, rect, None, control="undo")
        return
    label = joined(" · ", name, what.who if len(what.who) * 9 < rect.w - 100 else "")
    scene.box(rect, theme.KEY)
    lines = 1 if len(scene.say(what.what)) * 7.3 < rect.w - 12 else 2
    scene.text(
        rect.trim(left=6, top=0 if lines > 1 else 6, right=6).top(20),
        label,
        15 if lines > 1 else 18,
        bold=True,
        align="centre",
    )
    below = rect.bottom(39 if lines > 1 else 29).inset(6, 0).top(19 * lines)
    scene.text(below, what.what, 15, theme.MUTED, align="centre", wrap=True, elastic=True)
    scene.zone(name, rect, undo, control="undo")


def _words(scene: Scene, area: Rect, question: Phrase, hint: Phrase) -> None:
    wanted = 24 + _LETTER * len(scene.say(question))
    left, right = area.inset(4, 0).split(min(area.w * 0.6 if hint else area.w - 20, wanted), 0)
    scene.text(left, question, 21, bold=True, wrap=True)
    scene.text(right, hint, 18, theme.MUTED, align="right", wrap=True, elastic=True)


def _reminder(scene: Scene, ctx: Context, match: Match) -> Phrase:
    """A few quiet words once a move has taken long. They change once a minute."""
    after = preferences.reminder_minutes(ctx.store) * _MINUTE
    standing, spent = match.timeline.standing, match.clock.ms
    if not after or standing.turn.over or not standing.due_seats:
        return ""
    scene.changes_in(max(after - spent, _MINUTE - spent % _MINUTE) / 1000)
    name = match.timeline.names[standing.due_seats[0]]
    words = msg("{minutes} min · your move, {name}", minutes=spent // _MINUTE, name=name)
    return words if spent >= after else ""
