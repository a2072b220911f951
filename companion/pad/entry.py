"""Entry on the score pad: which of its pages is open, for any game that can give a `Sheet`."""

from collections.abc import Sequence
from typing import Any

from companion.engine.entry import Entry, Moment, Outcome
from companion.engine.moves import SetTurn
from companion.engine.playable import Errand
from companion.engine.prompts import Choice, Prompt
from companion.engine.tag_ids import badge_owner
from companion.engine.timeline import Line
from companion.messages import Phrase, figures, msg
from companion.names import same_name
from companion.pad import score_page, share_page, turn_page, winners_page
from companion.pad.moves import Finish, ShareOut, StartCount, TurnDone, Write
from companion.pad.sheet import Draft, OnPad, Page, Sheet

_PAGES = {
    "turns": (turn_page.prompt, turn_page.choose),
    "scores": (score_page.prompt, score_page.choose),
    "shares": (share_page.prompt, share_page.choose),
    "winners": (winners_page.prompt, winners_page.choose),
}


class PadEntry(Entry[OnPad, Draft]):
    id, blank = "pad", Draft()

    def __init__(self, opens_at: Page = "") -> None:
        self._opens_at = opens_at

    def _page(self, moment: Moment[Any], sheet: Sheet, draft: Draft) -> Page:
        if page := draft.page or self._opens_at:
            return page
        last = moment.timeline.steps[-1].line.move if moment.timeline.steps else None
        if isinstance(last, TurnDone | SetTurn | StartCount) or not (last or sheet.in_play):
            return "turns"
        return turn_page.scoring_page(sheet)

    def prompt(self, moment: Moment[Any], draft: Draft) -> Prompt:
        sheet = moment.state.sheet()
        return _PAGES[self._page(moment, sheet, draft)][0](moment.timeline, sheet, draft)

    def choose(self, moment: Moment[Any], draft: Draft, choice: Choice) -> Outcome[Draft]:
        sheet = moment.state.sheet()
        passes_turn = choice.id.startswith("turn ")  # a badge may, on any page
        page = "turns" if passes_turn else self._page(moment, sheet, draft)
        return _PAGES[page][1](sheet, draft, choice)

    def scanned(self, moment: Moment[Any], draft: Draft, meaning: str, tag: str) -> Choice | None:
        """A badge takes the turn, or ends it if it is its owner's. Among winners, it marks one."""
        sheet, owner = moment.state.sheet(), badge_owner(meaning)
        players = enumerate(moment.timeline.setup.players)
        seat = next((seat for seat, name in players if same_name(name, owner)), None)
        if not owner or seat is None or draft.text or draft.shares:
            return None
        if self._page(moment, sheet, draft) == "winners":
            side = next(at for at, side in enumerate(sheet.sides) if seat in side)
            return Choice(f"winner {side + 1}")
        return Choice(f"turn {seat + 1}")

    def last_tap(self, moment: Moment[Any], before: Draft, after: Draft) -> Phrase:
        return figures(after.text[-12:]) if after.text else super().last_tap(moment, before, after)

    def draft_of(self, moment: Moment[Any], line: Line) -> Sequence[Draft]:
        sheet, move = moment.state.sheet(), line.move
        match move:
            case Write() if move.row in (rows := [row.source for row in sheet.rows]):
                column = next(at for at, seats in enumerate(sheet.columns) if move.player in seats)
                return [Draft("scores", (rows.index(move.row), column))]
            case Finish() if not sheet.counting:
                return [Draft("winners", winners=move.winners)]
            case ShareOut() if sheet.prizes:
                old = {share.prize: (share.pieces, share.seats) for share in move.shares}
                shares = tuple(old.get(prize.source, (0, ())) for prize in sheet.prizes.each)
                return [Draft("shares", shares=shares)]
            case TurnDone():
                return [Draft("turns")]
        return ()

    def fits(self, moment: Moment[Any], draft: Draft) -> bool:
        return True


PAD = PadEntry()
_MEND = Errand("mend", msg("Mend a score"), entry=PadEntry("scores"), art="icons/pencil")
_WINNERS = Errand("winners", msg("Who won?"), entry=PadEntry("winners"), art="icons/trophy")


def errands(sheet: Sheet) -> Sequence[Errand]:
    """For a game that is over. Until then, all of this is on the pad itself."""
    offered = [_MEND] * bool(sheet.rows) + [_WINNERS] * (not sheet.counting)
    return offered if sheet.finished else ()
