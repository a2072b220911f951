"""Reading Lotus moves. Each move writes itself."""

from collections.abc import Callable

from companion.engine.moves import Missed, Move
from companion.engine.notation import read_move
from companion.engine.words import Words
from companion.games.lotus import moves
from companion.games.lotus.corrections import (
    SetCards,
    SetElder,
    SetGuardians,
    SetPetals,
    SetPowers,
    SetWildflowers,
    SetWinterCards,
)
from companion.games.lotus.state import ACTIONS, CARDS, DISPLAY, FLOWERS, POWERS, WILD, Petal
from companion.messages import msg

_MOST = 99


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
    return SetWildflowers(count, display)


_BY_SEAT: dict[str, Callable[[int, Words], Move]] = {
    "play": lambda seat, w: moves.Play(seat, _flower(w), _cards(w)),
    "exchange": lambda seat, w: moves.Exchange(seat, w.number(msg("a count"), 1, 2) if w else None),
    "guardian": lambda seat, w: moves.Guardian(
        seat, _flower(w), _flower(w) if w.accept("from") else None
    ),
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
    "petals": lambda w: SetPetals(_flower(w), w.several_or_none(lambda: _petal(w))),
    "guardians": lambda w: SetGuardians(_flower(w), w.several_or_none(w.seat)),
    "elder": lambda w: SetElder(w.seat(), None if w.accept("home") else _flower(w)),
    "deck": lambda w: SetCards("deck", w.seat(), _count(w)),
    "hand": lambda w: SetCards("hand", w.seat(), _count(w)),
    "wildflowers": _wildflowers,
    "winter": lambda w: SetWinterCards(_count(w)),
    "powers": lambda w: SetPowers(w.seat(), w.several_or_none(lambda: w.one_of(*POWERS))),
}


def read(words: Words) -> Move:
    return read_move(words, _BY_SEAT, _SET, ACTIONS)
