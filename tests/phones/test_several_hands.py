"""Several phones and the panel at once, on pages that may be out of date. Scores are made up."""

import html
import re
import time

import pytest

from display.phones import limits
from tests.games import reference, typed
from tests.phones.device import LOTUS, ROOT, tap_on

FOUR = "".join(f"player {name}\n" for name in ("Ana", "Ben", "Chloé", "Dan"))
BIRDS = f"game other\ntitle Made up\nscoring categories\ncategory Birds\ncategory Eggs\n{FOUR}"
ROUNDS = f"game other\ntitle Made up\nscoring rounds\n{FOUR}"
MANDALA = f"game mandala-stones\nrules 24-stacks\n{FOUR}"
OBJECTIVES = f"{MANDALA}1 stuck\n2 stuck\n3 stuck\n4 stuck"


class Hand:
    """One phone, whose page is only as new as its last look."""

    def __init__(self, phone, **choices):
        self._phone, self._cookie = phone, phone.cookie_for(**choices)
        self.look()

    def look(self, path="/"):
        self.page = self._phone.ask(path, cookie=self._cookie)[1].decode()
        return self

    @property
    def words(self):
        text = re.sub("<[^>]*>", " ", self.look().page)
        return " ".join(html.unescape(text).split())

    def send(self, *taps):
        status, content = self._phone.ask("/tap", {"taps": taps}, cookie=self._cookie)
        assert status == 200, content
        return content["answers"]

    def tap(self, *options, do="choose"):
        """The refusals."""
        answers = self.send(*(tap_on(self.page, option, do) for option in options or [""]))
        return [answer["words"] for answer in answers if answer["refused"]]

    def write(self, cell, text, saw=""):
        return self.send(tap_on(self.page, f"cell {cell}", "write", text=text, saw=saw))[0]

    def accept(self, answer, label):
        (offer,) = (offer for offer in answer["offers"] if offer["label"] == label)
        return self.send(offer["tap"] | {"id": f"{offer['tap']['id']}-again"})[0]

    def undo(self):
        return self.look().tap(do="undo")


@pytest.fixture
def seated(phone):
    def start(record):
        players = len(phone.start(record)["players"])
        return [Hand(phone, seats=[seat]) for seat in range(players)]

    return start


def scores(table):
    return table.timeline.standing.written


@pytest.mark.parametrize("record", [BIRDS, ROUNDS, f"{MANDALA}count"])
def test_answers_to_different_cells_never_clash(table, seated, record):
    hands = seated(record)
    for seat, (hand, text) in enumerate(zip(hands, ("41", "35", "28", "50"), strict=True), 1):
        assert not hand.write(f"1 {seat}", text)["refused"]
    assert scores(table) == (41, 35, 28, 50)


def test_a_game_opens_on_its_cells_and_the_table_follows_once_turns_are_kept(table, seated):
    ana, _, chloe, _ = seated(BIRDS)
    assert 'class="pad"' in chloe.page and "Ana · Birds" in table.text
    assert ana.tap("turns") == ana.look().tap("turn 2") == []
    assert 'class="pad"' not in chloe.look().page and "Ben's turn" in table.text


def test_a_look_at_the_scores_leaves_the_turns_on_every_other_screen(table, seated):
    ana, ben, *_ = seated(f"{BIRDS}1 done")
    assert ana.tap("score") == [] and not ana.write("1 1", "4")["refused"]
    assert "Ben's turn" in table.text
    assert ben.tap("end turn") == [] and table.moves[-1] == "2 done"


def test_two_phones_that_end_one_turn_end_one(table, seated):
    ana, ben, *_ = seated(f"{BIRDS}1 done")
    assert (ana.tap("end turn"), len(ben.tap("end turn"))) == ([], 1)
    assert table.moves == ["1 done", "2 done"]


def test_the_second_to_change_a_cell_sees_both_values_and_chooses(table, seated):
    ana, ben, chloe, _ = seated(ROUNDS)
    ana.write("1 1", "41")
    assert not chloe.write("1 1", "40+1")["refused"]
    answer = ben.write("1 1", "35")
    assert answer["words"] == "Ana · Round 1: someone else has just entered 41. You typed 35"
    assert [offer["label"] for offer in answer["offers"]] == ["Keep 41", "Use 35"]
    ana.write("1 1", "42")  # over her own answer, which her page has not shown yet
    answer = ben.accept(answer, "Use 35")
    assert "entered 42" in answer["words"] and scores(table)[0] == 42
    assert not ben.accept(answer, "Use 35")["refused"] and scores(table)[0] == 35


