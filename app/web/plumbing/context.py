"""What every view needs: the service, the settings, who is asking, and what the URL names."""

from typing import cast

from flask import Flask, current_app, g
from werkzeug.routing import BaseConverter

from app.service import Service
from app.settings import Settings
from app.table import codes
from app.table.kind import Kind
from app.web.plumbing import identity


class _CodeConverter(BaseConverter):
    def to_python(self, value: str) -> str:
        # Something that cannot be a code gets the same page as a code that no table has.
        return codes.read(value) or "-"


def install(app: Flask, service: Service, settings: Settings) -> None:
    """Attach the service and the settings, and teach URLs about kinds and codes."""

    class KindConverter(BaseConverter):
        regex = f"(?:{'|'.join(service.store.kinds)})"

        def to_python(self, value: str) -> Kind:
            return service.store.kinds[value]

        def to_url(self, value: Kind) -> str:
            return value.slug

    app.extensions["parlour.service"] = service
    app.extensions["parlour.settings"] = settings
    app.url_map.strict_slashes = False  # people add a slash to addresses that they type
    app.url_map.converters.update(kind=KindConverter, code=_CodeConverter)


def service() -> Service:
    """The app's service."""
    return cast(Service, current_app.extensions["parlour.service"])


def settings() -> Settings:
    """The app's settings."""
    return cast(Settings, current_app.extensions["parlour.settings"])


def person() -> str:
    """The id of whoever is asking, which their seats and their progress belong to."""
    if "person" not in g:
        device = identity.device()
        g.person = service().store.devices.person_of(device) if identity.may_be_linked() else device
    return cast(str, g.person)


def is_linked() -> bool:
    """Whether this person may be using another device too."""
    return person() != identity.device()
