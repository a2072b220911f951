"""What each choice of a Lotus turn does, worked out on a copy of the table."""

from msgspec.structs import replace

from companion.engine.entry import EntryContext, Outcome
from companion.engine.moves import IllegalMove, Move
from companion.engine.timeline import Line, as_line
from companion.games.lotus import moves, rules, winter
from companion.games.lotus.entry import queries
from companion.games.lotus.entry.draft import Asking, Card, TurnDraft, figure_id, line_of
from companion.games.lotus.garden import require_started
from companion.games.lotus.state import WINTER, State, flower_name
from companion.messages import Phrase, capitalised, joined, msg


def last_action(state: State) -> Phrase:
    """Return the refusal for an action that comes after the player's last."""
    return msg("That was {name}'s last action: tap End turn", name=state.player.name)


def _not_by_hand(state: State) -> Phrase:
    """Return the refusal for an action that would be logged for a seat of the device's."""
    if not state.player.is_computer:
        return last_action(state)
    return msg("The device chooses for {name}: do what it shows", name=state.player.name)


def card_name(state: State, card: Card) -> Phrase:
    """Name a card for the players, with its owner if that is known."""
    flower = flower_name(card.flower)
    if card.kind == "wild" or card.owner is None:
        return moves.cards_on((card.kind,), card.flower)
    name = state.players[card.owner].name
    if card.kind == "double":
        return msg("{name}'s {flower} double", name=name, flower=flower)
    return msg("{name}'s {flower} single", name=name, flower=flower)


