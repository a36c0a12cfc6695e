"""Static files, cached for good under addresses that change whenever they do."""

import hashlib
import mimetypes
from pathlib import Path

from flask import Flask, Response, request


def install(app: Flask) -> None:
    """Give templates `release`, a fingerprint of all the static files, to send as `v`."""
    files = sorted(Path(str(app.static_folder)).glob("*.*"))
    release = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:10]
    # Windows takes types from its registry, which can call these plain text.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")

    @app.after_request
    def cache_for_good(response: Response) -> Response:
        # Only under our own fingerprint: during an upgrade, another host's may be asked of us.
        if request.endpoint == "static" and response.status_code < 400:
            ours = request.args.get("v") == release
            lifetime = "public, max-age=31536000, immutable" if ours else "no-cache"
            response.headers["Cache-Control"] = lifetime
        return response

    app.jinja_env.globals["release"] = release
