"""Taps to mend a turn that was missed two turns ago, counted through the real screens.

Nobody noticed, so the next two turns were each logged for the player before.
"""

from msgspec.structs import replace

from companion.engine.moves import IllegalMove
from companion.engine.timeline import Line
from companion.games.mandala.printed import Printed
from tests.games import EXPECTED, reference
from tests.lotus.tapping import enter_lotus
from tests.mandala.player import enter_move


class _InThePast:
    """The table as a player sees it while entering an old turn."""

    def __init__(self, table):
        self._table, self.app = table, table.app

    @property
    def keys(self):
        return self._table.keys

    @property
    def timeline(self):
        editor = getattr(self.app.screen, "editor", None)
        return editor.context.timeline if editor else self._table.timeline


def _turn_starts(game):
    starts = {}
    for at, line in enumerate(game.lines):
        if line.move.kind == "action":
            starts.setdefault(game.standing_after(at).turn.number, at)
    return list(starts.values())


def _played(lines):
    return [line.move for line in lines if line.move.kind != "printed"]


def _words(game):
    """Sorted, as tied rewards are taken in any order. An exchange's size is not asked."""
    return sorted(move.notate().partition("exchange")[0] for move in _played(game.lines))


def _as_logged(game, missed, after, end):
    """None if the rules refuse the later turns, which gives the slip away at once."""
    logged = game.first(missed).with_numbers(game.printed_numbers)
    try:
        for move in _played(game.lines[after:end]):
            move = replace(move, seat=(move.seat - 1) % len(game.setup.players))
            logged = logged.plus([Line(game.game.rules.refit(logged.state, move))])
    except IllegalMove:
        return None
    return (
        logged
        if logged.standing.turn.number == game.standing_after(missed).turn.number + 2
        else None
    )


def _mend(table, game, missed, after):
    past, printed = _InThePast(table), Printed(game.printed_numbers)
    table.tap(f"Seat {game.lines[missed].move.seat + 1}", "Unlogged turn 1")
    moves = _played(game.lines[missed:after])
    for move in moves:
        if "Apply" in table.keys:
            break
        if game.setup.game == "lotus":
            enter_lotus(past, move, moves, table.tap)
        else:
            enter_move(past, move, printed, table.tap)
    table.tap(*["Done"] * ("Apply" not in table.keys), "Apply")


def _taps(table, game):
    """For each of its turns; None where the slip could not go unnoticed."""
    starts = _turn_starts(game)
    for missed, after, end in zip(starts, starts[1:], starts[3:], strict=False):
        logged = _as_logged(game, missed, after, end)
        if logged is None:
            yield None
            continue
        table.open(logged).taps = 0
        _mend(table, game, missed, after)
        assert _words(table.timeline) == _words(game.first(end))
        yield table.taps


def figures(table):
    """Over every turn of one reference game for each set of rules and number of players."""
    names = [name for name in EXPECTED if name.endswith(("01.txt", "02.txt", "03.txt"))]
    for kind in ("mandala", "lotus"):
        games = (reference(name) for name in names if name.startswith(kind))
        turns = [taps for game in games for taps in _taps(table, game)]
        mended = list(filter(None, turns))
        words = (
            f"the most; mean {sum(mended) / len(mended):.1f} over {len(mended)} turns. "
            f"After {len(turns) - len(mended)} others, the rules refuse the next moves"
        )
        yield f"taps_mend_{kind}", max(mended), words
