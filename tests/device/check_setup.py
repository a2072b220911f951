"""What an owner sets up on the panel. It must be in use at once, and after a restart."""

from tests.device.guest import until
from tests.device.panel import Panel

TAG = "61008EB2F9"


def test_the_reader_is_found_and_a_button_learnt(panel):
    guest = panel.load().at_home().guest
    panel.tap("Settings", "Hardware", "Card reader")
    panel.tap("Find the reader").says("serial port is off")
    until(lambda: guest.show_card(TAG) or "rdm6300" in panel.look()["text"].lower(), "the reader")
    panel.photograph("found").tap("Back", "Buttons", "Undo").says("Press the button")
    until(lambda: guest.push(23) or "GPIO 23" in panel.look()["text"], "the button")
    for _ in ("at once", "after a restart"):
        screen = panel.look()["screen"]
        guest.push(23)
        panel.wait_for(lambda seen, screen=screen: seen["screen"] != screen, "Undo to go back")
        panel.scan(TAG).says(f"Unknown tag {TAG}")
        panel.restart().wait_for(lambda seen: len(seen["hardware"]) == 2, "the hardware")
        panel.tap("Settings")
    listening = "systemctl stop companion; timeout 40 companion listen >/tmp/heard 2>&1 &"
    guest.sh(listening)
    until(lambda: guest.show_card(TAG) or f"tag {TAG}" in guest.sh("cat /tmp/heard"), "listen")
    guest.sh("pkill -u companion -f 'companion listen'")


def test_the_date_and_time_zone_are_set(panel):
    guest = panel.load().at_home().guest
    year = int(guest.sh("date +%Y"))
    panel.tap("Settings", "Date and time", "Time zone", "Europe", "Europe/Berlin")
    panel.says("The clock is set").tap("Done").says("Europe/Berlin")
    assert guest.sh("timedatectl show --value -p Timezone") == "Europe/Berlin"
    panel.tap("Later year", "Set the clock").says("The clock is set")
    assert int(guest.sh("date +%Y")) == year + 1
    assert guest.sh("date '+%Y, %H:'") in panel.seen["text"]
    guest.sh("systemctl is-enabled systemd-timesyncd")  # a network can still correct it
    guest.cut_power()  # the next check gets a true clock


def test_an_earlier_year_holds_with_no_network_and_after_a_power_cut(guest):
    panel = Panel(guest.boot(knows_the_time=False)).at_home()
    assert guest.sh("systemctl is-active systemd-timesyncd") == "active"
    year = int(guest.sh("date +%Y")) + 3
    guest.sh(  # as a mistyped year leaves things
        f"""date --set {year + 1}-06-15; touch /var/lib/systemd/timesync/clock
        fake-hwclock save; sync"""
    )
    panel.tap("Settings", "Date and time", "Earlier year", "Set the clock").says("The clock is set")
    assert str(year) in panel.photograph("set").seen["text"]
    assert guest.sh("systemctl start systemd-timesyncd; date +%Y") == str(year)
    guest.cut_power()
    guest.boot(knows_the_time=False)
    assert guest.sh("systemctl is-active systemd-timesyncd") == "active"
    # By its own words, since its unit has another name in Trixie.
    assert str(year) in guest.sh("journalctl --boot --output cat --identifier fake-hwclock")
    assert int(guest.sh("date +%Y")) == year
