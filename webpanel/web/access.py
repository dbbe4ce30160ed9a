"""Who may ask: the Host and Origin checks, signing in, tokens and roles.

Browsers send a cookie to every port of a host, so another server there can learn ours. The cookie therefore opens
pages only. Actions and sockets also need a key that is handed over once, at sign-in, and kept by our origin alone.
"""

import hmac
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NoReturn, TypeVar

from flask import Flask, abort, current_app, g, redirect, request, url_for
from werkzeug.wrappers import Response

from webpanel.core.callers import Caller, Interface, Role
from webpanel.web.admission import Admission, Grant

KEY_HEADER = "X-Webpanel-Key"
CLIENT_HEADER = "X-Webpanel-Client"  # whose held keys are whose
# For Activity alone: these give no rights.
USER_AGENTS: dict[str, Interface] = {"webpanel-cli": "cli", "webpanel-mcp": "mcp"}

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Gate:
    role: Role | None  # None for anyone
    proof: Literal["cookie", "key"] = "key"


def needs(role: Role, proof: Literal["cookie", "key"] = "key") -> Callable[[View], View]:
    """Every route has one. An action's own role is checked again, by the action table."""

    def mark(view: View) -> View:
        view.__dict__["gate"] = Gate(role, proof)
        return view

    return mark


def gate_of(app: Flask, endpoint: str) -> Gate | None:
    return (
        Gate(None) if endpoint.rpartition(".")[2] == "static" else getattr(app.view_functions[endpoint], "gate", None)
    )


def caller() -> Caller:
    found: Caller = g.caller
    return found


def is_still_admitted() -> bool:
    """For a request that lasts, as a socket's does."""
    return g.grant in current_app.extensions["admission"].grants()


def check_request() -> Response | None:
    admission: Admission = current_app.extensions["admission"]
    host = request.headers.get("Host", "").lower()
    _check_origin(admission.origins_for(host))
    unknown = Gate(Role.WATCH, "key" if request.path.startswith("/api/") else "cookie")
    gate = gate_of(current_app, request.endpoint) if request.endpoint else unknown
    if gate is None:
        abort(403, "This route declares no role, so nobody may use it.")
    if gate.role is None:
        return None
    port = re.search(r":(\d+)$", host)
    cookie = f"webpanel-{port[1] if port else 80}"
    if "token" in request.args and gate.proof == "cookie" and request.endpoint:
        return _sign_in(admission, cookie, request.endpoint)
    g.caller = who = _bearer(admission) or _browser(admission, cookie, gate) or _refuse(admission)
    if who.role < gate.role:
        abort(403, "Your link does not allow this. Ask the owner of this panel.")
    return None


def _check_origin(ours: list[str]) -> None:
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.lower() not in ours
    # Another port of this host counts as "same-site". A link from elsewhere may still open a page.
    linked = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if foreign or (request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not linked):
        abort(403, "Requests from other sites are refused. Use the panel's own page.")


def _sign_in(admission: Admission, cookie: str, endpoint: str) -> Response:
    grant = _grant_for(admission, request.args["token"])
    known = _session(admission, cookie)
    session = known[1] if known and known[0].token == grant.token else secrets.token_urlsafe(18)
    response = redirect(url_for(endpoint, **(request.view_args or {}), _anchor=f"key={_sign(grant, 'key', session)}"))
    value = f"{session}.{_sign(grant, 'cookie', session)}"
    response.set_cookie(cookie, value, max_age=admission.cookie_seconds, httponly=True, samesite="Lax")
    return response


def _bearer(admission: Admission) -> Caller | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    interface = USER_AGENTS.get(request.headers.get("User-Agent", ""), "api")
    g.grant = grant = _grant_for(admission, token.strip())
    return grant.admit("script", interface, request.headers.get(CLIENT_HEADER, "")[:64])


def _browser(admission: Admission, cookie: str, gate: Gate) -> Caller | None:
    # A browser's socket can carry no header of ours, so its key comes as the last subprotocol.
    key = request.headers.get(KEY_HEADER) or request.headers.get("Sec-WebSocket-Protocol", "").rpartition(",")[2]
    if known := _session(admission, cookie):
        grant, session = known
        if gate.proof == "cookie" or _same(key.strip(), _sign(grant, "key", session)):
            g.grant = grant
            return grant.admit(_sign(grant, "person", session)[:16])
    return None


def _grant_for(admission: Admission, token: str) -> Grant:
    grant = next((grant for grant in admission.grants() if _same(token, grant.token)), None)
    if grant is None:
        admission.saw_wrong_token()
        _refuse(admission)
    return grant


def _session(admission: Admission, cookie: str) -> tuple[Grant, str] | None:
    session, _, signature = request.cookies.get(cookie, "").partition(".")
    return next(((it, session) for it in admission.grants() if _same(signature, _sign(it, "cookie", session))), None)


def _refuse(admission: Admission) -> NoReturn:
    abort(401, admission.how_to_sign_in)


def _sign(grant: Grant, purpose: str, session: str) -> str:
    return hmac.new(grant.token.encode(), f"{purpose}:{session}".encode(), "sha256").hexdigest()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())
