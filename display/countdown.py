"""The countdown that the panel and the phones show."""

from companion.engine.entry import EntryContext
from companion.live import allowance, drafts
from companion.live.allowance import Allowance, Countdown
from companion.live.match import Match
from companion.pad.sheet import OnPad


def time_left(match: Match, allowed: Allowance | None) -> Countdown | None:
    """Return what is left of an allowance, or None if there is none or only the count is left."""
    if allowed and isinstance(match.timeline.state, OnPad):
        from companion.pad.entry import PAD  # a game that is logged never needs the pad's pages

        context = EntryContext.of(match.timeline)
        draft = drafts.last_tap(drafts.readable(match.draft, context), PAD).draft
        if PAD.play_has_ended(context, draft):
            return None
    return allowance.countdown(match, allowed)
