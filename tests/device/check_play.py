"""Whole games, and all that can interrupt one."""

import random
import threading

import pytest

from tests.device.guest import PowerCut, until
from tests.device.panel import Panel
from tests.device.script import WITH_READER, Script

NO_WIFI = "systemd.mask=NetworkManager.service systemd.mask=wpa_supplicant.service"  # boots sooner
MANDALA, LOTUS = "mandala-24-stacks-07.txt", "lotus-four-powers-04.txt"


@pytest.mark.parametrize("name", [MANDALA, LOTUS])
def test_a_whole_game_by_touch_buttons_and_reader(panel, tmp_path, name):
    script = Script(name, tmp_path, ways=("tap", "scan", "press", "scan", "scan"))
    assert {step.how for step in script.steps} == {"tap", "press", "scan"}
    panel.load(script.start, WITH_READER)
    panel.wait_for(lambda seen: seen["hardware"].get("reader") == "connected", "the reader")
    script.play(panel)
    script.check_result(panel)


def test_ten_power_cuts_lose_no_move_that_was_shown(guest, tmp_path):
    script, seed = Script(LOTUS, tmp_path), random.randrange(10_000)
    print("seed", seed)
    chance, panel = random.Random(seed), Panel(guest.boot()).load(script.start)
    guest.sh("sync")
    for _ in range(10):
        script.play(panel, most=1)
        threading.Timer(chance.uniform(0, 3), guest.cut_power).start()
        with pytest.raises(PowerCut):
            script.play(panel)
        # By place in the script, since a tap may rewrite the last move, as for a guardian.
        shown = script.place_of(panel.seen)
        guest.boot(kernel_options=NO_WIFI)
        assert script.place_of(panel.look()) >= shown
        assert "recovered" not in panel.seen["text"]
    script.play(panel)
    script.check_result(panel)


@pytest.mark.parametrize("signal", ["KILL", "SEGV", "STOP"])
def test_a_killed_or_hung_process_comes_back_at_the_game(panel, tmp_path, signal):
    script = Script(MANDALA, tmp_path)
    script.play(panel.load(script.start), most=7)
    before, pid = panel.seen, panel.pid
    panel.guest.sh(f"kill -{signal} {pid}")
    until(lambda: panel.pid not in (0, pid), "a new process", 90)
    assert all(panel.look()[part] == before[part] for part in ("screen", "moves", "draft"))
    script.play(panel, most=3)


@pytest.mark.parametrize("fault", ["ctypes.string_at(0)", "time.sleep(999)"], ids=["crash", "hang"])
def test_a_game_that_kills_the_process_as_it_resumes_is_set_aside(panel, tmp_path, fault):
    script, guest = Script(MANDALA, tmp_path), panel.guest
    script.play(panel.load(script.start), most=7)
    moves = panel.seen["moves"]
    module = guest.sh("ls /opt/companion/venv/lib/*/site-packages/companion/live/match.py")
    poison = f"import ctypes, time; Match.__init__ = lambda *_: {fault}"
    guest.sh(f"systemctl stop companion; cp -p {module} /tmp/; echo '{poison}' >>{module}")
    guest.sh("systemctl start --no-block companion")
    until(guest.look, "the service to get going", 400)
    panel.says("set aside").photograph("set-aside")
    assert panel.seen["screen"] == "Home"
    assert guest.sh("systemctl show --value -p NRestarts companion") == "2"
    assert panel.restart(f"cp -p /tmp/match.py {module}").tap("Resume").seen["moves"] == moves
