"""A person with a phone, who taps at their own pace, has slips, and reads what the page says."""

import asyncio
import re
import time
from dataclasses import dataclass

PACE = (0.15, 0.4)  # seconds from one tap to the next
_TRAVEL = 0.06  # of those, from the last look at the key until the finger lands
_DOUBLE_TAP = (0.1, 0.3)
_SECOND_THOUGHT = 0.45  # before a key that ends something, or a new key, is tapped in the same spot
_READING = 0.6
_GLANCE = 0.1
_PATIENCE = 40
_TOO_SOON = "The game has moved on. Look again"  # with no tap named as lost
_CONTEST = re.compile(r"(.*): someone else has just entered")


@dataclass(frozen=True)
class Habits:
    """How often each mishap comes: by the tap, or for `loss` by the answer."""

    double_tap: float = 0.2  # of the taps on a key that ends something
    reload: float = 0.02
    drop_off: float = 0.015
    change_of_mind: float = 0.1
    loss: float = 0.1


class Player:
    """Whoever holds one phone. With no `seats`, the phone logs for anyone."""

    def __init__(self, phone, seats, rng, habits, counts, diary):
        self.phone, self.seats, self.rng, self.habits = phone, seats, rng, habits
        self.counts, self._diary = counts, diary
        self.insists = {}  # by the name of each cell that another goes for too
        self.asked_about = set()
        self._last_name, self._last_place, self._last_at = "", None, 0

    def note(self, what):
        self._diary.append(f"{time.time() % 1000:7.2f} phone {list(self.seats)}: {what}")

    def happens(self, chance, what):
        """Decide whether a mishap comes now, and count it if so."""
        if self.rng.random() >= chance:
            return False
        self.counts[what] += 1
        self.note(what)
        return True

    async def look(self):
        """Return what the page shows, once any message on it has been dealt with."""
        while True:
            seen = await self.phone.look()
            for notice in seen.notices:
                if notice["isNew"]:
                    self._read(notice)
            question = next((each for each in seen.notices if each["keys"]), None)
            if not question:
                return seen
            await self._answer(question)

    def _read(self, notice):
        words = notice["words"]
        self.note(f"reads {words!r}")
        contest = _CONTEST.match(words)
        if words == _TOO_SOON:
            self.counts["taps turned away on a key that had just come"] += 1
        elif not (contest and contest[1] in self.insists):
            assert not notice["refusal"], f"Nobody competed, yet a page says: {words}"
            self.counts[f"told: {re.split('[:·]', words)[0].strip()}"] += 1

    async def _answer(self, question):
        """Choose between the two numbers that were typed into one cell."""
        cell = _CONTEST.match(question["words"])[1]
        keep, use = question["keys"]
        await asyncio.sleep(_READING)
        if await self._try(use if self.insists[cell] else keep):
            self.asked_about.add(cell)
            self.counts["told: someone else has just entered that cell"] += 1

    async def wait_for(self, what, shows):
        """Watch the page until `shows` is true of it, and return what it then shows."""
        deadline = time.monotonic() + _PATIENCE
        while not shows(seen := await self.look()):
            assert time.monotonic() < deadline, f"{self.seats} waited in vain for {what}: {seen}"
            await asyncio.sleep(_GLANCE)
        return seen

    async def wait_until_saved(self):
        return await self.wait_for("the taps to be saved", lambda seen: not seen.pending)

    async def wait_until_asked(self, question):
        """Wait for a turn. While taps are pending, the question on show may be an old one."""
        await self.wait_for(question, lambda seen: question in seen.question and not seen.pending)

    async def tap(self, name, unless=lambda seen: False):
        """Tap a key as soon as it exists, whatever is pending. Give up once `unless` is true."""
        await self._have_mishaps()
        await self._pause(self.rng.uniform(*PACE) - _TRAVEL)
        deadline = time.monotonic() + _PATIENCE
        while not unless(seen := await self.look()):
            if await self._try(name):
                return True
            assert time.monotonic() < deadline, f"{self.seats} cannot tap {name!r}: {seen}"
            await asyncio.sleep(_GLANCE)
        return False

    async def _pause(self, seconds):
        await asyncio.sleep(self._last_at + seconds - time.time())

    async def _have_mishaps(self):
        link = self.phone.link
        if link.is_cut:
            return
        if self.happens(self.habits.drop_off, "phones cut off"):
            link.cut(self.rng.uniform(1, 4), silently=self.rng.random() < 0.5)
        elif self.happens(self.habits.reload, "reloads"):
            self.counts["reloads with taps pending"] += (await self.look()).pending
            self.counts["reloads with half a number"] += self._last_name.startswith("type")
            await self.phone.page.reload()

    def _could_be_a_slip(self, name, place):
        """Whether the page is right to take this tap for the second half of a double tap."""
        last = self._last_place
        if not last or time.time() > self._last_at + _SECOND_THOUGHT:
            return False
        if name == self._last_name:
            return last.ends
        return place.under_last_touch

    async def _try(self, name):
        """Go for a key once, and return whether the finger landed on it."""
        place = await self.phone.aim_at(name)
        if not place or self._could_be_a_slip(name, place):
            return False
        await asyncio.sleep(_TRAVEL)
        self._last_name, self._last_place, self._last_at = name, place, time.time()
        self.note(f"taps {name}")
        await self.phone.touch(place, self._last_at)
        hit = await self.phone.key_hit()
        if hit != name:
            # A tap on nothing has no response, and another cell shows its name, so both are seen.
            harmless = not hit or hit.startswith("cell")
            assert harmless, f"{name!r} gave way to {hit!r} under the finger of {self.seats}"
            self.note(f"misses, and hits {hit!r}")
            self.counts["keys that moved from under a finger"] += 1
            return False
        self.counts["taps"] += 1
        if place.ends and self.happens(self.habits.double_tap, "double taps"):
            gap = self.rng.uniform(*_DOUBLE_TAP)
            await self._pause(gap)
            await self.phone.touch(place, self._last_at + gap)
            self._last_at += gap
        return True
