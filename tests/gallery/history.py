"""After the game: score sheets, stories, history, players and clocks. The results are made up."""

import random

from msgspec.structs import replace

from companion.record import Record
from tests.gallery._games import LOTUS_3P, LOTUS_4P, MANDALA, renamed
from tests.games import setup_of, then
from tests.history.results import ended


def timed(game):
    rng = random.Random(1)
    return game.first(0).plus(replace(line, ms=rng.randrange(50_000)) for line in game.lines)


def fill(table, names):
    rng, games = random.Random(2), []
    guests = ("Eli", "Fen", "Gus", "Hana", "Ivo")
    for number in range(52):
        others = rng.sample([*names[1:] * 3, *guests], rng.randint(1, 3))
        scores = {name: rng.randint(12, 26) + number // 3 for name in (names[0], *others)}
        games.append(Record(ended(scores, "three-powers" if number % 5 else "25-stacks")))
    games += [
        Record(renamed(LOTUS_4P, names, mode="teams")),
        Record(ended({names[0]: 41}, mode="solo", winter=38)),
        Record(renamed(LOTUS_3P, names).first(40), abandoned=True),
        Record(timed(renamed(MANDALA, names))),
    ]
    with table.store.transaction():
        for number, game in enumerate(games):
            date = f"2026-{number // 5 + 1:02}-{number % 5 * 6 + 2:02} 19:30:00"
            table.store.games.add(replace(game, date=date))


def show_story(table, names):
    table.store.games.add(Record(ended({names[0]: 12, names[2]: 9, names[3]: 99})))
    table.open(timed(renamed(LOTUS_3P, names)))
    table.wait(0.2)
    yield "score-sheet-personal-best"
    table.tap("Story")
    yield "review-lotus-moment"
    table.tap("Share")
    yield "share"
    table.tap("Back", "Chances")
    yield "story-chances"
    table.tap("The race")
    yield "story-lotus"
    table.tap("Points and time")
    yield "story-points-lotus"
    table.tap("Back", "More", "BG Stats").wait(1)
    yield "bg-stats"
    table.open(renamed(MANDALA, names)).tap("Story")
    yield "review-mandala-moment"
    table.tap("The race")
    yield "story-mandala"
    table.store.games.add(Record(ended(dict.fromkeys(names, 1), mode="teams")))
    every_source = setup_of("four-powers", petal_points=True).rules
    teams = renamed(LOTUS_4P, names, mode="teams", rules=every_source)
    table.open(then(teams, "adjust 2 -3; adjust 1 +99"))
    table.wait(0.2)
    yield "score-sheet-teams-best"
    table.tap("Story", "Points and time")
    yield "story-points-teams"
    table.open(ended({names[0]: 0}, mode="solo")).tap("Story")
    yield "story-no-points"


def show_chances(table, names):
    table.open(renamed(LOTUS_4P, names).first(70)).tap("Menu", "Advice")
    yield "menu-with-advice"
    table.tap("Story")
    yield "story-chances-in-play"
    table.tap("Key moments", "Moment 3")
    yield "story-swing-in-play"
    table.open(renamed("lotus-three-powers-01.txt", names)).tap("Story", "Moment 3")
    yield "story-swing"
    table.tap("Chances")
    yield "story-chances-of-two"


def show_history(table, names):
    table.tap("History")
    yield "history-empty"
    fill(table, names)
    table.tap("Back", "History")
    yield "history"
    table.tap("Game 55")
    yield "history-abandoned"
    table.tap("Back", "Game 56", "Edit", "Date")
    yield "history-date"
    table.tap("Cancel", "Back", "More", "Delete")
    yield "history-deleted"
    table.tap("Next page", "Deleted", "Game 56")
    yield "history-restore"
    table.tap("Back", "Deleted", "Game filter", "Lotus", "Player filter", f"Player: {names[1]}")
    yield "history-filtered"
    table.tap("Back", "Players")
    yield "players"
    table.tap(f"Player: {names[0]}")
    yield "player-all-games"
    table.tap("Game filter", "Lotus")
    yield "player"
    table.tap("Game filter", "Lotus · Teams")
    yield "player-teams"
    table.tap("Game filter", "Lotus · Solo")
    yield "player-solo"
    table.store.games.add(Record(ended({names[0][:-1]: 5, "Eli": 2})))
    table.tap("Merge")
    yield "merge-whom"
    table.tap(f"Player: {names[1]}", refused=True)
    yield "merge-refused"
    table.tap(f"Player: {names[0][:-1]}")
    yield "merge"


def show_clocks(table, names):
    table.open(timed(renamed(LOTUS_3P, names)).first(31)).tap("Menu", "Clocks", "2 min")
    table.wait(130)
    yield "clocks"
    table.tap("Pause")
    yield "paused"
    table.tap("Carry on")
    yield "turn-reminder-lotus"
    table.open(renamed(MANDALA, names).first(40)).wait(200)
    yield "turn-reminder-mandala"
