"""Someone who counts a finished table on the pad, as its screens ask."""

from companion.games.lotus.state import FLOWERS
from companion.pad.share_page import Sharing


def keys(text):
    return [f"key {key}" for key in str(text)]


def answers(*texts):
    """The keys that fill one cell after another."""
    return [key for text in texts for key in (*keys(text), "next")]


def on_the_table(game, source, seat):
    """What a player would find there, read from the same game logged move by move."""
    logged = {row.id: points[seat] for row, points in game.by_source().items()}
    if source == "cards":
        return game.state.players[seat].deck + game.state.players[seat].hand
    return sum(logged.values()) - logged["objective"] if source == "play" else logged[source]


def share_out(game, choose):
    for name, flower in zip(FLOWERS, game.state.garden, strict=True):
        leaders = flower.leaders(len(game.names))
        if leaders and (len(leaders) == 1 or game.state.switches.unfinished_tie == "share"):
            choose(*(f"control {name} {seat + 1}" for seat in leaders))
            choose(f"pieces {len(flower.petals)}")
    choose("next")


def count(table, game, choose=None):
    """From the count's first question to the score sheet."""
    choose, editor = choose or table.tap, table.app.screen.editor
    if isinstance(editor.prompt.subject, Sharing):
        share_out(game, choose)
    while at := (subject := editor.prompt.subject).at:
        row = subject.sheet.rows[at[0]]
        choose(*answers(on_the_table(game, row.source.id, at[1]) // row.each))
    choose("finish")
