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
