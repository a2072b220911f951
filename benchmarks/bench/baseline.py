"""The yardstick: a window, a 60 Hz poll, and on each tap one durable commit and 30 labelled keys.

    baseline.py FOLDER WIDTH HEIGHT [measure]

It waits for taps. With `measure` it reads requests such as "taps 100" instead, and answers each
with a Python literal, so that it can take turns with the product.
"""

import os
import socket
import sqlite3
import sys
import time

import pygame

# The product's own. The benchmark refuses to run if the two differ.
SETTINGS = {
    "journal_mode": "WAL",
    "synchronous": "FULL",
    "wal_autocheckpoint": 100,
    "cache_size": 64,
    "temp_store": "MEMORY",
    "foreign_keys": "ON",
}

folder, width, height, *measure = sys.argv[1:]
size, taken = (int(width), int(height)), []
pygame.display.init()
pygame.font.init()
window, clock = pygame.display.set_mode(size), pygame.time.Clock()
font = pygame.font.Font(None, min(size) // 20)
store = sqlite3.connect(f"{folder}/baseline.db")
for name, value in SETTINGS.items():
    store.execute(f"PRAGMA {name} = {value}")
store.execute("CREATE TABLE IF NOT EXISTS taps (id INTEGER PRIMARY KEY, place TEXT)")


def draw():
    window.fill((21, 25, 33))
    w, h = size[0] // 6, size[1] // 5
    for key in range(30):
        rect = pygame.Rect(key % 6 * w + 3, key // 6 * h + 3, w - 6, h - 6)
        pygame.draw.rect(window, (50, 60, 79), rect, border_radius=10)
        label = font.render(f"Key {key + len(taken) % 10}", True, (244, 241, 234))
        window.blit(label, label.get_rect(center=rect.center))
    pygame.display.flip()


def step():
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type == pygame.FINGERDOWN:
            with store:
                store.execute("INSERT INTO taps (place) VALUES (?)", (f"{event.x} {event.y}",))
            draw()
            taken.append(time.perf_counter())


def touch():
    pygame.event.post(pygame.event.Event(pygame.FINGERDOWN, x=0.5, y=0.5))


def run_until_tapped():
    before = len(taken)
    while len(taken) == before:
        clock.tick(60)
        step()
    return taken[-1]


def answer_requests():
    from benchmarks.bench import clocks

    answers = {
        "taps": lambda count: [clocks.from_the_queue(touch, step) for _ in range(count)],
        "latencies": lambda n: [clocks.from_arrival(touch, run_until_tapped) for _ in range(n)],
        "peak_kb": lambda _: clocks.peak_kb(),
        "settings": lambda _: clocks.sqlite_settings(store),
    }
    for line in sys.stdin:
        request, count = line.split()
        print(answers[request](int(count)), flush=True)


draw()
if address := os.environ.get("NOTIFY_SOCKET"):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notify:
        notify.sendto(b"READY=1", address)
if measure:
    answer_requests()
while not measure:
    clock.tick(60)
    step()
