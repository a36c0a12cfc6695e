"""`parlour serve`: the server for a home or a classroom. It is gevent's, which runs anywhere."""

import errno
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from app.cli._shared import NumberOption
from app.common.errors import CannotStart

if TYPE_CHECKING:
    from flask import Flask
    from gevent.pywsgi import WSGIServer

_LONGEST_SILENCE = 120  # seconds, after which a phone that has gone no longer keeps its connection
_PORT = 8021  # not 5000, which macOS keeps for AirPlay
_EVERY_ADDRESS = "0.0.0.0"


@click.command()
@click.option("--port", type=NumberOption(0, 65535), default=_PORT, help="0 picks a free one.")
@click.option("--lan", is_flag=True, help="Let other devices on this network join from the start.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(port: int, lan: bool, no_browser: bool) -> None:
    """Serve the games until Ctrl-C."""
    # These are imported here, so that the other commands start quickly, and are not patched.
    from gevent import monkey

    monkey.patch_all()

    import logging
    import threading
    import webbrowser

    import gevent

    from app.common.network import Door
    from app.factory import create_app
    from app.settings import Settings
    from app.warming import warm_up
    from app.web.lan import install as install_door

    # Whoever runs this is a player. Show them real trouble, not each new table or busy moment.
    logging.getLogger("app").setLevel(logging.WARNING)

    settings = Settings.from_environment()
    with _listen(_EVERY_ADDRESS if lan else "127.0.0.1", port) as listener:
        app, port = create_app(settings), listener.getsockname()[1]

        def let_others_in() -> None:
            # A second server for the same app, so that no page which is open now is cut off.
            _server(app, _listen_beside(listener)).start()
            with suppress(OSError):  # the terminal may have been closed
                _announce_to_lan(port, settings.public_url)

        install_door(app, door := Door(let_others_in, is_open=lan))
        _server(app, listener).start()
        address = f"http://localhost:{port}/"
        click.echo(f"Parlour is at {address}")
        if lan:
            _announce_to_lan(port, settings.public_url)
        elif door.had_guests and not (settings.proxies or settings.public_url):
            click.echo(
                "Other devices cannot reach it until you press "
                '"Let other devices join" on the home page.'
            )
        if not no_browser:
            gevent.spawn(webbrowser.open, address)
        gevent.spawn(warm_up, app)  # while the browser opens
        stopping = threading.Event()
        for each in signal.SIGINT, signal.SIGTERM:
            gevent.signal_handler(each, stopping.set)
        click.echo("Press Ctrl-C to stop.")
        stopping.wait()
    click.echo("\nStopped. Your games are saved.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        _require_silence(port)
        return socket.create_server((host, port), backlog=1024)
    except OSError as problem:
        if problem.errno == errno.EADDRINUSE:
            reason = f"Port {port} is already in use, perhaps by another Parlour."
        else:
            reason = f"Cannot listen on port {port} ({os.strerror(problem.errno or 0)})."
        raise CannotStart(
            f"{reason} Choose another with --port, or `make run PORT=8022`."
        ) from None


def _require_silence(port: int) -> None:
    """Windows and macOS let one server have a port on loopback, and another on every address."""
    with socket.socket() as probe:
        probe.settimeout(0.2)  # Windows takes two seconds to say that nothing is there
        if port and probe.connect_ex(("127.0.0.1", port)) == 0:
            raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))


def _listen_beside(loopback: socket.socket) -> socket.socket:
    """Listen on every address, at the port that `loopback` is already using."""
    # Linux allows that only if both sockets agree to share the port. Agreeing any earlier would
    # let a second Parlour start on it.
    must_share = sys.platform == "linux"
    if must_share:
        loopback.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    port = loopback.getsockname()[1]
    return socket.create_server((_EVERY_ADDRESS, port), backlog=1024, reuse_port=must_share)


def _server(app: "Flask", listener: socket.socket) -> "WSGIServer":
    """Gevent's web server, ready to start on a socket."""
    from gevent.pywsgi import WSGIServer

    from app.common.connections import allow_connections, most_held
    from app.web.following import holding_of

    class Server(WSGIServer):
        def handle(self, sock: Any, address: Any) -> None:
            # It sends a page's head and its body apart, and the second must not wait for a reply.
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.settimeout(_LONGEST_SILENCE)
            super().handle(sock, address)

    connections = allow_connections()
    holding_of(app).most = most_held(connections)
    # Its logs would quote requests, and an address can hold a key. Flask logs our own faults.
    environ = {"SERVER_NAME": listener.getsockname()[0]}
    return Server(listener, app, spawn=connections, log=None, error_log=None, environ=environ)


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
