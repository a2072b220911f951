"""Entry on the score pad: which of its pages is open, for any game that can give a `Sheet`."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion.engine.entry import Entry, EntryContext, Outcome, SideAction
from companion.engine.moves import SetTurn
from companion.engine.prompts import Choice, Prompt
from companion.engine.tags import badge_owner
from companion.engine.timeline import Line, as_line
from companion.messages import Phrase, figures, msg
from companion.names import same_name
from companion.pad import order_page, running_page, score_page, share_page, turn_page, winners_page
from companion.pad.leaving import Leaving
from companion.pad.moves import Add, Finish, ShareOut, TurnDone, Write
from companion.pad.sheet import Draft, OnPad, Page, Sheet

_PAGES = {
    "turns": (turn_page.prompt, turn_page.choose),
    "scores": (score_page.prompt, score_page.choose),
    "shares": (share_page.prompt, share_page.choose),
    "winners": (winners_page.prompt, winners_page.choose),
    "tie": (winners_page.tie_prompt, winners_page.choose),
    "order": (order_page.prompt, order_page.choose),
    "running": (running_page.prompt, running_page.choose),
}


class PadEntry(Entry[OnPad, Draft]):
    """The pad's one entry, which hands each prompt and choice to the page that is open."""

    id = "pad"
    blank = Draft()
    independent = own_drafts = True

    def __init__(self, opens_at: Page = "") -> None:
        self._opens_at = opens_at

    def page(self, context: EntryContext[Any], sheet: Sheet, draft: Draft) -> Page:
        """Return the open page: the one that was asked for, or else what follows the last move."""
        page = draft.page or self._opens_at
        last = context.timeline.steps[-1].line.move if context.timeline.steps else None
        if page == "tie" and not sheet.tied:  # another screen has changed a score
            return "winners"
        if sheet.running and page in ("", "turns"):  # its own page keeps the turns
            return "scores" if isinstance(last, Write) and not page else "running"
        if page:
            return page
        return "turns" if isinstance(last, TurnDone | SetTurn) else turn_page.scoring_page(sheet)

    def play_has_ended(self, context: EntryContext[Any], draft: Draft) -> bool:
        """Return whether the players have put the game down, and are only counting it up."""
        sheet: Sheet = context.state.sheet()
        if self.page(context, sheet, draft) in ("turns", "running"):
            return False
        return bool(sheet.running or (sheet.counting and sheet.cells))

    def prompt(self, context: EntryContext[Any], draft: Draft) -> Prompt:
        sheet = sheet_of(context).reaching(draft.at)
        prompt, _ = _PAGES[self.page(context, sheet, draft)]
        return prompt(context.timeline, sheet, draft)

    def choose(self, context: EntryContext[Any], draft: Draft, choice: Choice) -> Outcome[Draft]:
        sheet = sheet_of(context).reaching(draft.at)
        passes_turn = choice.id.startswith("turn ")  # a badge may, on any page
        _, choose = _PAGES["turns" if passes_turn else self.page(context, sheet, draft)]
        outcome = choose(sheet, draft, choice)
        if context.past or not (sheet.finished or sheet.logged):
            return outcome
        lines = [*map(as_line, outcome.moves)]
        if not any(isinstance(line.move, Write | Add | ShareOut) for line in lines):
            return outcome
        after: Sheet = context.timeline.plus(lines).state.sheet()
        news = after.warning if after.warning != sheet.warning else ""
        asking = _ask_again(sheet, after) if sheet.finished else None
        return replace(outcome, draft=asking or outcome.draft, news=news or outcome.news)

    def scanned(
        self, context: EntryContext[Any], draft: Draft, meaning: str, tag: str
    ) -> Choice | None:
        """Give the turn to a badge's owner, or end theirs. On the winners' page, mark them."""
        sheet, owner = context.state.sheet(), badge_owner(meaning)
        players = enumerate(context.timeline.setup.players)
        seat = next((seat for seat, name in players if same_name(name, owner)), None)
        if not owner or seat is None or draft.text or draft.shares or draft.order:
            return None
        if self.page(context, sheet, draft) == "winners":
            side = next(at for at, side in enumerate(sheet.sides) if seat in side)
            return None if seat in sheet.withdrawn else Choice(f"winner {side + 1}")
        return Choice(f"turn {seat + 1}")

    def last_tap(self, context: EntryContext[Any], before: Draft, after: Draft) -> Phrase:
        return figures(after.text[-12:]) if after.text else ""

    def tapped_for(self, context: EntryContext[Any], before: Draft, after: Draft) -> None:
        return None

    def begun(self, draft: Draft) -> bool:
        return any(
            part is not None for part in (draft.text, draft.winners, draft.order, draft.shares)
        )

    def draft_of(self, context: EntryContext[Any], line: Line) -> Sequence[Draft]:
        sheet, move = context.state.sheet(), line.move
        rows = [row.source for row in sheet.rows]
        match move:
            case Write() if move.row in rows:
                return [Draft("scores", (rows.index(move.row), sheet.column_of(move.player)))]
            case Add():
                return [Draft("running", column=sheet.column_of(move.player))]
            case Finish() if move.order:
                return [Draft("order")]
            case Finish() if not sheet.counting:
                return [Draft("winners", winners=move.winners)]
            case ShareOut() if sheet.prizes:
                old = {share.prize: (share.pieces, share.seats) for share in move.shares}
                shares = tuple(old.get(prize.source, (0, ())) for prize in sheet.prizes.each)
                return [Draft("shares", shares=shares)]
            case TurnDone():
                return [Draft("turns")]
        return ()

    def fits(self, context: EntryContext[Any], draft: Draft) -> bool:
        return True

    def in_place(self, before: EntryContext[Any], after: EntryContext[Any], draft: Draft) -> Draft:
        was, now = before.state.sheet(), after.state.sheet()
        page = self.page(before, was, draft)
        if page == "turns" and now.marker.used and self.page(after, now, draft) != page:
            return Draft("turns")
        if page == "shares" and not self.begun(draft) and now.prizes != was.prizes:
            return Draft()  # they have been counted elsewhere
        if page == "running" and not self.begun(draft) and now.marker != was.marker:
            return Draft()
        if page == "running" and self.page(after, now, draft) != page:
            return Draft("running")
        at = score_page.selected(was, draft)
        if page == "scores" and at != score_page.selected(now, draft):
            return replace(draft, waits_at=at)
        return draft


