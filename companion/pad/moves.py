"""What can be written on a score pad, and how a record spells it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.moves import Kind, Move, Names, SeatMove, SetTurn, Source
from companion.engine.scores import Number, Score
from companion.engine.words import Words
from companion.errors import NotationError
from companion.formats import number, signed
from companion.messages import Phrase, all_of, joined, msg, msg_in, msg_n
from companion.pad.cells import Cell
from companion.pad.sums import evaluate, tidy_sum

ONLY_ROW = Source("", msg_in("noun", "Score"))
IN_PLAY = Source("play", msg("Points in play"))
START = Source("start", msg("Starting score"))
_WORD = re.compile(r"\S+")


class Write(Move, frozen=True):
    """A move that fills, changes or empties one cell. `text` is the sum as it was typed."""

    kind: ClassVar[Kind] = "event"
    timed: ClassVar[bool] = True
    player: int
    row: Source
    text: str

    @property
    def value(self) -> Score:
        return evaluate(self.text)

    @property
    def cell(self) -> Cell | None:
        return None if (value := self.value) is None else Cell(self.text, value)

    def entered_for(self) -> int:
        return self.player

    def notate(self) -> str:
        row = f" row {self.row.id}" if self.row.id else ""
        return f"score {self.player + 1} {self.text or 'none'}{row}"

    def describe(self, names: Names) -> Phrase:
        name, row = names[self.player], self.row.label
        return msg("{row} for {name}: {value}", row=row, name=name, value=number(self.value))


class Add(Move, frozen=True):
    """A change to a running score. `text` is the sum as it was typed, with its sign."""

    kind: ClassVar[Kind] = "event"
    player: int
    text: str

    @property
    def value(self) -> Number:
        return evaluate(self.text) or 0

    def entered_for(self) -> int:
        return self.player

    def notate(self) -> str:
        return f"add {self.player + 1} {self.text}"

    def describe(self, names: Names) -> Phrase:
        return msg("{change} for {name}", change=signed(self.value), name=names[self.player])


class Withdraw(Move, frozen=True):
    """A player leaves. They keep their scores, are asked for no more, and have no place."""

    player: int

    def notate(self) -> str:
        return f"withdraw {self.player + 1}"

    def describe(self, names: Names) -> Phrase:
        return msg("{name} leaves the game", name=names[self.player])


class Arrive(Move, frozen=True):
    """A player comes late or comes back, perhaps with a starting score.

    They are not asked for the rounds that are over.
    """

    player: int
    text: str = ""

    def notate(self) -> str:
        return f"arrive {self.player + 1} {self.text}".strip()

    def describe(self, names: Names) -> Phrase:
        name, score = names[self.player], evaluate(self.text)
        if score is None:
            return msg("{name} joins the game", name=name)
        return msg("{name} joins the game with {score}", name=name, score=number(score))


class TurnDone(SeatMove, frozen=True):
    """The end of a turn. Any seat may log it, since only the clocks depend on it."""

    kind: ClassVar[Kind] = "event"

    def words(self) -> str:
        return "done"

    def describe(self, names: Names) -> Phrase:
        return msg("turn ended")


class Finish(Move, frozen=True):
    """The end of the game.

    `winners` overrule the scores. With None the scores decide, and with () nobody won. If they
    only break a `tie`, they count for as long as they share the best score. An `order` gives the
    seats in each place instead, best first.
    """

    kind: ClassVar[Kind] = "event"
    timed: ClassVar[bool] = True
    winners: tuple[int, ...] | None = None
    tie: bool = False
    order: tuple[tuple[int, ...], ...] | None = None

    def notate(self) -> str:
        if self.order:
            places = ("=".join(str(seat + 1) for seat in place) for place in self.order)
            return f"finish order {' '.join(places)}"
        if self.winners is None:
            return "finish"
        seats = " ".join(str(seat + 1) for seat in self.winners)
        return f"finish {'tie' if self.tie else 'winners'} {seats or 'none'}"

    def describe(self, names: Names) -> Phrase:
        if self.order:
            places = (joined(" = ", *(names[seat] for seat in place)) for place in self.order)
            return msg("the game ended in this order: {order}", order=joined(", ", *places))
        if self.winners is None:
            return msg("the game ended")
        if not self.winners:
            return msg("the game ended, and nobody won")
        return msg_n(
            "the game ended, and {names} won",
            "the game ended, and {names} won together",
            len(self.winners),
            names=all_of(names[seat] for seat in self.winners),
        )


class StartCount(Move, frozen=True):
    """The move that stops the logging, so that the game ends with a count of the table.

    With `later`, the table plays on first: every logged score stands until its row is counted, and
    nothing is assumed of the prizes.
    """

    later: bool = False

    def notate(self) -> str:
        return "count later" if self.later else "count"

    def describe(self, names: Names) -> Phrase:
        return msg("on to a final count")


class Share(Struct, frozen=True):
    """One prize as it lies on the table: how many pieces it has, and who controls it."""

    prize: Source
    pieces: int
    seats: tuple[int, ...]  # who controls it


class ShareOut(Move, frozen=True):
    """A count of all the prizes left on the table. It replaces any earlier count of them."""

    kind: ClassVar[Kind] = "event"
    timed: ClassVar[bool] = True
    shares: tuple[Share, ...]
    if_none: Phrase = ""  # the game's own words for a count with no shares

    def notate(self) -> str:
        parts = (
            f"{share.prize.id} {share.pieces} to {' '.join(str(seat + 1) for seat in share.seats)}"
            for share in self.shares
        )
        return f"left {' '.join(parts) or 'none'}"

    def describe(self, names: Names) -> Phrase:
        parts = (
            msg(
                "{prize} of {pieces} to {names}",
                prize=share.prize.label,
                pieces=share.pieces,
                names=all_of(names[seat] for seat in share.seats),
            )
            for share in self.shares
        )
        return joined(", ", *parts) or self.if_none


def written(player: int, row: Source, text: str) -> Write:
    """Return the move that writes this sum, or raise `NotationError` if it is not one.

    The text is normalised, so that the move is equal to the one read back from a record.
    """
    empty = evaluate(text) is None
    return Write(player, row, "" if empty else tidy_sum(text).replace(" ", ""))


def added(player: int, text: str) -> Add:
    """Return the move that adds this sum, or raise `NotationError` if it is not one."""
    text = written(player, IN_PLAY, text).text
    if not text:
        raise NotationError(msg("Expected a number of points, such as +10 or -2.5"))
    return Add(player, text if text[0] in "+-" else f"+{text}")


def arrival(player: int, text: str) -> Arrive:
    """Return a player's arrival with this starting score, or raise `NotationError`."""
    return Arrive(player, written(player, START, text).text)


