import pytest

from companion.cli.main import main
from companion.storage import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def companion(store, capsysbinary):
    def run(command, *words, folder=store.folder):
        status = main([command, *map(str, words), "--data-dir", str(folder)])
        out, err = capsysbinary.readouterr()
        return status, out.decode(), err.decode()

    return run