@pytest.mark.parametrize(("choice", "score"), [("Keep", 35), ("Use", 41)])
def test_the_panel_is_asked_too(table, seated, choice, score):
    ana, *_ = seated(ROUNDS)
    table.tap("key 4")
    ana.write("1 1", "35")
    assert "entered 35. You typed 41" in table.tap("key 1", "next").text
    assert "Ben · Round 1" in table.tap(choice).text and scores(table)[0] == score


def test_the_panels_cursor_and_typing_stay_while_phones_write(table, seated):
    ana, ben, chloe, _ = seated(ROUNDS)
    chloe.write("1 3", "28")
    assert "Ana · Round 1" in table.text
    ana.write("1 1", "41")
    assert "Ben · Round 1" in table.text
    table.tap("cell 1 4", "key 5")
    ben.write("1 2", "35")
    ben.undo()
    table.tap("key 1", "Undo", "key 0", "next")
    assert scores(table) == (41, None, 28, 50)


@pytest.mark.parametrize("keys_before", [0, 1, 2])
def test_the_panel_keeps_its_cell_when_a_phone_reopens_the_round_before(table, seated, keys_before):
    hands, keys = seated(ROUNDS), ("key 2", "key 7", "next")
    for seat, hand in enumerate(hands, 1):
        hand.write(f"1 {seat}", "10")
    table.tap("cell 2 4", *keys[:keys_before])
    assert hands[2].undo() == []
    assert "Dan · Round 2" in table.text and "finish" not in table.keys
    table.tap(*keys[keys_before:])
    assert scores(table) == (10, 10, None, 37) and "Chloé · Round 1" in table.text


def test_a_quick_player_may_go_on_to_the_next_round_and_sees_who_is_behind(table, seated):
    ana, ben, *_ = seated(ROUNDS)
    ana.write("1 1", "4"), ben.write("1 2", "5"), ana.write("2 1", "6")
    assert "Still to finish: Chloé and Dan" in ana.words and scores(table)[:2] == (10, 5)
    assert ana.write("9 1", "1")["words"] == "That cell is no longer on the sheet"


def test_every_round_of_a_long_game_can_be_reached(seated):
    lines = (f"score {seat} 1 row {row}\n" for row in range(1, 31) for seat in range(1, 5))
    ana, *_ = seated(ROUNDS + "".join(lines))
    assert "cell 31 1" in ana.page and "cell 3 1" not in ana.page
    while earlier := re.search(
        r'"look" data-option="([^"]*)"><span class="words"><b>Earl', ana.page
    ):
        assert ana.tap(earlier[1], do="look") == []
        ana.look()
    assert 'data-option="cell 1 1"' in ana.page


def test_finish_waits_for_a_cell_that_was_emptied_meanwhile(table, seated):
    lines = "".join(f"score {seat} 1 row {row}\n" for row in (1, 2) for seat in range(1, 5))
    ana, ben, *_ = seated(BIRDS + lines)
    ben.undo()
    typing = "A score that is being typed counts only after Next"
    assert ana.tap("finish") == [f"Ben · Eggs is still empty. {typing}"]
    ben.write("2 2", "9")
    assert ana.tap("finish") == [] and table.timeline.standing.winners == (1,)
    assert not ben.write("1 2", "3", saw="1")["refused"] and scores(table)[1] == 12


def test_flowers_that_are_counted_on_different_phones_all_count(table, seated):
    ana, ben, chloe, _ = seated(f"game lotus\nrules three-powers\n{FOUR}count")
    assert ben.tap("control lily 2", "pieces 3") == chloe.tap("control iris 3", "pieces 1") == []
    assert ana.tap("control iris 1", "pieces 2", "next") == ben.tap("next") == []
    (answer,) = chloe.send(tap_on(chloe.page, "next"))
    assert "Iris of 2 to Ana. You have: Iris of 1 to Chloé" in answer["words"]
    assert not chloe.accept(answer, "Keep theirs")["refused"]
    assert scores(table) == (2, 3, 0, 0)


