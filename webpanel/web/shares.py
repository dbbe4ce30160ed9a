"""The owner's routes for making and ending share links."""

from typing import Annotated, Any, Literal

from flask import Blueprint, Response, current_app, render_template
from msgspec import Meta, Struct

from webpanel.actions import parse
from webpanel.core.callers import Role
from webpanel.sharing.guest import ShareLink
from webpanel.sharing.rights import shared
from webpanel.web.access import needs
from webpanel.web.dispatch import json_body, registry
from webpanel.web.guests.listener import GuestListener
from webpanel.web.replies import as_json

share_links = Blueprint("share_links", __name__)


class NewShare(Struct, forbid_unknown_fields=True):
    editor: str
    role: Literal["watch", "play"]
    hours: Annotated[float, Meta(gt=0, le=168)] = 8
    address: str | None = None
    label: Annotated[str, Meta(max_length=60)] = ""


def listener() -> GuestListener:
    found: GuestListener = current_app.extensions["guests"]
    return found


def described(share: ShareLink) -> dict[str, Any]:
    urls = listener().urls(share)
    facts = {"editor": share.editor, "role": share.role.name.lower(), "expires": share.expires}
    people = shared(registry().get(share.editor)).presence.names_on(share)
    return {
        "id": share.id,
        "label": share.label,
        "people": people,
        "url": next(iter(urls), None),
        "urls": urls,
        **facts,
    }


@share_links.get("/api/addresses")
@needs(Role.OWNER)
def addresses() -> Response:
    return as_json({"addresses": listener().choices()})


@share_links.get("/api/shares")
@needs(Role.OWNER)
def shares() -> Response:
    return as_json({"shares": [described(share) for share in listener().links.live]})


@share_links.post("/api/shares")
@needs(Role.OWNER)
def share() -> Response:
    wanted = parse(json_body(), NewShare)
    editor, role = registry().get(wanted.editor), Role[wanted.role.upper()]
    made = listener().share(editor, role, wanted.hours * 3600, wanted.address, wanted.label.strip())
    return as_json(described(made))


@share_links.delete("/api/shares/<id>")
@needs(Role.OWNER)
def revoke(id: str) -> Response:
    listener().links.revoke(id)
    return as_json({"id": id})


@share_links.get("/editors/<id>/shares")
@needs(Role.OWNER)
def share_dialog(id: str) -> str:
    import segno

    def code_for(url: str) -> str:
        code: str = segno.make_qr(url, error="l").svg_inline(omitsize=True, border=3, light="#fff", title="QR code")
        return code

    links = [described(share) for share in listener().links.live if share.editor == id]
    return render_template("fragments/shares.html", links=links, choices=listener().choices(), code_for=code_for)
