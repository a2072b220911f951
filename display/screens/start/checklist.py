"""Setting up the physical table, and saying what a computer player's deck holds."""

from functools import partial

from companion.engine import rulesets
from companion.games import GAMES
from companion.messages import msg, msg_n
from companion.starting import house_rules
from display import flows, places
from display.games import style_of
from display.navigation import Action, Back
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screen import Screen
from display.screens.common.dials import stepper
from display.views.style import draw_badge

_PICTURE, _STEPS = BODY.split(176, 0, gap=10)
_, _RULES, _MY_BOX, _ = BAR.split(150, 128, 268, 0)


class Checklist(Screen[places.Checklist]):
    """The steps that set up the real table, where a wrong box or player count shows."""

    def build(self, scene: Scene) -> None:
        setup, style = self.place.setup, style_of(self.place.setup.game)
        game = GAMES[setup.game]
        if self.place.begins:  # the deck may have been corrected since this opened
            setup = house_rules.with_corrected_deck(game, self.ctx.store, setup)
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
        elif setup.computers and self.place.begins:
            scene.key(msg("What a deck holds"), _MY_BOX, places.Deck(), picture="icons/box")
        ready: Action = partial(flows.begin, self.ctx, setup) if self.place.begins else Back
        scene.confirm(msg("Ready"), ready, msg("copy at the first scoring") if unknown else "")


class Deck(Screen[places.Deck]):
    """The counts of a computer player's cards. Each change is saved at once."""

    def build(self, scene: Scene) -> None:
        game, rules = self.seating.game, self.seating.dealt().rules
        switches = [each for each in game.rule_sets.switches if each.computer_only]
        total = sum(sum(getattr(rules.switches, switch.name)) for switch in switches)
        scene.ground(style_of(game.id).palette)
        scene.title(msg("What a deck holds"), msg_n("{n} card", "{n} cards", total))
        labels, *columns = BODY.inset(6, 0).columns(1 + len(switches), 30)
        lines = len(switches[0].counted)
        for label, row in zip(switches[0].counted, labels.trim(top=30).rows(lines, 4), strict=True):
            scene.text(row, label, 22, bold=True)
        for switch, column in zip(switches, columns, strict=True):
            scene.text(column.top(26), switch.question, 18, theme.MUTED, align="centre")
            for at, row in enumerate(column.trim(top=30).rows(lines, 4)):
                count = getattr(rules.switches, switch.name)[at]
                change = partial(self._set, switch.name, at)
                stepper(
                    scene, row, f"{switch.name} {at + 1}", count, switch.counts, change, str(count)
                )
        scene.back()
        words = msg("Count the cards of one colour. This is kept for later games.")
        scene.text(BAR.trim(left=170), words, 18, theme.MUTED, wrap=True)

    def _set(self, switch: str, at: int, count: int) -> None:
        game, rules = self.seating.game, self.seating.dealt().rules
        counts = list(getattr(rules.switches, switch))
        counts[at] = count
        house_rules.correct_deck(
            game, self.ctx.store, rulesets.changed(game, rules, {switch: counts})
        )