class PendingTurn:
    """A working copy of the table and the draft, on which one choice is carried out.

    Its methods gather lines for the `outcome`. One that raises `IllegalMove` leaves the real game
    as it was.
    """

    def __init__(self, context: EntryContext[State], draft: TurnDraft) -> None:
        self.context, self.state = context, context.state
        self.draft = replace(draft, guessed="")
        # Only a screen that logs for the whole table may take a tap as the next player's.
        self._at_table = context.live and context.seat is None
        self._news: Phrase = ""
        self._lines: list[Line] = []
        self._closed = 0  # how many of the lines only finish what was open before this choice
        self._replaces = 0
        self._habits: dict[str, str] = {}

    @property
    def outcome(self) -> Outcome[TurnDraft]:
        closed, rest = tuple(self._lines[: self._closed]), tuple(self._lines[self._closed :])
        return Outcome(self.draft, rest, closed, self._news, self._replaces, self._habits)

    def update(self, **changes: object) -> None:
        """Change fields of the draft."""
        self.draft = replace(self.draft, **changes)

    def say(self, news: Phrase) -> None:
        """Tell the players something, before any other news."""
        self._news = joined(" · ", news, self._news)

    def rewind(self, at: int) -> None:
        """Go back to before the move at `at`. What is logged next replaces the moves from there."""
        timeline = self.context.timeline
        self.state = timeline.state_after(at)
        self._replaces = len(timeline.steps) - at

    def log(self, move: Move | Line) -> None:
        """Play a move, and then the draw if there is only one way to make it."""
        line, before = as_line(move), self.state
        self.state, _ = rules.apply(before, line.move)
        self._lines.append(line)
        self.update(play=(), asking="", at=None, points=None, paid=None, guessed="", tokens=())
        if isinstance(line.move, moves.Play | moves.WinterLay):
            self._say_unrewarded(before, line.move)
        if self.draft.drawn and not self.state.rewards:  # scanned before the hand's size was known
            most = max((draw.wild for draw in queries.draws(self.state)), default=0)
            self.update(drawn=self.draft.drawn[:most])
        self.draw_if_forced()

    def _say_unrewarded(self, before: State, play: moves.Play | moves.WinterLay) -> None:
        """Tell the players why, if the play completed a flower and nobody is rewarded."""
        if self.state.garden[play.flower].petals or self.state.rewards:
            return
        flower = flower_name(play.flower)
        whole = before.garden[play.flower].with_cards(play.seat, play.cards)
        if whole.leaders(len(before.players)):
            self._news = msg("Control of the {flower} is tied: no reward", flower=flower)
        else:
            self._news = msg("Nobody controls the {flower}: no reward", flower=flower)

    def draw_if_forced(self) -> None:
        """Log the draw if there is only one way to make it.

        In a game with scans it waits for its wildflowers, which would otherwise be taken for a
        play.
        """
        draws = queries.draws(self.state, len(self.draft.drawn))
        if len(draws) != 1 or self.context.past:
            return
        if draws[0].wild == len(self.draft.drawn) or not self._has_scans():
            self.draw()

    def _has_scans(self) -> bool:
        return any(line.tags for line in (*self.context.timeline.lines, *self._lines))

    def draw(self, wild: int | None = None) -> None:
        """Log the draw with this many wildflowers, or else with as few as there can be."""
        tags = self.draft.drawn
        draws = queries.draws(self.state, len(tags))
        draw = next((draw for draw in draws if wild in (None, draw.wild)), None)
        if draw is None:
            raise IllegalMove(msg("That many wildflowers cannot be drawn"))
        self.update(drawn=())
        self.log(Line(draw, tags=tags))

    def close_play(self) -> None:
        """Log the open play, if there is one."""
        if self.draft.play:
            self.log(line_of(self.state.turns.seat, self.draft.play))
            self._closed = len(self._lines)

    def end(self, wild: int | None = None) -> None:
        """Close the open play, and make the draw if the turn has no action left."""
        may_draw = not (self.context.past and self.draft.play)
        self.close_play()
        if may_draw and queries.draws(self.state):
            self.draw(wild)

    def _draw_if_known(self) -> None:
        """Log the draw that is due, if its wildflowers can be told without asking.

        The next player has begun, so the wildflowers that were scanned are all there were.
        """
        draws = queries.draws(self.state, len(self.draft.drawn))
        if not (draws and self._at_table):
            return
        if len(draws) == 1 or self.draft.drawn or queries.scans_draws(self.context.timeline):
            self.draw()
            self._closed = len(self._lines)

    def begin_action(self) -> None:
        """Close the open play, and perhaps the turn, so that a new action can be taken."""
        before, was_open = self.state, bool(self.draft.play)
        if self.context.past:
            self.update(play=())
        self.close_play()
        self._draw_if_known()
        passed = self.state.turns.now != before.turns.now and not self._at_table
        if was_open and (passed or self.state.finished or not self.state.actions):
            raise IllegalMove(last_action(before))
        if due := rules.answer_due(self.state):
            # The cards will have been drawn: it is the tap that was forgotten.
            raise IllegalMove(due if self.state.rewards else last_action(self.state))
        if self.context.live and self.state.player.is_computer:
            raise IllegalMove(_not_by_hand(self.context.state))

    def lay(self, card: Card) -> None:
        """Add a card to the open play or begin a new one, and log the play once it is full."""
        if self.draft.winter:
            lay = moves.WinterLay(WINTER, card.flower, (card.kind,))
            return self.log(Line(lay, tags=(card.tag,) if card.tag else ()))
        if card.flower != self.draft.open_flower:
            self.begin_action()
        cards = (*self.draft.play, card)
        line, actions = line_of(self.state.turns.seat, cards), self.state.actions
        assert isinstance(line.move, moves.Play)
        if self.context.old or queries.can_grow(self.state, line.move):
            rules.apply(self.state, line.move)  # refuse an illegal card now, not at the close
            return self.update(play=cards, asking="", at=None)
        self.log(line)
        if actions == 1 and len(cards) > 1 and card.owner is None:
            self._guess("card")  # it may have been the next player's first

    def _guess(self, what: str) -> None:
        """Note that the last move was logged on a guess, so that it is easy to take back."""
        if self.context.live and not self.state.finished:
            self.update(guessed=what)

    def lay_waiting(self) -> None:
        """Lay the waiting cards, until another reward or draw is due.

        A card that is refused is dropped and reported. The answer that it waited for still stands.
        """
        while self.draft.waiting:
            card, *rest = self.draft.waiting
            self._draw_if_known()
            if rules.answer_due(self.state):
                return
            self.update(waiting=tuple(rest))
            kept = self.state, self.draft, list(self._lines), self._closed
            try:
                self.lay_scanned(card)
            except IllegalMove as refusal:
                self.state, self.draft, self._lines, self._closed = kept
                name = capitalised(card_name(self.state, card))
                self._news = joined(". ", msg("{card} was not laid", card=name), refusal.message)

    def lay_scanned(self, card: Card) -> None:
        """Lay a scanned card, which must belong to the player whose turn it is or to nobody."""
        before = self.state
        if card.owner not in (None, before.turns.seat):
            raise self.out_of_turn(card, before.turns.seat)
        if self.draft.open_flower not in (None, card.flower) and before.actions == 1:
            raise IllegalMove(last_action(before))
        self.lay(card)

    def out_of_turn(self, card: Card, seat: int) -> IllegalMove:
        """Return the error for a card that is scanned while it is the turn of `seat`."""
        what, name = capitalised(card_name(self.state, card)), self.state.players[seat].name
        return IllegalMove(msg("{card} is out of turn: {name} plays", card=what, name=name))

    def guard(self, flower: int) -> None:
        """Move a figure to a flower, or ask which one moved. For Winter, add a symbol.

        In play, a guardian that is still in the supply is taken to be the one that moved, unless
        that would leave no chance to say otherwise: the game ends, or the device's turn is shown.
        """
        if self.draft.winter:
            return self.log(winter.symbols_changed(self.state, flower, 1))
        self.begin_action()
        require_started(self.state, flower)
        ways = queries.figures(self.state, flower)
        if not ways:
            raise IllegalMove(
                msg("All of your figures are already on the {flower}", flower=flower_name(flower))
            )
        guess = self.context.live and figure_id(ways[0]) == "From supply"
        last_word = queries.computer_follows(self.state) or queries.ends_game(self.state, ways[0])
        if len(ways) > 1 and (last_word or not guess):
            return self.update(asking="figure", at=flower)
        self.log(ways[0])
        if len(ways) > 1:
            self._guess("figure")

    def choose_figure(self, wanted: str) -> None:
        """Log the figure with this option id, as the answer or in place of the guess."""
        ms = 0
        if self.draft.at is None:
            at, ways = queries.last_figure(self.context.timeline)
            ms = self.context.timeline.steps[at].line.ms
            self.rewind(at)
        else:
            ways = queries.figures(self.state, self.draft.at)
        self.log(Line(next(way for way in ways if figure_id(way) == wanted), ms))

    def ask(self, what: Asking) -> None:
        """Open a question, or close it if it is already open."""
        again = self.draft.asking == what
        if not again:
            self.begin_action()
        self.update(asking="" if again else what, at=None, points=None, paid=None)

    def pluck(self, flower: int) -> None:
        """Take a petal off a flower, or ask which one if there is a choice."""
        require_started(self.state, flower)
        first, *others = queries.removals(self.state, flower, self.draft.winter).values()
        if others:
            return self.update(at=flower)
        self.log(first)

    @property
    def points(self) -> int:
        """The points on show for a reward's tokens or a Winter card."""
        if self.draft.points is not None:
            return self.draft.points
        return queries.usual_points(self.context) if self.state.rewards else 0

    def remember_tokens(self, flower: int, points: int) -> None:
        """Make these the points at which a reward for this kind of flower starts."""
        self._habits[queries.token_habit_key(flower)] = str(points)

    def reward(self, power: str | None) -> None:
        """Log the reward, and remember its points if they are not the usual ones."""
        points = self.points if self.state.switches.reward == "points-and-power" else None
        if points is not None and points != queries.usual_points(self.context):
            self.remember_tokens(self.state.completed, points)
        self.log(moves.Reward(queries.seat_to_reward(self.context), power, points))
