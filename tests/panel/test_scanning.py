"""Tags in play. Their IDs, and the objectives' points, are made up."""

import pygame
import pytest

from companion.cli.adapters.hardware import Hardware
from companion.device.settings import Reader, Settings
from companion.games.lotus import moves as lotus
from companion.games.lotus.state import COLOURS, FLOWERS
from display.scene.items import Art
from tests.drivers.fakes import Cable, rdm6300_frame, wait_until
from tests.gallery._games import MANDALA, until
from tests.games import EXPECTED, reference, typed
from tests.lotus.tapping import enter_lotus
from tests.panel.bench import enrol, fit, scan, send

YELLOW, RED, BLUE = (f"petal {colour} lily single" for colour in ("yellow", "red", "blue"))
RED_IRIS, WILD = "petal red iris double", "petal wild cherry wild"
FIRST_ACTION = "1 play lotus single"
DRAW_DUE = "1 play lotus single; 1 play lotus single"


def start(table, rules, moves="", players=3, mode=""):
    return fit(table).open(typed(rules, moves, players, mode))


def logs_nothing(table, tag, message):
    before = table.match.revision, table.match.draft
    send(table, "tag", tag)
    assert message in table.refusal
    assert (table.match.revision, table.match.draft) == before
    assert table.device.signals[-1] == "refused"


def test_tagged_and_untagged_cards_share_a_play(table):
    (tag,) = scan(start(table, "three-powers").tap("Lily double"), YELLOW)
    assert table.moves == ["1 play lily double single"]
    assert table.timeline.lines[0].tags == (tag,)


def test_cards_belong_to_whoever_chose_their_colour(table):
    fit(table).tap("Lotus", "Four powers", "Colour 1", "Start", "Ready")
    logs_nothing(table, enrol(table, YELLOW), "Player 2's Lily single is out of turn")
    scan(table, RED, RED)
    assert table.moves == ["1 play lily single single"]


def test_the_next_players_card_closes_an_open_second_action(table):
    scan(start(table, "four-powers", FIRST_ACTION), YELLOW, RED, RED)
    assert table.moves[1:] == ["1 play lily single", "2 play lily single single"]


def test_cards_wait_in_view_for_the_draw_even_through_a_power_cut(table):
    first, second = scan(start(table, "three-powers", FIRST_ACTION), YELLOW, RED, RED_IRIS)[1:]
    assert table.moves[1:] == ["1 play lily single"]
    table.restart()
    assert "Waiting for the draw: Ben's Lily single and 1 more" in table.text
    logs_nothing(table, first, "already waiting")
    table.tap("Draw 1 wild", "Close")
    assert table.moves[2:] == ["1 draw deck 1 wild 1", "2 play lily single", "2 play iris double"]
    assert [line.tags for line in table.timeline.lines[3:]] == [(first,), (second,)]


def test_a_card_waits_through_every_reward_and_then_the_draw(table):
    start(table, "three-powers", "set petals iris 2 single wild; 1 play lotus single")
    scan(table, "petal yellow iris single", RED)
    table.tap("Token")
    assert "Waiting for the reward" in table.text
    table.tap("Token")
    assert "Waiting for the draw" in table.text
    table.tap("Done", "Done")
    assert table.moves[-1] == "2 play lily single"


def test_the_same_players_card_waits_while_token_points_are_set(table):
    start(table, "four-powers", "set petals iris wild wild")
    scan(table, "petal yellow iris single", YELLOW)
    table.tap("Points plus", "Take pluck", "Done")
    assert table.timeline.standing.scores[0] == 6
    assert table.moves[-1] == "1 play lily single"


def test_undo_takes_back_a_waiting_card(table):
    scan(start(table, "three-powers", DRAW_DUE), RED)
    table.tap("Undo", "Done")
    assert (table.moves[2:], table.match.draft) == (["1 draw deck 2 wild 0"], ())


def test_a_waiting_card_that_does_not_fit_leaves_the_answer_logged(table):
    scan(start(table, "three-powers", f"set hand 2 0; {DRAW_DUE}"), RED)
    assert "Ben's Lily single was not laid. Ben has no cards in hand" in table.tap("Done").text
    assert (table.moves[-1], table.match.draft) == ("1 draw deck 2 wild 0", ())


