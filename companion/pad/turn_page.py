"""The pad for those who keep turns: whose it is, passed on by one tap, button or badge."""

from msgspec import Struct

from companion.engine.entry import Outcome
from companion.engine.moves import SetTurn
from companion.engine.prompts import Choice, Option, Prompt
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.messages import msg, msg_in
from companion.pad.moves import TurnDone
from companion.pad.sheet import Draft, Page, Sheet

# The key on other pages that leads here.
OPEN = Option("turns", msg("Whose turn?"), group="pages", art="icons/clock")


class Playing(Struct, frozen=True):
    """What a view needs to draw this page."""

    setup: Setup
    sheet: Sheet
    spent: tuple[int, ...]  # each player's milliseconds, not counting the present turn


def prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    """Offer to pass the turn on, or to score."""
    marker, names = sheet.marker, sheet.names
    seats, name = range(marker.turns.seats), names[marker.turns.seat]
    passing = [
        Option(
            f"turn {seat + 1}",
            msg("It is {name}'s turn", name=names[seat]),
            group="seats",
            refusal=msg("Left the game") if seat in sheet.withdrawn else "",
            ends=True,
        )
        for seat in seats
    ]
    end_turn = Option(
        "end turn",
        msg("End turn"),
        name,
        likely=marker.used,
        tone="primary" if marker.used else "plain",
        control="done",
        ends=True,
    )
    label = msg_in("verb", "Score") if sheet.rows else msg("Who won?")
    score = Option(
        "score",
        msg("Final count") if sheet.counting else label,
        msg("When the game is over") if sheet.counting else "",
        art="icons/sum" if sheet.rows else "icons/trophy",
        likely=not marker.used,
        tone="plain" if marker.used else "primary",
    )
    return Prompt(
        tuple(seats),
        msg("{name}'s turn", name=name) if marker.used else msg("Whose turn is it?"),
        (*passing, score, end_turn),
        sheet.note if marker.used else msg("For turns and clocks, tap whoever is to play"),
        msg(
            "Nothing needs logging: score when you are ready. To keep the clocks, tap End turn "
            "after each turn, or tap whoever is to play. The Done button and badges do the same."
        ),
        Playing(timeline.setup, sheet, tuple(timeline.thinking_ms()[: len(seats)])),
        "turns",
    )


def choose(sheet: Sheet, draft: Draft, choice: Choice) -> Outcome[Draft]:
    """Go on to scoring, or pass the turn. A tap on the present or next player just ends it."""
    turns = sheet.marker.turns
    if choice.id == "score":
        return Outcome(Draft(scoring_page(sheet)))
    if choice.id == "end turn":
        return Outcome(Draft(), (TurnDone(turns.seat),))
    seat = int(choice.id.split()[1]) - 1
    if not sheet.marker.used:
        return Outcome(Draft(), (SetTurn(seat),))
    following = sheet.marker.after(TurnDone(turns.seat)).past(sheet.withdrawn).turns.seat
    if seat in (turns.seat, following):
        return Outcome(Draft(), (TurnDone(turns.seat),))
    return Outcome(Draft(), (TurnDone(turns.seat), SetTurn(seat)))


def scoring_page(sheet: Sheet) -> Page:
    """Return the page on which scoring begins."""
    if sheet.running:
        return "running"
    if sheet.prizes and not sheet.prizes.counted:
        return "shares"
    return "scores" if sheet.rows else "winners"
