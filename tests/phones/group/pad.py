"""Games that the group scores on the pad, all at once: any other game, and the final counts."""

import asyncio
from dataclasses import dataclass, replace

from companion import record
from companion.games.lotus.state import FLOWERS
from companion.pad.score_page import cell_id
from tests.games import NAMES, reference, then
from tests.pad.counter import keys, on_the_table
from tests.phones.group.player import PACE

_CONTESTED_SHARE = 0.4  # of the cells, at a table whose players get in each other's way
_PANEL_TRIES = 300


@dataclass(frozen=True)
class Answer:
    """What the player in `seat` means to type into a cell, and the points that it comes to."""

    spot: tuple[int, int]
    name: str
    seat: int
    text: str
    points: int


class _OnThePad:
    """A subclass sets `title`, `seats`, `opening` and `answers`."""

    contested = False

    async def play(self, group):
        work = {player: [] for player in group.players}
        on_the_panel, self._saw_empty = [], {}
        for answer in self.answers:
            owner = group.holder_of(answer.seat)
            work.get(owner, on_the_panel).append(answer)
            rivals = [player for player in group.players if player is not owner]
            if self.contested and owner and rivals and group.rng.random() < _CONTESTED_SHARE:
                rival = group.rng.choice(rivals)
                work[rival].append(replace(answer, text=str(abs(answer.points) + 1)))
                owner.insists[answer.name], rival.insists[answer.name] = True, False
        typing = [self._score(group, player, answers) for player, answers in work.items()]
        await group.all_at_once([*typing, _type_on_the_panel(group, on_the_panel)])
        await group.catch_up()
        for name, players in self._saw_empty.items():
            asked = any(name in player.asked_about for player in players)
            assert len(players) == 1 or asked, f"Two typed into {name}, and neither was asked"
        await group.rng.choice(group.players).tap("choose finish")

    async def _score(self, group, player, answers):
        await self._before_the_cells(group, player)
        await player.wait_for("the pad", lambda seen: "type key 1" in seen.keys)
        for answer in answers:
            await self._enter(player, answer)
        await player.wait_until_saved()

    async def _before_the_cells(self, group, player):
        pass

    def _cursor_leads(self, player):
        """Whether Next alone must take this player through their cells."""
        return len(player.seats) == 1 and not self.contested

    async def _enter(self, player, answer):
        seen = await self._go_to(player, answer)
        insists = player.insists.get(answer.name)
        if insists is False and seen.filled:
            await player.tap("next next")  # its owner has been quicker, so it is left as it is
            return
        if insists is None and player.happens(player.habits.change_of_mind, "cells undone"):
            await _type(player, str(player.rng.randrange(1, 4)))
            if player.rng.random() < 0.7:
                await player.tap("next next")
            await player.tap("undo")
            await self._go_to(player, answer)
        if not seen.filled:
            self._saw_empty.setdefault(answer.name, []).append(player)
        await _type(player, answer.text)
        await player.tap("next next")
        player.counts["cells typed on phones"] += 1

    async def _go_to(self, player, answer):
        """Get the cursor onto a cell, and return what the page then shows."""
        cell = cell_id(answer.spot)
        if self._cursor_leads(player):
            seen = await player.wait_for(f"a cursor for {cell}", lambda seen: seen.cursor)
            assert seen.cursor == cell, (
                f"The cursor of {player.seats} is on {seen.cursor}, not {cell}"
            )
            return seen
        # A cell that another may fill is tapped in any case, or the cursor would not stay on it.
        if answer.name in player.insists:
            await player.tap(f"cell {cell}")
        while (seen := await player.look()).cursor != cell:
            await player.tap(f"cell {cell}", unless=lambda seen: seen.cursor == cell)
        return seen

    def check(self, saved):
        sheet = saved.state.sheet()
        for answer in self.answers:
            points = sheet.value(answer.spot)
            assert points == answer.points, f"{points} was saved in place of {answer}"
        typed = (row for row in range(len(sheet.rows)) if not sheet.is_shared_out(row))
        spots = [(row, column) for row in typed for column in sheet.columns_of(row)]
        assert {spot for spot in spots if sheet.written(spot)} == {a.spot for a in self.answers}
        assert saved.standing.finished


def _keys(text):
    """A leading Minus would take away from what the cell holds."""
    return ["key sign", *keys(text[1:])] if text.startswith("-") else keys(text)


async def _type(player, text):
    for key in _keys(text):
        await player.tap(f"type {key}")


