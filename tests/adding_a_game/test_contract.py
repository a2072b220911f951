"""The properties that every registered game inherits hold for the made-up ones too."""

import pytest

from companion.games import GAMES
from tests.engine import test_contract as contract


@pytest.mark.parametrize("game", ["pebbles", "ferry"])
def test_a_new_game_needs_no_test_code_of_its_own(game, tmp_path):
    setups = contract.setups_of(GAMES[game])
    contract.test_every_combination_of_switches_plays_to_an_end(GAMES[game])
    for setup in (setups[0], setups[-1]):
        contract.test_random_play_ends_conserves_pieces_and_round_trips(setup)
        contract.test_the_saved_game_equals_the_live_one_and_undo_restores_it(setup, tmp_path)
        contract.test_only_the_player_whose_turn_it_is_may_act(setup)
