"""Entering Mandala Stones moves with the taps that a practised player would use."""

from companion.games.mandala import moves
from companion.games.mandala.entry.printed_numbers import PAGE
from companion.games.mandala.entry.subjects import Spaces, Tables
from companion.games.mandala.printed import MARKS


def shown(table):
    """What the play screen is drawing, if that is the screen."""
    editor = getattr(table.app.screen, "editor", None)
    return editor and editor.prompt.subject


def enter_move(table, move, printed, choose):
    """Returns how many stops there were for printed numbers, which are read from `printed`."""
    match move:
        case moves.Take():
            choose(*move.stones, f"tower {move.tower + 1}")
        case moves.ScoreColour():
            choose(f"score {move.colour}")
        case moves.ScoreTops():
            choose(*(f"tower {at + 1}" for at in move.towers), "done")
        case moves.Stuck():
            choose("stuck")
        case moves.Objective():
            # The screen asks seat by seat, whatever order the record has them in.
            answers = table.__dict__.setdefault("objectives", {})
            answers[move.seat] = move.points
            while (due := table.timeline.standing.due_seats) and due[0] in answers:
                choose(f"objective {answers.pop(due[0])}")
    stops = 0
    while isinstance(asked := shown(table), Tables | Spaces):
        stops += 1
        if isinstance(asked, Tables):
            tower, first = asked.cell
            choose(*(f"pays {printed.pays(tower, h)}" for h in range(first, 5)), "table done")
        else:
            mark_the_mandala(table, printed, choose)
            choose("spaces done")
    return stops


def mark_the_mandala(table, printed, choose):
    """Every mark on the board, page by page."""
    marked = {int(k.split()[1]): v for k, v in printed.numbers.items() if v in MARKS[1:]}
    while True:
        spaces = shown(table).spaces
        for mark in MARKS[1:]:
            if here := [space for space in spaces if marked.get(space) == mark]:
                choose(f"mark {mark}", *(f"space {space}" for space in here))
        if printed.last_space in spaces:
            choose("mark last", f"space {printed.last_space}")
        if spaces[0] + PAGE > max([*marked, printed.last_space or 0]):
            return
        choose("later")


def select(table, at):
    """Opens a move of the log."""
    table.tap("Log")
    while f"Move {at + 1}" not in table.keys:
        table.tap("Previous page")
    return table.tap(f"Move {at + 1}")
