"""The leaderboard, and history with other games in it. Every result is made up."""

import random
from datetime import datetime, timedelta

from msgspec.structs import replace

from companion.history.results_only import finished_play
from companion.pad.any_game.title import Title
from companion.record import Record, parse
from tests.history.results import ended

MORE_NAMES = ("Eli", "Fen", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lena")
LONG_TITLE = "Harbour Lights: The Long Winter of the Northern Lighthouse Keepers (Revised)"


def fill(table, names):
    rng, now, everyone = random.Random(4), datetime.now(), [*names, *MORE_NAMES]
    games = []
    for number in range(60):
        seated = [*rng.sample(names, 3), rng.choice(MORE_NAMES[:3])]
        scores = {name: rng.randint(10, 40) + 8 * (name == names[0]) for name in seated}
        best = [list(scores.values()).index(max(scores.values()))]
        title, typed = Title(f"Orchard {number % 13}"), list(map(str, scores.values()))
        lotus = number % 3 or number > 52
        games.append(Record(ended(scores)) if lotus else finished_play(title, seated, typed, best))
    games += [
        finished_play(Title(LONG_TITLE), everyone, [f"{n * 4880}.5" for n in range(12)], [11]),
        finished_play(Title("Last Train"), names[:3], [""] * 3, [], together=True),
        replace(finished_play(Title("Whispers"), names, [""] * 4, [1]), ignored=True),
    ]
    with table.store.transaction():
        for back, game in enumerate(reversed(games)):
            moment = now - timedelta(days=back * (back > 5), seconds=back)
            table.store.games.add(replace(game, date=f"{moment:%Y-%m-%d %H:%M:%S}"))


def show_leaderboard(table, names):
    table.tap("Leaderboard")
    yield "leaderboard-empty"
    fill(table, names)
    table.tap("Tonight")
    yield "leaderboard-tonight"
    table.tap("All time").wait(1)
    yield "leaderboard"
    table.tap("Game filter")
    yield "titles"
    table.tap("Lotus", "Ratings")
    yield "leaderboard-ratings"
    table.tap("Records")
    yield "leaderboard-records"
    table.tap("Back", "History")
    yield "history-other-games"
    table.tap("Game 3", "Story")
    yield "story-twelve-scores"
    table.tap("Share")
    yield "share-twelve"


def show_long_race(table, names):
    rng, lines = random.Random(5), ["game other", "title Orchard", "scoring rounds"]
    lines += [f"player {name}" for name in (*names, *MORE_NAMES)]
    for row in range(1, 9):
        lines += [f"score {seat} {rng.randint(-5, 30)} row {row}" for seat in range(1, 13)]
    table.open(parse("\n".join([*lines, "finish"])).timeline).tap("Story")
    yield "story-twelve-race"
    table.tap("Back").wait(0.2)
    yield "score-sheet-twelve-changes"
