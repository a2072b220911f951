"""The yardstick: a window, a 60 Hz poll, and on each tap one durable commit and 30 labelled keys.

    baseline.py FOLDER WIDTH HEIGHT [TAPS]

With TAPS it taps itself that many times and prints the timings as JSON; without, it waits.
"""

import os
import socket
import sqlite3
import sys
import time

import pygame

folder, width, height, *rest = sys.argv[1:]
size, taps = (int(width), int(height)), int(rest[0]) if rest else None
pygame.display.init()
pygame.font.init()
window = pygame.display.set_mode(size)
font = pygame.font.Font(None, min(size) // 20)
store = sqlite3.connect(f"{folder}/baseline.db")
store.execute("PRAGMA journal_mode = WAL")
store.execute("PRAGMA synchronous = FULL")
store.execute("CREATE TABLE IF NOT EXISTS taps (id INTEGER PRIMARY KEY, place TEXT)")


def draw(count):
    window.fill((21, 25, 33))
    w, h = size[0] // 6, size[1] // 5
    for key in range(30):
        rect = pygame.Rect(key % 6 * w + 3, key // 6 * h + 3, w - 6, h - 6)
        pygame.draw.rect(window, (50, 60, 79), rect, border_radius=10)
        label = font.render(f"Key {key + count % 10}", True, (244, 241, 234))
        window.blit(label, label.get_rect(center=rect.center))
    pygame.display.flip()


draw(0)
if address := os.environ.get("NOTIFY_SOCKET"):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notify:
        notify.sendto(b"READY=1", address)

seconds, clock = [], pygame.time.Clock()
while len(seconds) != taps:
    if taps:
        pygame.event.post(pygame.event.Event(pygame.FINGERDOWN, x=0.5, y=0.5))
    start = time.perf_counter()
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type == pygame.FINGERDOWN:
            with store:
                store.execute("INSERT INTO taps (place) VALUES (?)", (f"{event.x} {event.y}",))
            draw(len(seconds))
            seconds.append(time.perf_counter() - start)
    clock.tick(200 if taps else 60)  # the product's taps are as far apart

with open("/proc/self/status") as status:  # noqa: PTH123
    peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
print(f'{{"seconds": {seconds}, "peak_kb": {peak}}}')
