"""A device that a test can press and scan on, and made-up tags for it."""

from companion.tags.book import TagBook
from display.device import NoDevice


class Bench(NoDevice):
    def __init__(self, reader="rdm6300", backlight=False, power=False):
        self.reader_kind, self.can_power_off, self._backlight = reader, power, backlight
        self.events, self.signals, self.levels = [], [], []

    def poll(self):
        events, self.events = self.events, []
        return events

    def signal(self, outcome):
        self.signals.append(outcome)

    def set_backlight(self, level):
        self.levels.append(level)
        return self._backlight

    def power_off(self):
        return None


def fit(table, **options):
    """Give a table a bench, with its reader connected."""
    table.device = table.ctx.device = Bench(**options)
    send(table, "reader", "connected")
    return table


def send(table, kind, *values):
    for value in values:
        table.device.events.append((kind, value))
        table.wait(0.4)


def enrol(table, words):
    """A new tag with this meaning."""
    tag = f"61{0x8EB2F9 + 7919 * len(table.store.tags.all()):08X}"
    TagBook(table.store).assign(tag, words)
    return tag


def scan(table, *meanings, refused=False):
    """Scan a new copy of each, and return their tags."""
    tags = [enrol(table, words) for words in meanings]
    for tag in tags:
        send(table, "tag", tag)
        assert bool(table.refusal) == refused, table.refusal
    return tags
