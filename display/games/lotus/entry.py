"""A half-entered Lotus move: what its taps mean, and what may come next."""

from msgspec import Struct

from companion.engine.moves import IllegalMove, Move, SeatMove
from companion.engine.timeline import Line, Timeline
from companion.games.lotus import moves, rules
from companion.games.lotus.state import FLOWERS, Flower, State, petal_of
from companion.live.match import Draft


class Entry(Struct, frozen=True):
    """`mode` is the key that was pressed last, such as "guardian"; `flower` the one then chosen."""

    winter: bool = False
    mode: str = ""
    flower: int | None = None
    cards: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    points: int | None = None

    @property
    def base(self) -> Draft:
        """What is left of the draft after a step is finished."""
        return ("winter",) if self.winter else ()

    def line(self, seat: int) -> Line:
        assert self.flower is not None
        return Line(moves.Play(seat, self.flower, self.cards), tags=self.tags)


def card_tap(flower: int, card: str, tag: str = "") -> str:
    return f"card {FLOWERS[flower]} {card} {tag}".strip()


def read(draft: Draft) -> Entry:
    winter, mode, flower, points = False, "", None, None
    cards: list[str] = []
    tags: list[str] = []
    for tap in draft:
        match tap.split():
            case ["winter"]:
                winter = True
            case ["mode", mode]:
                flower = None
            case ["flower", name]:
                flower = FLOWERS.index(name)
            case ["card", name, card, *tag]:
                flower = FLOWERS.index(name)
                cards.append(card)
                tags += tag
            case ["points", number]:
                points = int(number)
    return Entry(winter, mode, flower, tuple(cards), tuple(tags), points)


def taps_of(line: Line) -> Draft:
    match line.move:
        case moves.Play(flower=flower, cards=cards):
            tags = (*line.tags, *[""] * len(cards))
            return tuple(card_tap(flower, card, tags[at]) for at, card in enumerate(cards))
        case moves.Guardian() | moves.Elder():
            return ("mode guardian",)
        case moves.Pluck():
            return ("mode pluck",)
        case moves.Reward(points=int(points)):
            return (f"points {points}",)
        case moves.WinterMove():
            return ("winter",)
    return ()


def in_words(tap: str) -> str:
    match tap.split():
        case ["card", name, card, *_]:
            return f"{card} on {name.capitalize()}"
        case ["flower" | "mode", name]:
            return f"choosing {name.capitalize()}"
        case ["points", _]:
            return "the change of points"
    return "Winter's effects"


def legal(state: State, move: Move) -> bool:
    try:
        rules.apply(state, move)
    except IllegalMove:
        return False
    return True


def open_move(state: State, draft: Draft) -> Line | None:
    entry = read(draft)
    line = entry.line(state.turns.seat) if entry.cards else None
    return line if line and legal(state, line.move) else None


def require_action_due(state: State) -> None:
    """Raises with what is due instead: passing is refused for no other reason."""
    rules.apply(state, moves.Pass(state.turns.seat))


def can_grow(state: State, play: moves.Play) -> bool:
    longer = (
        moves.Play(play.seat, play.flower, (*play.cards, card)) for card in ("single", "wild")
    )
    return any(legal(state, move) for move in longer)


def figure_moves(state: State, flower: int) -> list[SeatMove]:
    """Every way for the player to bring a guardian or the Elder to a started flower."""
    seat = state.turns.seat
    options: list[SeatMove] = [moves.Guardian(seat, flower)] if state.guardians_home(seat) else []
    options += [
        moves.Guardian(seat, flower, origin)
        for origin, other in enumerate(state.garden)
        if origin != flower and seat in other.guardians
    ]
    if "elder" in state.player.powers and state.elder_at(seat) != flower:
        options.append(moves.Elder(seat, flower))
    return options


def with_cards(flower: Flower, seat: int, cards: tuple[str, ...]) -> Flower:
    petals = (*flower.petals, *(petal_of(seat, card) for card in cards))
    return Flower(petals, flower.guardians, flower.elders)


def last_completed(timeline: Timeline) -> tuple[int, Flower] | None:
    """The flower that the latest play completed, as it looked before its cards left."""
    for at in range(len(timeline.steps) - 1, -1, -1):
        move, state = timeline.steps[at].line.move, timeline.steps[at].state
        if isinstance(move, moves.Play | moves.WinterLay):
            if state.garden[move.flower].petals:
                return None
            before = timeline.state_after(at).garden[move.flower]
            return move.flower, with_cards(before, move.seat, move.cards)
    return None
