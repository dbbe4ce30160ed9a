"""The app factories: one for the owner's listener, and a smaller one for the guests'."""

import mimetypes
import threading
from base64 import b64encode
from functools import partial
from pathlib import Path

from flask import Flask
from htmx_flask import Htmx
from jinja2 import StrictUndefined

from webpanel.actions import ACTIONS
from webpanel.bridges.finders import label_of
from webpanel.discovery.registry import Registry
from webpanel.sharing.share_links import ShareLinks
from webpanel.system import focus
from webpanel.web import access, replies, times
from webpanel.web.admission import Admission, GuestAdmission, OwnerAdmission
from webpanel.web.api import api
from webpanel.web.dispatch import WaitingRequests
from webpanel.web.guests.downloads import Downloads
from webpanel.web.guests.listener import GuestListener, ShareOptions
from webpanel.web.guests.scrubbing import scrub_reply
from webpanel.web.outline import outline
from webpanel.web.owner import owner
from webpanel.web.pages import pages
from webpanel.web.server import GUEST_LIMITS, OWNER_LIMITS, Limits
from webpanel.web.shares import share_links
from webpanel.web.sockets.routes import owner_sockets, sockets

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the pages inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


def create_app(registry: Registry, sharing: ShareOptions) -> Flask:
    app = _common(registry, OwnerAdmission(registry.token), OWNER_LIMITS)
    links = ShareLinks(registry.token, registry.removed)
    app.extensions["guests"] = GuestListener(links, sharing, partial(create_guest_app, registry, links, sharing.names))
    for blueprint in (owner, share_links, owner_sockets):
        app.register_blueprint(blueprint)
    return app


def create_guest_app(registry: Registry, links: ShareLinks, names: tuple[str, ...], authority: str) -> Flask:
    app = _common(registry, GuestAdmission(links, authority, names), GUEST_LIMITS)
    # Flask runs these last first.
    app.after_request(Downloads(GUEST_LIMITS).bound)
    app.after_request(scrub_reply)
    return app


def _common(registry: Registry, admission: Admission, limits: Limits) -> Flask:
    # Windows takes these from its registry, where they are often wrong.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)

    app = Flask(__name__, template_folder=ASSETS / "templates", static_folder=ASSETS / "static")
    waiting = WaitingRequests(limits.waiting, limits.waiting_per_editor)
    app.extensions.update(registry=registry, admission=admission, waiting=waiting)
    app.config.update(
        MAX_CONTENT_LENGTH=limits.body_bytes,
        SOCK_SERVER_OPTIONS={
            "subprotocols": ["webpanel"],
            "ping_interval": 10,
            "max_message_size": 16_384,
            "thread_class": partial(threading.Thread, daemon=True),
        },
    )
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        focus_unavailable=focus.UNAVAILABLE,
        outline=outline,
        may=lambda action: access.caller().role >= ACTIONS[action].role,
    )
    app.jinja_env.filters.update(
        bridge_label=label_of,
        base64=lambda data: b64encode(data).decode(),
        when=times.when,
        clock=times.clock,
        tooltip=times.tooltip,
        minutes=lambda seconds: f"{round(seconds) // 60}:{round(seconds) % 60:02}",
    )
    Htmx(app)
    app.before_request(access.check_request)
    app.after_request(replies.add_headers)
    app.register_error_handler(Exception, replies.failure)
    for blueprint in (api, pages, sockets):
        app.register_blueprint(blueprint)
    return app
