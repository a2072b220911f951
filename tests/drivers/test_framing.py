import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drivers.rfid.kinds import KINDS
from tests.drivers.fakes import FRAMES, pn532_frame

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
h = bytes.fromhex

# From data sheets and from captures that owners have published.
PUBLISHED = [
    ("rdm6300", b"\x0261008EB2F9A4\x03", "61008EB2F9"),
    ("rdm6300", b"\x02380090730FD4\x03", "380090730F"),
    ("rdm6300", b"\x021F00644BB686\x03", "1F00644BB6"),
    ("rdm6300", b"\x0201C8F0080031\x03", "01C8F00800"),
    ("rdm6300", b"\x0262E3086CED08\x03", "62E3086CED"),
    ("rdm6300", h("02 30 30 30 34 31 34 43 44 37 45 41 33 03"), "000414CD7E"),
    ("id12la", b"\x020C000621A58E\r\n\x03", "0C000621A5"),
    ("rdm6300", b"\x020C000621A58E\r\n\x03", "0C000621A5"),
    ("rdm6300", b"\x022A00C4715E\xc1\x03", "2A00C4715E"),
    ("parallax", h("0A 30 46 30 31 38 34 46 30 37 41 0D"), "0F0184F07A"),
    ("7941e", h("02 0A 02 2E 00 B6 D7 B5 F2 03"), "2E00B6D7B5"),
    ("pn532", h("00 00 FF 0C F4 D5 4B 01 01 00 04 08 04 FB 0E E2 0B D8 00"), "FB0EE20B"),
    ("pn532", h("0000FF0FF1 D54B0101004400 07 047BCB51962280 C000"), "047BCB51962280"),
    ("pn532", h("0000FF0FF1 D54B0101004400 07 04416D412B0289 EA00"), "04416D412B0289"),
]


def read(kind, *chunks):
    conversation = KINDS[kind].begin()
    return [tag.hex().upper() for chunk in chunks for tag in conversation.feed(chunk, 0)]


@pytest.mark.parametrize(("kind", "frame", "tag"), PUBLISHED)
def test_published_frame(kind, frame, tag):
    assert read(kind, frame) == [tag]


@pytest.mark.parametrize(("kind", "frame", "tag"), [p for p in PUBLISHED if p[0] != "parallax"])
def test_no_flipped_bit_gives_another_id(kind, frame, tag):
    for bit in range(len(frame) * 8):
        damaged = (int.from_bytes(frame) ^ 1 << bit).to_bytes(len(frame))
        assert read(kind, damaged) in ([], [tag])
        assert read(kind, damaged, frame)[-1] == tag


@pytest.mark.parametrize("tag", ["0203020A03", "02090303"])
def test_7941e_markers_inside_a_frame(tag):
    assert read("7941e", b"\x02\x0c", FRAMES["7941e"](tag)) == [tag]


@pytest.mark.parametrize(
    "frame",
    [
        h("00 00 FF 00 FF 00"),  # ACK
        h("00 00 FF 03 FD D5 4B 00 E0 00"),  # no card
        h("00 00 FF 01 FF 7F 81 00"),  # error
        h("00 00 FF 04 FC D4 4A 01 00 E1 00"),  # our own command, echoed
        pn532_frame(h("4B 01 01 00 04 08 07 FB 0E E2 0B")),  # a UID shorter than it claims
        FRAMES["pn532"]("08A1B2C3"),  # a phone's random ID
    ],
)
def test_pn532_frames_without_a_card(frame):
    assert read("pn532", frame) == []


def test_a_cut_frame_whose_checksum_fits_by_chance_does_not_eat_the_next():
    assert read("pn532", h("00FF0DF3 D54B01 7F64DD00"), FRAMES["pn532"]("DC929F7F64"))[-1:] == [
        "DC929F7F64"
    ]


def test_pn532_ignores_bytes_after_the_uid():
    assert read("pn532", pn532_frame(h("4B 01 01 03 44 20 04 FB0EE20B 06 75 77"))) == ["FB0EE20B"]


def test_only_labelled_lines_are_ids():
    printed = (
        b"Firmware Version: 0x92 = v2.0\r\nScan PICC to see UID, SAK, type, and data blocks...\r\n"
        b"\xfe\x00Card UID: 04 7B CB 51 96 22 80\r\nCard SAK: 08\r\n"
        b"   0      3   00 00 00 00  00 00 FF 07  80 69 FF FF  [ 0 0 1 ]\r\nDE AD BE EF\r\n"
        b"Using the following key: FF FF FF FF FF FF\r\nCard UID: 04 7B CB\r\n"
        b"The NUID tag is:\r\nIn hex:  FB 0E E2 0B\r\nIn dec:  25 14 22 11\r\n"
        b"UID Value: 0xa1 0xb2 0xc3 0xd4\nCard UID: 11 22 33 44 and more\n"
    )
    assert read("lines", printed) == ["047BCB51962280", "FB0EE20B", "A1B2C3D4"]


@pytest.mark.parametrize(
    "line",
    [
        "UID: 0x4 0x5D 0x46 0xB2 0x50 0x5D 0x80",
        "Card UID: 4 5D 46 B2 50 5D 80",
        "uid=04-5d-46-b2-50-5d-80",
        "UID:045D46B2505D80",
        "Found card with UID: ['0x4', '0x5d', '0x46', '0xb2', '0x50', '0x5d', '0x80']",
    ],
)
def test_a_uid_however_a_sketch_spells_it(line):
    assert read("lines", line.encode() + b"\r\n") == ["045D46B2505D80"]


tags = st.binary(min_size=5, max_size=5).map(lambda tag: tag.hex().upper())


def noise(kind):
    """Arbitrary bytes, and the beginnings of real frames."""
    cut_short = st.builds(lambda tag, n: FRAMES[kind](tag)[:n], tags, st.integers(0, 8))
    return st.lists(st.binary(max_size=300) | cut_short, max_size=3).map(b"".join)


@pytest.mark.parametrize("kind", KINDS)
@seeded
@given(data=st.data())
def test_a_frame_is_found_after_any_noise_however_it_is_split(kind, data):
    first, second = data.draw(tags), data.draw(tags)
    stream = data.draw(noise(kind)) + (b"\n" if kind == "lines" else b"")
    stream += FRAMES[kind](first) + FRAMES[kind](second)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)), max_size=8)))
    chunks = [stream[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    assert read(kind, *chunks) == read(kind, stream)
    assert read(kind, stream)[-2:] == [first, second]
