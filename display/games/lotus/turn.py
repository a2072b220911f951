"""What each tap of a Lotus turn does."""

from functools import partial

from companion.engine.moves import IllegalMove, Move
from companion.engine.timeline import Line, as_line
from companion.games.lotus import drawing, moves, rules
from companion.games.lotus.garden import require_started
from companion.games.lotus.state import FLOWERS, TOKEN, WINTER, Petal, flower_name
from companion.live.match import Draft
from companion.wording import counted
from display.games.lotus import entry as entries
from display.games.lotus.table import LotusTable
from display.navigation import Back, Destination, Screen
from display.screens.common.menu import Choice, Entry
from display.screens.common.number import NumberScreen


class LotusTurn(LotusTable):
    def commit(self, move: Move | Line, draft: Draft = ()) -> Destination:
        """Log a move, and with it the draw if there is only one way to make it."""
        line = as_line(move)
        after, _ = rules.apply(self.state, line.move)
        if self.desk.match and not after.actions and not after.rewards:
            draws = drawing.possible_draws(after)
            if len(draws) == 1:
                return self.play(line, draws[0], draft=draft)
        return self.play(line, draft=draft)

    def done(self) -> Destination:
        if not self.entry.cards:
            left = counted(self.state.actions, "action")
            raise IllegalMove(
                f"{self.state.player.name} has {left} left. To give one up: More, Pass"
            )
        return self.commit(self.entry.line(self.state.turns.seat))

    def _move_on(self, following: Move | None = None) -> None:
        """Close the open play, because the next tap begins the same player's second action."""
        if not self.entry.cards:
            return
        if not self.desk.match:
            self.desk.keep_draft(())
        elif self.state.actions == 1:
            raise IllegalMove(f"That was {self.state.player.name}'s last action: tap End turn")
        else:
            if following:  # if that is refused, the play stays open
                closed, _ = rules.apply(self.state, self.entry.line(self.state.turns.seat).move)
                rules.apply(closed, following)
            self.done()

    def lay(self, flower: int, card: str, tag: str = "") -> Destination:
        if self.entry.winter:
            return self.commit(moves.WinterLay(WINTER, flower, (card,)), ("winter",))
        if self.entry.flower != flower:
            self._move_on(moves.Play(self.state.turns.seat, flower, (card,)))
        kept = self.draft if self.entry.cards else ()
        draft = (*kept, entries.card_tap(flower, card, tag))
        line = entries.read(draft).line(self.state.turns.seat)
        assert isinstance(line.move, moves.Play)
        rules.apply(self.state, line.move)
        if self.desk.old or entries.can_grow(self.state, line.move):
            return self.desk.keep_draft(draft)
        return self.commit(line)

    @property
    def started(self) -> bool:
        return any(flower.petals for flower in self.state.garden) or bool(self.entry.cards)

    def choose(self, mode: str) -> None:
        """Guardian, More and the like; pressed again, the key lets go."""
        if mode != "more" and not self.started:
            raise IllegalMove("No flower has been started")
        again, kept = self.entry.mode == mode, self.entry.base
        self._move_on()
        self.desk.keep_draft(kept if again else (*kept, f"mode {mode}"))

    def act(self, move: Move) -> Destination:
        self._move_on(move)
        return self.commit(move)

    def tap_flower(self, at: int) -> Destination:
        state, entry = self.state, self.entry
        if state.finished or state.rewards or not (state.actions or entry.winter):
            entries.require_action_due(state)
        if entry.mode in ("", "more"):
            if self.desk.old and entry.cards and at != entry.flower:
                self._rewrite(at, entry.cards)
                return None
            return self.lay(at, "single")
        require_started(state, at)
        if entry.mode == "symbols":
            return self._ask_symbols(at)
        if entry.mode == "guardian":
            options = entries.figure_moves(state, at)
            if not options:
                raise IllegalMove(f"All of your figures are already on the {flower_name(at)}")
            if len(options) == 1:
                return self.commit(options[0])
        elif len(set(state.garden[at].petals)) == 1:
            return self.lift(at, state.garden[at].petals[0])
        return self.desk.keep_draft((*self.draft[: entry.winter + 1], f"flower {FLOWERS[at]}"))

    def lift(self, at: int, petal: Petal) -> Destination:
        if self.entry.winter:
            return self.commit(moves.WinterRemove(WINTER, at, petal), ("winter",))
        return self.commit(moves.Pluck(self.state.turns.seat, at, petal))

    def _rewrite(self, flower: int, cards: tuple[str, ...]) -> None:
        """Changes an old play. Its scanned tags are let go, as they may be the wrong cards."""
        if len(cards) > self.state.lacks(flower):
            rules.apply(self.state, moves.Play(self.state.turns.seat, flower, cards))
        self.desk.keep_draft(tuple(entries.card_tap(flower, card) for card in cards))

    def change_card(self, index: int) -> None:
        entry = self.entry
        assert entry.flower is not None
        new = {"single": "double", "double": "wild", "wild": "single"}[entry.cards[index]]
        self._rewrite(entry.flower, (*entry.cards[:index], new, *entry.cards[index + 1 :]))

    @property
    def token_points(self) -> int:
        points = self.entry.points
        return self._last_token_points if points is None else points

    @property
    def _token_key(self) -> str:
        return f"lotus token {FLOWERS[self.state.completed]}"

    @property
    def _last_token_points(self) -> int:
        return int(self.ctx.store.preferences.get(self._token_key, str(TOKEN)))

    def set_token_points(self, points: int) -> None:
        self.desk.keep_draft((*self.entry.base, f"points {points}"))

    def take_reward(self, reward: moves.Reward) -> Destination:
        if self.desk.match and reward.points not in (None, self._last_token_points):
            self.ctx.store.preferences.put({self._token_key: str(reward.points)})
        return self.commit(reward, self.entry.base)

    def winter_card(self) -> Destination:
        self._move_on()
        return self.commit(moves.WinterCard(WINTER), ("winter",))

    def _winter_effect(self, move: Move, screens: int) -> Destination:
        """Logged from `screens` above this one, which then close."""
        destination = self.commit(move, ("winter",))
        if isinstance(destination, Screen):
            return Back(screens, destination)
        if isinstance(destination, Back):
            return Back(screens + destination.count, *destination.then)
        return destination or Back(screens)

    def _ask_symbols(self, at: int) -> Screen:
        return NumberScreen(
            self.ctx,
            f"Winter's extra symbols on the {flower_name(at)}",
            self.state.garden[at].guardians.count(WINTER),
            range(10),
            lambda count: self._winter_effect(moves.WinterSymbols(WINTER, at, count), 1),
            "Symbols that count for control, apart from those on Winter's petals.",
        )

    def ask_winter_points(self) -> Screen:
        def ask(seat: int) -> Screen:
            return NumberScreen(
                self.ctx,
                f"Points for {self.names[seat]}",
                0,
                range(-99, 100),
                lambda points: self._winter_effect(moves.WinterPoints(WINTER, seat, points), 2),
            )

        choices = [
            Entry(self.names[seat], partial(ask, seat), name=f"Seat {seat + 1}")
            for seat in (WINTER, 0)
        ]
        return Choice(self.ctx, "Who gains or loses points?", choices)
