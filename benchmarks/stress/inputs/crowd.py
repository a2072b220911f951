"""Three phones around a table, which act in turn, or at once with the panel."""

import random
import time
from collections import Counter
from threading import Thread

from benchmarks.stress import agreement
from benchmarks.stress.inputs.table import PhoneTable
from benchmarks.stress.monkey import Monkey
from benchmarks.stress.phone import Phone
from display import dialogs, places
from tests.phones import panel
from tests.phones.device import Client


class Crowd:
    def __init__(
        self, table: PhoneTable, monkey: Monkey, rng: random.Random, counts: Counter[str]
    ) -> None:
        self._table, self._monkey, self._rng, self._counts = table, monkey, rng, counts
        self._link, self._phones = "", list[Phone]()
        self.last = ""

    def act(self) -> None:
        table, switch = self._table, self._table.ctx.phones
        if not switch.serving:
            switch.start()
            table.loop.step()
        if self._link != switch.link:
            self._link = switch.link
            self._phones = [Phone(panel.Phone(table), self._rng, self._counts) for _ in range(3)]
        phone = self._rng.choice(self._phones)
        try:
            self._all_at_once(phone) if self._rng.random() < 0.1 else phone.act()
        finally:
            self.last = phone.last

    def sees_the_table(self) -> None:
        table = self._table
        shown = panel.Phone(table).ask("/api/game")[1]
        assert ("error" in shown) == (not table.match)
        assert not table.match or agreement.result_of(table.timeline).items() <= shown.items()

    def _all_at_once(self, phone: Phone) -> None:
        """Four taps on one page, and one on the panel, all at once."""
        phone.look()
        table, answers = self._table, []
        client, actions = Client(table.ctx.phones.link), [phone.next_tap() for _ in range(4)]
        phone.last = f"at once {actions}"
        asking = [
            Thread(target=lambda action=action: answers.append(client.ask("/tap", action)[0]))
            for action in actions
            if action
        ]
        key = self._monkey.play(table.app)
        for thread in asking:
            thread.start()
        time.sleep(self._rng.choice([0, 0.02]))
        # On these two, a tap could shut the phones out.
        if not isinstance(table.app.screen.place, places.Phones | dialogs.Choose):
            table.post_tap(key.rect)
        table.loop.step()
        while any(thread.is_alive() for thread in asking):
            time.sleep(0.002)
            table.loop.step()
        assert len(answers) == len(asking) and {*answers} <= {200}, answers
        self._counts["races of phones and the panel"] += bool(asking)
