"""Static files, cached for good under addresses that change whenever they do."""

import hashlib
import mimetypes
from pathlib import Path

from flask import Flask, Response, request, url_for


def install(app: Flask) -> None:
    """Give templates `asset(name)` and `release`, a fingerprint of all the static files."""
    files = sorted(Path(str(app.static_folder)).glob("*.*"))
    release = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:10]
    # Windows takes types from its registry, which can call these plain text.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")

    def asset(name: str) -> str:
        return url_for("static", filename=name, v=release)

    @app.after_request
    def cache_for_good(response: Response) -> Response:
        # Only under our own fingerprint: during an upgrade, another host's may be asked of us.
        if request.endpoint == "static" and response.status_code < 400:
            ours = request.args.get("v") == release
            lifetime = "public, max-age=31536000, immutable" if ours else "no-cache"
            response.headers["Cache-Control"] = lifetime
        return response

    app.jinja_env.globals.update(asset=asset, release=release)
