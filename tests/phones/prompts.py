"""One game for each kind of question, with long names, stopped where its page is fullest."""

from functools import partial

from companion.engine.timeline import Line
from companion.games.lotus.corrections import SetPowers
from companion.live import side_actions
from companion.pad.moves import StartCount
from tests.games import random_game, setup_of, then, typed
from tests.lotus.computer_turns import TURNS, game_before
from tests.phones.showing import LONG_NAMES, Game, pad_game

_FOUR = LONG_NAMES[:4]
# A turn of each player, which leaves the Lotus one petal short.
_ALL_ON_THE_LOTUS = (
    *("Lotus", "Lotus double", "Pass", "Done", "Lotus double", "Pass", "Done"),
    *("Lotus", "Pass", "Done", "Lotus", "Lotus wild", "Pass", "Done"),
)
_FOUR_WAY_TIE = ("Primrose", "Pass", "Done") * 3 + ("Primrose",)


def _first(timeline, is_wanted):
    """The game up to its first moment that is wanted."""
    moments = map(timeline.first, range(len(timeline.steps)))
    return next(moment for moment in moments if is_wanted(moment))


def _lotus_game(store, rules, taps, powers=(), **switches):
    """A game of four after these taps, in which the first player has these powers."""
    timeline = typed(rules, "", _FOUR, **switches).plus([Line(SetPowers(0, tuple(powers)))])
    game = Game(store, timeline)
    for option in taps:
        if option != "Done" or game.view.prompt.option("Done").enabled:
            game.choose(option)
    return game


def _lotus(store):
    three = partial(_lotus_game, store, "three-powers", _ALL_ON_THE_LOTUS)
    four = partial(_lotus_game, store, "four-powers", _ALL_ON_THE_LOTUS)
    yield "lotus first turn", _lotus_game(store, "three-powers", ())
    game = three()
    game.sit([0])
    yield "lotus draw", game.choose("Pass", "Lily")
    game.sit([1])
    yield "lotus waiting", game
    game = _lotus_game(store, "four-powers", _FOUR_WAY_TIE)
    yield "lotus tie with no reward", game
    yield "lotus moving a petal", game.choose("Mend Primrose", "Petal 1")
    game = three().choose("Lotus")
    yield "lotus who controls", game.choose("Control")
    yield "lotus who ties", game.choose("tie")
    yield "lotus flower", three(["elder"]).choose("Mend Lotus")
    yield "lotus who completed", three().choose("Mend Lotus", "wilds", "done")
    teams = random_game(setup_of("three-powers", _FOUR, "teams"), 1)
    yield "lotus teams, last round", Game(store, _first(teams, lambda at: at.standing.turn.final))
    game = _lotus_game(store, "four-powers", ("Pass", "Primrose", "Primrose double"))
    yield "lotus turn ended", game
    yield "lotus reward", three().choose("Lotus")
    yield "lotus reward with points", four().choose("Lotus")
    game = _lotus_game(store, "four-powers", _FOUR_WAY_TIE, control_tie="each")
    game.sit([0, 1, 2])
    yield "lotus tied reward", game
    game = four(["pluck"])
    yield "lotus pluck", game.choose("Lily", "Pluck")
    yield "lotus which petal", game.choose("Pluck Lotus")
    yield "lotus guessed figure", three(["elder"]).choose("Lily", "Lotus guardian")
    others_pass = ("Pass", "Pass", "Done") * 3
    guards = (
        "Primrose",
        "Primrose guardian",
        "Done",
        *others_pass,
        "Lily",
        "Lily guardian",
        "Done",
    )
    game = _lotus_game(store, "three-powers", (*guards, *others_pass), ["elder"])
    yield "lotus which figure", game.choose("Lotus", "Lotus guardian")
    solo = Game(store, typed("four-powers", "", _FOUR[:1], "solo", wildflowers="hand"))
    yield "lotus solo", solo.choose("Iris", "Winter card")
    yield "lotus winter's points", solo.choose("Winter points", "Points plus")
    changing = four()
    changing.open_old_move(1)
    yield "old move", changing
    yield "old play", changing.choose("change")
    counting = Game(store, typed("three-powers", "", _FOUR).plus([Line(StartCount())]))
    yield "count turns", counting.choose("turns")
    yield "count flowers", counting.choose("score", "control lily 2", "pieces 3")
    yield "count flowers, nobody", counting.choose("prize iris", "pieces 1")
    yield "count cells", counting.choose("nobody", "next")
    stopped = Game(store, typed("four-powers", "1 pass; count later", _FOUR))
    yield "count flowers, none", stopped
    yield "count tokens, after logging", stopped.choose("next")


