"""The pad's page for a running score: the totals, whose turn it is, and keys that add points."""

from itertools import islice

from msgspec import Struct, json
from msgspec.structs import replace

from companion.engine.entry import Outcome
from companion.engine.moves import SetTurn
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.engine.scores import digits
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.formats import number, signed
from companion.messages import Phrase, joined, msg
from companion.pad import keypad, winners_page
from companion.pad.moves import Add, TurnDone, added
from companion.pad.sheet import Draft, Running, Sheet
from companion.pad.sums import evaluate

_ROUND_AMOUNTS = ("1", "5", "10", "-1", "-5")  # of keys that are used as little, these stay longest
_REMEMBERED = 60  # amounts
_LATEST = 4  # changes to show
_HELP = msg(
    "Tap a player, then an amount. The keys learn this title's usual amounts from what you type "
    "under Other amount. End turn moves on to the next player, if you want to keep turns."
)


class Adding(Struct, frozen=True):
    """What a view needs to draw this page."""

    setup: Setup
    sheet: Sheet
    column: int | None = None  # that points are added to
    latest: tuple[Add, ...] = ()  # the newest first
    text: str | None = None  # another amount that is being typed


class Amounts(Struct, frozen=True):
    """What a title's quick keys add, and the amounts that were last added in any play of it."""

    gains: tuple[str, ...] = ("1", "2", "3", "4", "5", "10")
    losses: tuple[str, ...] = ("-1", "-2", "-5")
    recent: tuple[str, ...] = ()

    def after(self, amount: str) -> "Amounts":
        """Learn an amount. It may take the place of the least used key, and no other key moves."""
        recent = (*self.recent, amount)[-_REMEMBERED:]
        kind = "losses" if amount.startswith("-") else "gains"
        keys: tuple[str, ...] = getattr(self, kind)
        spare = min(reversed(keys), key=lambda key: (recent.count(key), key in _ROUND_AMOUNTS))
        # Fingers know the round keys and the used ones, so an amount typed once takes none of them.
        needed = max(recent.count(spare), 2 if spare in (*recent, *_ROUND_AMOUNTS) else 1)
        if amount not in (*keys, "0") and recent.count(amount) >= needed:
            keys = tuple(amount if key == spare else key for key in keys)
        return replace(self, recent=recent, **{kind: keys})

    def in_order(self) -> "Amounts":
        """Sort the keys by size."""
        gains, losses = sorted(self.gains, key=float), sorted(self.losses, key=float, reverse=True)
        return Amounts(tuple(gains), tuple(losses), self.recent)


def habit_of(running: Running) -> str:
    """Return the name under which a title's `Amounts` are remembered."""
    return f"amounts {running.title_key}"


def amounts_of(running: Running) -> Amounts:
    """Return the title's amounts. Their keys are sorted only before a play's first points."""
    amounts = json.decode(running.amounts or "{}", type=Amounts)
    return amounts if running.begun else amounts.in_order()


def selected(sheet: Sheet, draft: Draft) -> int:
    """Return the column to add to: the one tapped, or a phone's own, or whose turn it is."""
    assert sheet.running
    if draft.column is not None:
        return draft.column
    own = sheet.running.own_seat
    return sheet.column_of(sheet.marker.turns.seat if own is None else own)


def prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    """Ask for points for the selected column."""
    column = selected(sheet, draft)
    options = [
        Option(
            f"side {at + 1}",
            sheet.name_of(seats),
            number(sheet.totals[seats[0]]),
            "seats",
            tone="chosen" if at == column else "plain",
        )
        for at, seats in enumerate(sheet.columns)
    ]
    if draft.text is None:
        options += [*_amount_options(sheet), *_turn_options(sheet, column)]
    else:
        options = _typing_options(draft.text)
    moves = (step.line.move for step in reversed(timeline.steps))
    latest = tuple(islice((move for move in moves if isinstance(move, Add)), _LATEST))
    return Prompt(
        tuple(range(len(sheet.names))),
        msg("Points for {name}", name=sheet.name_of(sheet.columns[column])),
        tuple(options),
        _hint(sheet),
        _HELP,
        Adding(timeline.setup, sheet, column, latest, draft.text),
        f"running {draft.text is None} {column}",
    )


