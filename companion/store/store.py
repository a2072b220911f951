"""The store as a whole."""

from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Self

from companion.errors import StoreError
from companion.store.database import Database
from companion.store.games import Games
from companion.store.history import History
from companion.store.players import Players
from companion.store.shelves import Shelf
from companion.store.statistics import Statistics
from companion.wording import counted

FILE_NAME = "companion.db"


class Store:
    def __init__(self, folder: Path, *, patience: float = 5.0) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot use the data folder {folder}: {error.strerror}") from None
        self.folder = folder
        self.database = Database(folder / FILE_NAME, patience=patience)
        self.players = Players(self.database)
        self.games = Games(self.database, self.players)
        self.history = History(self.database)
        self.statistics = Statistics(self.database)
        self.preferences = Shelf(self.database, "preferences")
        self.tags = Shelf(self.database, "tags")

    def box(self, game: str) -> Shelf:
        return Shelf(self.database, f"box {game}")

    def house_rules(self, game: str) -> Shelf:
        return Shelf(self.database, f"house rules {game}")

    def transaction(self) -> AbstractContextManager[object]:
        """Makes every write inside it one atomic, durable write."""
        return self.database.transaction()

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def check(folder: Path) -> str:
    """A one-line account of a data folder's store, or `StoreError`. Changes nothing."""
    path = folder / FILE_NAME
    if not path.exists():
        return f"nothing is saved in {folder} yet"
    with closing(Database(path, patience=5.0, read_only=True)) as database:
        if database.rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise StoreError(f"{path} is damaged")
        ((games,),) = database.rows("SELECT count(*) FROM games WHERE NOT deleted")
    return f"{counted(games, 'game')} in {path}"
