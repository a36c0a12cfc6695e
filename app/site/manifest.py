"""The manifest, which tells a phone how to keep Parlour on its home screen."""

import json
from pathlib import Path

from flask import Blueprint, Response, current_app, request

from app.web.wording import language, say
from parlour.messages import _

blueprint = Blueprint("manifest", __name__)


@blueprint.before_app_request
def translated() -> Response | None:
    """Answer for the static file if its address names a language. Browsers send it no cookies."""
    if request.path != "/static/manifest.json" or "lang" not in request.args:
        return None
    manifest = json.loads(Path(str(current_app.static_folder), "manifest.json").read_bytes())
    manifest["lang"], manifest["dir"] = language().code, language().direction
    manifest["description"] = say(_("Pontoon and Shut the Box"))
    return Response(json.dumps(manifest, ensure_ascii=False), mimetype="application/json")