def _hint(sheet: Sheet) -> Phrase:
    assert sheet.running
    if sheet.finished:
        return ""
    if sheet.running.over:
        return msg("The target is reached: end the game")
    if sheet.running.reached:
        return msg("The target is reached: finish this round")
    return joined(
        " · ", msg("{name}'s turn", name=sheet.names[sheet.marker.turns.seat]), sheet.note
    )


def _amount_options(sheet: Sheet) -> list[Option]:
    assert sheet.running
    keys = amounts_of(sheet.running)
    gains, losses = ([evaluate(key) or 0 for key in each] for each in (keys.gains, keys.losses))
    groups = {"gains": gains[:3], "large gains": gains[3:], "losses": losses}
    options = [
        Option(f"add {digits(amount)}", signed(amount), group=group, likely=amount == gains[0])
        for group, amounts in groups.items()
        for amount in amounts
    ]
    return [*options, Option("other", msg("Other amount"), group="other", ends=True)]


def _turn_options(sheet: Sheet, column: int) -> list[Option]:
    """Return the options that give the turn to the selected player, end it, or end the game."""
    assert sheet.running
    if sheet.finished:
        return []
    seat, over = sheet.marker.turns.seat, sheet.running.over
    end = Option("end", msg("End the game"), group="onward", tone="chosen" if over else "quiet")
    end_turn = done_option("end turn", msg("End turn"), sheet.names[seat], group="onward")
    others = [each for each in sheet.columns[column] if each not in sheet.withdrawn]
    if seat in others or not others:
        return [end, end_turn]
    label = msg("Give the turn to {name}", name=sheet.names[others[0]])
    give = Option(f"give {others[0] + 1}", label, group="other", tone="quiet", ends=True)
    return [give, end, end_turn]


def _typing_options(text: str) -> list[Option]:
    value = evaluate(text)
    note = "" if value is None else signed(value)
    refusal = msg("Type a number first") if value is None else ""
    add = done_option("next", msg("Add"), note, refusal=refusal, likely=True, types="\n")
    cancel = Option("back", msg("Cancel"), tone="quiet", ends=True)
    return [*keypad.options(whole=False), cancel, add]


def choose(sheet: Sheet, draft: Draft, choice: Choice) -> Outcome[Draft]:
    """Select a column, add to it, type another amount, or end the turn or the game."""
    match choice.id.split():
        case ["side", column]:
            return Outcome(Draft("running", column=int(column) - 1))
        case ["add", amount]:
            return _add(sheet, draft, amount)
        case ["other"]:
            return Outcome(Draft("running", column=selected(sheet, draft), text=""))
        case ["key", key]:
            return Outcome(replace(draft, text=keypad.pressed(draft.text, "", key)))
        case ["next"]:
            return _add(sheet, draft, draft.text or "")
        case ["back"]:
            return Outcome(Draft("running", column=draft.column))
        case ["give", seat]:
            return Outcome(Draft(), (SetTurn(int(seat) - 1),))
        case ["end", "turn"]:
            return Outcome(Draft(), (TurnDone(sheet.marker.turns.seat),))
    return Outcome(Draft("scores" if sheet.rows else winners_page.first_page(sheet)))


def _add(sheet: Sheet, draft: Draft, text: str) -> Outcome[Draft]:
    """Add to the selected column, and remember the amount. The column stays selected for more."""
    assert sheet.running
    column = selected(sheet, draft)
    move = added(sheet.columns[column][0], text)
    learnt = json.encode(amounts_of(sheet.running).after(digits(move.value))).decode()
    stays = not sheet.finished and column != selected(sheet, Draft())
    after = Draft("running", column=column) if stays else Draft()
    return Outcome(after, (move,), habits={habit_of(sheet.running): learnt})
