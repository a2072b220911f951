"""Counting what is left on the table: who controls each prize, and how many pieces it has."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from companion.engine.entry import Outcome
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.messages import Phrase, joined, msg
from companion.pad.moves import Share, ShareOut
from companion.pad.sheet import Draft, Prizes, Sheet


class Sharing(Struct, frozen=True):
    """What a view needs to draw this page."""

    setup: Setup
    sheet: Sheet
    prizes: Prizes
    shares: tuple[Share, ...]  # one for each prize
    at: int | None  # the selected prize


def _shares(prizes: Prizes, draft: Draft) -> tuple[Share, ...]:
    """Return a share for each prize: as the draft has it, or else as it was last known."""
    if draft.shares is not None:
        pairs = zip(prizes.each, draft.shares, strict=True)
        return tuple(Share(prize.source, *share) for prize, share in pairs)
    known = {share.prize: share for share in prizes.standing}
    return tuple(known.get(prize.source, Share(prize.source, 0, ())) for prize in prizes.each)


def _how_many(share: Share) -> Phrase:
    return msg("{prize}: how many?", prize=share.prize.label)


def prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    """Ask who controls each prize, and how many pieces the selected one has."""
    assert sheet.prizes
    prizes, at = sheet.prizes, draft.prize
    shares = _shares(prizes, draft)
    options = list(_prize_options(shares, sheet.names))
    uncounted = [share for share in shares if share.seats and not share.pieces]
    how_many: Phrase = ""
    if at is not None:
        options += _piece_options(shares[at], prizes.each[at].most)
        if shares[at] in uncounted:
            how_many = _how_many(shares[at])
    refusal = _how_many(uncounted[0]) if uncounted else ""
    return Prompt(
        tuple(range(len(sheet.names))),
        how_many or prizes.question,
        (*options, done_option("next", msg("Next"), refusal=refusal, likely=True)),
        prizes.row.hint,
        prizes.row.help,
        Sharing(timeline.setup, sheet, prizes, shares, at),
        f"shares {bool(how_many)}",
    )


def _prize_options(shares: Sequence[Share], names: Sequence[str]) -> Iterator[Option]:
    """Yield an option that selects each prize, and one for each seat that could control it."""
    for number, share in enumerate(shares):
        prize, group = share.prize, f"prize {number}"
        yield Option(f"prize {prize.id}", prize.label, str(share.pieces), group)
        for seat, name in enumerate(names):
            yield Option(
                f"control {prize.id} {seat + 1}",
                msg("{name} controls {prize}", name=name, prize=prize.label),
                group=group,
                tone="chosen" if seat in share.seats else "plain",
            )


def _piece_options(share: Share, most: int) -> Iterator[Option]:
    """Yield an option for each number of pieces that a prize can have."""
    for pieces in range(1, most + 1):
        yield Option(
            f"pieces {pieces}",
            joined(": ", share.prize.label, pieces),
            group="pieces",
            likely=pieces == 1 and not share.pieces,
            tone="chosen" if pieces == share.pieces else "plain",
            types=str(pieces),
        )


def choose(sheet: Sheet, draft: Draft, choice: Choice) -> Outcome[Draft]:
    """Select a prize, set its pieces or toggle who controls it. Next logs all the shares."""
    assert sheet.prizes
    shares, at = _shares(sheet.prizes, draft), draft.prize or 0
    verb, *rest = choice.id.split()
    if verb == "next":
        return Outcome(Draft(), (ShareOut(tuple(share for share in shares if share.seats)),))
    if verb != "pieces":
        at = [share.prize.id for share in shares].index(rest[0])
    pieces, seats = shares[at].pieces, set(shares[at].seats)
    if verb == "pieces":
        pieces = int(rest[0])
    elif verb == "control":
        seats ^= {int(rest[1]) - 1}
    marked = [(share.pieces, share.seats) for share in shares]
    marked[at] = pieces, tuple(sorted(seats))
    return Outcome(Draft("shares", shares=tuple(marked), prize=at))
