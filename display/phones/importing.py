"""Importing from a phone: what was found, the import and its total, and taking the last back.

The files of one import come in one body: a line of JSON that lists their names and sizes, and then
their contents. They wait on the disk until the preview is answered.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.routing import Route

from companion.device import previews, transfer
from companion.device.transfer import Imported
from companion.errors import SetupError
from companion.history import taking_back
from companion.messages import joined, msg
from companion.names import tidy
from companion.storage.players import new_uid
from display.phones import limits
from display.phones.calls import folder_of, reader_of, require_same_key
from display.phones.refusals import Refused
from display.phones.uploads import Key, Upload, begin, receive, uploads_of, with_file

T = TypeVar("T")

_WAITING_FOLDER = "waiting-imports"
_MOST_NOTES = 100
_LONGEST_NAME = 50
_LIST_BYTES = 500_000


def _file_name(given: str) -> str:
    """Return a name that is safe to save a file under, with its beginning and its ending."""
    name = Path(tidy(given)).name.lstrip(".")
    return (name if len(name) <= _LONGEST_NAME else name[:40] + name[-10:]) or "file"


async def _in_turn(request: Request, work: Callable[[], T]) -> T:
    """Do a large job on another thread, when it is this request's turn."""
    async with reader_of(request).turn(large=True):
        require_same_key(request)
        return await asyncio.to_thread(work)


async def _import_at_once(request: Request, upload: Upload, folder: Path) -> None:
    """Receive one file into `folder`, and import it with no preview."""
    name = _file_name(request.query_params.get("name", ""))
    file = await receive(request, upload, folder / name, limits.IMPORT_BYTES)
    upload.doing, upload.progress = msg("Importing the file"), None
    got = await _in_turn(
        request, partial(transfer.import_files, folder_of(request), [file], upload)
    )
    lines = [*((name, count) for count in got.counts), *got.notes[:_MOST_NOTES]]
    upload.lines = [joined(": ", *line) for line in lines]


async def _receive_files(request: Request, upload: Upload, folder: Path) -> None:
    """Receive the files of one import, and show what is in them."""
    body = await receive(request, upload, folder / "files", limits.IMPORT_BYTES)
    kept = folder.with_name(_WAITING_FOLDER) / new_uid()
    uploads_of(request).keep_files(upload, kept)
    files = await asyncio.to_thread(_unpack, body, kept)
    await _preview(kept, files, "", request, upload)


def _unpack(body: Path, folder: Path) -> list[Path]:
    """Write each file in a folder of its own, since two may have one name. List them by name."""
    files = []
    with body.open("rb") as source:
        try:
            listed = msgspec.json.decode(source.readline(_LIST_BYTES), type=list[tuple[str, int]])
        except ValueError as error:
            words = msg("The request cannot be read: {cause}", cause=str(error)[:200])
            raise Refused(400, words) from None
        if len(listed) > limits.IMPORT_FILES:
            raise Refused(413, msg("Choose at most {most} files", most=limits.IMPORT_FILES))
        sizes = [size for _, size in listed]
        if min(sizes, default=-1) < 0 or source.tell() + sum(sizes) != body.stat().st_size:
            raise Refused(400, msg("It was cut off on its way"))
        for at, (name, size) in enumerate(listed):
            files.append(folder / str(at) / _file_name(name))
            files[-1].parent.mkdir(parents=True)
            files[-1].write_bytes(source.read(size))
    return sorted(files, key=lambda file: file.name)


async def _preview(
    kept: Path, files: list[Path], dates: str, request: Request, upload: Upload
) -> None:
    """Show what the files hold and offer to import them, or ask about their dates first."""
    upload.doing, upload.progress = msg("Looking at what it holds"), None
    look = partial(previews.preview, folder_of(request), kept / "trial", files, upload, dates)
    found = await _in_turn(request, look)
    if found.date_question:
        upload.heading = found.date_question
        upload.lines = [msg("The file does not say whether the day or the month comes first.")]
        keys = {
            order: Key(means, partial(_preview, kept, files, order), note)
            for order, (means, note) in found.date_answers.items()
        }
        upload.keys = keys | _CANCEL
    elif found.changes_anything:
        upload.heading, upload.topics = found.heading, [*found.facts, *found.sample]
        upload.lines = [joined(" · ", *found.counts), msg("Nothing has changed yet")]
        upload.notes = found.outcome.notes
        accept = Key(msg("Import"), partial(_import, files, dates), primary=True)
        upload.keys = _CANCEL | {"import": accept}
    else:
        _show_total(upload, found.outcome)
        upload.offers_restore = found.outcome.backup and len(files) == 1


async def _import(files: list[Path], dates: str, request: Request, upload: Upload) -> None:
    upload.doing = msg("Importing")
    work = partial(transfer.import_files, folder_of(request), files, upload, dates)
    _show_total(upload, await _in_turn(request, work))


def _show_total(upload: Upload, got: Imported) -> None:
    upload.heading, *upload.lines = got.counts
    upload.notes = got.notes[:_MOST_NOTES]


async def _cancel(_: Request, upload: Upload) -> None:
    upload.lines = [msg("Nothing has changed")]


_CANCEL = {"cancel": Key(msg("Cancel"), _cancel)}


async def _ask_to_take_back(request: Request, upload: Upload) -> None:
    """Say what taking back the last import would do, and offer it."""
    upload.doing = msg("One moment")
    try:
        plan = await _in_turn(request, partial(taking_back.plan, folder_of(request)))
    except SetupError as error:
        upload.lines = [error.message]
        return
    upload.heading, upload.notes = msg("Take back the last import?"), plan.notes
    upload.lines = [plan.name, *plan.counts(done=False), taking_back.AFTERWARDS]
    accept = Key(msg("Take it back"), partial(_take_back, plan.of.uid), primary=True)
    upload.keys = _CANCEL | {"take back": accept}


async def _take_back(uid: str, request: Request, upload: Upload) -> None:
    upload.doing = msg("One moment")
    advance = partial(setattr, upload, "progress")
    done = await _in_turn(request, partial(taking_back.take_back, folder_of(request), uid, advance))
    upload.heading, upload.lines = msg("The import is taken back"), done.counts(done=True)
    upload.notes = done.notes


ROUTES = [
    Route("/files/import", partial(begin, partial(with_file, _import_at_once)), methods=["POST"]),
    Route("/files/preview", partial(begin, partial(with_file, _receive_files)), methods=["POST"]),
    Route("/files/last-import", partial(begin, _ask_to_take_back), methods=["POST"]),
]
