import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


@pytest.fixture
def table(tmp_path):
    """The real app on a fresh store, at Home."""
    from tests.driver import Table

    with Table(tmp_path / "data") as table:
        yield table


@pytest.fixture
def phone(table):
    """A phone that has joined `table`, with no browser."""
    from tests.phones.panel import Phone, with_phones

    with with_phones(table) as phones:
        phones.start()
        yield Phone(table)


@pytest.fixture
def only_built_in_games(monkeypatch):
    """For a test that lists the whole shelf, where any game that has been added would be too."""
    from companion.games import REGISTRY

    for game in set(REGISTRY) - {"mandala-stones", "lotus", "other"}:
        monkeypatch.delitem(REGISTRY, game)


def pytest_terminal_summary(terminalreporter):
    from tests.phones.browser import NO_BROWSER

    if any(NO_BROWSER in str(test.longrepr) for test in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_sep("!", NO_BROWSER, yellow=True, bold=True)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests mostly wait for a browser or a window."""
    return os.cpu_count() + 1