def test_undo_takes_back_a_seats_own_cell_wherever_it_is_in_the_log(table, seated):
    ana, ben, chloe, _ = seated(ROUNDS)
    ana.write("1 1", "41"), ben.write("1 2", "35")
    assert ana.undo() == [] and scores(table)[:2] == (None, 35)
    assert ana.undo() == chloe.undo() == ["There is nothing to undo"]
    assert ana.look().tap(do="redo") == [] and scores(table)[:2] == (41, 35)
    assert ben.undo() == ana.undo() == [] and table.moves == []


def test_objectives_come_in_at_once_and_each_undo_is_its_own(table, seated):
    ana, ben, chloe, dan = seated(OBJECTIVES)
    assert chloe.tap("objective 17") == ben.tap("objective 19") == ana.tap("objective 13") == []
    assert chloe.undo() == [] and "Chloé · objective points?" in chloe.words
    assert "You entered 19" in ben.words and "Waiting for Chloé and Dan" in ben.words
    assert "You entered" not in ana.words.replace("You entered 13", "") + table.text
    assert dan.undo() == ["There is nothing to undo"]
    assert dan.tap("objective 0") == chloe.look().tap("objective 4") == []
    assert scores(table) == (13, 19, 4, 0)
    assert ben.undo() == [] and scores(table) == (13, 0, 4, 0)
    ben.look().tap("objective 9")
    assert "Undo · Ben | objective worth 9" in table.text
    table.tap("Undo", pause=2)
    assert scores(table) == (13, 0, 4, 0) and "Taken back with Undo: Ben:" in ben.words


def test_a_second_phone_on_a_seat_is_told_and_cannot_see_its_secret(table, phone, seated):
    ana, ben, chloe, dan = seated(OBJECTIVES)
    assert Hand(phone).words.count("Taken by another phone") == 4
    second = Hand(phone, seats=[0])
    ana.tap("objective 17")
    (answer,) = second.send(tap_on(second.page, "objective 5"))
    assert answer["mustChoose"] and "17" not in answer["words"] + second.words
    assert all("Another phone also logs for Ana" in each.words for each in (ana, second))
    second.accept(answer, "Use 5")
    assert "You entered" not in ana.words
    for hand in (ben, chloe, dan):
        hand.tap("objective 0")
    assert scores(table)[0] == 5


def test_the_panel_and_a_phone_for_anyone_choose_whose_objective_comes_next(table, phone):
    phone.start(OBJECTIVES)
    anyone = Hand(phone, role="anyone")
    assert anyone.tap("3", do="seat") == []
    assert "Chloé · objective" in table.tap("another", "another").text
    assert anyone.look().tap("objective 4", "objective 1") == []
    table.tap("objective 3", "objective 2")
    assert scores(table) == (1, 2, 3, 4)


def test_taps_made_ahead_of_the_page_count_in_order_and_once(table, seated):
    ana, *_ = seated(MANDALA)
    taps = [tap_on(ana.page, option) for option in ("red", "red", "blue", "yellow", "tower 2")]
    ana.send(*taps[:2])
    assert ana.send(*taps) == ana.send(*taps) and ana.tap("red") == ["It is not your turn"]
    assert table.moves == ["1 take red red blue yellow tower 2"]


def test_a_tap_on_a_turn_that_another_has_changed_is_refused(table, seated):
    ana, *_ = seated(MANDALA)
    ana.tap("red")
    table.tap("blue")
    both = "Someone else is entering this turn too. Check it before you tap again"
    assert ana.tap("tower 1") == [both]
    assert ana.tap(do="undo") == ["The game has moved on. Look again"]
    assert ana.look().tap("tower 1") == [] and table.moves == ["1 take red blue tower 1"]


def test_a_tap_on_a_turn_that_another_has_saved_names_that_move(table, seated):
    ana, *_ = seated(MANDALA)
    ana.tap("red")
    ana.look()
    table.tap("tower 1")
    (words,) = ana.tap("tower 1")
    assert words.startswith("The game has moved on. Look again. The last saved move is Ana: ")
    assert table.moves == ["1 take red tower 1"]


def test_each_lotus_player_is_told_at_first_what_their_screen_has(table, seated):
    ana, ben = seated(LOTUS)
    for phone in (ana, ben):
        assert "Tap a flower for a single" in table.text
        assert "Beside each flower: single, double" in phone.look().page
        assert "tap a key beside its flower" in phone.page and "Tap a flower" not in phone.page
        table.tap("Lotus", "Pass", "Done")
    assert "Beside each flower" not in ana.look().page


