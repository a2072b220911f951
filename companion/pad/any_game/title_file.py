"""A title from the keys of a TOML file, which mean what its header lines mean in a record."""

from collections.abc import Mapping

from companion.errors import CompanionError, SetupError
from companion.messages import all_of, msg, quoted
from companion.pad.any_game.title import Title, check, with_header

HEADER_OF = {
    **{key: key for key in ("title", "scoring", "wins", "target", "rounds", "bgg")},
    "categories": "category",
    "id": "title-id",
}


def from_table(table: Mapping[str, object]) -> Title:
    """`scoring` may be left out where the other keys say what it is."""
    by_rounds = "target" in table or "rounds" in table
    title = Title(
        scoring="categories" if "categories" in table else "rounds" if by_rounds else "total"
    )
    for key, value in table.items():
        if key not in HEADER_OF:
            known = all_of(HEADER_OF)
            raise SetupError(
                msg("Unknown key {key}; a title has {known}", key=quoted(key), known=known)
            )
        try:
            for each in value if isinstance(value, list) and key == "categories" else [value]:
                if isinstance(each, bool) or not isinstance(each, str | int | float):
                    raise SetupError(msg("Expected a word or a number"))
                title = with_header(title, HEADER_OF[key], str(each))
        except CompanionError as error:
            fault = msg("Bad value for {key}. {fault}", key=quoted(key), fault=error.message)
            raise SetupError(fault) from None
    check(title)
    return title