def reseated(move: Move, seats: Mapping[int, int]) -> Move:
    """Return one of the pad's moves as it reads once each seat has a new number in `seats`.

    A result leaves out any seat that has none.
    """
    match move:
        case Write() | Add() | Withdraw() | Arrive() | SetTurn():
            return replace(move, player=seats[move.player])
        case TurnDone():
            return TurnDone(seats[move.seat])
        case Finish(order=tuple(order)):
            return Finish(
                order=tuple(filter(None, (_renumbered(at, seats) for at in order))) or None
            )
        case Finish(winners=tuple(winners)):
            return replace(move, winners=_renumbered(winners, seats))
    return move


def _renumbered(some: Iterable[int], seats: Mapping[int, int]) -> tuple[int, ...]:
    return tuple(sorted(seats[seat] for seat in some if seat in seats))


def read(words: Words, read_row: Callable[[Words], Source]) -> Move:
    """Read one of the pad's moves. `read_row` reads the row, since only the game knows its rows."""
    if words.at_number():
        seat = words.seat()
        words.one_of("done")
        return TurnDone(seat)
    match words.one_of("score", "add", "withdraw", "arrive", "finish", "set"):
        case "score":
            seat = words.seat()
            text = "" if words.accept("none") else words.matching(_WORD, msg("a score"))
            return written(seat, read_row(words), text)
        case "add":
            return added(words.seat(), words.matching(_WORD, msg("a score")))
        case "withdraw":
            return Withdraw(words.seat())
        case "arrive":
            return arrival(words.seat(), words.matching(_WORD, msg("a score")) if words else "")
        case "finish" if words.accept("order"):
            return Finish(order=_read_order(words))
        case "finish" if words.accept("tie"):
            return Finish(tuple(sorted(set(words.several(words.seat)))), tie=True)
        case "finish" if words.accept("winners"):
            return Finish(tuple(sorted(set(words.several_or_none(words.seat)))))
        case "finish":
            return Finish()
    words.one_of("turn")
    return SetTurn(words.seat())


def _read_order(words: Words) -> tuple[tuple[int, ...], ...]:
    """Read the places of an order of finish, such as `3 1=2`."""
    words.split_at("=")

    def read_place() -> tuple[int, ...]:
        seats = [words.seat()]
        while words.accept("="):
            seats.append(words.seat())
        return tuple(sorted(seats))

    return words.several(read_place)


def read_shares(words: Words, most: Mapping[Source, int], if_none: Phrase) -> ShareOut:
    """Read what follows the word `left`. `most` gives the most pieces that each prize can have."""
    unread = list(most)

    def read_share() -> Share:
        prize = unread.pop(words.index_of([prize.id for prize in unread]))
        pieces = words.number(msg("a number"), 1, most[prize])
        words.one_of("to")
        seats = {words.seat()}
        while words.at_number():
            seats.add(words.seat())
        return Share(prize, pieces, tuple(sorted(seats)))

    return ShareOut(words.several_or_none(read_share), if_none)