def test_a_wildflower_is_laid_for_the_player_in_turn_and_never_changes_it(table):
    scan(start(table, "four-powers"), WILD, YELLOW)
    logs_nothing(table, enrol(table, WILD), "tap End turn")
    table.tap("Done")
    assert table.moves == ["1 play cherry wild", "1 play lily single"]


@pytest.mark.parametrize(
    ("moves", "open_play", "card", "message"),
    [
        ("", False, RED, "Ben's Lily single is out of turn"),
        ("", True, RED, "out of turn"),
        (FIRST_ACTION, False, RED, "out of turn"),
        (FIRST_ACTION, True, BLUE, "out of turn"),
        (DRAW_DUE, False, BLUE, "out of turn"),
        (DRAW_DUE, False, YELLOW, "out of turn"),
        ("", False, "petal green lily single", "Nobody is playing Green"),
        ("", False, "objective 4", "at the end of Mandala Stones"),
        ("", False, "badge Ana", "at New game"),
    ],
)
def test_any_other_card_logs_nothing(table, moves, open_play, card, message):
    start(table, "three-powers", moves).tap(*["Iris"] * open_play)
    logs_nothing(table, enrol(table, card), message)


def test_no_card_ends_the_last_turn_of_the_game(table):
    start(table, "four-powers", "set turn 3; set end yes; 3 play iris single").tap("Lily")
    assert table.timeline.state.turns.left == 1
    logs_nothing(table, enrol(table, YELLOW), "out of turn")


def test_a_card_is_laid_once_a_game_unless_undone(table):
    (tag,) = scan(start(table, "three-powers"), YELLOW)
    logs_nothing(table, tag, "already been laid")
    table.tap("Done").restart()
    logs_nothing(table, tag, "already been laid")
    send(table.tap("Undo"), "tag", tag)
    assert table.tap("Done").timeline.lines[0].tags == (tag,)
    send(start(table, "three-powers"), "tag", tag)
    assert table.tap("Done").moves == ["1 play lily single"]


def test_solo_cards_begin_the_next_turn_or_are_laid_for_winter(table):
    start(table, "four-powers", FIRST_ACTION, 1, "solo")
    scan(table, YELLOW, "petal yellow iris single")
    table.tap("Done", "Winter card")
    (tag,) = scan(table, WILD)
    assert table.moves[1:3] == ["1 play lily single", "1 play iris single"]
    assert table.timeline.lines[-1].move == lotus.WinterLay(1, 2, ("wild",))
    logs_nothing(table, tag, "already been laid")


def test_an_unknown_tag_is_reported_and_never_enrolled(table):
    logs_nothing(start(table, "three-powers"), "380090730F", "Unknown tag 380090730F")
    assert table.store.tags.all() == {}


def test_done_and_undo_tags(table):
    scan(start(table, "three-powers"), "control done", refused=True)
    scan(table, YELLOW, "control done")
    assert table.moves == ["1 play lily single"]
    scan(table, "control undo")
    assert table.moves == []


def test_an_objective_card_fills_in_points_that_the_player_confirms_or_gives_up(table):
    game = reference(MANDALA)
    scan(fit(table).open(game.first(30)), "objective 7", refused=True)
    table.open(until(game, lambda state: state.turns.over))
    logged = len(table.moves)
    _, tag = scan(table, "objective 4", "objective 7")
    assert len(table.moves) == logged
    table.restart()
    table.tap("done")
    logs_nothing(table, tag, "has already scored that card")
    scan(table, "objective 9")
    table.tap("Not met")
    scan(table, "objective 9")
    table.tap("Undo", "Objective 2")
    assert table.moves[logged:] == ["1 objective 7", "2 objective 0", "3 objective 2"]


