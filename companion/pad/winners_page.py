"""Naming the winners. The scores only suggest them, since every game breaks ties its own way."""

from msgspec import Struct

from companion.engine.entry import Outcome
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.messages import Phrase, all_of, msg
from companion.pad import turn_page
from companion.pad.moves import Finish
from companion.pad.sheet import Draft, Page, Sheet


class Naming(Struct, frozen=True):
    """What a view needs to draw this page."""

    setup: Setup
    sheet: Sheet
    winners: tuple[int, ...]


class Tie(Struct, frozen=True):
    """The subject of the question about a tie, whose keys say all that there is to show."""


def first_page(sheet: Sheet) -> Page:
    """Return the page on which the game is ended: a tie for the win asks how it is settled."""
    return "tie" if sheet.tied else "winners"


def _marked(sheet: Sheet, draft: Draft) -> tuple[int, ...]:
    """Return the seats that are marked as winners: at first the leaders, or the only side."""
    if draft.winners is not None:
        return tuple(seat for seat in draft.winners if seat not in sheet.withdrawn)
    return sheet.leaders if len(sheet.sides) > 1 or sheet.finished else _playing(sheet, 0)


def _playing(sheet: Sheet, side: int) -> tuple[int, ...]:
    return tuple(seat for seat in sheet.sides[side] if seat not in sheet.withdrawn)


def _gap(sheet: Sheet) -> Phrase:
    """Name an empty cell that may have been forgotten. A round that nobody has begun is not one."""
    for row in range(0 if sheet.over else len(sheet.rows)):
        spots = [(row, column) for column in sheet.columns_of(row)]
        empty = [spot for spot in spots if sheet.is_wanted(spot)]
        if empty and (not sheet.in_play or any(map(sheet.written, spots))):
            return msg("{cell} is still empty", cell=sheet.name_of_cell(empty[0]))
    return ""


def _play_on(sheet: Sheet) -> list[Option]:
    """Return the way back to the scores or, in a game that has none, to the turns."""
    if sheet.finished:
        return []
    if sheet.rows or sheet.running or sheet.marker.used:
        return [Option("back", msg("Play on"), art="icons/undo", ends=True)]
    return [Option("back", turn_page.OPEN.label, art=turn_page.OPEN.art, ends=True)]


def prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    """Ask who won or, with only one side, whether the game was won or lost."""
    winners, alone = _marked(sheet, draft), len(sheet.sides) == 1
    options = [_side_option(sheet, at, winners) for at in range(len(sheet.sides))]
    nobody = msg("Lost") if alone else msg("Nobody won")
    options.append(Option("nobody", nobody, group="sides", tone="plain" if winners else "chosen"))
    if not alone:
        options.append(Option("order", msg("Order of finish"), art="icons/list", ends=True))
    finish = done_option("finish", msg("Finish"), sheet.verdict(winners), likely=True)
    return Prompt(
        tuple(range(len(sheet.names))),
        msg("Won or lost?") if alone else msg("Who won?"),
        (*options, *_play_on(sheet), finish),
        _gap(sheet) or ("" if alone else msg("Tap to add or remove a winner")),
        msg(
            "Mark everyone who won, then tap Finish. Your word counts over the scores, "
            "so break a tie as your game's rules say."
        ),
        Naming(timeline.setup, sheet, winners),
        "winners",
    )


def _side_option(sheet: Sheet, at: int, winners: tuple[int, ...]) -> Option:
    side = sheet.sides[at]
    won = any(seat in winners for seat in side)
    label, note = sheet.name_of(side), msg("Won") if won else msg("Did not win")
    return Option(
        f"winner {at + 1}",
        msg("Won") if len(sheet.sides) == 1 else label,
        label if len(sheet.sides) == 1 else note,
        "sides",
        refusal=msg("Left the game") if sheet.is_out(side) else "",
        tone="chosen" if won else "plain",
    )


def tie_prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    """Ask how a tie for the win is settled. Each answer ends the game."""
    names = all_of(map(sheet.name_of, sheet.tied))
    options = [
        Option(f"wins {at + 1}", sheet.verdict(_playing(sheet, at)), group="tied", ends=True)
        for at, side in enumerate(sheet.sides)
        if side in sheet.tied
    ]
    share = Option("share", msg("Share the win"), group="share", ends=True)
    other = Option("other", msg("Something else"), tone="quiet", ends=True)
    return Prompt(
        tuple(range(len(sheet.names))),
        msg("A tie! Who wins?"),
        (*options, share, other, *_play_on(sheet)),
        _gap(sheet) or msg("{names} have the same score", names=names),
        msg(
            "Break the tie as your game's rules say, and tap the winner. Or let them share the win."
        ),
        Tie(),
        "tie",
    )


def choose(sheet: Sheet, draft: Draft, choice: Choice) -> Outcome[Draft]:
    """Mark or unmark a side, go to another page, or finish the game."""
    winners = _marked(sheet, draft)
    match choice.id.split():
        case ["winner", number]:
            side = set(_playing(sheet, int(number) - 1))
            toggled = side ^ set(winners) if len(sheet.sides) > 1 else side
            return Outcome(Draft("winners", winners=tuple(sorted(toggled))))
        case ["nobody" | "other"]:
            return Outcome(Draft("winners", winners=()))
        case ["order"]:
            return Outcome(Draft("order"))
        case ["back"]:
            return Outcome(Draft("scores" if sheet.rows else "turns"))
        case ["wins", number]:
            winners = _playing(sheet, int(number) - 1)
        case ["share"]:
            winners = sheet.best
    return Outcome(Draft(), (_finish(sheet, winners),))


def _finish(sheet: Sheet, winners: tuple[int, ...]) -> Finish:
    """Return the end with these winners. Unless they overrule the scores, a mended one decides."""
    if len(sheet.sides) == 1 or not winners or not {*winners} <= {*sheet.best}:
        return Finish(winners)
    return Finish() if winners == sheet.best else Finish(winners, tie=True)
