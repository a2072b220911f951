"""Counting what is left on the table: who controls each prize, and how many pieces it has."""

from msgspec import Struct

from companion.engine.entry import Outcome
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.messages import Phrase, joined, msg
from companion.pad.moves import Share, ShareOut
from companion.pad.sheet import Draft, Prizes, Sheet


class Sharing(Struct, frozen=True):
    setup: Setup
    sheet: Sheet
    prizes: Prizes
    shares: tuple[Share, ...]  # one for each prize
    at: int | None


def _shares(prizes: Prizes, draft: Draft) -> tuple[Share, ...]:
    if draft.shares is not None:
        pairs = zip(prizes.each, draft.shares, strict=True)
        return tuple(Share(prize.source, *share) for prize, share in pairs)
    known = {share.prize: share for share in prizes.standing}
    return tuple(known.get(prize.source, Share(prize.source, 0, ())) for prize in prizes.each)


def _how_many(share: Share) -> Phrase:
    return msg("{prize}: how many?", prize=share.prize.label)


def prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    assert sheet.prizes
    prizes, at = sheet.prizes, draft.prize
    shares, options = _shares(prizes, draft), []
    for number, share in enumerate(shares):
        prize, group = share.prize, f"prize {number}"
        options.append(Option(f"prize {prize.id}", prize.label, str(share.pieces), group))
        options += [
            Option(
                f"control {prize.id} {seat + 1}",
                msg("{name} controls {prize}", name=name, prize=prize.label),
                group=group,
                tone="chosen" if seat in share.seats else "plain",
            )
            for seat, name in enumerate(sheet.names)
        ]
    if at is not None:
        options += [
            Option(
                f"pieces {pieces}",
                joined(": ", shares[at].prize.label, pieces),
                group="pieces",
                likely=pieces == 1 and not shares[at].pieces,
                tone="chosen" if pieces == shares[at].pieces else "plain",
                types=str(pieces),
            )
            for pieces in range(1, prizes.each[at].most + 1)
        ]
    lacking = next((share for share in shares if share.seats and not share.pieces), None)
    refusal = _how_many(lacking) if lacking else ""
    options.append(done_option("next", msg("Next"), refusal=refusal, likely=True))
    asked = at is not None and shares[at].seats and not shares[at].pieces
    return Prompt(
        tuple(range(len(sheet.names))),
        _how_many(shares[at]) if asked and at is not None else prizes.question,
        tuple(options),
        prizes.row.hint,
        prizes.row.help,
        Sharing(timeline.setup, sheet, prizes, shares, at),
        f"shares {bool(asked)}",
    )


def choose(sheet: Sheet, draft: Draft, choice: Choice) -> Outcome[Draft]:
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
