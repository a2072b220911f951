"""The device as a player: its deck, its records, and what it chooses. No screen is involved."""

import json
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from companion import record, sheet
from companion.cli.main import main
from companion.engine.timeline import Line
from companion.errors import RecordError
from companion.games.lotus import moves
from companion.games.lotus.computer.deck import make_up
from companion.games.lotus.state import FLOWERS
from companion.record import Record
from tests.lotus.computer_games import LOTUS, RULE_SETS, SENSIBLE, new_game, played_game

# The deck of seed 4711, from the top, with + for a double. Saved games depend on it for good.
SHUFFLED = """
lily lotus lily lotus primrose+ primrose lotus cherry+ iris primrose lily+
primrose iris+ iris lily primrose lily iris iris cherry cherry cherry
lily lotus+ cherry cherry lotus lotus cherry primrose lily
"""


def game(*lines, rules="three-powers", header="computer 2 strong 4711", players=("Ana", "Ben")):
    rows = ["game lotus", f"rules {rules}", header, *(f"player {name}" for name in players)]
    return record.parse("\n".join([*rows, *lines])).timeline


def cards(timeline, seat=1):
    held = timeline.state.players[seat].cards
    return [FLOWERS[at] + ("+" if kind == "double" else "") for at, kind in held]


def next_lines(timeline):
    return sheet.as_json(timeline).get("next")


def on_its_turn(*lines, **options):
    return game("1 pass", "1 pass", *lines, **options)


def test_the_shuffle_is_fixed_for_good():
    assert cards(game()) == SHUFFLED.split()
    assert cards(game(header="computer 1 easy 4711", rules="four-powers"), 0) == SHUFFLED.split()
    assert cards(game(header="computer 2 strong 4712")) != SHUFFLED.split()


@pytest.mark.parametrize(
    ("players", "singles"), [(2, [4, 5, 6, 6, 5]), (3, [3, 4, 5, 5, 4]), (4, [2, 3, 4, 4, 3])]
)
def test_a_short_deck_leaves_out_singles_of_each_flower(players, singles):
    timeline = game(players=["Ana", "Ben", "Cai", "Dee"][:players])
    deck = Counter(timeline.state.players[1].cards)
    assert [deck[at, "single"] for at in range(5)] == singles
    assert [deck[at, "double"] for at in range(5)] == [1] * 5
    assert timeline.state.players[1].deck == timeline.state.players[0].deck


def test_an_owners_deck_is_dealt_and_recorded_only_when_the_device_plays():
    made_up = "switch singles 6 5 5 5 5"
    with_it = game(header=f"{made_up}\ncomputer 2 easy 1")
    assert cards(with_it).count("iris") == 6
    assert made_up in record.write(Record(with_it))
    without_it = record.write(Record(game(header=made_up)))
    assert without_it == record.write(Record(game(header="")))
    assert "singles" not in without_it and "doubles" not in without_it


def test_the_smallest_deck_still_has_a_hand():
    setup = game(header="switch deck_sizes 5 5 5\nswitch doubles 5 5 5 5 5").setup
    assert make_up(setup) == [(at, "double") for at in range(5)]


@pytest.mark.parametrize(
    ("header", "fault"),
    [
        ("computer 3 easy 1", "a seat from 1 to 2"),
        ("computer 2 clever 1", "Unknown level 'clever'; there are easy, normal and strong"),
        ("computer 2 4711", "Expected a level"),
        ("computer 2 easy", "Expected a seed"),
        ("computer 2 easy -1", "Expected a seed"),
        ("computer 2 easy 1 2", "the end of the line"),
        ("computer 2 easy 1\ncomputer 2 easy 2", "given to the device twice"),
        ("computer 2 easy 1\ncomputer 1 easy 2", "A person must play"),
    ],
)
def test_a_bad_computer_line_is_refused_at_its_line(header, fault):
    with pytest.raises(RecordError, match=fault) as refusal:
        game(header=header)
    assert refusal.value.line == 3 + header.count("\n")


