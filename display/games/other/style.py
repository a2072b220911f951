"""The style of any other game: its colours and its emblem. The score pad draws all the rest."""

from companion.engine.setup import Setup
from companion.pad.any_game.game import TEAMS
from companion.pad.any_game.title import teams_of
from display.scene.theme import Palette, SeatLook, seat_look
from display.views.style import GameStyle


def _seat(setup: Setup, seat: int) -> SeatLook:
    """Return a seat's own mark, in its team's colour if it has a team."""
    if setup.mode != TEAMS:
        return seat_look(seat)
    team = teams_of(setup.rules.switches, len(setup.players))[seat] - 1
    return SeatLook(seat_look(team).colour, seat_look(seat).mark)


STYLE = GameStyle(
    Palette((30, 54, 92), (10, 18, 36)),
    emblem=lambda scene, rect: scene.art(rect, "other/emblem"),
    seat=_seat,
)
