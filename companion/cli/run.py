"""`companion run`: the touchscreen."""

import argparse
import logging
import signal
from contextlib import closing, suppress

from companion import settings
from companion.cli import options
from companion.errors import StoreError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=options.screen_size, metavar="WxH", help="the window's size")
    parser.add_argument(
        "--rotate", type=int, choices=(0, 90, 180, 270), help="turn the picture clockwise"
    )
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    options.add_data_dir(parser)
    options.add_config(parser)


def run(args: argparse.Namespace) -> int:
    from companion.cli.hardware import Hardware
    from companion.store import Store
    from display import window
    from display.app import App
    from display.context import Context, Notice
    from display.loop import Loop

    logging.basicConfig(level=logging.INFO, format="%(message)s")
    folder, file, fault = options.data_dir(args), settings.find(args.config), ""
    try:
        chosen = settings.load(file)
    except settings.SettingsError as error:
        chosen, fault = settings.Settings(), f"Using the default settings. {error}"
        logging.error("%s", fault)
    surface = window.open_window(
        args.size or chosen.display.size, args.fullscreen or chosen.display.fullscreen
    )
    rule_folders = (folder / "rules", *([file.parent / "rules"] if file else []))
    with (
        Store(folder, patience=0.25) as store,
        closing(Hardware(chosen, drive_outputs=not fault)) as hardware,
    ):
        ctx = Context(store, hardware, chosen, rule_folders=rule_folders)
        ctx.rotation = window.rotation_for(
            surface.get_size(),
            args.rotate,
            store.preferences.get("rotation"),
            chosen.display.rotate,
        )
        loop = Loop(App(ctx), surface)
        if fault:
            ctx.tell(Notice(fault, "refusal", None))
        signal.signal(signal.SIGTERM, lambda *_: setattr(loop, "running", False))
        loop.run()
        if ctx.match:
            with suppress(StoreError):  # only the running clock is at stake
                ctx.match.keep_draft(ctx.match.draft)
    return 0
