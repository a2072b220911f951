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
_, _RULES, _MY_BOX, _ = BAR.split(150, 128, 268, 0)


class Checklist(Screen[places.Checklist]):
    """The steps that set up the real table, where a wrong box or player count shows."""

    def build(self, scene: Scene) -> None:
        setup, style = self.place.setup, style_of(self.place.setup.game)
        game = GAMES[setup.game]
        steps = game.about.checklist(setup)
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
            number, words = row.inset(4, 0).split(40, 0, gap=0)
            scene.text(number, str(at + 1), 28, theme.GOLD, bold=True, align="centre")
            scene.text(words.inset(4, 2), step, 18, wrap=True)
        scene.back()
        if game.teaching:
            scene.key(msg("Rules"), _RULES, places.Rules(setup))
        unknown = game.box_numbers and not self.ctx.store.box(setup.game).all()
        if unknown:
            copy, note = msg("Copy the numbers now"), msg("printed on your boards")
            scene.key(copy, _MY_BOX, places.MyBox(game.id), note=note, picture="icons/box")
        ready: Action = partial(flows.begin, self.ctx, setup) if self.place.begins else Back
        scene.confirm(msg("Ready"), ready, msg("ask as we go") if unknown else "")
