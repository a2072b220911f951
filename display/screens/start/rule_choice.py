"""Choosing a rule set."""

from functools import partial

from companion.engine.rulesets import label_of
from companion.engine.setup import RuleSet
from companion.messages import msg, msg_n
from companion.starting import house_rules
from companion.starting.seating import Seating
from display import places
from display.context import Context
from display.navigation import Back, Destination
from display.places import MenuEntry
from display.scene import Scene, chosen_if
from display.scene.geometry import BAR
from display.screens.common.menu import Menu


class RuleChoice(Menu):
    title = msg("Rules")

    def __init__(self, ctx: Context, seating: Seating) -> None:
        super().__init__(ctx)
        self._seating, self.game = seating, seating.game.id

    def entries(self) -> list[MenuEntry]:
        game, present = self._seating.game, self._seating.rules
        found = house_rules.catalogue(game, self.ctx.store, self.ctx.rule_folders)
        sets = [(rules, game.rule_sets.boxes[rules.id][1]) for rules in found.shipped]
        sets += [(rules, msg("Saved house rules")) for rules in found.saved]
        sets += [(rules, msg("From a rule-set file")) for rules in found.from_files]
        if all(rules != present for rules, _ in sets):
            sets.append((present, msg("As last chosen")))
        entries = [
            MenuEntry(
                label_of(game, rules),
                partial(self._pick, rules),
                note,
                chosen_if(rules == present),
                f"Rule set {at + 1}" if rules.house else "",
                "icons/pencil" if rules.house else "icons/box",
            )
            for at, (rules, note) in enumerate(sets)
        ]
        if found.faults:
            topics = [(msg("Not loaded"), fault) for fault in found.faults]
            why = places.Reading(msg("Rule-set files"), topics)
            label = msg_n("{n} file not loaded", "{n} files not loaded", len(topics))
            entries.append(MenuEntry(label, why, msg("See why"), "danger", picture="icons/cross"))
        return entries

    def build(self, scene: Scene) -> None:
        super().build(scene)
        edit, rect = places.HouseRules(self._seating), BAR.right(260)
        note = msg("change any rule")
        scene.key(msg("House rules"), rect, edit, note=note, picture="icons/sliders")

    def _pick(self, rules: RuleSet) -> Destination:
        self._seating.rules = rules
        return Back()
