"""The emulator's spy reads the loop's insides. Here a change to them fails in a second."""

import json
import threading

from tests.device.inside import spy
from tests.driver import Table
from tests.games import typed


def test_the_spy_sees_the_running_loop(tmp_path):
    seen = {}

    def look():
        try:
            seen.update(json.loads(json.dumps(spy.sight(spy.sleeping_loop()))))
        finally:
            table.loop.stop()

    with Table(tmp_path) as table:
        table.open(typed("24-stacks", "1 take red tower 1"))
        threading.Thread(target=look).start()
        table.loop.run(table.loop.step)
    assert seen["moves"] == ["1 take red tower 1"]
    assert all(0 < part < 1 for part in seen["keys"]["Menu"])
