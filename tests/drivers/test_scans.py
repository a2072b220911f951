import pytest

from companion.device.settings import Reader, Settings
from drivers.rfid.scans import Scans

A, B, NOISE = "61008EB2F9", "380090730F", "3F00907301"


def scans(reads, every=0.065, repeats=False, **options):
    """None in `reads` is a second's silence."""
    scanner, now, found = Scans(repeats, **options), 0.0, []
    for tag in reads:
        now += every if tag else 1
        if tag and (scan := scanner.accept(bytes.fromhex(tag), now)):
            found.append(scan)
    return found


def test_a_card_left_on_the_reader_counts_once():
    assert scans([A] * 200) == [A]
    assert scans([A] * 5, every=0.99) == [A]


def test_a_card_counts_again_after_silence_or_another_card():
    assert scans([A, A, None, A]) == [A, A]
    assert scans([A, B, A]) == [A, B, A]


@pytest.mark.parametrize("phantom", ["0000000000", "00000000", "000000078F", "B59A99E5A9"])
def test_a_phantom_is_neither_a_scan_nor_another_card(phantom):
    assert scans([phantom, A, phantom, A]) == [A]


def test_without_a_checksum_two_equal_reads_are_needed():
    assert scans([A, B, A, None, A], repeats=True) == []
    assert scans([A, A, B, B], repeats=True) == [A, B]
    assert scans([A, A, *[NOISE, A] * 20, A], repeats=True) == [A]


def test_once_a_reader_is_seen_to_repeat_a_single_read_is_noise():
    stray = "4FFB388FFF"
    assert scans([A, A, A, None, stray, None, B, B, stray, B, B], repeats=None) == [A, B]
    assert scans([A, None, B, None, A], repeats=None) == [A, B, A]
    assert scans([A, A, A, B], every=0.5, repeats=None) == [A, B]


def test_a_reader_that_reports_a_resting_card_every_two_seconds():
    assert scans([A] * 3, every=2, silence=3) == [A]
    assert scans([A, None, None, A], every=2, silence=3) == [A, A]


def typed(hardware, text, gap=0.01, since=0.0):
    hardware.poll()
    for number, char in enumerate(text):
        hardware.type_key(char, since + number * gap)
    return [tag for _, tag in hardware.poll()]


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("0009351929\n", ["008EB2F9"]),  # the number printed on card 61008EB2F9
        ("3371173888\n", ["C8F00800"]),
        ("fb0ee20b\n047BCB51962280\n", ["FB0EE20B", "047BCB51962280"]),
        ("0009351929\n0009351929\n", ["008EB2F9"]),
        ("0000000000\n", []),
        ("0009351929\t", ["008EB2F9"]),
        ("12\n\n", []),
        ("1" * 50 + "\n", []),
    ],
)
def test_keyboard_reader(start, text, tags):
    assert typed(start(Settings(reader=Reader("keyboard"))), text) == tags


def test_a_person_typing_is_no_scan_and_spoils_none(start):
    hardware = start(Settings(reader=Reader("keyboard")))
    assert typed(hardware, "0009351929\n12", gap=0.3) == []
    assert typed(hardware, "0009351929\n", since=10) == ["008EB2F9"]


def test_typing_is_ignored_without_a_keyboard_reader(start):
    assert typed(start(), "0009351929\n") == []
