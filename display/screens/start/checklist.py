"""Setting up the physical table."""

from functools import partial

from companion.games import GAMES
from companion.messages import msg, msg_n
from display import flows, places
from display.games import style_of
from display.navigation import Action, Back
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screen import Screen
from display.views.style import draw_badge

_PICTURE, _STEPS = BODY.split(176, 0, gap=10)


class Checklist(Screen[places.Checklist]):
    """Before a game, this is where a wrong box or player count shows."""

    def build(self, scene: Scene) -> None:
        setup, style = self.place.setup, style_of(self.place.setup.game)
        steps = GAMES[setup.game].about.checklist(setup)
        scene.ground(style.palette)
        scene.title(msg("Set up the table"), msg_n("{n} player", "{n} players", len(setup.players)))
        style.emblem(scene, _PICTURE.top(_PICTURE.w))
        rows = _PICTURE.trim(top=_PICTURE.w + 14).rows(4)
        for seat, (name, row) in enumerate(zip(setup.players, rows, strict=False)):
            badge, words = row.split(30, 0)
            if style.badges:
                draw_badge(scene, badge, style.seat(setup, seat))
            else:
                scene.text(badge, str(seat + 1), 18, theme.MUTED, align="centre")
            scene.text(words, name, 18, bold=True, elastic=True)
        for at, (step, row) in enumerate(zip(steps, _STEPS.rows(max(5, len(steps))), strict=False)):
            scene.box(row)
            scene.text(
                row.trim(left=4).left(40), str(at + 1), 28, theme.GOLD, bold=True, align="centre"
            )
            scene.text(row.trim(left=48, top=2, right=8, bottom=2), step, 18, wrap=True)
        scene.back()
        if GAMES[setup.game].teaching:
            scene.key(msg("Rules"), BAR.trim(left=156).left(128), places.Rules(setup))
        unknown = GAMES[setup.game].box_numbers and not self.ctx.store.box(setup.game).all()
        if unknown:
            copy, note = msg("Copy the numbers now"), msg("printed on your boards")
            scene.key(
                copy,
                BAR.trim(left=290).left(268),
                places.MyBox(setup.game),
                note=note,
                picture="icons/box",
            )
        ready: Action = partial(flows.begin, self.ctx, setup) if self.place.begins else Back
        scene.confirm(msg("Ready"), ready, msg("ask as we go") if unknown else "")
