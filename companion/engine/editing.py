"""Making the device match the table, by editing a copy of some part of it."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Prompt, done_option
from companion.messages import msg

S = TypeVar("S")
D = TypeVar("D")


class CorrectionForm(Entry[S, D]):
    """Choices change the draft, and Save logs the corrections that it comes to."""

    @abstractmethod
    def page(self, context: EntryContext[S], draft: D) -> Prompt: ...

    @abstractmethod
    def edited(self, state: S, draft: D, chosen: str) -> D: ...

    @abstractmethod
    def fixes(self, state: S, draft: D) -> Sequence[Move]: ...

    def prompt(self, context: EntryContext[S], draft: D) -> Prompt:
        page = self.page(context, draft)
        refusal = "" if self.fixes(context.state, draft) else msg("Nothing has been changed")
        save = done_option("done", msg("Save"), refusal=refusal)
        return replace(page, options=(*page.options, save))

    def choose(self, context: EntryContext[S], draft: D, choice: Choice) -> Outcome[D]:
        if choice.id == "done":
            return Outcome(self.blank, tuple(self.fixes(context.state, draft)))
        return Outcome(self.edited(context.state, draft, choice.id))
