"""Choosing a rule set, and changing its switches into house rules."""

from collections.abc import Iterator
from functools import partial

from companion.engine import rulesets
from companion.engine.rulesets import UNNAMED, label_of
from companion.engine.setup import RuleSet, Switch
from companion.messages import Phrase, msg, msg_n
from companion.starting import house_rules
from display import dialogs, places
from display.context import Notice
from display.dialogs import MenuEntry
from display.games import style_of
from display.navigation import Back, BackTo, Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screen import Screen
from display.screens.common.menu import Menu


class RuleChoice(Menu[places.RuleSets]):
    """The menu of rule sets: those shipped, saved house rules, and those read from files."""

    title = msg("Rules")

    def on_open(self) -> None:
        self.game = self.seating.game.id

    def entries(self) -> Iterator[MenuEntry]:
        game, present = self.seating.game, self.seating.rules
        found = house_rules.catalogue(game, self.ctx.store, self.ctx.rule_folders)
        sets = [(rules, game.rule_sets.boxes[rules.id][1]) for rules in found.shipped]
        sets += [(rules, msg("Saved house rules")) for rules in found.saved]
        sets += [(rules, msg("From a rule-set file")) for rules in found.from_files]
        if all(rules != present for rules, _ in sets):
            sets.append((present, msg("As last chosen")))
        for at, (rules, note) in enumerate(sets):
            name = f"Rule set {at + 1}" if rules.house else ""
            picture = "icons/pencil" if rules.house else "icons/box"
            pick, style = partial(self._pick, rules), chosen_if(rules == present)
            yield MenuEntry(label_of(game, rules), pick, note, style, name, picture)
        if found.faults:
            topics = tuple((msg("Not loaded"), fault) for fault in found.faults)
            why = places.Reading(msg("Rule-set files"), topics)
            label = msg_n("{n} file not loaded", "{n} files not loaded", len(topics))
            yield MenuEntry(label, why, msg("See why"), "danger", picture="icons/cross")

    def build(self, scene: Scene) -> None:
        super().build(scene)
        edit, note = places.HouseRules(), msg("change any rule")
        scene.key(msg("House rules"), BAR.right(260), edit, note=note, picture="icons/sliders")

    def _pick(self, rules: RuleSet) -> Destination:
        self.seating.rules = rules
        return Back()


class SwitchScreen(Screen[places.HouseRules]):
    """The switches of the chosen rule set. A tap moves one on to its next value."""

    def on_open(self) -> None:
        self._game = self.seating.game
        self._original = self._rules = self.seating.rules
        self._usual = rulesets.shipped(self._game, self._original.id)

    def build(self, scene: Scene) -> None:
        scene.ground(style_of(self._game.id).palette)
        scene.title(msg("House rules"), msg("Tap a rule to change it"))
        switches = [each for each in self._game.rule_sets.switches if not each.computer_only]
        cells = BODY.grid(2, 5) if len(switches) > 4 else BODY.rows(4)
        for switch, cell in zip(switches, cells, strict=False):
            self._draw_switch(scene, cell, switch)
        scene.back(label=msg("Cancel"))
        _, save, forget, _ = BAR.split(150, 0, 0, 220)
        name = "" if self._original.house == UNNAMED else self._original.house
        scene.key(msg("Save as…"), save, dialogs.AskText(msg("Name these rules"), name, self._save))
        if self._original in house_rules.catalogue(self._game, self.ctx.store, ()).saved:
            note = self._original.house
            scene.key(msg("Forget"), forget, self._forget, note=note, style="danger")
        scene.confirm(msg("Use these rules"), self._done, likely=False)

    def _draw_switch(self, scene: Scene, cell: Rect, switch: Switch) -> None:
        """Draw a switch as a key, in gold if it differs from the shipped rules."""
        value = getattr(self._rules.switches, switch.name)
        changed = value != getattr(self._usual.switches, switch.name)
        ink = theme.GOLD if changed else theme.TEXT
        face = cell.middle(cell.w - 24, 50)
        scene.box(cell, theme.KEY, theme.GOLD if changed else None)
        scene.text(face.top(22), switch.question, 16, theme.MUTED)
        answer, *dots = face.trim(top=22).top(28).split(0, *[10] * len(switch.options), gap=4)
        label = dict(switch.options).get(value, msg("As in its file"))
        scene.text(answer, label, 21, ink, bold=True)
        for (option, _), dot in zip(switch.options, dots, strict=True):
            scene.icon(dot, "disc", ink if option == value else theme.LINE)
        scene.zone(switch.question, cell, partial(self._next_value, switch))

    def _next_value(self, switch: Switch) -> None:
        self._rules = house_rules.with_next_value(self._game, self._rules, switch, self._original)

    def _done(self) -> Destination:
        self.seating.rules = house_rules.with_known_name(self._rules, self._original, self._usual)
        return BackTo(places.NewGame)

    def _save(self, name: str) -> Destination:
        """Save the rules under a name, and offer to bring back any others that had it."""
        game, store = self._game, self.ctx.store
        before = house_rules.catalogue(game, store, ()).saved
        self.seating.rules = house_rules.save(game, store, self._rules, name)
        after = house_rules.catalogue(game, store, ()).saved
        if replaced := next((rules for rules in before if rules not in after), None):
            self._offer_back(replaced, msg("{name} is replaced", name=replaced.house))
        return BackTo(places.NewGame)

    def _forget(self) -> Destination:
        """Delete the saved house rules, go back to the shipped ones, and offer to undo that."""
        rules = self._original
        house_rules.forget(self._game, self.ctx.store, rules)
        self.seating.rules = self._usual
        self._offer_back(rules, msg("{name} is forgotten", name=rules.house))
        return BackTo(places.NewGame)

    def _offer_back(self, rules: RuleSet, words: Phrase) -> None:
        """Say what has become of saved house rules, with a key that saves them again."""

        def bring_back() -> None:
            self.seating.rules = house_rules.save(self._game, self.ctx.store, rules, rules.house)

        self.ctx.tell(Notice(words, "news", 10, (msg("Undo"), bring_back)))
