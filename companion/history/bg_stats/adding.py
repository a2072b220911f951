"""Adding the plays of a backup that are not saved yet."""

from collections.abc import Callable

from companion.errors import CompanionError
from companion.history import running_count
from companion.history.bg_stats import sent
from companion.history.bg_stats.backup import Backup, Row
from companion.history.bg_stats.plays import Translator
from companion.history.import_report import Report
from companion.messages import Phrase, joined, msg
from companion.names import tidy
from companion.record import Record
from companion.storage import Store
from companion.storage.key_values import KeyValues


def add(store: Store, backup: Backup, progress: Callable[[int, int], None]) -> Report:
    """A play that is saved is left as it is here, even if it was changed or deleted since."""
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
            report.refused.append(_about(number, play, translator, error.message))
        else:
            new[uid] = made, play
            report.remarks += [_about(number, play, translator, remark) for remark in remarks]
    answered = set(known.values())
    ours = (game for game in store.history.all() if not game.details.uid.startswith("bg-"))
    unanswered = (
        game for game in ours if game.status == "finished" and game.details.uid not in answered
    )
    if new and (found := sent.matches([made for made, _ in new.values()], unanswered)):
        sent_plays.put(found)
        report.known += len(found)
        new = {uid: each for uid, each in new.items() if uid not in found}
    met: set[str] = set()

    def save(item: tuple[Record, Row]) -> None:
        made, play = item
        if store.games.with_uid(made.uid):  # another import is running
            report.known += 1
        else:
            store.games.add(made)
            report.added += 1
        for uuid, name in translator.people_of(play).items():
            if uuid not in met:
                store.players.note_imported(uuid, name)
                met.add(uuid)
        progress(report.added + report.known + len(report.refused), len(backup.plays))

    store.in_batches(sorted(new.values(), key=lambda item: item[0].date), save)
    running_count.catch_up(store)
    return report


def _about(number: int, play: Row, translator: Translator, what: Phrase) -> Phrase:
    which = joined(", ", translator.title_of(play), tidy(play.text("playDate")[:16])) or "?"
    return msg("Play {number} ({which}): {what}", number=number, which=which, what=what)
