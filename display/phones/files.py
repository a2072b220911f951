"""Downloads and uploads, one at a time. Only the panel can say yes to a restore."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import date
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from companion import record
from companion.device import transfer
from companion.device.jobs import Job
from companion.errors import StoreError
from companion.history import listing, pictures
from companion.messages import joined, msg
from companion.names import tidy
from companion.storage import Store, backups
from display import dialogs
from display.context import Context, Notice
from display.phones import limits
from display.phones.calls import (
    bridge_of,
    folder_of,
    on_main_thread,
    pieces,
    read_store,
    saved_game,
)
from display.phones.pages import page
from display.phones.refusals import Refused
from display.phones.viewer import language_of
from display.screens.common.slow_work import Done
from display.screens.settings.file_work import restore_offer

_WORK_FOLDER, _OFFERED_BACKUP = "phone-files", "from-a-phone.db"
_ROOM_FOR_MOVES = 10_000_000  # bytes that an upload must leave free
_MOST_NOTES = 100


@asynccontextmanager
async def _work_folder(request: Request) -> AsyncIterator[Path]:
    """Lend an empty folder to one transfer at a time, clearing whatever a kill left in it."""
    folder, lock = folder_of(request) / _WORK_FOLDER, request.app.state.transferring
    if lock.locked():
        raise Refused(429, msg("Another file is on its way. Try again in a moment"))
    async with lock:
        try:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            yield folder
        except OSError as error:
            words = msg("{what}: {cause}", what=msg("That did not work"), cause=error.strerror)
            raise Refused(507, words) from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _attachment(name: str) -> dict[str, str]:
    """Return the header that makes a browser save the response under this name."""
    return {"content-disposition": f'attachment; filename="companion-{name}"'}


async def _download(
    request: Request, what: str, ending: str, make: Callable[[Path], object]
) -> Response:
    """Have `make` write a file on another thread, and stream that file to the phone."""
    async with _work_folder(request) as work_folder:
        path = work_folder / what
        await asyncio.to_thread(make, path)
        size, file = path.stat().st_size, path.open("rb")  # still readable once it is deleted

    async def content() -> AsyncIterator[bytes]:
        with file:
            while piece := await asyncio.to_thread(file.read, 65536):
                yield piece

    headers = _attachment(f"{what}-{date.today()}{ending}") | {"content-length": str(size)}
    return StreamingResponse(content(), headers=headers, media_type="application/octet-stream")


async def _page(request: Request) -> Response:
    return page(request, "files")


async def _spreadsheet(request: Request) -> Response:
    """Send the list of games as CSV."""
    separator = listing.separator_for(language_of(request))
    table = await read_store(request, lambda store: listing.as_csv(store.history.all(), separator))
    return Response(table, headers=_attachment(f"games-{date.today()}.csv"), media_type="text/csv")


async def _record(request: Request) -> Response:
    """Send one game's record."""
    match = await read_store(request, partial(saved_game, request))
    headers = _attachment(f"game-{match.id}.txt")
    return Response(record.write(match.record), headers=headers, media_type="text/plain")


async def _picture(request: Request) -> Response:
    """Send the picture of a game's result, if the panel has saved one."""
    match = await read_store(request, partial(saved_game, request))
    path = pictures.path_of(folder_of(request), match.id)
    if not path.is_file():
        raise HTTPException(404)
    return Response(path.read_bytes(), headers=_attachment(path.name), media_type="image/png")


async def _records(request: Request) -> Response:
    """Send every game's record in one ZIP file."""
    folder = folder_of(request)

    def make(path: Path) -> None:
        with Store(folder, read_only=True) as store, ZipFile(path, "w", ZIP_DEFLATED) as archive:
            for name, text in transfer.records(store, store.history.all()):
                archive.writestr(name, text)

    return await _download(request, "records", ".zip", make)


async def _backup(request: Request) -> Response:
    """Send a backup of the store."""
    make = partial(backups.write, folder_of(request), leaves_card=True)
    return await _download(request, "backup", ".db", make)


async def _receive(request: Request, path: Path, most: int) -> Path:
    """Save an upload of at most `most` bytes, unless the disk is nearly full."""
    with path.open("wb") as file:
        async for piece in pieces(request, most):
            if shutil.disk_usage(path.parent).free < _ROOM_FOR_MOVES:
                raise Refused(507, msg("The device has no room for this file"))
            await asyncio.to_thread(file.write, piece)
    return path


async def _import(request: Request) -> Response:
    """Import an uploaded file, and answer with what came of it."""
    folder, say = folder_of(request), language_of(request).say
    name = Path(tidy(request.query_params.get("name", ""))).name[-50:].lstrip(".") or "file"
    async with _work_folder(request) as work_folder:
        file = await _receive(request, work_folder / name, limits.IMPORT_BYTES)
        got = await asyncio.to_thread(transfer.import_files, folder, [file])
    lines = [*((name, count) for count in got.counts), *got.notes[:_MOST_NOTES]]
    return JSONResponse({"lines": [say(joined(": ", *line)) for line in lines]})


async def _restore(request: Request) -> Response:
    """Check an uploaded backup, and offer it on the panel."""
    offered, ctx = folder_of(request) / _OFFERED_BACKUP, bridge_of(request).ctx
    async with _work_folder(request) as work_folder:
        file = await _receive(request, work_folder / "backup", limits.BACKUP_BYTES)
        try:
            await asyncio.to_thread(backups.describe, file)
        except StoreError:
            raise Refused(422, msg("That file is not a sound Tabletop Companion backup")) from None
        file.replace(offered)
    await on_main_thread(request, partial(_offer, ctx, offered))
    words = msg("Sent. Nothing changes until it is confirmed on the device")
    return JSONResponse({"lines": [language_of(request).say(words)]})


def _offer(ctx: Context, file: Path) -> None:
    """Show a notice on the panel, whose key leads to restoring the backup."""

    def look(_: Job[Done]) -> Done:
        try:
            return restore_offer(ctx, file, file.parent)
        finally:
            file.unlink(missing_ok=True)

    offer = msg("See what it holds"), dialogs.Working("phone", "", look)
    ctx.tell(Notice(msg("A phone has sent a backup to restore"), "news", None, offer))


ROUTES = [
    Route("/files", _page),
    Route("/files/games.csv", _spreadsheet),
    Route("/files/records.zip", _records),
    Route("/files/backup.db", _backup),
    Route("/history/{game}/record.txt", _record),
    Route("/history/{game}/picture.png", _picture),
    Route("/files/import", _import, methods=["POST"]),
    Route("/files/restore", _restore, methods=["POST"]),
]
