"""Tagging cards, scanning them, and the device's own screens. Tags and objectives are made up."""

from unittest.mock import patch

from companion.device import settings, transfer
from companion.messages import joined
from companion.record import Record
from tests.gallery._games import MANDALA, renamed, until
from tests.gallery.lotus import BUSY_GARDEN
from tests.games import typed
from tests.history.backups import large, saved
from tests.panel.bench import enrol, fit, scan, send
from tests.panel.owner import finish, owned


def show_tagging(table, names):
    fit(table).open(typed("three-powers", "", names))
    for face in ("iris single", "iris double", "primrose single", "cherry single") * 3:
        enrol(table, f"petal red {face}")
    table.tap("Menu", "Settings", "Hardware", "Cards and tags")
    yield "tags"
    table.tap("Lotus", "Red")
    yield "tags-petal-cards"
    table.tap("Lily double")
    yield "tags-enrol-empty"
    send(table, "tag", "380090730F", "047BCB51962280")
    yield "tags-enrol"
    scan(table, "petal blue primrose double", refused=True)
    yield "tags-reassign"
    table.tap("Back", "Wildflowers")
    yield "tags-wildflowers"
    table.tap("Actions")
    yield "tags-actions"
    table.tap("Back", "Mandala Stones", "7 points")
    send(table, "tag", *(f"1F00644B{at:02X}" for at in range(7)))
    yield "tags-enrol-objective"
    table.tap("Back")
    yield "tags-objectives"
    table.tap("Back", "Player badges", f"Badge {names[1]}")
    send(table, "tag", "62E3086CED")
    yield "tags-enrol-badge"
    table.tap("Back")
    yield "tags-badges"
    table.tap("Back", "Undo tag")
    yield "tags-enrol-undo"
    table.tap("Back")
    send(table, "tag", "62E3086CED")
    yield "tags-identified"


def show_scanning(table, names):
    fit(table).open(typed("three-powers", BUSY_GARDEN, names))
    scan(table, "petal yellow iris single", "petal red primrose double", "petal red iris single")
    yield "scan-waiting"
    scan(table, "petal green primrose double", refused=True)
    yield "scan-out-of-turn"
    table.tap("Done")
    send(table, "reader", "missing")
    yield "scan-reader-unplugged"
    table.open(until(renamed(MANDALA, names), lambda state: state.turns.over))
    scan(table, "objective 7")
    yield "scan-objective"


def show_device(table, names):
    fit(table, power=True, backlight=True)
    try:
        settings.from_table({"buttons": {"buzer": 17}})
    except settings.SettingsError as error:
        table.ctx.settings_fault = joined(": ", settings.SYSTEM_FILE, error.message)
    yield "home-device"
    table.tap("Settings")
    yield "settings-device"
    table.tap("Settings file")
    yield "settings-fault"
    table.tap("Carry on", "Hardware", "Screen", *["Brightness minus"] * 3)
    yield "settings-screen"
    table.tap("Back", "Hardware test")
    yield "hardware-test-empty"
    send(table, "gpio", "ready")
    table.app.tap(48, 142)
    table.app.tap(236, 146)
    send(table, "button", "next", "next", "done", "undo", "previous")
    send(table, "tag", "047BCB51962280")
    scan(table, "petal yellow primrose double", f"badge {names[0]}")
    yield "hardware-test"
    table.tap("Back", "Back", "Shut down")
    yield "shut-down"
    table.tap("Shut down")
    yield "shutting-down"


def show_portrait_panel(table, names):
    table.size, table.rotation = (720, 1280), 90
    table.restart()
    fit(table, power=True)
    yield "home-portrait-panel"


def show_setting_up(table, names):
    with owned(table):
        table.tap("History")
        yield "history-to-import"
        table.tap("Back", "Settings")
        yield "settings-owner"
        table.tap("Hardware")
        yield "hardware"
        table.tap("Card reader")
        yield "reader"
        table.tap("Find the reader")
        yield "reader-searching"
        finish(table.tap("Cancel"))
        yield "reader-not-found"
        table.tap("Back", "Buttons", "Buzzer")
        yield "buttons"
        table.tap("Key 1")
        yield "buttons-learning"
        finish(table.tap("Cancel")).tap("Back", "Back", "Date and time")
        yield "date-and-time"
        table.tap("Time zone")
        yield "time-zones"
        table.tap("America")
        yield "time-zones-region"
        finish(table.tap("Back", "Back", "Back", "About"))
        yield "about"


def _importing(table):
    """From one import's total to another's. The plays are made up."""
    rows = "Date,Game,Ana,Ben", "03/04/2021,Harbour Lights,12,7"
    (table.socket.top / "plays.csv").write_text("\n".join(rows), "utf-8")
    finish(finish(table.tap("Done", "Import")).tap("plays.csv"))
    yield "import-dates"
    saved(table.socket.top, large(20))
    for key in ("Cancel", "Import", "BGStatsExport.json"):
        finish(table.tap(key))
    yield "import-preview"
    finish(finish(table.tap("Import")).tap("Done"))
    yield "stick-after-import"
    table.store.games.set_date(13, "2001-01-01")
    finish(table.tap("Take back the last import"))
    yield "import-take-back"
    finish(table.tap("Details"))
    yield "import-take-back-details"
    finish(table.tap("Back", "Take it back"))
    yield "import-taken-back"


def show_sticks(table, names):
    with owned(table):
        for _ in range(12):
            table.store.games.add(Record(renamed(MANDALA, names)))
        table.tap("Settings", "Back")
        yield "home-no-backup"
        finish(table.tap("Back up"))
        yield "stick-none"
        table.socket.plug()
        finish(finish(table))
        yield "stick"
        finish(table.tap("Back up"))
        yield "stick-backed-up"
        back_up = transfer.back_up
        with patch.object(transfer, "back_up", lambda *at: (back_up(*at), table.socket.pull())[0]):
            finish(finish(table.tap("Done")).tap("Back up"))
        yield "stick-pulled-at-the-end"
        table.socket.plug()
        finish(finish(table.tap("Done")))
        finish(table.tap("Export"))
        finish(table.tap("Done", "Import"))
        yield "stick-import"
        finish(table.tap(next(name for name in table.keys if name.startswith("companion-"))))
        yield "stick-imported"
        yield from _importing(table)
        finish(table.tap("Done", "Restore"))
        finish(table.tap(next(name for name in table.keys if name.startswith("companion-"))))
        yield "stick-preview"
        finish(table.tap("Cancel")).socket.pull()
        finish(table.tap("Back up", pause=0))
        yield "stick-pulled"
