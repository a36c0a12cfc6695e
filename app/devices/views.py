"""My devices: being the same person on a second device, and ceasing to be."""

import re

from flask import (
    Blueprint,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from app.classes.views.access import teaching
from app.classes.views.joining import teachers_link
from app.common import codes
from app.common.errors import BadLink, Refusal
from app.common.tokens import new_token
from app.db.people import links_of
from app.devices.service import accept, offer_of
from app.devices.store import LINK_LIFE, Devices, PrivateLink, code_of
from app.tables.model.kind import NO_SUCH_BUTTON
from app.tables.views.access import service
from app.web import calendar, identity, limits
from app.web.context import database, person, time_now
from app.web.following import Following, when_changed
from app.web.invitation import invitation_at
from app.web.wording import flash
from parlour.messages import Message, _

blueprint = Blueprint("devices", __name__, url_prefix="/devices")

_NOT_PAGES = (None, "static", "health.health")


@blueprint.before_app_request
def tell_if_signed_out() -> None:
    """The cookie remembers being linked, so that a device can be told why its tables have gone."""
    is_for_a_page = request.method == "GET" and request.endpoint not in _NOT_PAGES
    if not (is_for_a_page and identity.may_be_linked()):
        return
    is_linked = person() != identity.device()
    if is_linked != session.get("is_linked", False):
        session["is_linked"] = is_linked
        if not is_linked:
            flash(_("This device has been signed out. To get your games back, link it again."))


def to_link_named_in(typed: str) -> ResponseReturnValue | None:
    """Go to the private link that was pasted, or whose code was typed, if there is one."""
    if pasted := re.search(r"/devices/accept/?\?\S*?\bkey=(\w+)", typed, re.IGNORECASE):
        return redirect(url_for("devices.offer", key=pasted[1].lower()), 303)
    code = codes.find(typed)
    if code is None or Devices(database()).link(code) is None:
        return None
    _stop_guessing(code)
    return redirect(url_for("devices.offer", key=code), 303)


@blueprint.get("")
def page() -> str:
    """How many devices are this person, and any link that this one has just made."""
    key, link, following = session.get("link", ""), None, None
    if made := when_changed(lambda: _usable_link(key), _stamp_of):
        link = invitation_at(url_for(".offer", key=key))._replace(code=codes.spoken(code_of(key)))
        following = Following(_stamp_of(made), [links_of(person())], made.made_at + LINK_LIFE + 1)
    return render_template(
        "devices/devices.html",
        link=link,
        following=following,
        devices=Devices(database()).count(person()),
        classes=[(each, teachers_link(each)) for each in teaching().classes.taught_by(person())],
    )


@blueprint.post("")
def change() -> ResponseReturnValue:
    """Make a link, make this device forget, or sign the others out."""
    devices = Devices(database())
    match request.form.get("action"):
        case "link":
            limits.spend(limits.PRIVATE_LINKS)
            key, who = new_token(), person()
            devices.add_link(key, identity.linkable_device(who), who, time_now())
            session["link"] = key
        case "forget":
            taught = {each.code for each in teaching().classes.taught_by(person())}
            if not taught <= set(request.form.getlist("class")):  # the page is older than a class
                return redirect(url_for(".page", forgetting=1, _anchor="forgetting"), 303)
            devices.forget(identity.device(), person())
            identity.forget()
            flash(_("This device has forgotten you. Whoever uses it next starts afresh."))
            return redirect(url_for("home.index"), 303)
        case "sign-out":
            devices.sign_out_others(identity.device(), person())
            flash(_("Your other devices have been signed out."))
        case "accept":
            return _accept(request.form.get("key", ""))
        case _:
            flash(NO_SUCH_BUTTON)
    return redirect(url_for(".page"), 303)


@blueprint.get("/accept")
def offer() -> ResponseReturnValue:
    """Say what accepting a link would do. Opening one changes nothing: apps preview links."""
    key = (request.form or request.args).get("key", "")
    _stop_guessing(key)
    return _offer_page(key)


def _usable_link(key: str) -> PrivateLink | None:
    link = Devices(database()).link(key) if key else None
    return link if link and link.is_usable(time_now()) else None


def _stamp_of(link: PrivateLink | None) -> str:
    return "unused" if link else "gone"


def _stop_guessing(key: str) -> None:
    limits.stop_guessing(unless=lambda: key == session.get("link"))


def _accept(key: str) -> ResponseReturnValue:
    _stop_guessing(key)
    today = calendar.today().toordinal()
    identity.mark_as_maybe_linked()
    try:
        accept(service().store, key, identity.device(), person(), time_now(), today)
    except Refusal as refusal:
        return _offer_page(key, refusal.message)
    flash(_("This device is linked. Your tables and your progress are now on both."))
    return redirect(url_for("home.index"), 303)


def _offer_page(key: str, error: Message | str | None = None) -> ResponseReturnValue:
    try:
        offered = offer_of(service().store, key, person(), time_now())
    except BadLink as bad:
        limits.count_wrong_code(key)
        page, status = render_template("devices/bad_link.html", reason=bad.message), 404
    else:
        # Done now, so that the device is linked even if the answer to Accept is lost.
        identity.mark_as_maybe_linked()
        page = render_template("devices/accept.html", offer=offered, key=key, error=error)
        status = 422 if error else 200
    response = make_response(page, status)
    # The key is in this page's address, which must not be passed on as anyone's referrer.
    response.headers["Referrer-Policy"] = "strict-origin"
    response.headers["Cache-Control"] = "no-store"
    return response