def sheet_of(context: EntryContext[Any]) -> Sheet:
    """Return the sheet, with what a running score needs to know beside the game itself."""
    sheet: Sheet = context.state.sheet()
    if not sheet.running:
        return sheet
    amounts = context.habits.get(running_page.habit_of(sheet.running), "")
    begun = any(isinstance(step.line.move, Add) for step in context.timeline.steps)
    running = replace(sheet.running, amounts=amounts, begun=begun, own_seat=context.seat)
    return replace(sheet, running=running)


def _ask_again(sheet: Sheet, after: Sheet) -> Draft | None:
    """Return the draft that breaks a tie or asks who won, if a mended score leaves it in doubt."""
    if sheet.counting:
        return Draft("scores", after.open_tie) if after.open_tie else None
    if after.best == sheet.best or len(sheet.sides) == 1 or not (sheet.chosen or after.tied):
        return None
    return Draft(winners_page.first_page(after), winners=after.best)


PAD = PadEntry()
_MEND = SideAction("mend", msg("Mend a score"), entry=PadEntry("scores"), art="icons/pencil")
_ADD = SideAction("add", msg("Add or take away points"), entry=PadEntry("running"), art="icons/sum")
_WINNERS = SideAction("winners", msg("Who won?"), entry=PadEntry("winners"), art="icons/trophy")
_LEAVING = SideAction(
    "leaving", msg("A player leaves"), msg("Or comes back"), Leaving(), art="icons/person"
)


def side_actions(sheet: Sheet) -> Sequence[SideAction]:
    """Return the way for a player to leave, and the ways to correct a finished game."""
    leaving = [_LEAVING] if len(sheet.names) > 1 and not sheet.counting else []
    if not sheet.finished:
        return [replace(action, menu="game") for action in leaving]
    offered = [_ADD] if sheet.running else []
    offered += [_MEND] if sheet.rows else []
    return offered if sheet.counting else [*offered, _WINNERS, *leaving]
