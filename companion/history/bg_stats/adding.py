"""Adding the plays of a backup that are not saved yet, and knowing those sent from here."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from companion.engine.scores import as_plain
from companion.errors import CompanionError
from companion.games import counts_as
from companion.history import running_count
from companion.history.bg_stats.backup import Backup, Row
from companion.history.bg_stats.link import ended
from companion.history.bg_stats.plays import Translator
from companion.history.import_report import Report
from companion.messages import Phrase, joined, msg
from companion.names import name_key, tidy
from companion.record import Record
from companion.storage import Store
from companion.storage.history import Summary
from companion.storage.key_values import KeyValues

_WIDEST_ZONE, _ZONE_STEP, _SLACK = 14 * 3600, 15 * 60, 60  # seconds


def _matches(plays: Sequence[Record], saved: Sequence[Summary]) -> dict[str, str]:
    """Find the plays that were sent from here, and map each one's uid to its saved game's.

    The closest in time are paired first, and no game is paired with two plays.
    """
    games: dict[object, list[Summary]] = {}
    for game in saved:
        result = frozenset((seat.score, seat.rank == 1) for seat in game.seats)
        day = datetime.fromisoformat(game.date).toordinal()
        for title in {game.title, name_key(game.name)}:
            games.setdefault((title, day, len(game.seats), result), []).append(game)
    likely = []
    for play in plays:
        timeline, day = play.timeline, datetime.fromisoformat(play.date).toordinal()
        standing = timeline.standing
        seats = zip(standing.written, standing.ranks, strict=True)
        result = frozenset((as_plain(score), rank == 1) for score, rank in seats)
        for title in (counts_as(timeline.setup), name_key(timeline.title)):
            for near in range(day - 2, day + 2):
                for game in games.get((title, near, len(timeline.names), result), ()):
                    if (apart := _seconds_apart(play, game)) is not None:
                        likely.append((apart, play.uid, game.details.uid))
    found: dict[str, str] = {}
    matched = set()
    for _, play_uid, game_uid in sorted(likely):
        if play_uid not in found and game_uid not in matched:
            found[play_uid] = game_uid
            matched.add(game_uid)
    return found


def _seconds_apart(play: Record, game: Summary) -> float | None:
    """Return how far apart in time a play and a game with the same title and result are.

    Return None unless two of time, names and scores agree. The app may take the time for another
    zone's, and its user may rename the players.
    """
    began, noted = datetime.fromisoformat(game.date), datetime.fromisoformat(play.date)
    times = (began, began + timedelta(0, game.duration_ms / 1000), ended(game).replace(tzinfo=None))
    gaps = [abs((noted - time).total_seconds()) for time in times]
    # The link gave the end in UTC, so a whole number of zone steps from it is on time too.
    on_time = min(gaps) <= _SLACK or (gaps[2] + 1) % _ZONE_STEP <= 2
    names = set(map(name_key, play.timeline.names)) == {name_key(at.name) for at in game.seats}
    scored = any(seat.score is not None for seat in game.seats)
    return min(gaps) if min(gaps) <= _WIDEST_ZONE and sum((on_time, names, scored)) >= 2 else None


def add(store: Store, backup: Backup, progress: Callable[[int, int], None]) -> Report:
    """Add a backup's new plays. One that is saved stays as it is here, even changed or deleted."""
    report, translator = Report(), Translator(store, backup)
    sent_plays = KeyValues(store.database, "plays sent to BG Stats")
    known = sent_plays.all()
    new: dict[str, tuple[Record, Row]] = {}
    for number, (uid, play) in enumerate(backup.plays, 1):
        if uid in known or uid in new or store.games.with_uid(uid):
            report.known += 1
            continue
        try:
            made, remarks = translator.record(uid, play)
        except CompanionError as error:
            report.refused.append(_about_play(number, play, translator, error.message))
        else:
            new[uid] = made, play
            report.remarks += [_about_play(number, play, translator, remark) for remark in remarks]
    matched = set(known.values())
    ours = (game for game in store.history.all() if not game.details.uid.startswith("bg-"))
    sent = [game for game in ours if game.status == "finished" and game.details.uid not in matched]
    if new and sent and (found := _matches([made for made, _ in new.values()], sent)):
        sent_plays.put(found)
        report.known += len(found)
        new = {uid: each for uid, each in new.items() if uid not in found}
    noted: set[str] = set()

    def save(item: tuple[Record, Row]) -> None:
        made, play = item
        if store.games.with_uid(made.uid):  # another import is running
            report.known += 1
        else:
            store.games.add(made)
            report.added += 1
        for uuid, name in translator.people_of(play).items():
            if uuid not in noted:
                store.players.note_imported(uuid, name)
                noted.add(uuid)
        progress(report.added + report.known + len(report.refused), len(backup.plays))

    store.in_batches(sorted(new.values(), key=lambda item: item[0].date), save)
    running_count.catch_up(store)
    return report


def _about_play(number: int, play: Row, translator: Translator, what: Phrase) -> Phrase:
    """Put a play's number, title and date before a remark on it."""
    which = joined(", ", translator.title_of(play), tidy(play.text("playDate")[:16])) or "?"
    return msg("Play {number} ({which}): {what}", number=number, which=which, what=what)
