"""Where the pictures of results are kept."""

from collections.abc import Callable
from pathlib import Path

from companion.messages import msg
from companion.storage.failures import explained
from companion.storage.folder import PICTURES, replacing


def path_of(data_folder: Path, game_id: int) -> Path:
    return data_folder / PICTURES / f"game-{game_id}.png"


def save(data_folder: Path, game_id: int, write: Callable[[Path], None]) -> Path:
    """Have `write` make a game's picture, whole or not at all, and return its path."""
    path = path_of(data_folder, game_id)
    with explained(msg("Not saved")):
        path.parent.mkdir(exist_ok=True)
        with replacing(path) as partial:
            write(partial)
    return path
