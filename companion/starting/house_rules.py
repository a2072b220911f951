"""The rule sets on offer: shipped, saved on screen under a name, or an owner's TOML files."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import rulesets
from companion.engine.game import Game
from companion.engine.rulesets import UNNAMED
from companion.engine.setup import RuleSet, Setup, Switch
from companion.errors import SetupError
from companion.files import UnreadableFile, read_toml
from companion.games import OTHER, own_games
from companion.messages import Phrase, msg, one_of
from companion.names import checked_name, name_key
from companion.pad.any_game import title
from companion.pad.any_game.game import rules_for
from companion.storage import Store


class Catalogue(Struct, frozen=True):
    """A game's rule sets by where they come from, and why any file could not be read."""

    shipped: list[RuleSet]
    saved: list[RuleSet]
    from_files: list[RuleSet]
    faults: list[Phrase]


def catalogue(game: Game, store: Store, folders: Iterable[Path]) -> Catalogue:
    """Gather all the rule sets that a game can be played by."""
    from_files, faults = [], []
    for path in files_in(folders):
        try:
            owner, rules = read_file(path)
            if owner is game:
                from_files.append(rules)
        except SetupError as error:
            faults.append(error.message)
    saved = [_decoded(game, text) for text in store.house_rules(game.id).all().values()]
    shipped = [rulesets.shipped(game, rules) for rules in game.rule_sets.boxes]
    return Catalogue(shipped, saved, from_files, faults)


def with_next_value(game: Game, rules: RuleSet, switch: Switch, first: RuleSet) -> RuleSet:
    """Return the rules with one switch at its next value.

    `first` is the set that the players began with. If its value is unusual, that is offered too.
    """
    usual = [value for value, _ in switch.options]
    own = getattr(first.switches, switch.name)
    values = usual if own in usual else [*usual, own]
    present = values.index(getattr(rules.switches, switch.name))
    return rulesets.changed(game, rules, {switch.name: values[(present + 1) % len(values)]})


def with_known_name(rules: RuleSet, *named: RuleSet) -> RuleSet:
    """Return the first of `named` that has the same switches, or else unnamed house rules."""
    same = (other for other in named if other.switches == rules.switches)
    return next(same, replace(rules, house=UNNAMED))


def save(game: Game, store: Store, rules: RuleSet, name: str) -> RuleSet:
    """Save house rules under a name, replacing any of that name, and return them so named."""
    named = replace(rules, house=checked_name(name))
    store.house_rules(game.id).put({name_key(name): _encoded(named)})
    return named


def forget(game: Game, store: Store, rules: RuleSet) -> None:
    """Delete saved house rules."""
    store.house_rules(game.id).put({name_key(rules.house): None})


def last_used(game: Game, store: Store) -> RuleSet | None:
    """Return the rules last used, or the only ones, or None if the players have yet to say."""
    text = store.preferences.get(f"rules {game.id}")
    if text:
        return _decoded(game, text)
    return None if game.rule_sets.has_choice else rulesets.shipped(game, game.rule_sets.first)


def remember(game: Game, store: Store, rules: RuleSet) -> None:
    """Save these as the rules last used, for `usual` to return."""
    store.preferences.put({f"rules {game.id}": _encoded(rules)})


def correct_deck(game: Game, store: Store, rules: RuleSet) -> None:
    """Save what a computer player's deck holds. That is true of the box, whatever the rules."""
    others = [switch.name for switch in game.rule_sets.switches if not switch.computer_only]
    store.preferences.put({f"deck {game.id}": "\n".join(rulesets.switch_lines(rules, others))})


def with_corrected_deck(game: Game, store: Store, setup: Setup) -> Setup:
    """Return a set-up with what `correct_deck` saved, if the device has a seat."""
    if setup.computers:
        for line in store.preferences.get(f"deck {game.id}").splitlines():
            setup = replace(setup, rules=rulesets.with_switch_line(game, setup.rules, line))
    return setup


def files_in(folders: Iterable[Path]) -> list[Path]:
    """Return the TOML files in these folders, except hidden ones."""
    found = (path for folder in dict.fromkeys(folders) for path in sorted(folder.glob("[!.]*")))
    return [path for path in found if path.suffix.lower() == ".toml"]


def read_file(path: Path) -> tuple[Game, RuleSet]:
    """Read an owner's rule set or title, or raise `SetupError` naming the file and the key."""
    try:
        return _from_table(read_toml(path), path.stem)
    except (SetupError, UnreadableFile) as error:
        raise SetupError(msg("{what}: {cause}", what=path.name, cause=error.message)) from None


def _from_table(table: dict[str, object], stem: str) -> tuple[Game, RuleSet]:
    """Read a file's keys as a title, or as changes to the shipped rules that it is `based_on`."""
    values = {key.casefold(): value for key, value in table.items()}
    if values.keys() & title.HEADER_OF and "based_on" not in values:
        return OTHER, rules_for(title.from_table(values))
    name = values.pop("name", stem)
    base = str(values.pop("based_on", "")).casefold()
    owners = {
        rules: game
        for game in own_games()
        if game.rule_sets.switches
        for rules in game.rule_sets.boxes
    }
    if base not in owners:
        raise SetupError(msg("'based_on' must be {choices}", choices=one_of(owners)))
    try:
        house = checked_name(name if isinstance(name, str) else "")
    except SetupError as error:
        raise SetupError(msg("Bad value for 'name'. {fault}", fault=error.message)) from None
    switches = {key: v.casefold() if isinstance(v, str) else v for key, v in values.items()}
    game = owners[base]
    rules = rulesets.changed(game, rulesets.shipped(game, base), switches)
    return game, replace(rules, house=house)


def _encoded(rules: RuleSet) -> str:
    """Return rules as they are stored: a line each for their id, their name and every switch."""
    return "\n".join([rules.id, rules.house, *rulesets.switch_lines(rules)])


def _decoded(game: Game, text: str) -> RuleSet:
    base, house, *lines = text.split("\n")
    rules = replace(rulesets.shipped(game, base), house=house)
    for line in lines:
        rules = rulesets.with_switch_line(game, rules, line)
    return rules
