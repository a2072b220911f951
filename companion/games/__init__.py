"""The list of games."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from companion.engine.game import AnyGame

# Each game's id and folder. Its screens are in a folder of the same name.
FOLDERS = {"mandala-stones": "mandala", "lotus": "lotus"}


@cache
def _load(game: str) -> AnyGame:
    found: AnyGame = import_module(f"companion.games.{FOLDERS[game]}.game").GAME
    return found


class _Games(Mapping[str, AnyGame]):
    """Each is imported when first asked for, so a resumed game loads only its own rules."""

    def __getitem__(self, game: str) -> AnyGame:
        return _load(game)

    def __iter__(self) -> Iterator[str]:
        return iter(FOLDERS)

    def __len__(self) -> int:
        return len(FOLDERS)


GAMES = _Games()
