"""What to do for a seat that the device plays."""

from tests.lotus.computer_turns import TURNS, game_before, show


def show_computer_turns(table, names):
    table.open(game_before("cards", names))
    table.match.planned = None
    table.app.refresh()
    table.loop.draw()
    yield "computer-thinking"
    for turn in TURNS:
        show(table, turn, names, "teams" if turn in ("token", "five-steps") else "")
        yield f"computer-{turn}"
    table.tap("Computer missing")
    yield "computer-missing"
