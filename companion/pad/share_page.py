"""Counting what is left on the table: who controls each prize, and how many pieces it has."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Outcome
from companion.engine.moves import Contested
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.messages import joined, msg
from companion.pad import turn_page
from companion.pad.moves import Share, ShareOut
from companion.pad.sheet import Draft, Marks, Prizes, Sheet


class Sharing(Struct, frozen=True):
    """What a view needs to draw this page."""

    setup: Setup
    sheet: Sheet
    prizes: Prizes
    shares: tuple[Share, ...]  # one for each prize
    at: int | None  # the selected prize


def _as_logged(prizes: Prizes) -> Marks:
    """Return the prizes as they were counted. What the moves left is too old to start from."""
    counted = prizes.standing if prizes.counted else ()
    known = {share.prize: (share.pieces, share.seats) for share in counted if share.seats}
    return tuple(known.get(prize.source, (0, ())) for prize in prizes.each)


def _marks(prizes: Prizes, draft: Draft) -> Marks:
    """Return what the draft has changed, and every other prize as it is logged by now."""
    logged = _as_logged(prizes)
    if draft.shares is None or draft.saw_shares is None:
        return draft.shares or logged
    versions = zip(draft.shares, draft.saw_shares, logged, strict=True)
    return tuple(now if mine == saw else mine for mine, saw, now in versions)


def _shares(prizes: Prizes, marks: Marks) -> tuple[Share, ...]:
    return tuple(Share(prize.source, *mark) for prize, mark in zip(prizes.each, marks, strict=True))


def prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    """Ask who controls each prize, and how many pieces the selected one has."""
    assert sheet.prizes
    prizes, at = sheet.prizes, draft.prize
    shares = _shares(prizes, _marks(prizes, draft))
    options = list(_prize_options(shares, sheet.names))
    question, hint = prizes.question, prizes.row.hint
    onward = done_option("next", msg("Next"), likely=True)
    if not any(share.seats for share in shares):  # going on is then an answer, so it says which
        onward = Option("next", prizes.none_pays, control="done", ends=True)
    if at is not None:
        share = shares[at]
        options += _piece_options(share, prizes.each[at].most)
        if share.seats and not share.pieces:
            question = prizes.each[at].how_many
            onward = replace(onward, refusal=question)
        elif share.pieces and not share.seats:
            question = msg("{prize}: who controls it?", prize=share.prize.label)
            onward = Option("nobody", msg("Nobody controls it"), control="done", ends=True)
    elif not prizes.counted:  # the game may still be going on
        options.append(turn_page.OPEN)
        if sheet.play_first:
            question, hint = sheet.play_first, prizes.question
    return Prompt(
        tuple(range(len(sheet.names))),
        question,
        (*options, onward),
        hint,
        prizes.row.help,
        Sharing(timeline.setup, sheet, prizes, shares, at),
        f"shares {bool(onward.refusal)}",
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
    """Select a prize, set its pieces, or say who controls it or that nobody does.

    Next logs all the shares or, if a prize is only half answered, selects that one.
    """
    assert sheet.prizes
    prizes, at = sheet.prizes, draft.prize or 0
    verb, *rest = choice.id.split()
    marks, logged = list(_marks(prizes, draft)), _as_logged(prizes)
    if verb == "turns":
        return Outcome(Draft("turns"))
    if verb == "next":
        half = [n for n, (pieces, seats) in enumerate(marks) if bool(pieces) != bool(seats)]
        if not half:
            return Outcome(Draft(), _moves_for_next(sheet, prizes, draft, choice))
        return Outcome(replace(draft, page="shares", prize=half[0]))
    if verb in ("prize", "control"):
        at = [prize.source.id for prize in prizes.each].index(rest[0])
    # A prize that this draft has not changed yet is seen as it is now.
    versions = zip(marks, draft.saw_shares or logged, logged, strict=True)
    saw = tuple(now if mark == now else seen for mark, seen, now in versions)
    pieces, seats = marks[at][0], set(marks[at][1])
    if verb == "pieces":
        pieces = int(rest[0])
    elif verb == "control":
        seats ^= {int(rest[1]) - 1}
    elif verb == "nobody":
        pieces, seats = 0, set()
    marks[at] = pieces, tuple(sorted(seats))
    return Outcome(Draft("shares", shares=tuple(marks), prize=at, saw_shares=saw))


def _moves_for_next(
    sheet: Sheet, prizes: Prizes, draft: Draft, choice: Choice
) -> tuple[ShareOut, ...]:
    """Return the move that logs the shares, or raise if another screen has changed the same one."""
    logged = _as_logged(prizes)
    mine, theirs = list(_shares(prizes, _marks(prizes, draft))), _shares(prizes, logged)
    saw = _shares(prizes, draft.saw_shares or logged)
    contested = [at for at, share in enumerate(theirs) if share not in (mine[at], saw[at])]
    if contested and not choice.settles:
        question = msg(
            "Someone else has just entered this: {theirs}. You have: {yours}",
            theirs=ShareOut(tuple(theirs[at] for at in contested)).describe(sheet.names),
            yours=ShareOut(tuple(mine[at] for at in contested)).describe(sheet.names),
        )
        raise Contested(question, msg("Keep theirs"), msg("Use mine"))
    if choice.settles == "keep":
        for at in contested:
            mine[at] = theirs[at]
    if prizes.counted and tuple(mine) == theirs and draft.shares is None:
        return ()
    return (ShareOut(tuple(share for share in mine if share.seats), prizes.none_pays),)
