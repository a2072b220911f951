"""The questions that rename a title on the shelf, or merge it into another."""

from functools import partial

from companion.games import OTHER
from companion.messages import msg, msg_n
from companion.pad.any_game.title import LONGEST_TITLE
from companion.starting import renaming
from companion.starting.renaming import Merge, Renaming, TitleChange
from display import dialogs, places
from display.context import Context, Notice
from display.dialogs import MenuEntry
from display.navigation import Back, BackTo, Destination

_UNDO_SECONDS = 20


class TitleQuestions:
    """The dialogs about one title. Each answer reads the shelf again, as a phone may change it."""

    def __init__(self, ctx: Context, key: str) -> None:
        self._ctx, self._key = ctx, key

    def menu(self) -> dialogs.Choose:
        """Return the choice between a new name and a merge."""
        request = self._request()
        name = dialogs.AskText(msg("Title"), request.title.name, self._rename, LONGEST_TITLE)
        others = [
            dialogs.TitleOption(
                each.key,
                each.name,
                msg_n("{n} game", "{n} games", each.plays),
                partial(self._merge, each.key),
            )
            for each in request.others
        ]
        entries = [
            MenuEntry(msg("Change the name"), name, picture="icons/pencil"),
            MenuEntry(
                msg("Merge into another title"),
                dialogs.ChooseTitle(others),
                msg("Each play keeps its scores and winners"),
                picture="icons/join",
            ),
        ]
        lead = msg("Every play of {game} will follow.", game=request.shelved.name)
        return dialogs.Choose(msg("Rename or merge"), entries, lead, OTHER.id)

    def _request(self) -> Renaming:
        return Renaming(self._ctx.table, self._ctx.rule_folders, self._key)

    def _rename(self, text: str) -> Destination:
        outcome = self._request().rename(text)
        if not isinstance(outcome, Merge):
            return self._changed(outcome)
        merge = partial(self._merge, outcome.into.key)
        entries = [
            MenuEntry(msg("Merge the titles"), merge, outcome.into.name, picture="icons/join"),
            MenuEntry(msg("Type another name"), Back, picture="icons/pencil"),
        ]
        return dialogs.Choose(msg("Rename or merge"), entries, outcome.explanation, OTHER.id)

    def _merge(self, into_key: str) -> Destination:
        return self._changed(self._request().merge(into_key))

    def _changed(self, change: TitleChange) -> Destination:
        undo = msg("Undo"), partial(renaming.undo, self._ctx.table, change.id)
        self._ctx.tell(Notice(change.news, "news", _UNDO_SECONDS, undo))
        return BackTo(places.Shelf)
