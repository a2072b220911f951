"""Noise and damaged frames on every kind of serial reader: the next sound frame is still found."""

import random
from collections import Counter

from drivers.rfid.kinds import KINDS
from tests.drivers.fakes import FRAMES

WITH_CHECKSUM = ("rdm6300", "id12la", "7941e", "pn532")
MARKERS = (
    b"\x02",
    b"\x03",
    b"\r",
    b"\n",
    b"\x00\xff",
    b"\xd5\x4b",
    b"UID:",
    b"0x",
    b"0",
    b"F",
    b" ",
)


def run(count: int, seed: int) -> Counter[str]:
    chance, counts = random.Random(seed), Counter[str]()
    for _ in range(count):
        kind, tag = chance.choice(list(KINDS)), chance.randbytes(5)
        frame = FRAMES[kind](tag.hex().upper())
        noise = b"".join(_noise(chance, frame) for _ in range(chance.randrange(6)))
        stream = noise + b"\n" * (kind == "lines") + frame
        found = _read(kind, stream, chance)
        assert found[-1:] == [tag], f"{kind} lost {tag.hex()} in {stream!r}"
        assert found == _read(kind, stream, chance), f"{kind} depends on how {stream!r} is split"
        counts["sound frames found"] += 1
        if kind in WITH_CHECKSUM:
            damaged = bytearray(frame)
            damaged[chance.randrange(len(frame))] ^= chance.randrange(1, 256)
            found = _read(kind, bytes(damaged), chance)
            assert found in ([], [tag]), f"{kind} made up a tag from {damaged!r}"
            counts["damaged frames refused"] += not found
    return counts


def _noise(chance: random.Random, frame: bytes) -> bytes:
    other = FRAMES[chance.choice(list(FRAMES))](chance.randbytes(5).hex())
    cut = chance.randrange(len(frame) - 2)
    return chance.choice(
        (
            chance.randbytes(chance.randrange(80)),
            b"".join(chance.choices(MARKERS, k=chance.randrange(30))),
            frame[: min(cut, 8)],
            frame[cut + 1 :],
            other,
        )
    )


def _read(kind: str, stream: bytes, chance: random.Random) -> list[bytes]:
    conversation, found = KINDS[kind].begin(), []
    while stream:
        size = chance.choice((1, 2, 7, 64))
        found += conversation.feed(stream[:size], 0)
        stream = stream[size:]
    return found
