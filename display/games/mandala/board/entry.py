"""A half-entered tracked take: what its taps mean on the board as it stands."""

from msgspec import Struct
from msgspec.structs import replace

from companion.games.mandala.board.moves import ArtistTake
from companion.games.mandala.board.state import PATTERNS, Board, Stack, other_pattern
from companion.games.mandala.board.takes import orders
from companion.live.match import Draft

OTHER = "other"
_IN_WORDS = {
    "artist": "choosing an artist",
    "space": "choosing a space",
    "shows": "the last answer",
    "ask": "choosing a stack",
    "first": "the first stone",
    "reorder": "changing the order",
    "onto": "choosing a tower",
    "place": "placing an artist",
    "fixed": "a correction",
}


class Taking(Struct, frozen=True):
    board: Board
    start: str = ""
    space: str = ""
    answers: dict[str, str] = {}  # a colour or OTHER for each stack that was asked about
    again: str = ""  # a stack to ask about out of turn
    first: str = ""
    tower: int | None = None  # where a changed take will go

    @property
    def pattern(self) -> str:
        return self.board.artists[self.start]

    @property
    def hopeful(self) -> list[str]:
        return self.board.hopeful(self.start, self.space) if self.space else []

    @property
    def asked(self) -> str:
        return self.again or next((at for at in self.hopeful if at not in self.answers), "")

    @property
    def stones(self) -> dict[str, str]:
        """Each stack that gives a stone, clockwise, with its colour."""
        return {at: self.answers[at] for at in self.hopeful if self.answers.get(at, OTHER) != OTHER}

    @property
    def towers(self) -> dict[tuple[str, ...], str]:
        """Each different tower that could be built, with a stack to begin it."""
        stones, towers = self.stones, dict[tuple[str, ...], str]()
        for order in orders(list(stones)):
            towers.setdefault(tuple(stones[at] for at in order), order[0])
        return towers

    @property
    def order(self) -> tuple[str, ...]:
        """The stacks from the bottom up; none while the first stone is still to be chosen."""
        choices = orders(list(self.stones))
        chosen = [order for order in choices if order[0] == self.first]
        return (chosen or (choices if len(self.towers) == 1 else [()]))[0]

    @property
    def shown(self) -> Board:
        """The board with the artist moved, and with what the answers tell."""
        if not self.space:
            return self.board
        board, left = self.board, other_pattern(self.pattern)
        others = (at for at, answer in self.answers.items() if answer == OTHER)
        board = board.with_stacks({at: Stack(board.stacks[at].height, left) for at in others})
        artists = {at: pattern for at, pattern in board.artists.items() if at != self.start}
        return replace(board, artists=artists | {self.space: self.pattern})

    def why_not(self, stack: str) -> str:
        """In a word, why a stack that the space touches gives no stone; "" if it may."""
        if not self.board.stacks[stack].height:
            return "empty"
        if self.board.blocker(stack, self.start):
            return "blocked"
        top = self.shown.stacks[stack].top
        return "" if top == self.pattern else top

    def move(self, seat: int, tower: int) -> ArtistTake:
        order, stones = self.order, self.stones
        others = tuple(at for at in self.board.in_reach(self.start, self.space) if at not in order)
        colours = tuple(stones[at] for at in order)
        return ArtistTake(seat, colours, tower, self.pattern, self.start, self.space, order, others)


def read(draft: Draft, board: Board) -> Taking:
    """Taps that no longer fit the board, after a correction or an amendment, count for nothing."""
    taking = Taking(board)
    for tap in draft if board.sure else ():
        match tap.split():
            case ["artist", start] if start in board.artists:
                taking = Taking(board, start)
            case ["space", space] if taking.start and space in board.empty_spaces:
                taking = Taking(board, taking.start, space)
            case ["shows", at, answer] if at in taking.hopeful:
                if answer != OTHER or not board.stacks[at].top:
                    taking = replace(taking, answers=taking.answers | {at: answer}, again="")
            case ["ask", at] if at in taking.hopeful:
                taking = replace(taking, again=at)
            case ["first", at]:
                taking = replace(taking, first=at)
            case ["reorder"]:
                taking = replace(taking, first="")
            case ["onto", at]:
                taking = replace(taking, tower=int(at))
    return taking


def placed(draft: Draft) -> list[str]:
    """The spaces chosen so far at set-up, star artists first."""
    return [tap.removeprefix("place ") for tap in draft if tap.startswith("place ")]


def artists_on(spaces: list[str]) -> dict[str, str]:
    return {at: PATTERNS[number // 2] for number, at in enumerate(spaces)}


def taps_of(take: ArtistTake) -> Draft:
    answers = [*zip(take.stacks, take.stones, strict=True), *((at, OTHER) for at in take.others)]
    return (
        f"artist {take.start}",
        f"space {take.space}",
        *(f"shows {at} {answer}" for at, answer in answers),
        f"first {take.stacks[0]}",
        f"onto {take.tower}",
    )


def in_words(tap: str) -> str:
    """Empty for a tap that is not one of these."""
    return _IN_WORDS.get(tap.split()[0], "")
