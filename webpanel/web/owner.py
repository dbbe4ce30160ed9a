"""The routes that exist on the owner's listener alone."""

from typing import Annotated

from flask import Blueprint, Response, render_template, request, url_for
from htmx_flask import make_response
from msgspec import Meta, Struct

from webpanel.actions import ACTIONS, parse
from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, NotFound
from webpanel.discovery import choosing
from webpanel.discovery.diagnose import diagnose
from webpanel.system.paths import path_of
from webpanel.web.access import needs
from webpanel.web.api import summary
from webpanel.web.dispatch import json_body, perform, registry, text_arguments
from webpanel.web.pages import editor_page
from webpanel.web.replies import as_json, as_reply

owner = Blueprint("owner", __name__)


class NewProject(Struct, forbid_unknown_fields=True):
    path: Annotated[str, Meta(min_length=1, max_length=4096)]


class Checking(Struct, forbid_unknown_fields=True):
    check: bool = False


@owner.post("/api/editors")
@needs(Role.OWNER)
def add() -> Response:
    return summary(registry().add(path_of(parse(json_body(), NewProject).path)))


@owner.get("/api/projects")
@needs(Role.OWNER)
def projects() -> Response:
    return as_json(choosing.running(registry(), parse(text_arguments(), choosing.WantedEditor, from_text=True)))


@owner.get("/api/project")
@needs(Role.OWNER)
def project() -> Response:
    return as_json(
        choosing.chosen(registry(), parse(text_arguments(), choosing.WantedEditor, from_text=True)).summary()
    )


@owner.post("/projects")
@needs(Role.OWNER)
def add_from_page() -> Response:
    # Windows's "Copy as path" adds the quotes.
    typed = request.form.get("path", "").strip().strip('"')
    if not typed:
        raise BadInput("Give the folder that holds Assets and ProjectSettings.")
    editor = registry().add(path_of(typed))
    response: Response = make_response("", redirect=url_for("pages.editor", id=editor.id))
    return response


@owner.post("/api/demo")
@needs(Role.OWNER)
def demo() -> Response:
    return summary(registry().start_demo())


@owner.delete("/api/editors/<id>")
@needs(Role.OWNER)
def forget(id: str) -> Response:
    registry().forget(registry().get(id))
    return Response(status=204)


@owner.post("/api/editors/<id>/tools/<name>")
@needs(Role.OWNER)
def call_tool(id: str, name: str) -> Response:
    # A job's thread would add a quarter to a quick call, for a caller that waits to the end anyway.
    given = {"job": "wait" in request.args, **text_arguments(), "name": name, "arguments": json_body()}
    return as_reply(perform(ACTIONS["call"], registry().get(id), given, from_text=True))


@owner.get("/editors/<id>/<any(tests, code, debug, tools, activity):page>")
@needs(Role.OWNER, "cookie")
def owner_page(id: str, page: str) -> str:
    return editor_page(f"{page}.html", registry().get(id))


@owner.get("/editors/<id>/thumbnail")
@needs(Role.OWNER, "cookie")
def thumbnail(id: str) -> Response:
    frame = registry().get(id).frames.latest
    if frame is None:
        raise NotFound("There is no picture yet. Press Play.")
    return Response(frame.data, mimetype=frame.media_type)


@owner.get("/api/diagnose")
@needs(Role.OWNER)
def diagnosis() -> Response:
    return as_json(diagnose(registry(), check=parse(text_arguments(), Checking, from_text=True).check))


@owner.get("/diagnose")
@needs(Role.OWNER, "cookie")
def diagnose_page() -> str:
    return render_template("diagnose.html", diagnosis=diagnose(registry(), check=False))


@owner.get("/editors/<id>/play-check")
@needs(Role.OWNER)
def play_check(id: str) -> str:
    editor = registry().get(id)
    job = next((job for job in editor.jobs.all if job.progress.kind == "play-check"), None)
    return render_template("parts/play_check.html", id=id, job=job and job.progress, result=job and job.result)


@owner.post("/diagnose")
@needs(Role.OWNER)
def self_check() -> str:
    return render_template("fragments/diagnosis.html", diagnosis=diagnose(registry(), check=True))
