"""Rule sets: named switches from the shipped TOML files, an owner's file or a record's lines."""

import tomllib
from collections.abc import Container, Mapping
from functools import cache

import msgspec

from companion.engine.game import Game
from companion.engine.setup import RuleSet
from companion.errors import SetupError
from companion.messages import Phrase, all_of, msg, one_of, quoted

_TRUTH = {"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False}
UNNAMED = "House rules"  # what records call unnamed house rules, in any language


@cache
def shipped(game: Game, rules: str) -> RuleSet:
    """Return one of the rule sets that come with a game, or raise `SetupError`."""
    if rules not in game.rule_sets.boxes:
        known = all_of(game.rule_sets.boxes)
        raise SetupError(
            msg(
                "Unknown rule set {found}; {title} has {known}",
                found=quoted(rules),
                title=game.about.title,
                known=known,
            )
        )
    folder = game.rule_sets.folder
    values = tomllib.loads((folder / f"{rules}.toml").read_text(encoding="utf-8")) if folder else {}
    return RuleSet(rules, msgspec.convert(values, game.rule_sets.switches_type))


def changed(game: Game, rules: RuleSet, changes: Mapping[str, object]) -> RuleSet:
    """Return the rule set with some switches changed. An error names the switch."""
    values = msgspec.structs.asdict(rules.switches)
    switches = rules.switches
    for name, value in changes.items():
        if name not in values:
            raise SetupError(
                msg(
                    "Unknown switch {found}; {title} has {known}",
                    found=quoted(name),
                    title=game.about.title,
                    known=all_of(values),
                )
            )
        values[name] = value
        try:
            switches = msgspec.convert(values, game.rule_sets.switches_type)
        except msgspec.ValidationError as error:
            usual = next(
                switch.options for switch in game.rule_sets.switches if switch.name == name
            )
            hint = one_of(repr(_text(option)) for option, _ in usual)
            problem = str(error).partition(" - at ")[0][:120]
            raise SetupError(
                msg(
                    "Bad value for switch {name} ({problem}); try {hint}",
                    name=repr(name),
                    problem=problem,
                    hint=hint,
                )
            ) from None
    return RuleSet(rules.id, switches, rules.house)


def _text(value: object) -> str:
    """Write a switch's value as a record has it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def switch_lines(rules: RuleSet, leave_out: Container[str] = ()) -> list[str]:
    """Write every switch as `name value`, so that a game outlives changes to the shipped sets."""
    values = msgspec.structs.asdict(rules.switches)
    return [f"{name} {_text(value)}" for name, value in values.items() if name not in leave_out]


def with_switch_line(game: Game, rules: RuleSet, line: str) -> RuleSet:
    """Return the rule set as changed by one of the `switch_lines`."""
    name, *words = line.casefold().split() or [""]
    text = " ".join(words)
    value: object = text
    present = getattr(rules.switches, name, None)
    if isinstance(present, bool):
        value = _TRUTH.get(text, text)
    elif isinstance(present, tuple):
        value = [int(word) if word.isdecimal() and len(word) < 7 else word for word in words]
    return changed(game, rules, {name: value})


def house_name(rules: RuleSet) -> Phrase:
    """Return the name of house rules. The rules of a box have none."""
    return msg("House rules") if rules.house == UNNAMED else rules.house


def label_of(game: Game, rules: RuleSet) -> Phrase:
    """Return what players call a rule set: its own name, or else its box's."""
    return house_name(rules) or game.rule_sets.boxes[rules.id][0]
