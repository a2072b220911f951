"""The newcomer's habits: when it slips, when it looks at the screen, and which mend it tries.

A slip begins a lapse, in which up to two more actions are tapped with no look at the screen. A
refusal, a missing key or a reward ends it. Otherwise the newcomer looks before every action.

When the screen differs from the table, it tries these in turn:

1. A refusal's offer, if its words are true.
2. For an unlogged turn, Fill in a gap if the screen says that an action is missing, or I forgot to
   log, if it would otherwise have to undo more than one action. For a wrong colour that long ago,
   Change my move.
3. Undo until the screen shows a table that it remembers, and log the rest again. It leaves this out
   for a wrong card or colour that is more than one action ago, if the right player is to move.
4. Tap whatever is wrong, or look in the menu, and correct it.
"""

import random
from collections import Counter
from contextlib import contextmanager, suppress

from msgspec import Struct

from companion import sheet
from display.scene.geometry import Rect
from display.views.canvas import STATUS
from tests.newcomer.lotus import LotusLogger
from tests.newcomer.mandala import MandalaLogger
from tests.newcomer.panel import Panel, Refused, Thwarted, Unpainted
from tests.newcomer.steps import OVER

SLIP_RATE = 1 / 20
TRIES = 3  # at one step or one correction, before it is a dead end
_LONGEST_LAPSE = 2  # actions
_MOST_UNDONE = 20  # taps
_REMEMBERED = 3  # steps before the slip
_SHEET_ROWS = Rect(320, 0, 480, 410)


class DeadEnd(Exception):
    """The screen differs from the table or refuses a move, and nothing that it offers helps."""


class Slip(Struct, frozen=True):
    kind: str  # "wrong" card or colour, forgotten "end", or unlogged "turn"
    at: int  # its step


class Mend(Struct):
    """All the taps from a contradiction until the screen agrees with the table again.

    That includes logging what was left out, and making a refused move again. A mend with no
    `slips` is for something that an earlier slip left behind, such as a miscounted deck.
    """

    sign: str  # "a refusal", "no such key", or the fact that differed, such as "asked" or "score"
    step: int
    slips: tuple[Slip, ...] = ()
    taps: int = 0