async def _type_on_the_panel(group, answers):
    async def press(name):
        await asyncio.sleep(group.rng.uniform(*PACE))
        return (await asyncio.to_thread(group.device.press, name))["pressed"]

    for answer in answers:
        for _ in range(_PANEL_TRIES):
            if await press(cell_id(answer.spot)):
                break
            if not await press("later"):
                await press("earlier")
        else:
            raise AssertionError(f"The panel never showed {answer.name}")
        for key in (*_keys(answer.text), "next"):
            assert await press(key), f"The panel has no {key} for {answer.name}"
        group.counts["cells typed on the panel"] += 1


def _made_up_score(rng):
    """Return a text and its points: mostly a plain number, but also a sum or a loss."""
    first, second = rng.randrange(130), rng.randrange(1, 30)
    plain = (str(first), first)
    return rng.choice(
        [plain] * 4 + [(f"{first}+{second}", first + second), (f"-{second}", -second)]
    )


class OtherGame(_OnThePad):
    """A made-up title, scored by "total", "rounds" or "categories". Partners share their rows."""

    def __init__(self, rng, scoring, rows=1, seats=4, teams=False, contested=False):
        self.title = f"{scoring}{' in teams' if teams else ''}"
        self.seats, self.contested, self._teams = seats, contested, teams
        lines = ["game other", "title Harbour Lights", f"scoring {scoring}"]
        if scoring == "rounds":
            lines.append(f"rounds {rows}")
        if scoring == "categories":
            lines += [f"category {name}" for name in ("Birds", "Eggs", "Food", "Goals")[:rows]]
        if teams:
            lines.append("mode teams")
        self.opening = "\n".join([*lines, *(f"player {name}" for name in NAMES[:seats])])
        timeline, self.answers = record.parse(self.opening).timeline, []
        for row in range(rows):
            sheet = timeline.state.sheet()
            for column, partners in enumerate(sheet.columns):
                name, seat = str(sheet.name_of_cell((row, column))), rng.choice(partners)
                self.answers.append(Answer((row, column), name, seat, *_made_up_score(rng)))
                if scoring == "rounds":  # so that the sheet has the next one
                    timeline = then(timeline, f"score {seat + 1} 0 row {row + 1}")

    def _cursor_leads(self, player):
        return super()._cursor_leads(player) and not self._teams


class FinalCount(_OnThePad):
    """The last table of a reference game, counted by players who have logged nothing."""

    def __init__(self, name, contested=False):
        self.title, self._game, self.contested = f"the count of {name}", reference(name), contested
        game = self._game
        self.seats, timeline = len(game.setup.players), then(game.first(0), "count")
        self.opening, self.answers = record.write(record.Record(timeline)), []
        self._flowers = list(_flowers_left(game)) if timeline.state.sheet().prizes else None
        if self._flowers is not None:
            left = (
                f"{flower} {petals} to {' '.join(str(seat + 1) for seat in seats)}"
                for flower, petals, seats in self._flowers
            )
            timeline = then(timeline, f"left {' '.join(left) or 'none'}")
        while spot := (sheet := timeline.state.sheet()).next_empty():
            row, seat = sheet.rows[spot[0]], spot[1]
            points, name = on_the_table(game, row.source.id, seat), str(sheet.name_of_cell(spot))
            self.answers.append(Answer(spot, name, seat, str(points // row.each), points))
            timeline = then(timeline, f"score {seat + 1} {points} row {row.source.id}")

    async def _before_the_cells(self, group, player):
        """Enter the flowers that this phone's players control. With none, just go on."""
        if self._flowers is None:
            return
        own = [each for each in self._flowers if group.holder_of(each[2][0]) is player]

        def on_the_cells(seen):
            return "type key 1" in seen.keys

        if not own:
            await player.tap("choose next", unless=on_the_cells)
            return
        taps = []
        for flower, petals, seats in own:
            taps += [f"choose control {flower} {seat + 1}" for seat in seats]
            taps.append(f"choose pieces {petals}")
            group.counts["flowers counted"] += 1
        if not await player.tap(taps[0], unless=on_the_cells):  # another was done with them first
            await player.tap(f"look {cell_id((0, own[0][2][0]))}")
            await player.tap(taps[0])
        for name in (*taps[1:], "choose next"):
            await player.tap(name)
        await player.wait_until_saved()  # until then, the cells on show may be from before

    def check(self, saved):
        super().check(saved)
        meant, standing = self._game.standing, saved.standing
        assert (standing.scores, standing.winners) == (meant.scores, meant.winners)


def _flowers_left(game):
    """Yield each unfinished flower that pays someone, with its petals and who controls it."""
    for name, flower in zip(FLOWERS, game.state.garden, strict=True):
        leaders = flower.leaders(len(game.names))
        nobodys = len(leaders) > 1 and game.state.switches.unfinished_tie == "nobody"
        if leaders and flower.petals and not nobodys:
            yield name, len(flower.petals), leaders
