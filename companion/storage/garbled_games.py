"""One game's text can be garbled in a store that is otherwise sound. A copy puts it right."""

from contextlib import suppress
from pathlib import Path

from companion.engine.log import Entry
from companion.engine.timeline import Timeline
from companion.errors import CompanionError
from companion.messages import msg
from companion.storage import folder as layout
from companion.storage import record_copies
from companion.storage.failures import explained
from companion.storage.games import entries_of
from companion.storage.store import Store

Copy = tuple[Timeline, tuple[Entry, ...]]


def sound_copy(store: Store, game_id: int) -> Copy | None:
    """The latest copy of the game that replays."""
    found = store.database.rows("SELECT uid FROM games WHERE id = ?", (game_id,))
    if not found:
        return None
    ((uid,),) = found
    copies = [
        (copy.entries, (copy.record.timeline, entries_of(copy.record.timeline)))
        for copy in record_copies.read_all(store.folder)
        if copy.record.uid == uid
    ]
    for path in filter(Path.exists, (store.folder / layout.SPARE, *layout.backups(store.folder))):
        with suppress(CompanionError), Store(path.parent, file=path.name, read_only=True) as other:
            saved = other.games.load(other.games.with_uid(uid) or 0)
            copies.append((len(saved.entries), (saved.replayed()[1], saved.entries)))
            break
    return max(copies, key=lambda copy: copy[0])[1] if copies else None


def mend(store: Store, game_id: int, copy: Copy) -> int:
    """The game keeps its number and id. Its garbled log is set aside as text."""
    sql = "SELECT op, keep, lines FROM entries WHERE game_id = ? ORDER BY seq"
    log = "".join(
        f"# {op} {keep}\n{lines}\n" for op, keep, lines in store.database.rows(sql, (game_id,))
    )
    with explained(msg("Not saved")):
        aside = layout.new_aside(store.folder, "garbled")
        with layout.replacing(aside / f"game-{game_id}.txt") as partial:
            partial.write_text(log, encoding="utf-8")
    with store.transaction():
        timeline, entries = copy
        store.games.rewrite(game_id, timeline.setup, entries)
        store.games.summarise(
            game_id, timeline, store.history.summary(game_id).status == "abandoned"
        )
    return game_id
