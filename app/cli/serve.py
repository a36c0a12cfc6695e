"""`parlour serve`: the server for a home or a classroom. It uses waitress, which runs anywhere."""

import errno
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from wsgiref.types import WSGIApplication

import click

from app.cli._shared import NumberOption
from app.common.errors import CannotStart

_PORT = 8021  # not 5000, which macOS keeps for AirPlay
_EVERY_ADDRESS = "0.0.0.0"


@click.command()
@click.option("--port", type=NumberOption(0, 65535), default=_PORT, help="0 picks a free one.")
@click.option("--lan", is_flag=True, help="Let other devices on this network join from the start.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(port: int, lan: bool, no_browser: bool) -> None:
    """Serve the games until Ctrl-C."""
    # These are imported here, so that the other commands start quickly.
    import logging
    import threading
    import webbrowser

    from app.common.network import Door
    from app.factory import create_app
    from app.settings import Settings
    from app.web.lan import install as install_door

    # Whoever runs this is a player. Show them real trouble, not each new table or busy moment.
    logging.getLogger("app").setLevel(logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    settings = Settings.from_environment()
    with _listen(_EVERY_ADDRESS if lan else "127.0.0.1", port) as listener:
        app, port = create_app(settings), listener.getsockname()[1]

        def let_others_in() -> None:
            # A second server for the same app, so that no page which is open now is cut off.
            threading.Thread(target=_server(app, _listen_beside(listener)), daemon=True).start()
            with suppress(OSError):  # the terminal may have been closed
                _announce_to_lan(port, settings.public_url)

        install_door(app, Door(let_others_in, is_open=lan))
        run = _server(app, listener)
        address = f"http://localhost:{port}/"
        click.echo(f"Parlour is at {address}")
        if lan:
            _announce_to_lan(port, settings.public_url)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so `kill` acts like Ctrl-C
        with suppress(KeyboardInterrupt):
            click.echo("Press Ctrl-C to stop.")
            run()
    click.echo("\nStopped. Your games are saved.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as problem:
        if problem.errno == errno.EADDRINUSE:
            reason = f"Port {port} is already in use, perhaps by another Parlour."
        else:
            reason = f"Cannot listen on port {port} ({os.strerror(problem.errno or 0)})."
        raise CannotStart(
            f"{reason} Choose another with --port, or `make run PORT=8022`."
        ) from None


def _listen_beside(loopback: socket.socket) -> socket.socket:
    """Listen on every address, at the port that `loopback` is already using."""
    # Linux allows that only if both sockets agree to share the port. Agreeing any earlier would
    # let a second Parlour start on it.
    must_share = sys.platform == "linux"
    if must_share:
        loopback.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    port = loopback.getsockname()[1]
    return socket.create_server((_EVERY_ADDRESS, port), backlog=1024, reuse_port=must_share)


def _server(app: WSGIApplication, listener: socket.socket) -> Callable[[], None]:
    """Set waitress up on a socket, and give the function that runs it."""
    from waitress.server import create_server

    return create_server(
        app,
        sockets=[listener],
        server_name=listener.getsockname()[0],
        threads=8,
        # A phone may open six connections. Windows can watch no more than 512 at once.
        connection_limit=500 if sys.platform == "win32" else _most_connections(),
        asyncore_use_poll=True,  # select() cannot watch a file numbered above 1023
        # Well above Flask's limit, so that a form that is too large gets our own error page.
        max_request_body_size=32 * 2**20,
        clear_untrusted_proxy_headers=False,  # PARLOUR_PROXIES decides whether they count
    ).run


def _most_connections() -> int:
    """How many connections we can hold, once we have asked the system for more open files.

    Each connection is an open file, and the 256 that macOS allows at first are too few for a class.
    """
    import resource

    with suppress(ValueError, OSError):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    open_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return min(1000, open_files - 64)  # leave some for the database and the templates


def _announce_to_lan(port: int, public_url: str | None) -> None:
    """Print the address that other devices should open, and a QR code of it."""
    import segno

    from app.common.network import lan_addresses

    urls = [public_url] if public_url else [f"http://{ip}:{port}/" for ip in lan_addresses()]
    if not urls:
        click.echo("This machine is not on a network yet, so other devices cannot reach it.")
        return
    click.echo(f"Other devices on this network: {urls[0]}")
    with suppress(UnicodeEncodeError):  # an old console cannot draw the blocks
        segno.make_qr(urls[0]).terminal(compact=True, border=2)
    if urls[1:]:
        click.echo(f"If that does not answer, try: {' '.join(urls[1:])}")
