"""The keyboard and the text consoles: the way back to a shell, and nothing typed unseen."""

import time

import pygame

from tests.device.guest import until
from tests.device.panel import Panel

TYPING_READER = '[reader]\nkind = "keyboard"'


def text_on(guest, console):
    return guest.sh(f"cat /dev/vcs{console}")


def log_in(guest):
    guest.keys("ctrl-alt-f2")
    until(lambda: "login:" in guest.sh("cat /dev/vcs2", status=None), "a login prompt")
    guest.keys("p", "i", "ret")
    until(lambda: "pi@pi" in text_on(guest, 2), "a shell")


def pixels(guest):
    return pygame.image.tobytes(guest.picture(), "RGB")


def test_ctrl_alt_f2_gives_a_shell_and_ctrl_alt_f1_the_game(guest):
    panel = Panel(guest.boot()).at_home().tap("Settings")
    settings, back, pid = pixels(guest), panel.seen["keys"]["Back"], panel.pid
    log_in(guest)
    assert pixels(guest).count(0) > 0.9 * len(settings), "the text console is not on the panel"
    guest.touch(*back)
    guest.push(27)
    time.sleep(35)  # longer than the watchdog waits
    guest.keys("ctrl-alt-f1")
    until(lambda: pixels(guest) == settings, "the same screen as before")
    assert (panel.tap("Back").seen["screen"], panel.pid) == ("Home", pid)

    home = pixels(guest)
    guest.sh("chvt 2; chvt 1")
    time.sleep(3)
    until(lambda: pixels(guest) == home, "Home again")
    assert panel.tap("Settings").seen["screen"] == "SettingsMenu"

    # Started from the shell, it takes the keyboard away from it.
    guest.keys("ctrl-alt-f2")
    panel.load(settings=TYPING_READER)
    until(lambda: guest.sh("fgconsole") == "1", "the service's console")
    panel.at_home()
    guest.keys(*"0009351929", "ret")
    panel.says("008EB2F9")
    assert "9351929" not in text_on(guest, 2)


def test_a_word_on_the_kernels_command_line_keeps_it_from_starting(guest):
    guest.boot(kernel_options="systemd.mask=companion.service")
    until(lambda: "login:" in text_on(guest, 1), "a login prompt")
    assert guest.look() is None
