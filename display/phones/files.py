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

_WORKBENCH, _OFFERED = "phone-files", "from-a-phone.db"
_ROOM_FOR_MOVES = 10_000_000
_MOST_NOTES = 100


@asynccontextmanager
async def _workbench(request: Request) -> AsyncIterator[Path]:
    """An empty folder. What a kill left in it goes at the next use."""
    folder, lock = folder_of(request) / _WORKBENCH, request.app.state.transferring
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


def _saved_as(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="companion-{name}"'}


async def _made(
    request: Request, what: str, ending: str, make: Callable[[Path], object]
) -> Response:
    async with _workbench(request) as bench:
        await asyncio.to_thread(make, path := bench / what)
        size, file = path.stat().st_size, path.open("rb")  # it outlives its name

    async def content() -> AsyncIterator[bytes]:
        with file:
            while piece := await asyncio.to_thread(file.read, 65536):
                yield piece

    headers = _saved_as(f"{what}-{date.today()}{ending}") | {"content-length": str(size)}
    return StreamingResponse(content(), headers=headers, media_type="application/octet-stream")


async def _page(request: Request) -> Response:
    return page(request, "files")


async def _spreadsheet(request: Request) -> Response:
    separator = listing.separator_for(language_of(request))
    table = await read_store(request, lambda store: listing.as_csv(store.history.all(), separator))
    return Response(table, headers=_saved_as(f"games-{date.today()}.csv"), media_type="text/csv")


async def _record(request: Request) -> Response:
    match = await read_store(request, partial(saved_game, request))
    headers = _saved_as(f"game-{match.id}.txt")
    return Response(record.write(match.record), headers=headers, media_type="text/plain")


async def _picture(request: Request) -> Response:
    match = await read_store(request, partial(saved_game, request))
    path = pictures.path_of(folder_of(request), match.id)
    if not path.is_file():
        raise HTTPException(404)
    return Response(path.read_bytes(), headers=_saved_as(path.name), media_type="image/png")


async def _records(request: Request) -> Response:
    folder = folder_of(request)

    def make(path: Path) -> None:
        with Store(folder, read_only=True) as store, ZipFile(path, "w", ZIP_DEFLATED) as archive:
            for name, text in transfer.records(store, store.history.all()):
                archive.writestr(name, text)

    return await _made(request, "records", ".zip", make)


async def _backup(request: Request) -> Response:
    make = partial(backups.write, folder_of(request), leaves_card=True)
    return await _made(request, "backup", ".db", make)


async def _receive(request: Request, path: Path, most: int) -> Path:
    with path.open("wb") as file:
        async for piece in pieces(request, most):
            if shutil.disk_usage(path.parent).free < _ROOM_FOR_MOVES:
                raise Refused(507, msg("The device has no room for this file"))
            await asyncio.to_thread(file.write, piece)
    return path


async def _import(request: Request) -> Response:
    folder, say = folder_of(request), language_of(request).say
    name = Path(tidy(request.query_params.get("name", ""))).name[-50:].lstrip(".") or "file"
    async with _workbench(request) as bench:
        file = await _receive(request, bench / name, limits.IMPORT_BYTES)
        got = await asyncio.to_thread(transfer.import_files, folder, [file])
    lines = [*((name, count) for count in got.counts), *got.notes[:_MOST_NOTES]]
    return JSONResponse({"lines": [say(joined(": ", *line)) for line in lines]})


async def _restore(request: Request) -> Response:
    offered, ctx = folder_of(request) / _OFFERED, bridge_of(request).ctx
    async with _workbench(request) as bench:
        file = await _receive(request, bench / "backup", limits.BACKUP_BYTES)
        try:
            await asyncio.to_thread(backups.describe, file)
        except StoreError:
            raise Refused(422, msg("That file is not a sound Tabletop Companion backup")) from None
        file.replace(offered)
    await on_main_thread(request, partial(_offer, ctx, offered))
    words = msg("Sent. Nothing changes until it is confirmed on the device")
    return JSONResponse({"lines": [language_of(request).say(words)]})


def _offer(ctx: Context, file: Path) -> None:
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
