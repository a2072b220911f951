"""The style of Lotus: its colours and emblem, and the view for each kind of prompt."""

from math import ceil

from companion.engine.timeline import Timeline
from companion.games.lotus.entry.shown_garden import Garden
from companion.games.lotus.state import FLOWERS, WINTER_CARDS, State
from display.games.lotus import garden, play, upright
from display.games.lotus.pieces import seat_look
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect
from display.views.style import GameStyle, View

_LOW_DECK = 5  # one draw can empty it


def _holdings(scene: Scene, rect: Rect, timeline: Timeline, seat: int, ink: theme.Colour) -> None:
    """Draw a player's deck and powers on their tile, or the count of cards on Winter's."""
    state: State = timeline.state
    player = state.players[seat]
    if state.is_winter(seat):
        _draw_holdings(scene, rect, f"{state.winter_cards}/{WINTER_CARDS}", False, (), ink)
    else:
        _draw_holdings(scene, rect, str(player.deck), player.deck <= _LOW_DECK, player.powers, ink)


@remembered
def _draw_holdings(
    scene: Scene, rect: Rect, cards: str, low: bool, powers: tuple[str, ...], ink: theme.Colour
) -> None:
    """Draw the deck, on a dark red ground when it is nearly out, and then the powers."""
    deck, rest = rect.split(18 + 10 * len(cards), 0, gap=3)
    if low:
        scene.box(deck.middle(deck.w + 4, 24), theme.ALERT_GROUND, radius=7)
    scene.art(deck.left(16), "lotus/deck", tint=theme.TEXT if low else ink)
    scene.text(deck.trim(left=17), cards, 17, theme.TEXT if low else ink, bold=low)
    rows = 1 if len(powers) * 18 <= rest.w else 2
    side = 22 if rows == 1 else 16
    across = max(1, ceil(len(powers) / rows))
    block = rest.middle(rest.w, side * rows).left(min(rest.w, side * across))
    for power, cell in zip(powers, block.grid(across, rows, 1), strict=False):
        scene.art(cell, f"lotus/{power}", tint=ink, size=0.9)


STYLE = GameStyle(
    theme.Palette((18, 66, 68), (8, 26, 34)),
    {Garden: View(play.lay_out, garden.draw_picture, upright=upright.lay_out)},
    rare_views="display.games.lotus.rare_views",
    emblem=lambda scene, rect: scene.art(rect, "lotus/emblem"),
    seat=seat_look,
    table=garden.draw_table,
    holdings=_holdings,
    confetti=tuple(f"lotus/petal-{flower}" for flower in FLOWERS),
)