class Newcomer:
    def __init__(self, logger, seed, slip_rate=SLIP_RATE):
        self._logger, self._panel, self._steps = logger, logger.panel, logger.steps
        self._rng, self._slip_rate = random.Random(seed), slip_rate
        self.actions, self.slips, self.mends = 0, [], []
        self.unseen = []  # slips after which the screen still agreed with the table
        self.too_late = []  # slips after which the score sheet came before the next look
        self.adjusted = False  # a score was put right by hand
        self._open, self._mend, self._metered = [], None, False
        self._due = self._lapse = self._entered = 0  # slips to make, blind actions, actions since
        self._unlogged = None  # the turn that is being left out
        self._may_undo = False  # the open slips are still in the log

    def play(self):
        for at, step in enumerate(self._steps):
            self.actions += step.kind == "action"
            if step.kind == "action" and self._rng.random() < self._slip_rate:
                self._due += 1
            if step.turn == self._unlogged and step.kind not in ("objective", "over"):
                continue
            if step.kind == "action" and self._lapse:
                self._lapse -= 1
            elif step.kind != "end":
                self._look(at)
            if step.kind != "over":
                self._log(at, step)

    def _log(self, at, step):
        self._panel.settled()
        taps = self._slipped(at, step) if self._due else None
        if taps is None:
            taps = self._logger.taps(step)
        try:
            self._enter(at, taps)
        except Thwarted as thwarted:
            with self._mending(at, "a refusal" if isinstance(thwarted, Refused) else "no such key"):
                self._log_again(at, step)
        self._entered += bool(taps) and step.kind == "action"

    def _log_again(self, at, step):
        if step.kind == "end":  # the turn is over at the table
            return self._agree(at + 1)
        for _ in range(TRIES):
            self._agree(at)
            with suppress(Thwarted):
                return self._enter(at, self._logger.taps(step))
        raise DeadEnd(f"{step.move.notate()} cannot be logged")

    def _slipped(self, at, step):
        """The taps of a slip at this step, or None if the slip must wait for a later one."""
        logger, rng, taps, kind = self._logger, self._rng, None, "wrong"
        if step.kind == "end" and logger.must_end(step):
            kind, taps = "end", []
        elif step.kind == "action" and rng.random() < 0.5:
            taps = logger.wrong_taps(step, rng) or None
        elif step.kind == "action" and self._steps[at - 1].turn != step.turn:
            waits_for_end = self._steps[at + 1].kind == "end" and rng.random() >= 0.5
            if not waits_for_end:
                kind, taps, self._unlogged = "turn", [], step.turn
        if taps is not None:
            if not self._may_undo:
                self._may_undo, self._entered = True, 0
            self._due -= 1
            self._lapse = rng.randint(0, _LONGEST_LAPSE)
            self._open.append(Slip(kind, at))
            self.slips.append(self._open[-1])
        return taps

    def _enter(self, at, taps):
        for tap in taps:
            try:
                tap()
            except Refused as refused:
                self._take_offer(at, refused)

    def _take_offer(self, at, refused):
        step = self._steps[at]
        for _ in range(TRIES):
            if not (refused.offer and self._logger.is_true(refused.offer.text, step, self._open)):
                break
            with self._mending(at, "a refusal"):
                try:
                    self._panel.tap(refused.offer)
                    return self._logger.after_offer(step)
                except Refused as again:
                    refused = again
        raise refused

    @contextmanager
    def _mending(self, at, sign):
        """Count the taps towards the mend that is under way, or begin one."""
        self._mend, self._lapse = self._mend or Mend(sign, at), 0
        before, nested = self._panel.taps - self._logger.copying_taps, self._metered
        self._metered = True
        try:
            yield
        finally:
            self._metered = nested
            if not nested:
                self._mend.taps += self._panel.taps - self._logger.copying_taps - before

    def _shown(self):
        return self._logger.on_screen(self._panel.settled())

    def _differences(self, shown, at):
        table = self._logger.on_table(self._steps[at])
        return [fact for fact, value in shown.items() if table.get(fact, value) != value]

    def _to_mend(self, shown, at):
        """The differences that matter now. While a reward is asked for, the rest must wait."""
        wrong = self._differences(shown, at)
        return [] if self._steps[at].kind == "reward" and "asked" not in wrong else wrong

    def _look(self, at):
        if wrong := self._to_mend(shown := self._shown(), at):
            with self._mending(at, wrong[0] if isinstance(wrong[0], str) else wrong[0][0]):
                self._agree(at)
        if self._steps[at].kind == "reward":
            return
        if self._mend:
            self._mend.slips = tuple(self._open)
            self.mends.append(self._mend)
        elif shown["asked"] == OVER:
            self.too_late += self._open
        else:
            self.unseen += self._open
        self._open, self._mend, self._may_undo = [], None, False

    def _agree(self, at):
        """Make the screen agree with the table as it is before a step, or raise `DeadEnd`."""
        for way in (self._add_turn, self._change_moves, self._log_from_earlier):
            if wrong := self._to_mend(self._shown(), at):
                with suppress(Thwarted):
                    way(at, wrong)
                self._logger.back_to_game()
        tries = Counter()
        while wrong := self._to_mend(shown := self._shown(), at):
            fact = self._most_pressing(wrong, shown, at, tries)
            tries[fact] += 1
            if tries[fact] > TRIES:
                raise DeadEnd(f"{fact} stays {shown[fact]}")
            self.adjusted |= fact[0] == "score"
            with suppress(Thwarted):
                self._logger.correct(fact, self._steps[at], shown)
            self._logger.back_to_game()

    def _most_pressing(self, wrong, shown, at, tries):
        """A wrong question comes first, but the game is only declared over when all else agrees."""
        if "asked" in wrong and (shown["asked"] != "action" or self._steps[at].kind == "reward"):
            return "asked"
        return min(wrong, key=lambda fact: (fact == "asked", tries[fact], fact == "turn"))

    def _add_turn(self, at, wrong):
        panel, logger = self._panel, self._logger
        if not (self._may_undo and self._open[0].kind == "turn"):
            return
        first = self._open[0].at
        steps = [n for n in range(first, at) if self._steps[n].turn == self._steps[first].turn]
        if panel.sight.reads(r"\d+ actions? (is|are) missing from the log"):
            panel.tap(panel.sight.within(STATUS).picture("icons/list"))
            panel.tap_words("Fill in a gap")
        elif self._entered > 1 and not panel.sight.is_score_sheet:
            then = self._steps[steps[-1] + 1]
            logger.open_tile(self._steps[first].seat)
            move = then.move.describe(logger.names)
            panel.tap_words(f"Then {logger.names[then.seat]} played: {move}")
        else:
            return
        self._enter_steps(steps)
        panel.tap_words("Apply")
        self._may_undo = False

    def _is_old_wrong_piece(self, wrong):
        only_pieces = all(slip.kind == "wrong" for slip in self._open)
        return only_pieces and self._entered > 1 and "turn" not in wrong

    def _change_moves(self, at, wrong):
        if self._may_undo and self._is_old_wrong_piece(wrong):
            for slip in self._open:
                if slip.at < at:
                    self._logger.change(self._steps[slip.at])

    def _enter_steps(self, steps):
        for at in steps:
            self._panel.settled()
            self._enter(at, self._logger.taps(self._steps[at]))

    def _log_from_earlier(self, at, wrong):
        undoes = self._may_undo and not self._is_old_wrong_piece(wrong)
        first = max(0, (self._open[0].at if self._open else at) - _REMEMBERED)
        for undone in range(_MOST_UNDONE if undoes else 1):
            if undone:
                self._logger.undo()
            shown = self._shown()
            for earlier in range(at, first - 1, -1):
                if not self._differences(shown, earlier):
                    self._may_undo = False
                    return self._enter_steps(range(earlier, at))
        return None


class Evening(Struct, frozen=True):
    """How one game went. `right_scores` and `right_winner` are read from the score sheet."""

    newcomer: Newcomer
    right_scores: bool
    right_winner: bool
    taps: int
    stops: int  # for printed numbers


def play_beside(game, folder, seed=0, slip_rate=SLIP_RATE, new_box=False):
    """Have a newcomer log a game on a new device, or raise `DeadEnd`."""
    known = next(at for at, line in enumerate(game.lines) if line.move.kind != "printed")
    with Unpainted(folder) as table:
        panel = Panel(table.open(game.first(0 if new_box else known)))
        logger = (LotusLogger if game.setup.game == "lotus" else MandalaLogger)(panel, game)
        newcomer = Newcomer(logger, seed, slip_rate)
        newcomer.play()
        sight = panel.settled()
    rows = sight.within(_SHEET_ROWS)
    scores = tuple(rows.around(rows.text(name)).score for name in game.names)
    right_winner = bool(sight.text(str(sheet.verdict(game))))
    stops = len(getattr(logger, "stops", ()))
    return Evening(newcomer, scores == game.standing.scores, right_winner, panel.taps, stops)
