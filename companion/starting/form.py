"""A new game asked for all at once, as a form does. The panel builds one up in `seating`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.game import Game
from companion.engine.setup import RuleSet
from companion.errors import SetupError
from companion.games import GAMES, OTHER
from companion.live.tabletop import Tabletop
from companion.messages import msg
from companion.names import tidy
from companion.pad.any_game import title as titles
from companion.pad.any_game.title import Title
from companion.pad.sums import evaluate
from companion.starting import house_rules
from companion.starting.seating import Seat, Seating
from companion.starting.shelf import Shelf
from companion.storage import Store


class NewGameForm(Struct, frozen=True):
    """The fields of a form that asks for a new game. An empty name is a seat that nobody takes."""

    game: str
    names: tuple[str, ...]
    colours: tuple[str, ...] = ()
    mode: str = ""
    rules: str = ""  # see `rules_on_offer`
    way: str = ""  # the id of a `WayToLog`
    # The rest describe any other game. With no `scoring`, it is scored as it was last time.
    title: str = ""
    scoring: str = ""
    lowest_wins: bool = False
    categories: str = ""  # one a line
    target: str = ""
    rounds: str = ""


def rules_on_offer(game: Game, store: Store, folders: Iterable[Path]) -> dict[str, RuleSet]:
    """Return the rule sets by the value that a form sends for each, the last used first."""
    known = house_rules.catalogue(game, store, folders)
    offered: dict[str, RuleSet] = {}
    for rules in (
        house_rules.last_used(game, store),
        *known.shipped,
        *known.saved,
        *known.from_files,
    ):
        if rules:
            offered.setdefault(f"{rules.id} {rules.house}".strip(), rules)
    return offered


def begin(table: Tabletop, form: NewGameForm, folders: Sequence[Path], language: str) -> None:
    """Put the game that a form asks for on the table, or raise `SetupError`."""
    seating = _seating(table.store, form, folders, language)
    taken = [at for at, name in enumerate(form.names) if tidy(name)]
    colours = dict(enumerate(form.colours))
    seating.mode = form.mode
    seating.seats = [Seat("", colours.get(at, "")) for at in taken]
    seating.game.check(seating.setup)
    for seat, at in enumerate(taken):
        seating.rename(seat, form.names[at])
    moves = next((way.moves for way in seating.game.ways_to_log if way.id == form.way), ())
    table.begin(seating.confirm(), moves)


def _seating(store: Store, form: NewGameForm, folders: Sequence[Path], language: str) -> Seating:
    """Return empty seats for the form's game, with the rules that it chose."""
    game = GAMES.get(form.game)
    if not game or (game is OTHER and form.mode not in game.about.modes):
        raise SetupError(msg("That cannot be chosen now"))
    if game is OTHER:
        shelf = Shelf(store, folders)
        shelved = shelf.called(form.title)
        if form.scoring or not (shelved and shelved.game):
            return shelf.seating(_title(shelf, form), form.mode, language)
        game = shelved.game
    # The form cannot name the rules of a registered game that it found on the shelf.
    usual = house_rules.last_used(game, store) if form.game == OTHER.id else None
    rules = usual or rules_on_offer(game, store, folders).get(form.rules)
    if not rules:
        raise SetupError(msg("Which box is on the table?"))
    return Seating(store, game, rules, language)


def _title(shelf: Shelf, form: NewGameForm) -> Title:
    """Return the form's title: as it was last played, with whatever the form changes."""
    shelved = shelf.called(form.title)
    title = shelf.as_last_played(shelved)[0] if shelved else Title(titles.checked_title(form.title))
    if form.scoring not in titles.SCORINGS:
        return replace(title, lowest_wins=title.lowest_wins or form.lowest_wins)
    title = replace(
        titles.with_rounds(title, evaluate(form.rounds)),
        scoring=form.scoring,
        lowest_wins=form.lowest_wins,
        target=evaluate(form.target),
        categories=(),
    )
    for name in filter(tidy, form.categories.splitlines()):
        title = titles.with_category(title, name)
    return titles.normalised(title)
