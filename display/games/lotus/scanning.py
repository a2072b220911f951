"""Laying petal cards by scanning them."""

from functools import partial

from msgspec import Struct

from companion.engine.moves import IllegalMove, Move
from companion.engine.tag_ids import same_tag
from companion.engine.timeline import Line, as_line
from companion.games.lotus import moves, rules
from companion.games.lotus.state import CARDS, FLOWERS, WINTER, State
from companion.live.match import Draft
from companion.tags import Scan, ScanError
from companion.wording import listed, sentence
from display.context import Notice
from display.games.lotus.entry import require_action_due
from display.games.lotus.turn import LotusTurn
from display.navigation import Action, Destination
from display.scene import Scene, theme
from display.screens.play.frame import MIDDLE
from display.screens.seats import seat_colour_name

_WAITING = "waiting "  # starts a draft's tap for a card scanned while an answer was due
_MOST_WAITING = 4  # two ordinary plays


class PetalCard(Struct, frozen=True):
    colour: str
    flower: str
    card: str

    def __str__(self) -> str:
        flower = self.flower.capitalize()
        return f"wild {flower}" if self.card == "wild" else f"{self.colour} {flower} {self.card}"


def _answer_due(state: State) -> bool:
    return not state.finished and bool(state.rewards or not state.actions)


def _waiting_card(tap: str) -> tuple[PetalCard, str]:
    _, colour, flower, card, tag = tap.split()
    return PetalCard(colour, flower, card), tag


class LotusScanning(LotusTurn):
    @property
    def _waiting(self) -> Draft:
        return tuple(tap for tap in self.draft if tap.startswith(_WAITING))

    def scanned(self, scan: Scan) -> Action | None:
        if scan.meaning.startswith("petal ") and self.desk.match:
            return partial(self._take_card, PetalCard(*scan.meaning.split()[1:]), scan.tag)
        return None

    def _take_card(self, card: PetalCard, tag: str) -> Destination:
        state, flower = self.state, FLOWERS.index(card.flower)
        if state.finished:
            raise ScanError("The game is over")
        self._require_unplayed(card, tag)
        if self.entry.winter and card.colour != seat_colour_name(self.setup, 0):
            lay = moves.WinterLay(WINTER, flower, (card.card,))
            return self.commit(Line(lay, tags=(tag,)), ("winter",))
        owner = self._owner(card)
        if _answer_due(state):
            return self._wait(card, tag, owner)
        if self.entry.winter:
            self.desk.keep_draft(())
        if self._begins_next_turn(owner, flower):
            self.done()
            return self._take_card(card, tag)
        if owner not in (None, state.turns.seat):
            raise self._out_of_turn(card, state.turns.seat)
        return self.lay(flower, card.card, tag)

    def _require_unplayed(self, card: PetalCard, tag: str) -> None:
        if any(same_tag(tag, _waiting_card(tap)[1]) for tap in self._waiting):
            raise ScanError(f"That {card} is already waiting")
        logged = (laid for line in self.desk.timeline.lines for laid in line.tags)
        if any(same_tag(tag, laid) for laid in (*logged, *self.entry.tags)):
            raise ScanError(f"That {card} has already been laid in this game")

    def _owner(self, card: PetalCard) -> int | None:
        if card.card == "wild":
            return None
        for seat in range(len(self.setup.players)):
            if seat_colour_name(self.setup, seat) == card.colour:
                return seat
        raise ScanError(f"That is a {card}, and nobody is playing {card.colour}")

    def _begins_next_turn(self, owner: int | None, flower: int) -> bool:
        state, entry = self.state, self.entry
        if not (entry.cards and state.actions == 1 and owner == state.turns.advanced().seat):
            return False
        if owner == state.turns.seat and flower == entry.flower:  # solo: still the same play
            return False
        after, _ = rules.apply(state, entry.line(state.turns.seat).move)
        return not after.finished and state.turns.left != 1

    def _out_of_turn(self, card: PetalCard, seat: int) -> ScanError:
        return ScanError(f"{sentence(self._named(card))} is out of turn: {self.names[seat]} plays")

    def _wait(self, card: PetalCard, tag: str, owner: int | None) -> Destination:
        state, waiting = self.state, self._waiting
        turns = state.turns if state.actions else state.turns.advanced()
        changes_turn = owner is None and not state.actions and not waiting
        if turns.over or changes_turn or len(waiting) == _MOST_WAITING:
            require_action_due(state)
        if owner not in (None, turns.seat):
            raise self._out_of_turn(card, turns.seat)
        tap = f"{_WAITING}{card.colour} {card.flower} {card.card} {tag}"
        return self.tap(tap)

    def play(self, *moves: Move | Line, draft: Draft = ()) -> Destination:
        """Waiting cards stay until the last answer is given, and are then laid in order."""
        waiting = self._waiting
        if not waiting:
            return super().play(*moves, draft=draft)
        lines = [as_line(move) for move in moves]
        draft = tuple(tap for tap in draft if tap not in waiting)
        if _answer_due(self.desk.timeline.plus(lines).state):
            return super().play(*lines, draft=(*draft, *waiting))
        super().play(*lines, draft=draft)
        for card, tag in map(_waiting_card, waiting):
            try:
                self._take_card(card, tag)
            except (IllegalMove, ScanError) as refusal:  # the answer itself stands
                self.ctx.tell(Notice(f"The {card} was not laid. {refusal}", "refusal", None))
        return None

    def set_token_points(self, points: int) -> None:
        waiting = self._waiting
        super().set_token_points(points)
        if waiting:
            self.desk.keep_draft((*self.draft, *waiting))

    def last_tap(self) -> str:
        tap = self.draft[-1]
        return f"scanning {_waiting_card(tap)[0]}" if tap in self._waiting else super().last_tap()

    def _named(self, card: PetalCard) -> str:
        owner = self._owner(card)
        if owner is None:
            return str(card)
        return f"{self.names[owner]}'s {card.flower.capitalize()} {card.card}"

    def build(self, scene: Scene) -> None:
        super().build(scene)
        cards = [_waiting_card(tap)[0] for tap in self._waiting]
        if not cards or not _answer_due(self.state):
            return
        scene.clear(MIDDLE)
        scene.box(MIDDLE, theme.PANEL, theme.GOLD)
        for at, card in enumerate(cards):
            chip, symbols = MIDDLE.part(10 + 32 * at, 10, 28, 40), CARDS.index(card.card)
            scene.box(chip, theme.COLOURS[card.colour], radius=6)
            for place in chip.middle(14, 15 * symbols).rows(symbols, 1) if symbols else ():
                scene.icon(place, theme.MARKS[card.colour], theme.INK)
        words = MIDDLE.part(18 + 32 * len(cards), 6, -10, -6)
        due = "reward" if self.state.rewards else "draw"
        scene.text(words.part(0, 0, 0, 26), f"Waiting for the {due}", 19, theme.GOLD, bold=True)
        named = listed([self._named(cards[0]), *[f"{len(cards) - 1} more"] * (len(cards) > 1)])
        scene.text(words.part(0, 26, 0, 0), sentence(named), 16, theme.MUTED, elastic=True)