def _computer(store):
    yield "computer thinking", Game(store, game_before("cards", _FOUR))
    for turn, (_, _, moves) in TURNS.items():
        game = Game(store, game_before(turn, _FOUR)).plan(moves)
        yield f"computer {turn}", game
    game.sit(watching=True)
    yield "computer watched", game
    game.sit([0])
    yield "computer missing", game.choose("Computer missing")


def _mandala(store):
    plain = random_game(setup_of("25-stacks", _FOUR, ending="finish-round"), 1)
    scoring = _first(plain, lambda game: len(game.state.player.topped_by("red")) > 1)
    yield "mandala score", Game(store, scoring)
    yield "mandala take", Game(store, plain.first(0), [0]).choose("red", "blue", "yellow")
    yield "mandala last round", Game(store, then(plain.first(0), "1 stuck")).choose("red")
    yield "mandala objectives", Game(store, _first(plain, lambda game: game.state.turns.over))
    unknown = typed("25-stacks", "1 take red tower 2; 2 take red tower 1; 1 take red tower 3")
    yield "mandala tables", Game(store, then(unknown, "2 take red tower 2")).choose("score red")
    joined = Game(store, typed("25-stacks", "set mandala 9; set tower 1 1 red", _FOUR))
    yield "mandala unknown", joined
    yield "mandala first bonus", joined.choose("tower 1", "done")
    yield "mandala bonus", joined.choose("near 14", "mark", "near 60", "on 5")
    yield (
        "mandala hands",
        joined.choose("unmark", "no more", "near 22", "mark", "no more", "near 22"),
    )
    hands = "near 31", "mark", "near 44", "mark", "near 55", "mark"
    joined.choose(*hands, "near 60", "near 80", "mark", "spaces done", "mend spaces")
    yield "mandala compare", joined
    yield "mandala mend towers", joined.choose("towers")
    tops = "set tower 1 1 red; set tower 1 2 red; set tower 1 3 blue; set tower 1 4 yellow"
    yield "mandala refused scores", Game(store, typed("25-stacks", f"{tops}; set tower 1 5 purple"))
    store.preferences.put({"mandala-stones spaces checked": None})
    yield "mandala check", Game(store, typed("25-stacks", "", _FOUR))
    tracked = Game(store, typed("25-stacks", "", _FOUR, "tracking"))
    yield "mandala placing", tracked
    yield "mandala tracked", tracked.choose("space b2", "space b8", "space h2", "space h8")
    yield "mandala stack", tracked.choose("space b2", "space d4")
    yield "mandala order", tracked.choose("red", "blue", "other", "yellow")


def _pad(store):
    game = Game(store, pad_game(12, scoring="total"))
    game.tap("cell 1 1", "write", text="123456")
    yield "pad cells", game
    yield "pad winners", game.choose("winners")
    yield "pad turns", game.choose("back", "turns", "end turn")
    large = Game(store, pad_game(4, scoring="total"))
    large.tap("cell 1 1", "write", text="123456")
    large.tap("cell 1 2", "write", text="-98765")
    large.choose("turns", "end turn").sit(watching=True)
    yield "pad watched", large
    running = Game(store, pad_game(12, scoring="running", target=100))
    yield "pad running", running.choose("add 5", "end turn", "add 10", "side 7")
    yield "pad running, typing", running.choose("other", "key 1", "key 0", "key sign")
    yield "pad order", running.choose("back", "end", "order", "place 3", "ties", "place 1")
    tied = Game(store, pad_game(4, scoring="running"))
    yield "pad running, four", tied.choose("add 5", "side 2", "add 5")
    yield "pad tie", tied.choose("end")


def _corrections(store):
    """The first form of each kind that the games offer."""
    kinds = set()
    for setup in (setup_of("four-powers", _FOUR), setup_of("25-stacks", _FOUR, "tracking")):
        game = Game(store, random_game(setup, 1, most=30))
        for offer in side_actions.on_offer(game.match):
            if offer.entry and offer.entry.id not in kinds:
                kinds.add(offer.entry.id)
                game.tap(offer.id, "aside")
                yield f"correction {offer.entry.id}", game


def every_prompt(store):
    """Yield a name and a game. A game may be played on once the next is asked for."""
    for prompts in (_lotus, _computer, _mandala, _pad, _corrections):
        yield from prompts(store)
