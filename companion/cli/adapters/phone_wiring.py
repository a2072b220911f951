"""Connecting the panel's switch for phones, without loading the server until it is needed."""

import logging
from functools import partial
from pathlib import Path
from socket import socket

from companion.device.phone_settings import EVERYWHERE, USUAL_PORT
from companion.errors import CompanionError
from display.context import Context, Notice
from display.phone_switch import Network, PhoneSwitch, Serving
from drivers import service


def attach(ctx: Context, folder: Path, asked: tuple[str, int] | None) -> PhoneSwitch:
    """Give `ctx` its switch. Start serving if an address is `asked` for, or phones were left on."""
    address = asked or (EVERYWHERE, USUAL_PORT)
    ctx.phones = phones = PhoneSwitch(folder, partial(serve, ctx), _network, address)
    try:
        if asked or phones.settings.on:
            phones.start()
    except CompanionError as error:
        if asked and not service.is_service():
            raise
        logging.error("%s", error)
        ctx.tell(Notice(error.message, "refusal", None))
    if asked and phones.serving:
        print(phones.link, flush=True)
    return phones


def serve(ctx: Context, listener: socket, host: str, key: str) -> Serving:
    """Return a bridge to the phones, which will run the server on this socket."""
    from display.phones.bridge import Bridge

    def run(bridge: Bridge) -> None:
        from display.phones import server  # on its own thread, after the panel's first frame

        server.run(bridge)

    return Bridge(ctx, listener, host, key, run)


def _network() -> Network:
    from companion.cli.adapters.network import OwnerNetwork

    return OwnerNetwork(ours=service.is_service())