def test_badges_take_seats_in_scan_order(table):
    fit(table).tap("Lotus", "Four powers")
    tags = scan(table, "badge Zoë van Dam", "badge Ana", "badge Ben")
    send(table, "tag", tags[1])
    assert table.refusal == "Ana is already in seat 2"
    scan(table, "badge Dev")
    scan(table, "badge Eve", refused=True)
    assert table.tap("Start", "Ready").timeline.names == ("Zoë van Dam", "Ana", "Ben", "Dev")


def reader_icons(table):
    return [i.name[6:] for i in table.app.scene.items if isinstance(i, Art) and "waves" in i.name]


def test_a_whole_game_of_lotus_scanned_over_a_serial_port(table, tmp_path):
    record, cable = "lotus-three-powers-02.txt", Cable(tmp_path / "reader")
    game, heard = reference(record), []
    assert reader_icons(table.open(game.first(0))) == []
    hardware = Hardware(Settings(reader=Reader("rdm6300", str(cable.plug().path))), root=tmp_path)
    table.ctx.device, poll = hardware, hardware.poll
    hardware.poll = lambda: (events := poll(), heard.extend(events))[0]

    def hear(event):
        wait_until(lambda: table.wait(0) or event in heard)

    def present(words):
        tag = enrol(table, words)
        cable.send(rdm6300_frame(tag) * 3)  # a card on this reader repeats
        hear(("tag", tag))
        assert not table.refusal
        return tag

    try:
        hardware.start()
        hear(("reader", "connected"))
        assert reader_icons(table) == ["waves"]
        scanned = []
        for move in (line.move for line in game.lines):
            if not isinstance(move, lotus.Play):
                enter_lotus(table, move, [], table.tap)
                continue
            for card in move.cards:
                colour = "wild" if card == "wild" else COLOURS[move.seat]
                scanned.append(present(f"petal {colour} {FLOWERS[move.flower]} {card}"))
            if not table.timeline.standing.finished and table.app.screen.editor.draft.play:
                present("control done")
        assert list(table.timeline.standing.scores) == EXPECTED[record]["scores"]
        assert [tag for line in table.timeline.lines for tag in line.tags] == scanned
        assert not table.tap("Undo").timeline.standing.finished
        cable.unplug()
        hear(("reader", "missing"))
        assert reader_icons(table) == ["no-waves"]
        assert "not connected" in table.text
    finally:
        hardware.close()
        cable.unplug()


@pytest.fixture
def typing(table, tmp_path):
    """Types as SDL reports it, on a device with a reader that types."""
    table.ctx.device = Hardware(Settings(reader=Reader("keyboard")), root=tmp_path)

    def strike(text, gap=0.004):
        for char in text:
            name = {"\n": "return", "\t": "tab"}.get(char, char)
            key, scancode = pygame.key.key_code(name), getattr(pygame, f"KSCAN_{name.upper()}")
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=0))
            if char == name:
                pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=char))
            table.loop.step()
            for _ in range(round(gap / 0.02)):
                table.wait(0.02)

    return strike


def test_a_reader_that_types_lays_a_card_enrolled_on_a_serial_one(table, typing):
    table.store.tags.put({"61008EB2F9": YELLOW})
    table.open(typed("three-powers"))
    typing("00093")
    table.wait(0.5)  # one slow frame
    typing("51929\n")
    assert table.tap("Done").moves == ["1 play lily single"]
    assert table.timeline.lines[0].tags == ("61008EB2F9",)


@pytest.mark.parametrize("ending", ["\t", ""])
def test_an_id_may_end_with_tab_or_nothing(table, typing, ending):
    typing(f"0009351929{ending}")
    for _ in range(10):
        table.wait(0.02)
    assert "008EB2F9" in table.refusal
    assert not table.app.focus.visible


def test_its_digits_are_never_shortcuts_nor_part_of_a_name(table, typing):
    table.open(typed("three-powers"))
    typing("1234d\n", gap=0.3)
    assert (table.moves, table.match.draft) == ([], ())
    table.tap("Seat 1", "Rename")
    typing("0009351929\n")
    assert "Unknown tag 008EB2F9" in table.refusal
    typing("bel2")
    typing("d\n", gap=0.1)
    assert table.timeline.names[0] == "Anabel2d"
