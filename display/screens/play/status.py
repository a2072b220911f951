"""The status line of the play screen, and Undo. Messages appear here, where no game has keys."""

from collections.abc import Callable

from companion.engine.moves import Caption
from companion.engine.prompts import DISPUTE, Option, Prompt
from companion.engine.setup import Setup
from companion.history.itemised import itemised
from companion.live import allowance, preferences
from companion.live.allowance import Countdown
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.messages import Phrase, joined, msg, msg_n
from display import places
from display.context import Context
from display.countdown import time_left
from display.navigation import Action, Back
from display.scene import Scene, Style, theme
from display.scene.geometry import Rect
from display.screens.settings.reader import reader_mark

_MINUTE_MS = 60_000
_COUNTDOWN_WIDTH = 136
_DISPUTE_WIDTH = 140
_LETTER_WIDTH = 10.8  # on average, in the question
_SMALL_LETTER_WIDTH = 8.6  # when it has shrunk to fit


def draw_in_play(
    scene: Scene,
    line: Rect,
    ctx: Context,
    editor: MoveEditor,
    tiles: bool,
    action_of: Callable[[Option], Action],
) -> None:
    """Draw the status line of the game in play: any countdown, the question, a hint, and keys.

    The hint explains the last points only if there are `tiles` above it that show them.
    """
    match, prompt, redo = editor.match, editor.prompt, editor.redo_label
    assert match
    words, again, ask, log, menu = line.split(0, 52, 52, 52, 52, gap=3)
    timeline, missing = match.timeline, match.timeline.unlogged_actions
    hint = prompt.hint
    if not editor.begun:
        scored = timeline.steps[-1].points if timeline.steps and tiles else ()
        hint = _reminder(scene, ctx, match) or itemised(scored, timeline.names) or hint
        if missing:
            hint = msg_n(
                "{n} action is missing from the log",
                "{n} actions are missing from the log",
                missing,
            )
    if redo:
        hint = msg("Redo: {move}", move=redo)
        scene.key(msg("Redo"), again, editor.redo, icon="redo", control="redo", counts_once=True)
    room = words if redo else line.left(again.right_edge - line.x)
    for option in prompt.group(DISPUTE):
        words, place = words.split(0, _DISPUTE_WIDTH, gap=3)
        scene.key(option.label, place, action_of(option), name=option.id, size=17, counts_once=True)
        room = words
    scene.banner = words
    if left := time_left(match, allowance.allowance_of(ctx.store, match)):
        clock, beside = room.split(_COUNTDOWN_WIDTH, 0)
        draw_countdown(scene, clock, left)
        scene.zone("Countdown", clock, places.Clocks(match.id), group="menu")
        _draw_short_question(scene, beside.inset(2, 0), prompt.question, hint)
    else:
        _draw_question(scene, room, prompt.question, hint)
    _help_key(scene, ask, timeline.setup, prompt, tiles)
    style: Style = "chosen" if missing else "quiet"
    scene.key(msg("Log"), log, places.Log(match.id), icon="list", style=style, group="menu")
    open_menu = places.GameMenu(match.id)
    scene.key(msg("Menu"), menu, open_menu, icon="menu", style="quiet", group="menu")
    reader_mark(scene, ctx, menu.trim(top=2, right=3).right(13).top(13))


def draw_with_cancel(scene: Scene, line: Rect, editor: MoveEditor, prompt: Prompt) -> None:
    """Draw the status line of an entry that can be left, such as a correction or a past move."""
    words, cancel = line.split(0, 108, gap=4)
    context, hint = editor.context, prompt.hint
    if prompt.help:
        words, ask = words.split(0, 52, gap=4)
        _help_key(scene, ask, context.timeline.setup, prompt)
    if context.old:
        was = msg("Was: {move}", move=context.old.move.describe(context.timeline.names))
        hint = joined("\n", was, hint)
    scene.banner = words
    _draw_question(scene, words, prompt.question, hint)
    control = "" if editor.undo_label else "undo"
    scene.key(msg("Cancel"), cancel, Back, style="quiet", control=control)


def draw_countdown(scene: Scene, rect: Rect, left: Countdown) -> None:
    """Draw the time that is left, under whose it is or else under the warning that is due."""
    ground, ink = theme.PANEL, theme.TEXT
    if left.warning:
        ground, ink = (theme.ALERT_GROUND, theme.TEXT) if left.is_out else (theme.GOLD, theme.INK)
    scene.box(rect, ground)
    face = rect.middle(rect.w - 6, 50)
    scene.text(face.top(20), left.warning or left.whose, 15, ink, align="centre", elastic=True)
    scene.text(face.bottom(32), left.time, 28, ink, bold=True, align="centre")
    if left.changes_in:
        scene.changes_in(left.changes_in)


def _help_key(scene: Scene, rect: Rect, setup: Setup, prompt: Prompt, tiles: bool = False) -> None:
    explained = places.Help(setup, prompt.question, prompt.help or prompt.hint, tiles)
    scene.key(msg("Help"), rect, explained, icon="help", style="quiet", group="menu")


def undo_key(scene: Scene, rect: Rect, what: Caption | None, undo: Action) -> None:
    """Add the Undo key, which names what it takes back: the player above, and the move below."""
    name = msg("Undo")
    if not what:
        scene.key(name, rect, None, control="undo")
        return
    label = joined(" · ", name, what.who if len(what.who) * 9 < rect.w - 100 else "")
    scene.box(rect, theme.KEY)
    room = rect.inset(6, 0)
    if len(scene.say(what.what)) * 7.3 < room.w:  # the move fits on one line
        heading, size, below = room.trim(top=6).top(20), 18, room.bottom(29).top(19)
    else:
        heading, size, below = room.top(20), 15, room.bottom(39).top(38)
    scene.text(heading, label, size, bold=True, align="centre")
    scene.text(below, what.what, 15, theme.MUTED, align="centre", wrap=True, elastic=True)
    scene.zone(name, rect, undo, control="undo", counts_once=True)


def _draw_question(scene: Scene, area: Rect, question: Phrase, hint: Phrase) -> None:
    """Draw the question on the left, and the hint in the room that it leaves."""
    wanted = 24 + _LETTER_WIDTH * len(scene.say(question))
    left, right = area.inset(4, 0).split(min(area.w * 0.6 if hint else area.w - 20, wanted), 0)
    scene.text(left, question, 21, bold=True, wrap=True)
    scene.text(right, hint, 18, theme.MUTED, align="right", wrap=True, elastic=True)


def _draw_short_question(scene: Scene, area: Rect, question: Phrase, hint: Phrase) -> None:
    """Draw the question in the room that a countdown leaves, with the hint below it if it fits."""
    if hint and _SMALL_LETTER_WIDTH * len(scene.say(question)) < area.w:
        scene.text(area.bottom(22), hint, 16, theme.MUTED, elastic=True)
        area = area.top(30)
    scene.text(area, question, 21, bold=True, wrap=True)


def _reminder(scene: Scene, ctx: Context, match: Match) -> Phrase:
    """Return the turn reminder if the move has taken long enough. It changes once a minute."""
    after = preferences.reminder_minutes(ctx.store) * _MINUTE_MS
    standing, spent = match.timeline.standing, match.clock.ms
    if not after or standing.turn.over or not standing.due_seats or match.timeline.computer_to_act:
        return ""
    scene.changes_in(max(after - spent, _MINUTE_MS - spent % _MINUTE_MS) / 1000)
    name = match.timeline.names[standing.due_seats[0]]
    words = msg("{minutes} min · your move, {name}", minutes=spent // _MINUTE_MS, name=name)
    return words if spent >= after else ""
