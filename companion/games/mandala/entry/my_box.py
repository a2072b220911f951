"""My box: entering or correcting all the printed numbers in one go."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome
from companion.engine.moves import Move
from companion.engine.my_box import NewBox
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.games.mandala.entry import copying as copy
from companion.games.mandala.entry.copying import Copying
from companion.games.mandala.entry.subjects import Spaces, Tables
from companion.games.mandala.moves import PrintedEnd, PrintedSpaces, PrintedTower
from companion.games.mandala.printed import MARKS, PLAIN, PRINTED_TOWERS, Printed
from companion.games.mandala.state import State
from companion.messages import Phrase, msg

_MARKS = (*MARKS[1:], copy.LAST, PLAIN, copy.UNKNOWN)
_HELP = msg(
    "What towers 2 to 4 pay, and what is printed on the mandala, are known only to your box. "
    "Whatever you leave as ? is asked for when it first matters. Nothing is kept until Done."
)


class BoxDraft(Struct, frozen=True):
    on_towers: bool = True
    copying: Copying = Copying()


class MyBox(Entry[State, BoxDraft]):
    id = "my box"

    def __init__(self, at: Move | None) -> None:
        match at:
            case PrintedTower():
                self.blank = BoxDraft(True, Copying(cell=(at.tower, at.height)))
            case PrintedSpaces(first=space) | PrintedEnd(last=space):
                self.blank = BoxDraft(False, Copying(page=copy.page_of(space)))
            case _:
                self.blank = BoxDraft()

    def prompt(self, context: EntryContext[State], draft: BoxDraft) -> Prompt:
        shown, towers = _shown(context, draft), draft.on_towers
        if isinstance(shown, Tables):
            question, hint = msg("What do the towers pay?"), msg("Copy a player's board")
            asked = [*copy.table_options(shown), Option("pays ?", "?", msg("not known"))]
        else:
            question = msg("What is printed on your mandala?")
            hint = msg("Spaces before a mark become plain")
            asked = [*copy.space_options(shown, draft.copying.mark, _MARKS)]
        tabs = (
            Option("towers", msg("Towers"), tone="chosen" if towers else "plain"),
            Option("mandala", msg("Mandala"), tone="plain" if towers else "chosen"),
        )
        offered = *asked, *tabs, done_option("done", msg("Done"))
        return Prompt((), question, offered, hint, _HELP, shown, f"{towers}")

    def choose(
        self, context: EntryContext[State], draft: BoxDraft, choice: Choice
    ) -> Outcome[BoxDraft]:
        shown, copying = _shown(context, draft), draft.copying
        if choice.id == "done":
            return Outcome(self.blank, (NewBox(shown.printed.numbers),))
        if choice.id in ("towers", "mandala"):
            return Outcome(replace(draft, on_towers=choice.id == "towers"))
        if isinstance(shown, Tables):
            copying = copy.after_table_choice(copying, shown, choice.id)
        else:
            copying = copy.after_space_choice(copying, context.box, shown, choice.id)
        return Outcome(replace(draft, copying=copying))

    def last_tap(self, context: EntryContext[State], before: BoxDraft, after: BoxDraft) -> Phrase:
        return copy.last_tap(before.copying, after.copying)


def _shown(context: EntryContext[State], draft: BoxDraft) -> Tables | Spaces:
    copying = draft.copying.plain_on(context.box, range(1, max([0, *draft.copying.spaces]) + 1))
    printed = Printed(copying.over(context.box))
    if draft.on_towers:
        return Tables(printed, PRINTED_TOWERS, copying.cell or (PRINTED_TOWERS[0], 1))
    return Spaces(printed, copy.spaces_on(copying.page or 0))
