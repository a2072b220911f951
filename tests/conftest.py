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


def pytest_terminal_summary(terminalreporter):
    from tests.phones.browser import NO_BROWSER

    if any(NO_BROWSER in str(test.longrepr) for test in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_sep("!", NO_BROWSER, yellow=True, bold=True)
