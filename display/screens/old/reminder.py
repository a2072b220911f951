"""The turn reminder: a few quiet words on the play screen once a move has taken long."""

from companion.live.match import Match
from display.context import Context
from display.scene import Scene, theme
from display.scene.geometry import Rect

PREFERENCE = "turn reminder"
_MINUTE = 60_000


def minutes(ctx: Context) -> int:
    """0 is off."""
    return int(ctx.store.preferences.get(PREFERENCE, "0"))


def remind(scene: Scene, rect: Rect, ctx: Context, match: Match) -> bool:
    """Draws the reminder if it is due, and says whether it did. It changes once a minute."""
    if match.draft or not (after := minutes(ctx) * _MINUTE):
        return False
    standing, spent = match.timeline.standing, match.clock.ms
    if standing.turns.over or not standing.due_seats:
        return False
    scene.changes_in(max(after - spent, _MINUTE - spent % _MINUTE) / 1000)
    if spent < after:
        return False
    pill = rect.part(-min(rect.w - 1, 330), 3, 0, -3)
    words = f"{spent // _MINUTE} min · your move, {match.timeline.names[standing.due_seats[0]]}"
    scene.box(pill, theme.GOLD, radius=17)
    scene.text(pill.inset(14, 2), words, 19, theme.INK, bold=True, align="centre", elastic=True)
    return True
