"""Reading Lotus moves from a record. Writing is done by each move's `notate`."""

from collections.abc import Callable

from companion.engine.moves import Missed, Move
from companion.engine.notation import read_move
from companion.engine.words import Words
from companion.games.lotus import corrections, moves, picking
from companion.games.lotus.state import (
    ACTIONS,
    CARDS,
    DISPLAY,
    FLOWERS,
    POWERS,
    WILD,
    DeckCard,
    Flower,
    Petal,
)
from companion.messages import msg

_MOST = 99  # the largest count or number of points in a move


def _flower(words: Words) -> int:
    return words.index_of(FLOWERS)


def _cards(words: Words) -> tuple[str, ...]:
    return words.several(lambda: words.one_of("single", "double", "wild"))


def _petal(words: Words) -> Petal:
    if words.accept("wild"):
        return WILD
    return Petal(words.seat(), CARDS.index(words.one_of("single", "double")))


def _count(words: Words) -> int:
    return words.number(msg("a count"), 0, _MOST)


def _deck_card(words: Words) -> DeckCard:
    return _flower(words), words.one_of("single", "double")


def _exchange(seat: int, words: Words) -> Move:
    if words.peek() not in FLOWERS:
        return moves.Exchange(seat, words.number(msg("a count"), 1, 2) if words else None)
    first = _deck_card(words)
    cards = (first, _deck_card(words)) if words else (first,)
    return moves.Exchange(seat, len(cards), cards)


def _guardian(seat: int, words: Words) -> Move:
    return moves.Guardian(seat, _flower(words), _flower(words) if words.accept("from") else None)


def _powers(words: Words) -> Move:
    return corrections.SetPowers(words.seat(), words.several_or_none(lambda: words.one_of(*POWERS)))


def _draw(seat: int, words: Words) -> Move:
    words.one_of("deck")
    deck = _count(words)
    words.one_of("wild")
    return moves.Draw(seat, deck, _count(words))


def _reward(seat: int, words: Words) -> Move:
    choice = words.one_of("token", "points", *POWERS)
    if choice != "points":
        return moves.Reward(seat, None if choice == "token" else choice)
    points = words.number(msg("points"), 0, _MOST)
    return moves.Reward(seat, words.one_of(*POWERS) if words else None, points)


def _winter_points(seat: int, words: Words) -> Move:
    points = words.number(msg("points"), -_MOST, _MOST)
    return moves.WinterPoints(seat, words.seat() if words.accept("to") else seat, points)


def _wildflowers(words: Words) -> Move:
    count = _count(words)
    display = _count(words) if words.accept("display") else min(count, DISPLAY)
    return corrections.SetWildflowers(count, display)


def _piece(words: Words) -> Petal | tuple[int, str]:
    """Read a petal, or a figure as its owner's seat and its kind."""
    if words.accept("wild"):
        return WILD
    seat, kind = words.seat(), words.one_of("single", "double", "guardian", "elder")
    return Petal(seat, CARDS.index(kind)) if kind in CARDS else (seat, kind)


def _picked(words: Words) -> Move:
    flower = _flower(words)
    if words.one_of("by", "no") == "no":
        return picking.SetUnpicked(flower)
    picker = words.seat()
    words.one_of("with")
    pieces = words.several(lambda: _piece(words))
    figures = [piece for piece in pieces if isinstance(piece, tuple)]
    whole = Flower(
        tuple(piece for piece in pieces if isinstance(piece, Petal)),
        tuple(seat for seat, kind in figures if kind == "guardian"),
        tuple(seat for seat, kind in figures if kind == "elder"),
    )
    return picking.SetPicked(flower, picker, whole)


# The readers of what follows a verb: first after a seat's number, and then after "set".
_BY_SEAT: dict[str, Callable[[int, Words], Move]] = {
    "play": lambda seat, w: moves.Play(seat, _flower(w), _cards(w)),
    "exchange": _exchange,
    "guardian": _guardian,
    "elder": lambda seat, w: moves.Elder(seat, _flower(w)),
    "pluck": lambda seat, w: moves.Pluck(seat, _flower(w), _petal(w)),
    "pass": lambda seat, w: moves.Pass(seat),
    "draw": _draw,
    "reward": _reward,
    "missed": lambda seat, w: moves.MissedDraw(seat) if w.accept("draw") else Missed(seat),
    "card": lambda seat, w: moves.WinterCard(seat),
    "lay": lambda seat, w: moves.WinterLay(seat, _flower(w), _cards(w)),
    "remove": lambda seat, w: moves.WinterRemove(seat, _flower(w), _petal(w)),
    "symbols": lambda seat, w: moves.WinterSymbols(
        seat, _flower(w), w.number(msg("a count"), 0, moves.MOST_SYMBOLS)
    ),
    "points": _winter_points,
}
_SET: dict[str, Callable[[Words], Move]] = {
    "petals": lambda w: corrections.SetPetals(_flower(w), w.several_or_none(lambda: _petal(w))),
    "guardians": lambda w: corrections.SetGuardians(_flower(w), w.several_or_none(w.seat)),
    "elder": lambda w: corrections.SetElder(w.seat(), None if w.accept("home") else _flower(w)),
    "deck": lambda w: corrections.SetCards("deck", w.seat(), _count(w)),
    "hand": lambda w: corrections.SetCards("hand", w.seat(), _count(w)),
    "pile": lambda w: corrections.SetPile(w.seat(), _deck_card(w), _count(w)),
    "wildflowers": _wildflowers,
    "winter": lambda w: corrections.SetWinterCards(_count(w)),
    "powers": _powers,
    "picked": _picked,
    "control": lambda w: picking.SetControl(_flower(w), w.several_or_none(w.seat)),
}


def read(words: Words) -> Move:
    """Read one line of a record as a move, or raise `NotationError`."""
    return read_move(words, _BY_SEAT, _SET, ACTIONS)
