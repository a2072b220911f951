"""What the entries that edit a copy of the table have in common."""

from abc import abstractmethod
from typing import TypeVar

from msgspec.structs import replace

from companion.engine.entry import Entry, Moment, Outcome
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Option, Prompt
from companion.games.lotus.state import State
from companion.messages import msg

D = TypeVar("D")


class Editing(Entry[State, D]):
    """Choices change the draft, and Save logs the corrections that it comes to."""

    @abstractmethod
    def page(self, moment: Moment[State], draft: D) -> Prompt: ...

    @abstractmethod
    def edited(self, state: State, draft: D, chosen: str) -> D: ...

    @abstractmethod
    def fixes(self, state: State, draft: D) -> list[Move]: ...

    def prompt(self, moment: Moment[State], draft: D) -> Prompt:
        page = self.page(moment, draft)
        refusal = "" if self.fixes(moment.state, draft) else msg("Nothing has been changed")
        save = Option("done", msg("Save"), refusal=refusal, tone="primary", control="done")
        return replace(page, options=(*page.options, save))

    def choose(self, moment: Moment[State], draft: D, choice: Choice) -> Outcome[D]:
        if choice.id == "done":
            return Outcome(self.blank, tuple(self.fixes(moment.state, draft)))
        return Outcome(self.edited(moment.state, draft, choice.id))
