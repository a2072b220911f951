"""Importing from a stick: what was found, the import and its total, and taking the last back."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from companion.device import previews, transfer
from companion.device.jobs import Job
from companion.device.previews import Preview, Topics
from companion.device.transfer import Imported
from companion.history import taking_back
from companion.messages import Phrase, joined, msg
from display import dialogs
from display.context import Context
from display.device import Medium
from display.navigation import Action, Instead
from display.scene import Scene, theme
from display.scene.geometry import BODY, Rect
from display.screens.common.slow_work import Done
from display.screens.settings.file_work import FileWork, restore_offer, shortened, with_medium

_TRIAL_FOLDER = "trial"
_GAMES, _COUNTS = BODY.top(228), BODY.trim(top=234)


class StickImport:
    """Some files on a stick, named from its top folder. Each step reads them anew."""

    def __init__(self, ctx: Context, medium: Medium, files: Sequence[Path]) -> None:
        self._ctx, self._medium, self._files = ctx, medium, files
        self._folder = ctx.store.folder

    def begin(self, dates: str = "") -> Instead:
        """Go to the preview."""
        return self._step(partial(self._preview, dates), stoppable=True)()

    def _step(self, work: FileWork, stoppable: bool = False) -> partial[Instead]:
        return partial(Instead, with_medium(self._ctx, self._medium, work, stoppable=stoppable))

    def _paths(self, top: Path) -> list[Path]:
        return [top / file for file in sorted(self._files)]

    def _preview(self, dates: str, top: Path, job: Job[Done]) -> Done:
        folder, files = self._folder, self._paths(top)
        stamp = transfer.stamp_of(files)
        try:
            found = previews.preview(folder, folder / _TRIAL_FOLDER, files, job, dates)
        except previews.Stopped:
            return Done(msg("Nothing has changed"))
        got = found.outcome
        if found.date_question:
            return Done("", draw=partial(self._draw_date_question, found), has_footer=False)
        if found.changes_anything:
            # An import stops between files, so only that of several can be stopped.
            accept = self._step(partial(self._import, dates, stamp), stoppable=len(files) > 1)
            offer, draw = (msg("Import"), accept), partial(_draw_preview, found)
            return Done("", offer=offer, details=_details(got), draw=draw, has_footer=False)
        if got.unread == len(files) == 1:
            ((name, words),) = _details(got)
            restore = self._step(self._restore)
            to_restore = (msg("Restore"), restore) if got.backup else None
            return Done(name, words, to_restore, well=False, has_footer=not to_restore)
        return _total(got)

    def _draw_date_question(self, found: Preview, scene: Scene) -> None:
        scene.title(found.date_question)
        words = msg("The file does not say whether the day or the month comes first.")
        scene.text(BODY.inset(6, 0).top(88), words, 21, theme.MUTED, wrap=True)
        cells = BODY.trim(top=98).top(150).columns(2)
        for (order, (means, note)), cell in zip(found.date_answers.items(), cells, strict=True):
            scene.key(means, cell, partial(self.begin, order), note=note, name=order, size=26)

    def _import(self, dates: str, stamp: int, top: Path, job: Job[Done]) -> Done:
        files = self._paths(top)
        transfer.require_unchanged(files, stamp)
        return _total(transfer.import_files(self._folder, files, job, dates))

    def _restore(self, top: Path, _: Job[Done]) -> Done:
        return restore_offer(self._ctx, top / self._files[0], self._folder)


def _details(got: Imported) -> Topics:
    return tuple((shortened(file), note) for file, note in got.notes)


def _total(got: Imported) -> Done:
    heading, *rest = got.counts
    well = not (got.unread or got.refused or got.failure)
    return Done(heading, _lines(rest), well=well, details=_details(got))


def _lines(lines: Sequence[Phrase]) -> Phrase:
    return joined("\n" if len(lines) <= 5 else " · ", *lines)  # there is room for five


def _draw_preview(found: Preview, scene: Scene) -> None:
    """Draw who and what was found beside a sample, above the counts and the first two notes."""
    scene.title(found.heading, msg("Nothing has changed yet"))
    for card, topics in zip(_GAMES.columns(2), (found.facts, found.sample), strict=True):
        if topics:
            _draw_topics(scene, card, topics)
    card = _COUNTS if found.facts else _COUNTS.at_y(BODY.y)
    scene.box(card)
    inside = card.inset(14, 6)
    counts = joined(" · ", *found.counts) or found.heading
    scene.text(inside.top(42), counts, 19, bold=True, wrap=True, elastic=True)
    for (_, note), row in zip(found.outcome.notes, inside.trim(top=44).rows(2, 0), strict=False):
        scene.text(row, note, 16, theme.GOLD, elastic=True)


def _draw_topics(scene: Scene, card: Rect, topics: Topics) -> None:
    scene.box(card)
    for (heading, words), row in zip(topics, card.inset(14, 6).rows(3, 2), strict=False):
        scene.text(row.top(26), heading, 18, bold=True, elastic=True)
        scene.text(row.trim(top=27), words, 16, theme.MUTED, wrap=True, top=True, elastic=True)


def take_back_question(folder: Path) -> dialogs.Working:
    """Return the dialog that says what taking back the last import would do, and offers it."""

    def ask(_: Job[Done]) -> Done:
        plan = taking_back.plan(folder)
        accept: Action = partial(Instead, dialogs.Working("undo", "", partial(do, plan.of.uid)))
        offer, draw = (msg("Take it back"), accept), partial(_draw_plan, plan)
        return Done("", offer=offer, details=plan.notes, draw=draw)

    def do(uid: str, job: Job[Done]) -> Done:
        done = taking_back.take_back(folder, uid, partial(setattr, job, "progress"))
        counts = _lines(done.counts(done=True))
        return Done(msg("The import is taken back"), counts, details=done.notes)

    return dialogs.Working("undo", "", ask)


def _draw_plan(plan: taking_back.TakingBack, scene: Scene) -> None:
    scene.title(msg("Take back the last import?"))
    scene.box(BODY)
    inside = BODY.inset(24, 16)
    scene.text(inside.top(60), plan.name, 22, theme.GOLD, bold=True, wrap=True, elastic=True)
    counts = joined("\n", *plan.counts(done=False))
    scene.text(inside.trim(top=70, bottom=60), counts, 22, wrap=True, top=True)
    scene.text(inside.bottom(56), taking_back.AFTERWARDS, 18, theme.MUTED, wrap=True)