def test_a_game_with_no_computer_player_says_so():
    with pytest.raises(RecordError, match="cannot play Mandala Stones"):
        record.parse("game mandala-stones\nrules 24-stacks\nplayer A\nplayer B\ncomputer 2 easy 1")


def test_a_line_as_people_type_it_means_the_same():
    assert game(header="  Computer\t2  STRONG 4711 ").setup == game().setup


def written(name):
    return f"{name.rstrip('+')} {'double' if '+' in name else 'single'}"


def test_exchanged_cards_go_under_its_deck():
    first, second, *rest = SHUFFLED.split()
    line = f"2 exchange {written(first)} {written(second)}"
    timeline = on_its_turn(line)
    assert cards(timeline) == [*rest, first, second]
    assert timeline.lines[-1].move.notate() == line


def test_cards_that_are_not_there_leave_its_hand_and_deck():
    missing = SHUFFLED.split()[0]
    timeline = on_its_turn(f"set pile 2 {written(missing)} 0")
    player = timeline.state.players[1]
    assert cards(timeline) == [card for card in SHUFFLED.split() if card != missing]
    assert (player.hand, player.deck) == (4, len(player.cards) - 4)
    one_left = on_its_turn("set pile 2 lily single 1")
    assert cards(one_left).count("lily") == 1
    assert cards(one_left).index("lily") == SHUFFLED.split().index("lily")
    with pytest.raises(RecordError, match="does not play for Ana"):
        game("set pile 1 lily single 0")


def test_it_draws_no_wildflower_so_its_last_draw_may_be_short():
    laid = "2 play lotus single single", "2 pass"
    with pytest.raises(RecordError, match="takes no wildflowers"):
        on_its_turn(*laid, "2 draw deck 1 wild 1")
    assert next_lines(on_its_turn("set deck 2 1", *laid)) == ["2 draw deck 1 wild 0"]


def test_next_stops_where_someone_else_must_answer():
    assert next_lines(game()) is None
    tie = "set petals iris 1 single 2 single", "1 play iris wild"
    [reward] = next_lines(game(*tie))
    assert reward.startswith("2 reward")
    assert next_lines(game(*tie, reward)) is None


def test_a_reward_starts_at_the_points_last_entered_for_its_flower():
    won = "set petals iris 2 single 2 single", "1 play iris wild"
    timeline = game(*won, "2 reward points 9 pluck", *won, rules="four-powers")
    assert next_lines(timeline)[0].startswith("2 reward points 9 ")


def test_replay_prints_lines_that_can_be_added_to_the_record(tmp_path, capsys):
    file = tmp_path / "game.txt"
    file.write_text(record.write(Record(on_its_turn())))
    assert main(["replay", "--json", str(file)]) == 0
    lines = json.loads(capsys.readouterr().out)["next"]
    assert [line.split()[0] for line in lines] == ["2"] * 3
    assert on_its_turn(*lines).standing.due_seats == (0,)


