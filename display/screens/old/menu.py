"""The menu of the game on the table."""

from functools import partial

from companion import sheet
from companion.games import GAMES
from companion.live.match import Match
from display import flows, places
from display.context import Context, Notice
from display.navigation import Destination
from display.screens import routes
from display.screens.common.menu import Entry, Menu
from display.screens.common.reading import Reading
from display.screens.looks import look
from display.screens.start.checklist import Checklist


class GameMenu(Menu):
    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match, self._look = match, look(match.timeline.setup.game)
        self.title, self.aside = match.timeline.game.title, sheet.rules_name(match.timeline)

    def entries(self) -> list[Entry]:
        ctx, game, timeline = self.ctx, self._look, self._match.timeline
        standing = timeline.standing
        rules = partial(
            Reading,
            ctx,
            "Rules",
            GAMES[timeline.setup.game].guide.rules(timeline.setup),
            self.aside,
        )
        entries = [
            Entry("Rules", rules, "A short reference"),
            Entry("Log", partial(routes.log, ctx, self._match), "See or change any move"),
            Entry(
                "Match the table",
                partial(routes.corrections, ctx, self._match),
                "When the device is wrong",
            ),
            Entry("Set-up", partial(Checklist, ctx, timeline.setup), "The checklist again"),
        ]
        entries += game.menu(ctx, self._match) if game.menu else []
        entries.append(Entry("Clocks", places.Clocks(self._match), "Times and pause"))
        entries.append(Entry("Settings", places.Settings()))
        if standing.finished:
            return [*entries, Entry("Home", partial(flows.home, ctx), "The game is saved")]
        return [
            *entries,
            Entry("Leave for later", partial(flows.home, ctx), "Resume it from Home"),
            Entry("Abandon game", self._abandon, "It counts for nobody", "danger"),
        ]

    def _abandon(self) -> Destination:
        ctx, match = self.ctx, self._match

        take_back = partial(flows.resume, ctx, match.id)
        begun, home = ctx.table.abandon(), flows.to_table(ctx)
        ctx.tell(
            Notice(
                "Game abandoned. It stays in History" if begun else "Game abandoned",
                "news",
                10,
                ("Undo", take_back),
            )
        )
        return home