def test_a_refused_tap_that_is_sent_again_stays_refused(table, seated):
    ana, *_ = seated(MANDALA)
    taps = tap_on(ana.page, "tower 1"), tap_on(ana.page, "red")
    assert [answer["refused"] for answer in ana.send(*taps) + ana.send(*taps)] == [True, False] * 2
    assert table.moves == []


def test_tied_players_take_their_rewards_at_once(table, phone):
    game = reference("lotus-three-powers-03.txt")
    at = next(at for at, step in enumerate(game.steps) if len(step.state.rewards) == 2)
    table.open(game.first(at + 1))
    hands = [Hand(phone, seats=[seat]) for seat in game.steps[at].state.rewards]
    assert [hand.tap("Token") for hand in hands] == [[], []]
    assert not table.timeline.state.rewards


def test_undo_names_whose_move_it_takes_and_that_player_is_told(table, seated):
    ana, ben, *_ = seated(f"game lotus\nrules three-powers\n{FOUR}")
    ana.tap("Lily")
    assert "Undo · Ana single on Lily" in ben.words
    assert ben.undo() == [] and table.match.draft == ()
    told = "Ben has taken this back: Ana: single on Lily"
    assert told in ana.words and told in table.text and told not in ben.words


@pytest.mark.parametrize("on_the_panel", [False, True])
def test_undoing_stop_logging_brings_back_the_half_entered_move(table, seated, on_the_panel):
    ana, ben, *_ = seated(MANDALA)
    ana.tap("red", "blue", "red")
    assert ben.tap("stop logging", do="aside") == []
    table.tap("Undo") if on_the_panel else ben.undo()
    assert ana.look().tap("tower 1") == [] and table.moves == ["1 take red blue red tower 1"]


def test_a_correction_in_hand_is_kept_or_explained_when_another_moves(table, seated):
    ana, ben, chloe, _ = seated(MANDALA)
    ben.tap("score", do="aside"), ben.look().tap("seat 2", "by +5")
    chloe.tap("towers 1", do="aside")
    table.tap("Menu", "Match the table", "towers 1")
    ana.tap("red")
    assert "Cancel" in chloe.words and "Cancel" in table.keys
    ana.tap("tower 1")
    assert all("your correction was closed" in words for words in (chloe.words, table.text))
    assert ben.tap("save") == [] and scores(table)[1] == 5


def open_move(hand, number):
    moves = re.findall(r'data-do="old" data-ends data-option="(.*?)"', hand.look("/log").page)
    assert hand.tap(moves[-number], do="old") == []
    return hand.look()


def test_an_old_move_is_changed_from_a_phone_while_the_others_play_on(table, seated):
    ana, _, chloe, dan = seated(f"{MANDALA}1 take red blue tower 1\n2 take red tower 1")
    assert open_move(ana, 1).tap("change") == []
    chloe.tap("yellow", "tower 3")
    assert "Was: " in ana.words
    assert ana.tap("stone 1", "purple", "done") == []
    dan.look().tap("red", "tower 4")
    assert "Apply the change?" in ana.words and dan.undo() == [] and ana.tap("apply")
    assert dan.look().tap("red", "tower 4") == ana.look().tap("apply") == []
    assert table.moves[0] == "1 take purple blue tower 1" and len(table.moves) == 4
    assert "Cancel" not in ana.words


def test_only_one_phone_changes_an_old_move_of_a_very_long_game(seated, monkeypatch):
    monkeypatch.setattr("companion.remote.table.KEPT_WHOLE", 1)
    ana, ben, *_ = seated(f"{MANDALA}1 take red blue tower 1\n2 take red tower 1")
    open_move(ana, 1), open_move(ben, 1)
    assert "Another phone is changing" in ana.words and "Cancel" not in ana.words
    assert "Cancel" in ben.words


def test_a_later_move_that_no_longer_fits_is_dropped_from_a_phone(table, phone):
    turns = "1 take red tower 1; 2 take red tower 1; 1 take red tower 2"
    table.open(typed("24-stacks", turns, 2))
    hand = open_move(Hand(phone, role="anyone"), 1)
    hand.tap("change"), hand.look().tap("tower 2", "done")
    assert "A later move no longer fits" in hand.words
    assert hand.tap("drop") == hand.look().tap("apply") == []
    assert table.moves == ["1 take red tower 2", "2 take red tower 1", "1 missed"]


