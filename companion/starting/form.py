"""A new game asked for all at once, as a form does. The panel builds one up in `seating`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.engine.game import Game
from companion.engine.moves import Move
from companion.engine.scores import digits
from companion.engine.setup import RuleSet, Setup
from companion.errors import NotationError, SetupError
from companion.games import GAMES, OTHER
from companion.messages import Phrase, msg
from companion.names import tidy
from companion.pad.any_game import title as titles
from companion.pad.any_game.game import TEAMS, rules_for
from companion.pad.any_game.title import MOST_SEATS, Title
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
    levels: tuple[str, ...] = ()  # the device plays each seat that has one, whatever its name
    mode: str | None = None
    rules: str = ""  # see `rules_on_offer`
    way: str = ""  # the id of a `WayToLog`
    # The rest describe any other game. Whatever is left out stays as the title was last played.
    title: str = ""
    scoring: str = ""
    lowest_wins: bool | None = None
    categories: str | None = None
    target: str | None = None
    finish_round: bool | None = None
    rounds: str | None = None
    teams: tuple[Annotated[int, Meta(ge=1, le=MOST_SEATS)], ...] = ()  # one for each name
    offered: tuple[str, ...] = ()  # the uid, a space and the name of each player that it showed


class FieldError(SetupError):
    """A fault in one field of a form. `at` says which, among several fields of one name."""

    def __init__(self, message: Phrase, field: str, at: int = 0) -> None:
        super().__init__(message)
        self.field, self.at = field, at


@contextmanager
def in_field(field: str, at: int = 0) -> Iterator[None]:
    """Raise any fault in what was typed as a `FieldError` of this field."""
    try:
        yield
    except (SetupError, NotationError) as error:
        raise FieldError(error.message, field, at) from None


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


def fields_of(title: Title, mode: str) -> dict[str, str | list[str]]:
    """Return the values with which a form shows how a title is played."""
    return {
        "scoring": title.scoring,
        "lowest_wins": "true" if title.lowest_wins else "false",
        "categories": "\n".join(title.categories),
        "target": digits(title.target),
        "finish_round": "true" if title.finish_round else "false",
        "rounds": str(title.rounds or ""),
        "mode": mode,
        "teams": [str(team) for team in titles.teams_of(title, MOST_SEATS)],
    }


def filled(store: Store, form: NewGameForm, folders: Sequence[Path], language: str) -> Seating:
    """Return the seating that a form asks for, or raise `SetupError`. Nothing is saved."""
    seating = _seating(store, form, folders, language)
    shown = (each.partition(" ") for each in form.offered)
    seating.offered = {name: uid for uid, _, name in shown}
    colours, levels = dict(enumerate(form.colours)), dict(enumerate(form.levels))
    taken = [at for at, name in enumerate(form.names) if tidy(name) or levels.get(at)]
    seating.seats = [Seat("", colours.get(at, ""), levels.get(at, "")) for at in taken]
    if any(seating.levels) and (
        form.way or not seating.game.about.modes[seating.mode].takes_computers
    ):
        raise SetupError(msg("A computer player needs every move logged, and cannot play solo"))
    empty = (at for at in range(len(form.names)) if at not in taken)
    with in_field("names", next(empty, 0)):  # the number of players
        seating.game.check(replace(seating.setup, colours=()))
    for seat, at in enumerate(taken):
        with in_field("names", at):
            if not levels.get(at):
                seating.rename(seat, form.names[at])
            seating.game.rules.check(seating.setup)
    seating.follow_renames()
    chosen = [seat.colour for seat in seating.seats]
    repeated = (at for seat, at in enumerate(taken) if chosen[seat] in chosen[:seat])
    with in_field("colours", next(repeated, 0)):
        seating.game.check(seating.setup)
    if seating.game is OTHER and seating.mode == TEAMS and form.teams:
        with in_field("teams", taken[-1]):
            teams = [team for at, team in enumerate(form.teams) if at in taken]
            seating.rules = rules_for(titles.with_teams(seating.rules.switches, teams))
    return seating


def first_moves(setup: Setup, form: NewGameForm) -> Sequence[Move]:
    """Return the moves with which the form's way to log begins a game."""
    return next((way.moves for way in GAMES[setup.game].ways_to_log if way.id == form.way), ())


def _seating(store: Store, form: NewGameForm, folders: Sequence[Path], language: str) -> Seating:
    """Return a seating for the form's game, with the rules and the mode that it chose."""
    game = GAMES.get(form.game)
    if not game or form.mode not in (None, *game.about.modes):
        raise SetupError(msg("That cannot be chosen now"))
    if game is OTHER:
        shelf = Shelf(store, folders)
        with in_field("title"):
            shelved = shelf.called(form.title)
        if form.scoring or not (shelved and shelved.game):
            new = Title(titles.checked_title(form.title)), ""
            title, mode = shelf.as_last_played(shelved) if shelved else new
            mode = mode if form.mode is None else form.mode
            return shelf.seating(_as_changed(title, form), mode, language)
        game = shelved.game
    # The form cannot name the rules of a registered game that it found on the shelf.
    usual = house_rules.last_used(game, store) if form.game == OTHER.id else None
    rules = usual or rules_on_offer(game, store, folders).get(form.rules)
    if not rules:
        raise FieldError(msg("Choose the box that is on the table"), "rules")
    seating = Seating(store, game, rules, language)
    if form.mode is not None and form.mode in game.about.modes:
        with in_field("mode", list(game.about.modes).index(form.mode)):
            seating.use_mode(form.mode)
    return seating


def _as_changed(title: Title, form: NewGameForm) -> Title:
    """Return a title with whatever the form changes. Fields of another scoring are not read."""
    if form.scoring in titles.SCORINGS:
        title = replace(title, scoring=form.scoring)
    if form.lowest_wins is not None:
        title = replace(title, lowest_wins=form.lowest_wins)
    if title.scoring in titles.WITH_TARGET and form.target is not None:
        with in_field("target"):
            title = replace(title, target=evaluate(form.target))
    if form.finish_round is not None:
        title = replace(title, finish_round=form.finish_round)
    if title.scoring == "rounds" and form.rounds is not None:
        with in_field("rounds"):
            title = titles.with_rounds(title, evaluate(form.rounds))
    with in_field("categories"):
        if title.scoring in titles.WITH_CATEGORIES and form.categories is not None:
            title = titles.with_typed_categories(title, form.categories)
        return titles.normalised(title)
