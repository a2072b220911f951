"""The screen that tells of a recovery."""

from tests.safety.evening import evening
from tests.safety.supervised import SupervisedTable


def show_recovery(table, names):
    folder = table.folder / "damaged"
    evening(folder).close()
    (folder / "companion.db").write_text("ruined")
    with SupervisedTable(folder, table.size) as recovered:
        screen = recovered.settle().app.screen
    table.app.show(screen)
    table.loop.redraw()
    yield "recovered"
