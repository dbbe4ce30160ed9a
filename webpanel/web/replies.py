"""Replies: JSON, failures, and the headers that all of them carry."""

import io
import logging
import os
import re
from pathlib import Path
from typing import Any

import msgspec
from flask import Response, g, render_template, request, send_file
from werkzeug.exceptions import HTTPException, RequestedRangeNotSatisfiable

from webpanel.actions import Attachment
from webpanel.bridges.errors import BadReply, Busy, NeverRan, OutcomeUnknown
from webpanel.core.errors import BadInput, Cancelled, Failure, Forbidden, NotFound, Overloaded, Refused, StorageError
from webpanel.features.jobs.jobs import Job
from webpanel.sharing.guest_words import worded_for
from webpanel.system.disk import open_movable
from webpanel.web.dispatch import from_htmx

log = logging.getLogger(__name__)

STATUSES: dict[type, int] = {
    BadInput: 400,
    Forbidden: 403,
    NotFound: 404,
    Refused: 409,
    Busy: 409,
    Cancelled: 409,
    Overloaded: 429,
    BadReply: 502,
    NeverRan: 503,
    OutcomeUnknown: 504,
    StorageError: 507,
    Failure: 500,
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
        "media-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Not no-referrer, which turns Origin into "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def as_json(content: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, mimetype="application/json")


def as_file(attachment: Attachment) -> Response:
    content, media_type, name = attachment.content, attachment.media_type, attachment.name
    if isinstance(content, bytes | Path):
        # A browser keeps a paused video's request open, which on Windows would stop a rename.
        source = io.BytesIO(content) if isinstance(content, bytes) else open_movable(content)
        # To whoever bounds downloads, bytes that are sent as a file would look like one on disk.
        g.reply_memory = len(content) if isinstance(content, bytes) else 0
        shown = media_type.startswith(("image/", "video/"))
        name = name and re.sub(r"[\x00-\x1f]", "_", name)
        response = send_file(source, media_type, bool(name) and not shown, name, conditional=isinstance(content, bytes))
        response.headers["Cache-Control"] = "private, no-cache"
        return response if isinstance(content, bytes) else _in_ranges(response, os.fstat(source.fileno()))
    response = Response(content, mimetype=media_type)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _in_ranges(response: Response, facts: os.stat_result) -> Response:
    """What `send_file` does for a path, but not for an open file."""
    response.content_length = facts.st_size
    response.set_etag(f"{facts.st_ino}-{facts.st_mtime_ns}-{facts.st_size}")
    try:
        response.make_conditional(request, accept_ranges=True, complete_length=facts.st_size)
    except RequestedRangeNotSatisfiable:
        response.close()
        raise
    return response


def as_reply(result: Any) -> Response:
    if isinstance(result, Job):
        return as_json({"job": result.progress}, 202)
    return as_file(result) if isinstance(result, Attachment) else as_json(result)


def describe(error: BaseException) -> tuple[int, dict[str, Any]]:
    if isinstance(error, Failure):
        status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
        details = {} if error.details is None else {"details": error.details}
        message = worded_for(g.caller, str(error)) if "caller" in g else str(error)
        return status, {"code": error.code, "message": message, **details}
    if isinstance(error, FileNotFoundError | PermissionError):
        return 404, {"code": "not-found", "message": "The file has just been moved, or cannot be read. Look again."}
    if isinstance(error, HTTPException) and error.code == 404:
        return 404, {"code": "not-found", "message": "There is no such page. Check the address."}
    if isinstance(error, HTTPException):
        return error.code or 500, {"code": error.name.lower().replace(" ", "-"), "message": error.description}
    log.error("A request failed", exc_info=error)
    return 500, {"code": "internal", "message": "The panel has a bug here. Its terminal shows the details to report."}


def failure(error: Exception) -> Response:
    status, problem = describe(error)
    if isinstance(error, RequestedRangeNotSatisfiable):
        return Response(status=status, headers={"Content-Range": f"bytes */{error.length}"})
    if from_htmx():
        return Response(render_template("fragments/problem.html", **problem), status)
    if request.is_json or request.path.startswith(("/api/", "/ws/")):
        return as_json({"error": problem}, status)
    return Response(render_template("problem.html", status=status, **problem), status)


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
