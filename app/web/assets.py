"""Lets browsers cache static files for good, by changing their addresses when the files change."""

import hashlib
import mimetypes
from functools import partial
from pathlib import Path
from urllib.parse import quote

from flask import Flask, Response, request
from markupsafe import Markup

from app.web.templating import remembered

_STYLE_SHEET = '<link rel="stylesheet" href="{}">'
_SCRIPT = '<script src="{}" defer></script>'


def install(app: Flask) -> None:
    """Give templates `static_url`, `styles`, `script`, and `release`: the hash of all the files."""
    files = sorted(Path(str(app.static_folder)).glob("*.*"))
    release = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:10]
    # On Windows, Python reads MIME types from the registry, which may call these plain text.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    mimetypes.add_type("application/json", ".json")

    @app.after_request
    def cache_for_good(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code < 400:
            if request.args.get("v") == release:
                response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
            else:
                # During an upgrade, a page from a newer server may ask this one for its files.
                # Our older copy must not be kept under the newer address.
                response.headers["Cache-Control"] = "no-cache"
        return response

    def addresses(*filenames: str) -> list[str]:
        folder = f"{quote(request.script_root)}{app.static_url_path}"
        return [f"{folder}/{filename}?v={release}" for filename in filenames]

    def tags(tag: str, extension: str, *names: str) -> Markup:
        return Markup("".join(map(tag.format, addresses(*(name + extension for name in names)))))

    app.jinja_env.globals.update(
        release=release,
        static_url=lambda filename: addresses(filename)[0],
        styles=partial(remembered, tags, _STYLE_SHEET, ".css"),
        script=partial(remembered, tags, _SCRIPT, ".js"),
    )
