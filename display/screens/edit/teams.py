"""Choosing teams on the pad by tapping seats, for a new game or for any play."""

from functools import partial

from msgspec.structs import replace

from companion.formats import team_name
from companion.games import OTHER
from companion.messages import msg
from companion.pad.any_game import title as titles
from companion.pad.any_game.game import TEAMS
from display import dialogs
from display.games import style_of
from display.navigation import Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BODY
from display.screen import Screen
from display.screens.common.pager import Pager

_MODES, _SEATS = BODY.top(76), BODY.trim(top=90).grid(4, 3)


class TeamChoice(Screen[dialogs.AskTeams]):
    """The ways to play and, in a team game, a key for each seat that moves it to the next team."""

    def on_open(self) -> None:
        self._mode = self.place.mode
        self._teams = titles.teams_of(self.place.title, len(self.place.names))
        self._pager = Pager(len(_SEATS))

    def build(self, scene: Scene) -> None:
        names, modes = self.place.names, OTHER.about.modes
        scene.ground(style_of(OTHER.id).palette)
        scene.title(
            msg("Teams"), msg("Tap a seat to change its team") if self._mode == TEAMS else ""
        )
        for (key, mode), cell in zip(modes.items(), _MODES.columns(len(modes)), strict=True):
            choose = partial(setattr, self, "_mode", key) if len(names) in mode.seats else None
            scene.key(mode.label, cell, choose, style=chosen_if(key == self._mode), group="modes")
        seats = self._pager.shown(scene, range(len(names))) if self._mode == TEAMS else ()
        for seat, cell in zip(seats, _SEATS, strict=False):
            team = self._teams[seat] - 1
            scene.box(cell, theme.seat_look(team).colour)
            face = cell.inset(8, 12)
            scene.text(
                face.top(30), names[seat], 20, theme.INK, bold=True, align="centre", elastic=True
            )
            scene.text(face.bottom(24), team_name(team), 17, theme.INK, align="centre")
            scene.zone(f"Seat {seat + 1}", cell, partial(self._next_team, seat), group="seats")
        scene.back(label=msg("Cancel"))
        scene.confirm(msg("OK"), self._save)

    def _next_team(self, seat: int) -> None:
        self._teams = titles.with_next_team(self._teams, seat)

    def _save(self) -> Destination:
        title = replace(self.place.title, teams=self._teams)
        return self.place.accept(self._mode, titles.teams_of(title, len(self._teams)))
