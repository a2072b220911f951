"""From Home to the first move."""

from tests.gallery._games import LOTUS_3P, MANDALA, renamed


def name_players(table, names):
    for seat, name in enumerate(names, 1):
        if f"Name {seat}" not in table.keys:
            table.tap("Add a player")
        table.tap(f"Name {seat}").type(name).tap("OK")


def show_first_mandala_game(table, names):
    yield "home"
    table.tap("Mandala Stones")
    yield "which-box"
    table.tap("24 stacks")
    yield "new-game-first"
    table.tap("Name 1").type(names[0])
    yield "keyboard"
    table.tap("áéñ")
    yield "keyboard-accents"
    table.tap("Cancel")
    name_players(table, names)
    table.tap("Rules", "House rules")
    yield "house-rules-mandala"
    table.tap("Cancel", "Back", "Start")
    yield "checklist-mandala"
    table.tap("Ready")
    yield "mandala-first-turn"
    table.tap("Menu")
    yield "menu-mandala"
    table.tap("Settings")
    yield "settings"


def show_new_lotus_game(table, names):
    table.open(renamed(MANDALA, names).first(40)).tap("Menu", "Leave for later")
    table.open(renamed(LOTUS_3P, names).first(40)).tap("Menu", "Leave for later")
    yield "home-resume"
    table.tap("More to resume")
    yield "games-to-resume"
    (table.folder / "rules").mkdir()
    (table.folder / "rules" / "short.toml").write_text('based_on = "three-powers"\npluk = true')
    table.tap("Back", "Lotus", "Three powers", *(f"Recent {name}" for name in names))
    yield "new-game"
    table.tap("Way to play")
    yield "way-to-play"
    table.tap("Teams", "Rules")
    yield "rule-sets"
    table.tap("1 file not loaded")
    yield "rule-set-fault"
    table.tap("Back", "House rules", "The Pluck power")
    yield "house-rules-lotus"
    table.tap("Use these rules", "Start")
    yield "checklist-lotus"
    table.tap("Ready", "Menu", "Abandon game")
    yield "abandoned"


def show_twelve_seats(table, names):
    table.open(renamed(MANDALA, names).first(40)).tap("Menu", "Leave for later")
    table.tap("Other games", "New title").type("Crowd\n").tap("OK")
    yield "new-game-one-seat"
    table.tap("Same players", "Way to play", "Teams")
    while "Add a player" in table.keys:
        table.tap("Add a player")
    yield "new-game-twelve-seats"
    table.tap("Seat 12")
    yield "seat-menu"
    table.tap("Change the name", "абв")
    yield "keyboard-cyrillic"
    table.tap("αβγ")
    yield "keyboard-greek"


def show_names_in_other_scripts(table, names):
    table.tap("Lotus", "Four powers")
    name_players(table, ("美咲", "محمد علي", "שרה", "민준 🦊"))
    table.tap("Start")
    yield "checklist-other-scripts"
