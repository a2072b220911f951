"""Logging Lotus with every card tagged. A player knows their own turn and the screen, no more."""

from companion.games.lotus import moves
from companion.games.lotus.entry.queries import scans_draws
from companion.games.lotus.state import CARDS, COLOURS, FLOWERS
from companion.games.lotus.tags import OPTIONS_BY_MEANING
from tests.lotus.tapping import draw_due, enter_lotus, open_flower
from tests.panel.bench import enrol, scan, send

_ACTION_TAGS = {
    option: meaning for meaning, options in OPTIONS_BY_MEANING.items() for option in options
}


class Scanner:
    """With `action_tags` nothing is touched; otherwise whatever is not a card is tapped."""

    def __init__(self, table, action_tags):
        self.table, self.action_tags, self.spare = table, action_tags, {}
        self.held = {}  # each seat's wildflowers, as tags by flower

    def choose(self, *names):
        table = self.table
        for name in names:
            if not self.action_tags:
                table.tap(name)
            elif name.split()[-1].isdigit() and name.startswith("Points"):
                self.present(_ACTION_TAGS[f"Points {self._towards(int(name.split()[-1]))}"])
            else:
                self.present("control done" if name in ("Done", "Close") else _ACTION_TAGS[name])

    def _towards(self, points):
        return "plus" if points > self.table.app.screen.editor.prompt.subject.points else "minus"

    def present(self, meaning):
        self.spare[meaning] = self.spare.get(meaning) or enrol(self.table, meaning)
        self.send(self.spare[meaning])

    def send(self, tag):
        send(self.table, "tag", tag)
        assert not self.table.refusal, self.table.refusal

    def play(self, game):
        played = [line.move for line in game.lines]
        for at, move in enumerate(played):
            later = played[at + 1 :]
            if isinstance(move, moves.Play):
                self.lay(move)
                if not later and not self.table.timeline.standing.finished:
                    self.choose("Done")
            elif isinstance(move, moves.Draw):
                self.draw(move, later)
            elif isinstance(move, moves.Pluck):
                self.choose("Pluck")
                scan(self.table, _face(move.petal.owner, move.flower, CARDS[move.petal.symbols]))
            else:
                enter_lotus(self.table, move, later, self.choose)

    def end_turn_of_another(self, seat):
        while self.table.timeline.state.turns.seat != seat:
            self.choose("Done")

    def lay(self, play):
        table = self.table
        if table.timeline.state.turns.seat == play.seat and open_flower(table) == play.flower:
            self.choose("Done")
        for card in play.cards:
            held = self.held.get((play.seat, play.flower))
            if card == "wild" and held:
                self.send(held.pop())
                continue
            if card == "wild":  # nothing says whose it is
                self.end_turn_of_another(play.seat)
            scan(table, _face(play.seat, play.flower, card))

    def draw(self, draw, later):
        table = self.table
        if not draw_due(table, draw):
            return
        for _ in range(draw.wild):
            flower = self._kind_drawn(draw.seat, later)
            if flower == open_flower(table):  # it would be taken for one more card of the play
                self.choose("Close" if "Close" in table.keys else "Done")
            if draw_due(table, draw):
                tags = scan(table, _face(None, flower, "wild"))
                self.held.setdefault((draw.seat, flower), []).extend(tags)
        if not (draw.wild or scans_draws(table.timeline)):
            self.end_turn_of_another(table.timeline.state.turns.advanced().seat)

    def _kind_drawn(self, seat, later):
        """A record does not say, so the card is one that the seat goes on to play, if any."""
        plays = (move for move in later if isinstance(move, moves.Play) and move.seat == seat)
        needed = [play.flower for play in plays for card in play.cards if card == "wild"]
        for (owner, flower), tags in self.held.items():
            for _ in tags if owner == seat else ():
                if flower in needed:
                    needed.remove(flower)
        return needed[0] if needed else len(later) % len(FLOWERS)


def _face(seat, flower, card):
    return f"petal {'wild' if card == 'wild' else COLOURS[seat]} {FLOWERS[flower]} {card}"
