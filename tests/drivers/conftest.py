import pytest

from companion.cli.adapters.hardware import Hardware
from companion.device.settings import Settings
from tests.drivers.fakes import Cable


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("GPIOZERO_PIN_FACTORY", "RPI_LGPIO_CHIP", "LG_WD", "COMPANION_SERVICE"):
        # Set first, so that it is put back even if the code under test sets it.
        monkeypatch.setenv(name, "")
        monkeypatch.delenv(name)


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "reader")
    yield cable
    cable.unplug()


@pytest.fixture
def start(tmp_path):
    """Starts hardware that looks for /proc and /sys in the test's own folder."""
    started = []

    def start(settings=None, **options):
        started.append(Hardware(settings or Settings(), root=tmp_path, **options))
        started[-1].start()
        return started[-1]

    yield start
    for hardware in started:
        hardware.close()