def test_an_old_score_is_typed_again_and_a_change_that_lost_its_move_is_explained(table, seated):
    ana, ben, *_ = seated(f"{ROUNDS}score 1 4 row 1\nscore 2 5 row 1")
    open_move(ana, 1).tap("change")
    assert not ana.look().write("1 1", "14")["refused"] and ana.look().tap("apply") == []
    assert scores(table)[:2] == (14, 5)
    open_move(ana, 2), ben.undo()
    assert "your change was closed" in ana.words


def test_undo_names_the_player_whose_card_ended_the_turn(table, seated):
    ana, ben, *_ = seated(f"game lotus\nrules four-powers\n{FOUR}")
    ana.tap("Pass", "Cherry", "Cherry", "Cherry", "Cherry")
    assert "Undo · Ana single on Cherry" in ben.words and "Ben · first action" in ben.words


def test_nobody_is_led_into_a_round_after_the_target(seated):
    ana, *_ = seated(ROUNDS.replace("rounds", "rounds\ntarget 50"))
    ana.write("1 1", "55")
    assert ana.look().page.count("data-wanted") == 3 and "The target is reached" in ana.page


def test_a_name_can_be_changed_in_all_of_a_players_games(table, phone, seated):
    seated(f"{ROUNDS}finish winners 2")
    _, ben, *_ = seated(ROUNDS)
    form = {"game": table.match.uid, "shown": ["Ana", "Ben"], "names": ["Ana", "Benno"]}
    onward = phone.ask("/rename", form | {"everywhere": "true"})[1]["go"]
    assert [game.seats[1].name for game in table.store.history.all()] == ["Benno"] * 2
    assert "Benno · Round 1" in ben.look().page and 'data-seats="1"' in ben.page
    undo = phone.ask(onward)[1].decode().partition("</form>")[0]
    fields = {key: re.findall(rf'"{key}\[]" value="(.*?)"', undo) for key in ("shown", "names")}
    undone = phone.ask("/rename", form | fields | {"everywhere": "true", "undoing": "true"})
    assert undone == (200, {"go": "/"})
    assert [game.seats[1].name for game in table.store.history.all()] == ["Ben"] * 2


def test_everyone_is_told_of_the_last_round(phone, seated):
    lines = (ROOT / "tests/records/mandala-24-stacks-02.txt").read_text().splitlines()
    header = [line for line in lines if line.split()[:1] in (["game"], ["rules"], ["player"])]
    *_, waiting = seated("\n".join([*header, "1 take red tower 1", "set end yes by 1"]))
    assert "Last round!" in waiting.words and b"Last round!" in phone.ask("/board")[1]


def test_work_that_outlasts_the_wait_is_answered_with_what_happened(table, phone, monkeypatch):
    phone.start()
    play = table.match.play
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 0.2)
    monkeypatch.setattr(table.match, "play", lambda *a, **k: (time.sleep(0.4), play(*a, **k)))
    assert (phone.move("1 pass", "slow")[0], table.moves) == (200, ["1 pass"])


def test_two_seats_each_undo_their_own_cell(table, seated):
    ana, ben, *_ = seated(BIRDS)
    ana.write("1 1", "41"), ben.write("1 2", "35")
    assert ana.undo() == ben.undo() == [] and table.moves == []


def test_undo_takes_the_cell_that_it_named_though_a_partner_has_written_since(table, seated):
    ana, ben, chloe, _ = seated(f"{ROUNDS}mode teams")
    ana.write("2 1", "41"), chloe.write("1 1", "35")
    (refused,) = ben.send(tap_on(ben.page, do="undo", cell="cell 2 1"))
    ana.send(tap_on(ana.page, do="undo", cell="cell 2 1"))
    assert refused["refused"] and table.moves == ["score 1 35 row 1"]


def test_undo_may_follow_an_objective_before_the_page_has_caught_up(table, seated):
    ana, ben, chloe, dan = seated(OBJECTIVES)
    assert ben.tap("objective 19") == chloe.tap("objective 4") == dan.tap("objective 0") == []
    assert ana.tap("objective 1") == ana.tap(do="undo") == ana.tap("objective 13") == []
    assert scores(table) == (13, 19, 4, 0)
