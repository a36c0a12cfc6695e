"""Lets browsers cache static files for good, by changing their addresses when the files change."""

import hashlib
import mimetypes
from pathlib import Path
from urllib.parse import quote

from flask import Flask, Response, request


def install(app: Flask) -> None:
    """Give templates `static_url`, and `release`, the hash of all the static files that it adds."""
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

    def static_url(filename: str) -> str:
        # A board has a dozen of these, and `url_for` is slow enough for that to show.
        return f"{quote(request.script_root)}{app.static_url_path}/{filename}?v={release}"

    app.jinja_env.globals.update(release=release, static_url=static_url)
