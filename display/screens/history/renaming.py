"""Renaming a player, and merging two names that are one person."""

from collections.abc import Callable
from functools import partial

from display.context import Context
from display.navigation import Back, Destination, Screen
from display.screens.common.keyboard import Keyboard
from display.screens.common.menu import Choice, Entry
from display.screens.history.player_list import PlayerList


def rename(ctx: Context, player_id: int) -> Screen:
    def accept(name: str) -> Destination:
        ctx.store.players.rename(player_id, name)
        return Back()

    return Keyboard(ctx, "New name, in all games", ctx.store.players.name(player_id), accept)


def merge(ctx: Context, player_id: int, merged: Callable[[int], None]) -> Screen:
    """`merged` is told which of the two is left."""
    players = ctx.store.players

    def keep(kept: int, dropped: int) -> Destination:
        players.merge(dropped, into=kept)
        ctx.tell(f"Merged as {players.name(kept)}")
        merged(kept)
        return Back(2)

    def confirm(other: int) -> Destination:
        players.check_merge(player_id, other)
        entries = [
            Entry(
                players.name(kept),
                partial(keep, kept, dropped),
                "Merge, and keep this name",
                name=f"Keep {players.name(kept)}",
            )
            for kept, dropped in ((player_id, other), (other, player_id))
        ]
        names = f"{players.name(player_id)} and {players.name(other)}"
        lead = f"The games of {names} will count as one player's. This cannot be undone."
        return Choice(ctx, "Merge two players?", entries, lead)

    return PlayerList(ctx, "Who is the same person?", confirm, but=player_id)
