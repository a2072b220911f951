"""What an import did."""

from typing import Literal

from msgspec import Struct

from companion.messages import Phrase, msg

RecordFate = Literal["added", "continued", "restored", "same", "older"]


class Report(Struct):
    """How many plays of one file were added, already known or refused."""

    added: int = 0
    known: int = 0
    refused: list[Phrase] = []  # each names a play and the cause
    remarks: list[Phrase] = []  # on plays that were added
    record: tuple[int, RecordFate] | None = None  # for a record: its game, and what became of it

    @property
    def counts(self) -> Phrase:
        return msg(
            "{added} added, {known} already known, {refused} refused",
            added=self.added,
            known=self.known,
            refused=len(self.refused),
        )
