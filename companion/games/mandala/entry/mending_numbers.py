"""Mending the printed numbers from the play screen, which also rescores the game."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.amendments import rescore
from companion.engine.entry import EntryContext, Outcome, SideAction
from companion.engine.moves import PrintedNumbers
from companion.engine.my_box import NewBox
from companion.engine.prompts import Choice, Option, Prompt
from companion.engine.timeline import Line, Timeline
from companion.formats import signed
from companion.games.mandala.entry.match_the_table import MandalaDraft, MandalaEditor
from companion.games.mandala.entry.my_box import BoxDraft, MyBox
from companion.games.mandala.entry.numbers_draft import NumbersDraft
from companion.games.mandala.printed import HANDS, PRINTED_TOWERS, moves_stating
from companion.games.mandala.state import State
from companion.messages import Phrase, joined, msg

_STONES = MandalaEditor()


class MendNumbers(MyBox):
    """My box beside a game. A third tab corrects how many stones lie on the mandala."""

    id = "mend numbers"

    def prompt(self, context: EntryContext[State], draft: BoxDraft) -> Prompt:
        if draft.tab == "stones":
            return _STONES.prompt(context, MandalaDraft(draft.more_stones))
        return super().prompt(context, draft)

    def more_options(self, context: EntryContext[State], draft: BoxDraft) -> Iterator[Option]:
        """Yield the tabs. A game cannot forget a number that it has used."""
        yield from (each for each in super().more_options(context, draft) if each.id != "pays ?")
        if draft.tab == "mandala":
            refusal = msg("First save your changes") if draft.copying.changes else ""
            yield Option("stones", msg("Recount stones"), refusal=refusal, ends=True)

    def choose(
        self, context: EntryContext[State], draft: BoxDraft, choice: Choice
    ) -> Outcome[BoxDraft]:
        if choice.id == "stones":
            return Outcome(replace(draft, tab="stones"))
        if draft.tab != "stones":
            return super().choose(context, draft, choice)
        counted = _STONES.choose(context, MandalaDraft(draft.more_stones), choice)
        if counted.moves:
            return Outcome(self.blank, counted.moves)
        return Outcome(replace(draft, more_stones=counted.draft.more))

    def finished(self, context: EntryContext[State], box: NewBox) -> Outcome[BoxDraft]:
        before = context.timeline
        after, same_end = _rescored(before, box.numbers)
        news: Phrase = msg("Nothing has been changed")
        if box.numbers != context.state.printed.numbers:
            end = msg("The end of this game stays as it was") if same_end else ""
            news = joined(" · ", _score_news(before, after), end)
        return Outcome(self.blank, (replace(box, rescored=after),), news=news)

    def fits(self, context: EntryContext[State], draft: BoxDraft) -> bool:
        return draft.tab != "stones"


def _rescored(timeline: Timeline, numbers: PrintedNumbers) -> tuple[Timeline, bool]:
    """Return the game as these numbers score it, and whether its end had to be left alone.

    That is so if play went on after the hands' new space was covered, or stopped before.
    """
    amendment = rescore(timeline, numbers)
    if same_end := bool(amendment.conflict):
        used = timeline.printed_numbers.items()
        hands = {key: mark for key, mark in used if mark in HANDS or numbers.get(key) in HANDS}
        amendment = rescore(timeline, {**numbers, **hands})
    done = timeline if amendment.conflict else amendment.done
    from_now_on = dict(numbers.items() - done.printed_numbers.items())
    return done.plus(map(Line, moves_stating(from_now_on))), same_end


def _score_news(before: Timeline, after: Timeline) -> Phrase:
    scores = zip(before.names, before.standing.scores, after.standing.scores, strict=True)
    changes = [joined(" ", name, signed(new - old)) for name, old, new in scores if new != old]
    if not changes:
        return msg("Saved in My box. No score changes")
    return msg("Rescored: {changes}", changes=joined(", ", *changes))


def side_actions() -> Iterator[SideAction]:
    """Yield the side actions that mend the numbers. The play screen's options open them."""
    label, mandala = msg("Printed numbers"), BoxDraft("mandala")
    note = msg("Mandala and towers")
    yield SideAction("spaces", label, note, MendNumbers(mandala), art="icons/box")
    yield SideAction("check spaces", label, entry=MendNumbers(mandala, thorough=True), menu="")
    for at in PRINTED_TOWERS:
        entry = MendNumbers(BoxDraft(copying=NumbersDraft(cell=(at, 1))))
        yield SideAction(f"tower {at + 1}", label, entry=entry, menu="")
