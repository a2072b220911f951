"""The views of Lotus that an ordinary turn does not need."""

from companion.games.lotus.entry.shown_garden import ComputerTurn
from companion.games.lotus.flower_form import FlowerCopy
from companion.games.lotus.match_the_table import CardCounts, PowersHeld
from companion.pad.share_page import Sharing
from display.games.lotus import computer_turn, final_count, match_the_table, upright_forms
from display.views.style import View

VIEWS = {
    ComputerTurn: View(
        computer_turn.lay_out, computer_turn.draw_picture, upright=computer_turn.lay_out_upright
    ),
    FlowerCopy: View(
        match_the_table.lay_out_flower,
        match_the_table.flower_picture,
        tiles=False,
        upright=upright_forms.lay_out_flower,
    ),
    CardCounts: View(
        match_the_table.lay_out_cards, tiles=False, upright=upright_forms.lay_out_cards
    ),
    PowersHeld: View(
        match_the_table.lay_out_powers, tiles=False, upright=upright_forms.lay_out_powers
    ),
    Sharing: final_count.VIEW,
}
