"""Choosing a rule set."""

from collections.abc import Callable
from functools import partial

from companion import house_rules
from companion.engine.game import AnyGame, RuleSet
from companion.games import GAMES
from companion.messages import Phrase
from companion.wording import counted
from display.context import Context
from display.navigation import Back, Destination
from display.scene import Scene
from display.scene.geometry import BAR
from display.screens.common.menu import Entry, Menu
from display.screens.common.reading import Reading
from display.screens.start.switches import SwitchScreen


def rules_label(game: AnyGame, rules: RuleSet) -> Phrase:
    return rules.house or GAMES[game.id].guide.boxes[rules.id][0]


class RuleChoice(Menu):
    title = "Rules"

    def __init__(
        self, ctx: Context, game: AnyGame, rules: RuleSet, use: Callable[[RuleSet], None]
    ) -> None:
        super().__init__(ctx)
        self._game, self._rules, self._use = game, rules, use

    def entries(self) -> list[Entry]:
        found = house_rules.catalogue(self._game, self.ctx.store, self.ctx.rule_folders)
        boxes = GAMES[self._game.id].guide.boxes
        sets = [(rules, boxes[rules.id][1]) for rules in found.shipped]
        sets += [(rules, "Saved house rules") for rules in found.saved]
        sets += [(rules, "From a rule-set file") for rules in found.from_files]
        if all(rules != self._rules for rules, _ in sets):
            sets.append((self._rules, "As last chosen"))
        labels = [rules_label(self._game, rules) for rules, _ in sets]
        entries = [
            Entry(
                label,
                partial(self._pick, rules),
                note,
                "chosen" if rules == self._rules else "plain",
                f"Rule set {at + 1}" if labels.count(label) > 1 or rules.house else "",
            )
            for at, (label, (rules, note)) in enumerate(zip(labels, sets, strict=True))
        ]
        if found.faults:
            topics = [("Not loaded", fault) for fault in found.faults]
            why = partial(Reading, self.ctx, "Rule-set files", topics)
            label = f"{counted(len(topics), 'file')} not loaded"
            entries.append(Entry(label, why, "See why", "danger"))
        return entries

    def build(self, scene: Scene) -> None:
        super().build(scene)
        edit = partial(SwitchScreen, self.ctx, self._game, self._rules, self._use)
        scene.key("House rules", BAR.part(-250, 0, 0, 0), edit, note="change any rule")

    def _pick(self, rules: RuleSet) -> Destination:
        self._use(rules)
        return Back()
