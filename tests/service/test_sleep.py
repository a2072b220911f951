import socket
import threading

from display.shell.sleep import Sleeper, wake

AGES = 30


def rested():
    sleeper = Sleeper()
    while sleeper.sleep(0):
        pass
    return sleeper


def test_another_thread_ends_the_sleep_and_no_call_is_lost_or_blocks():
    sleeper = rested()
    threading.Timer(0.01, wake).start()
    assert sleeper.sleep(AGES)
    for _ in range(10_000):
        wake()
    assert sleeper.sleep(AGES)
    assert not rested().sleep(0)


def test_input_that_cannot_wake_it_is_looked_for_until_the_time_is_up():
    looks = iter([False, False, True, False, False, False])
    assert rested().until(looks.__next__, AGES, look_every=0.001)
    assert not rested().until(looks.__next__, 0.005, look_every=0.002)
    assert list(looks) == []


def test_new_input_ends_the_sleep_and_unread_input_does_not_spin_it():
    server, client = socket.socketpair()
    with server, client:
        sleeper = rested()
        assert sleeper.listen_to("socket:")
        sleeper.sleep(0)
        for _ in range(2):
            server.send(b"tap")
            assert sleeper.sleep(AGES)
            assert not sleeper.sleep(0)
