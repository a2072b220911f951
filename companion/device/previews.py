"""What an import would do, found by trying it on a copy. A preview holds words, and no plays."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.device import transfer
from companion.device.transfer import Imported, Watcher
from companion.errors import StoreError
from companion.formats import NO_DATE, day, month, number
from companion.history import placings
from companion.messages import Phrase, joined, msg, msg_n
from companion.names import is_placeholder
from companion.storage import Store, imports
from companion.storage.history import Summary
from companion.storage.trial import trial_copy

Topics = tuple[tuple[Phrase, Phrase], ...]  # each a heading and a few words
_MOST_NAMED = 12
_MOST_NOTES = 100
_MOST_SEATS = 6


class Stopped(Exception):
    """Whoever was waiting for the preview no longer wants it."""


class Preview(Struct, frozen=True):
    """The `outcome` that an import would have, and the games that it would add or change."""

    outcome: Imported
    facts: Topics  # their players, titles and dates
    sample: Topics

    @property
    def changes_anything(self) -> bool:
        return bool(self.outcome.games or self.outcome.changed or self.outcome.rule_sets)

    @property
    def heading(self) -> Phrase:
        got = self.outcome
        if plays := got.games + got.changed + got.known + got.refused:
            return msg_n("{n} play was found", "{n} plays were found", plays)
        return msg("Rule sets: {n}", n=got.rule_sets)

    @property
    def counts(self) -> list[Phrase]:
        """Each count that is not 0, in words."""
        got = self.outcome
        counts = (
            (got.games, msg("New: {n}", n=got.games)),
            (got.alike, msg("Like a saved game: {n}", n=got.alike)),
            (got.changed, msg("To be changed: {n}", n=got.changed)),
            (got.known, msg("Here already: {n}", n=got.known)),
            (got.refused, msg("Refused: {n}", n=got.refused)),
            (got.rule_sets, msg("Rule sets: {n}", n=got.rule_sets)),
            (got.unread, msg("Unreadable files: {n}", n=got.unread)),
        )
        return [words for count, words in counts if count and words != self.heading]

    @property
    def date_question(self) -> Phrase:
        """What must be asked before there is a true preview, or "" if nothing."""
        unclear = self.outcome.unclear_date
        return unclear and msg("Which date is {date}?", date=unclear)

    @property
    def date_answers(self) -> dict[str, tuple[Phrase, Phrase]]:
        """What the file's date is in each order, and the name of that order."""
        first, second, *_ = [*map(int, re.findall(r"[0-9]+", self.outcome.unclear_date)), 0, 0]
        return {
            "dmy": (_day_of_year(first, second), msg("Day first")),
            "mdy": (_day_of_year(second, first), msg("Month first")),
        }


def preview(
    folder: Path, scratch: Path, files: Sequence[Path], job: Watcher, dates: str = ""
) -> Preview:
    """Try an import in `scratch`, leaving `folder` as it is. Raise `Stopped` if `job` is."""

    def advance(share: float) -> None:
        if job.stop.is_set():
            raise Stopped
        job.progress = share

    with trial_copy(folder, scratch) as store:
        earlier = imports.last(store)
        outcome = transfer.import_into(store, files, dates, advance)
        if outcome.failure:  # its counts would be taken for all that the files hold
            raise StoreError(outcome.failure)
        made = imports.last(store)
        games = imports.Journal(store, made.uid).games() if made and made != earlier else []
        facts, sample = _described(store, [game.id for game in games]) if games else ((), ())
    notes = outcome.notes[:_MOST_NOTES]
    if more := len(outcome.notes) - len(notes):
        notes.append(("…", msg("and {n} more", n=more)))
    return Preview(replace(outcome, notes=notes), facts, sample)


def _described(store: Store, game_ids: Sequence[int]) -> tuple[Topics, Topics]:
    """Return the players, titles and dates of some games, and their first, middle and last."""
    players, titles, dated = Counter[str](), Counter[tuple[str, str]](), []
    for game in map(store.history.summary, game_ids):
        players.update(
            seat.name
            for seat in game.seats
            if seat.player_id and not is_placeholder(seat.exported_name)
        )
        titles[game.title, game.name] += 1
        dated.append((game.date, game.id))
    dated.sort()
    known = [moment for moment, _ in dated if moment != NO_DATE] or [NO_DATE]
    facts = (
        (msg("Players: {n}", n=len(players)), _some([name for name, _ in players.most_common()])),
        (msg("Titles: {n}", n=len(titles)), _some([name for (_, name), _ in titles.most_common()])),
        (msg("Dates"), joined(" – ", *dict.fromkeys(map(day, (known[0], known[-1]))))),
    )
    shown = dict.fromkeys(dated[at][1] for at in (0, len(dated) // 2, -1))
    return facts, tuple(_in_brief(store.history.summary(game_id)) for game_id in shown)


def _some(names: Sequence[Phrase], most: int = _MOST_NAMED) -> Phrase:
    return joined(", ", *names[:most], "…" if len(names) > most else "")


def _in_brief(game: Summary) -> tuple[Phrase, Phrase]:
    """Return a game's date and title, and its seats with their scores, the best first."""
    seats = [
        joined(
            " ",
            game.name_of(seat),
            "" if seat.score is None else number(seat.score),
            joined("", "(", msg("winner"), ")") if seat.rank == 1 else "",
        )
        for seat in placings.best_first(game)
    ]
    return joined(" · ", day(game.date), game.name), _some(seats, _MOST_SEATS)


def _day_of_year(day_number: int, month_number: int) -> Phrase:
    if not 1 <= month_number <= 12:
        return "?"
    return joined(" ", day_number, month(date(2000, month_number, 1)))