def with_hidden_cards_shuffled(timeline, seat, rng):
    """The same game, but for the cards that this seat has not seen, and the seeds."""
    state = timeline.state
    for at, player in enumerate(state.players):
        if player.is_computer:
            seen = player.hand if at == seat else 0
            hidden = player.cards[seen:]
            state = state.with_player(
                at, cards=(*player.cards[:seen], *rng.sample(hidden, len(hidden)))
            )
    computers = tuple(replace(each, seed=rng.randrange(999)) for each in timeline.setup.computers)
    steps = (*timeline.steps[:-1], replace(timeline.steps[-1], state=state))
    return replace(timeline, setup=replace(timeline.setup, computers=computers), steps=steps)


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("players", [(SENSIBLE, "strong", "easy"), (SENSIBLE, "normal")])
def test_it_plays_its_own_hand_and_never_looks_at_its_deck(rule_set, players):
    rng, turns = random.Random(1), []

    def checked(timeline, computer):
        chosen = LOTUS.computer.choose(timeline, computer)
        other = with_hidden_cards_shuffled(timeline, computer.seat, rng)
        assert LOTUS.computer.choose(other, other.computer_to_act) == chosen
        player = timeline.state.players[computer.seat]
        used = [card for m in chosen if isinstance(m, moves.Play) for card in m.deck_cards]
        used += [card for m in chosen if isinstance(m, moves.Exchange) for card in m.cards]
        assert Counter(used) <= Counter(player.cards[: player.hand])
        assert len(player.cards) == player.hand + player.deck
        turns.append(chosen)
        return chosen

    timeline = played_game(rule_set, players, 1, choose=checked)
    assert len(turns) > 6
    assert record.parse(record.write(Record(timeline))).timeline.state == timeline.state


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("level", ["easy", "strong"])
def test_it_ends_a_game_against_someone_who_never_lays_a_card(rule_set, level):
    timeline = new_game(rule_set, [level, "staller"], random.Random(2))
    while not timeline.standing.finished:
        computer = timeline.computer_to_act
        chosen = LOTUS.computer.choose(timeline, computer) if computer else [moves.Pass(1)]
        timeline = timeline.plus(map(Line, chosen))
        assert timeline.standing.turn.round <= 29
    assert timeline.standing.winners == (0,)


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_it_takes_the_win_on_the_last_turn(rule_set):
    """Only a guardian on the Lily beats Ana, whatever it holds."""
    table = "set petals lily 1 single 2 single wild wild", "set hand 2 0", "adjust 1 +3"
    ending = "set end yes by 2" if rule_set == "three-powers" else "set end yes by 1"
    first_round = "1 pass", "1 pass", "2 pass", "2 pass", "1 pass", "1 pass"
    timeline = game(*first_round, *table, ending, rules=rule_set)
    timeline = timeline.plus(map(Line, LOTUS.computer.choose(timeline, timeline.computer_to_act)))
    assert timeline.standing.winners == (1,)


def test_as_a_partner_it_plays_for_its_team():
    """Its figures can give the Lily to Ben, its partner, or to nobody."""
    table = "set petals lily 2 single wild wild", "set guardians lily 4", "set petals iris wild"
    last_turn = "set hand 4 0", "set turn 4", "set end yes by 1", "adjust 1 +9"
    timeline = game(
        *table,
        *last_turn,
        rules="four-powers",
        header="mode teams\ncomputer 4 strong 1",
        players=["Ana", "Ben", "Cai", "Dee"],
    )
    timeline = timeline.plus(map(Line, LOTUS.computer.choose(timeline, timeline.computer_to_act)))
    assert timeline.standing.team_scores == (9, 4)


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_chances_add_up_follow_the_score_and_use_no_hidden_card(rule_set):
    timeline = played_game(rule_set, [SENSIBLE, "normal", SENSIBLE], 3)
    chances = LOTUS.computer.chances
    for at in range(1, len(timeline.steps)):
        so_far = timeline.first(at)
        assert sum(chances(so_far.state)) == pytest.approx(1)
        hidden = with_hidden_cards_shuffled(so_far, 0, random.Random(at))
        assert chances(hidden.state) == chances(so_far.state)
    assert {seat for seat, c in enumerate(chances(timeline.state)) if c} == {
        *timeline.standing.winners
    }
    assert (
        chances(game("adjust 1 +8", rules=rule_set).state)[0]
        > chances(game(rules=rule_set).state)[0] + 0.1
    )


def test_nobody_is_the_favourite_for_being_a_person():
    for rules in RULE_SETS:
        with_it, without_it = game(rules=rules), game(rules=rules, header="")
        assert LOTUS.computer.chances(with_it.state) == LOTUS.computer.chances(without_it.state)


def test_its_cards_follow_a_correction_of_a_flower():
    dealt, added = SHUFFLED.split(), "set petals lily 2 double 1 single"
    others = [card for card in dealt if card != "lily+"]
    assert cards(game(added)) == others
    assert cards(game(added, "set petals lily 1 single")) == [*others, "lily+"]
    completed = "set picked iris by 1 with 2 double wild wild"
    assert "iris+" not in cards(game(completed))
    put_back = game(completed, "set picked iris no", "set petals iris 2 double")
    assert cards(put_back) == [card for card in dealt if card != "iris+"]
