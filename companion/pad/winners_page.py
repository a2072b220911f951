"""Naming the winners. The scores only suggest them, since every game breaks ties its own way."""

from msgspec import Struct

from companion.engine.entry import Outcome
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.messages import msg
from companion.pad.moves import Finish
from companion.pad.sheet import Draft, Sheet


class Naming(Struct, frozen=True):
    """What a view needs to draw this page."""

    setup: Setup
    sheet: Sheet
    winners: tuple[int, ...]


def _marked(sheet: Sheet, draft: Draft) -> tuple[int, ...]:
    """Return the seats that are marked as winners: at first the leaders, or the only side."""
    if draft.winners is not None:
        return draft.winners
    return sheet.leaders if len(sheet.sides) > 1 or sheet.finished else sheet.sides[0]


def prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    """Ask who won."""
    winners = _marked(sheet, draft)
    options = [
        Option(
            f"winner {at + 1}",
            sheet.name_of(side),
            msg("Won") if side[0] in winners else msg("Did not win"),
            "sides",
            tone="chosen" if side[0] in winners else "plain",
        )
        for at, side in enumerate(sheet.sides)
    ]
    alone = len(sheet.sides) == 1
    nobody = msg("The game won") if alone else msg("Nobody won")
    options.append(Option("nobody", nobody, group="sides", tone="plain" if winners else "chosen"))
    if not sheet.finished:
        options.append(Option("back", msg("Play on"), art="icons/undo"))
    finish = done_option("finish", msg("Finish"), sheet.verdict(winners), likely=True)
    return Prompt(
        tuple(range(len(sheet.names))),
        msg("Who won?"),
        (*options, finish),
        "" if alone else msg("Tap to add or remove a winner"),
        msg(
            "Mark everyone who won, then tap Finish. Your word counts over the scores, "
            "so break a tie as your game's rules say."
        ),
        Naming(timeline.setup, sheet, winners),
        "winners",
    )


def choose(sheet: Sheet, draft: Draft, choice: Choice) -> Outcome[Draft]:
    """Mark or unmark a side, go back to the game, or finish it."""
    winners = _marked(sheet, draft)
    match choice.id.split():
        case ["winner", number]:
            side = set(sheet.sides[int(number) - 1])
            toggled = side ^ set(winners) if len(sheet.sides) > 1 else side
            return Outcome(Draft("winners", winners=tuple(sorted(toggled))))
        case ["nobody"]:
            return Outcome(Draft("winners", winners=()))
        case ["back"]:
            return Outcome(Draft("scores" if sheet.rows else "turns"))
    # Unless they overruled the scores, a score that is mended later still decides.
    by_score = len(sheet.sides) > 1 and winners and winners == sheet.leaders and not sheet.finished
    return Outcome(Draft(), (Finish(None if by_score else winners),))
