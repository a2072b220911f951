"""Real pyserial on a pseudo-terminal."""

import termios
from contextlib import closing
from typing import get_args

import pytest

from companion.device.settings import Buttons, Reader, ReaderKind, Settings
from drivers.rfid.kinds import KINDS, Pn532
from tests.drivers.fakes import FRAMES, SimulatedPn532, events_until, rdm6300_frame, wait_until

A, B = "61008EB2F9", "380090730F"
CONNECTED, MISSING = ("reader", "connected"), ("reader", "missing")


@pytest.fixture
def reader(start, cable):
    def reader(kind):
        return start(Settings(buttons=Buttons(enabled=False), reader=Reader(kind, str(cable.path))))

    return reader


def test_every_kind_in_the_settings_has_a_driver():
    assert set(get_args(ReaderKind)) == {*KINDS, "none", "keyboard"}


@pytest.mark.parametrize(
    ("kind", "speed"),
    [
        ("rdm6300", termios.B9600),
        ("id12la", termios.B9600),
        ("parallax", termios.B2400),
        ("7941e", termios.B9600),
        ("lines", termios.B9600),
    ],
)
def test_two_cards_in_quick_succession(reader, cable, kind, speed):
    cable.plug()
    hardware, frame = reader(kind), FRAMES[kind]
    events_until(hardware, CONNECTED)
    assert termios.tcgetattr(cable.far_end)[4] == speed
    cable.send(b"\xff\x02\n" + frame(A) * 5 + frame("0000000000") * 2 + frame(B) * 2)
    assert events_until(hardware, ("tag", B)) == [("tag", A), ("tag", B)]


def test_absent_at_boot_then_unplugged_in_mid_frame_then_replugged(reader, cable, caplog):
    hardware = reader("rdm6300")
    events_until(hardware, MISSING)
    assert f"{cable.path}: No such file or directory" in caplog.text
    cable.plug()
    assert events_until(hardware, CONNECTED) == [CONNECTED]
    cable.send(rdm6300_frame(B) + rdm6300_frame(A)[:7])
    events_until(hardware, ("tag", B))
    cable.unplug()
    assert events_until(hardware, MISSING) == [MISSING]
    cable.plug()
    assert events_until(hardware, CONNECTED) == [CONNECTED]
    cable.send(rdm6300_frame(A)[7:] + rdm6300_frame("1F00644BB6"))
    assert events_until(hardware, ("tag", "1F00644BB6")) == [("tag", "1F00644BB6")]


def test_bytes_that_never_make_a_frame_get_a_hint_until_one_does(reader, cable, caplog):
    cable.plug()
    hardware = reader("rdm6300")
    events_until(hardware, CONNECTED)
    cable.send(FRAMES["7941e"](A))
    events_until(hardware, ("reader", "garbled"))
    assert "is reader.kind right?" in caplog.text
    cable.send(rdm6300_frame(A))
    events_until(hardware, CONNECTED)


def test_a_port_has_one_reader_at_a_time(reader, cable, caplog):
    cable.plug()
    first = reader("rdm6300")
    events_until(first, CONNECTED)
    second = reader("rdm6300")
    events_until(second, MISSING)
    assert "in use by another program" in caplog.text
    first.close()
    assert events_until(second, CONNECTED) == [CONNECTED]


def test_simulated_pn532(reader, cable):
    cable.plug()
    hardware = reader("pn532")
    assert CONNECTED not in events_until(hardware, MISSING)
    with closing(SimulatedPn532().attach(cable)) as chip:
        assert events_until(hardware, CONNECTED) == [CONNECTED]
        chip.card = "FB0EE20B"
        assert events_until(hardware, ("tag", chip.card)) == [("tag", "FB0EE20B")]
        polls = chip.polls
        wait_until(lambda: chip.polls > polls + 2)
        chip.card = "047BCB51962280"
        assert events_until(hardware, ("tag", chip.card)) == [("tag", "047BCB51962280")]


def converse(host, answer, since, until):
    ticks = [tick / 20 for tick in range(since * 20, until * 20)]
    return {tag for now in ticks for tag in host.feed(answer(host.request(now)), now)}


def test_a_pn532_that_loses_power_is_missed_and_then_woken_again():
    host, chip = Pn532(), SimulatedPn532()
    assert converse(host, chip.answer, 0, 1) == set()
    assert host.alive
    converse(host, lambda request: b"", 1, 3)
    assert host.alive is False
    chip.lose_power()
    chip.card = "FB0EE20B"
    assert converse(host, chip.answer, 3, 5) == {bytes.fromhex(chip.card)}
    assert host.alive


def test_a_pn532_that_hunts_for_ever_is_cancelled_and_asked_again():
    host, chip, sent = Pn532(), SimulatedPn532(), []

    def deaf_to_the_limit(request):
        sent.append(request)
        return b"" if request == chip.LIMIT_RETRIES else chip.answer(request)

    converse(host, deaf_to_the_limit, 0, 3)
    assert host.alive
    assert chip.ACK + chip.WAKE_AND_CONFIGURE in sent
    chip.card = "FB0EE20B"
    assert converse(host, deaf_to_the_limit, 3, 5) == {bytes.fromhex(chip.card)}
