"""A half-entered tracked take, and what it comes to on the board as it stands."""

from msgspec import Struct
from msgspec.structs import replace

from companion.games.mandala.board.moves import ArtistTake
from companion.games.mandala.board.rules import orders
from companion.games.mandala.board.state import Board, Stack, other_pattern

OTHER = "other"


class TakeDraft(Struct, frozen=True, omit_defaults=True):
    start: str = ""
    space: str = ""
    answers: dict[str, str] = {}  # a colour or OTHER for each stack that was asked about
    picked: str = ""  # the stack that the next answer is about, out of turn
    first: str = ""
    tower: int | None = None  # where a changed take will go


class Taking:
    """Taps that no longer fit the board, after a correction or an amendment, count for nothing."""

    def __init__(self, board: Board, steps: TakeDraft) -> None:
        if not board.sure or steps.start not in board.artists:
            steps = TakeDraft()
        elif steps.space not in board.empty_spaces:
            steps = TakeDraft(steps.start)
        self.board, self.steps = board, steps
        self.pattern = board.artists.get(steps.start, "")
        self.hopeful = board.hopeful(steps.start, steps.space) if steps.space else []
        self.answers = {
            at: steps.answers[at]
            for at in self.hopeful
            if at in steps.answers and not (steps.answers[at] == OTHER and board.stacks[at].top)
        }
        # Each stack that gives a stone, clockwise, with its colour.
        self.stones = {at: answer for at, answer in self.answers.items() if answer != OTHER}
        self.unanswered = [at for at in self.hopeful if at not in self.answers]
        self.asked = steps.picked if steps.picked in self.hopeful else "".join(self.unanswered[:1])

    @property
    def order_matters(self) -> bool:
        return len(set(self.stones.values())) > 1

    @property
    def order(self) -> tuple[str, ...]:
        """The stacks from the bottom up; none until all is answered and the first is known."""
        choices = [] if self.unanswered else orders(list(self.stones))
        if self.order_matters or self.steps.first in self.stones:
            choices = [order for order in choices if order[0] == self.steps.first]
        return choices[0] if choices else ()

    @property
    def shown(self) -> Board:
        """The board with the artist moved, and with what the answers tell."""
        board, steps = self.board, self.steps
        if not steps.space:
            return board
        left, others = other_pattern(self.pattern), self.answers.keys() - self.stones.keys()
        board = board.with_stacks({at: Stack(board.stacks[at].height, left) for at in others})
        artists = {at: pattern for at, pattern in board.artists.items() if at != steps.start}
        return replace(board, artists=artists | {steps.space: self.pattern})

    def move(self, seat: int, tower: int) -> ArtistTake:
        order, start, space = self.order, self.steps.start, self.steps.space
        others = tuple(at for at in self.board.in_reach(start, space) if at not in order)
        colours = tuple(self.stones[at] for at in order)
        return ArtistTake(seat, colours, tower, self.pattern, start, space, order, others)


def drafts_of(take: ArtistTake) -> list[TakeDraft]:
    """Tap by tap."""
    answers = [*zip(take.stacks, take.stones, strict=True), *((at, OTHER) for at in take.others)]
    counts = range(len(answers) + 1)
    steps = [TakeDraft(take.start, take.space, dict(answers[:count])) for count in counts]
    whole = replace(steps[-1], first=take.stacks[0], tower=take.tower)
    return [TakeDraft(take.start), *steps, whole]
