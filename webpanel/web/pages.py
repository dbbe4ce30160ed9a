"""The pages, and the fragments that htmx asks for."""

from flask import Blueprint, Response, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import TemplateNotFound

from webpanel.actions import ACTIONS
from webpanel.core.callers import Role
from webpanel.core.errors import NotFound
from webpanel.editor import Editor
from webpanel.outputs.report import VIEWER, embedded
from webpanel.sharing.rights import only_editor
from webpanel.web import views
from webpanel.web.access import caller, needs
from webpanel.web.dispatch import action_named, editor_at, json_body, perform, registry, rights, text_arguments
from webpanel.web.replies import as_file

pages = Blueprint("pages", __name__, static_folder=VIEWER, static_url_path="/viewer")

# An action's fragment is the template of its name, with _ for -. These use another's.
SHARED = {
    "object": "inspector",
    "resize-view": "view_size",
    "reset-view": "view_size",
    "switch-view": "view_switched",
    "capture-window": "windows",
    "files": "gallery",
    "trash": "gallery",
}
# What img, video and download links fetch. They can carry the cookie, but not the key.
MEDIA = {"file", "thumbnail", "trash-thumbnail", "report-video", "zip"}


def editor_page(template: str, editor: Editor, **more: object) -> str:
    allowed, others = rights(editor), [] if only_editor(caller()) else registry().editors
    return render_template(
        template,
        me=views.visitor(allowed),
        editor=views.project(editor),
        editors=[views.project(other) for other in others],
        status=views.status(allowed),
        recorders=editor.recorders.status,
        everyone=allowed.presence.people(caller()),
        **more,
    )


@pages.get("/")
@needs(Role.WATCH, "cookie")
def editors() -> ResponseReturnValue:
    if id := only_editor(caller()):
        return redirect(url_for("pages.editor", id=id))
    found = registry().current()
    return render_template("editors.html", cards=[*map(views.card, found)], with_picture=views.with_picture(found))


@pages.get("/editors/<id>")
@needs(Role.WATCH, "cookie")
def editor(id: str) -> str:
    editor = editor_at(id)
    editor.connection.fresh(0.25, patience=0.2)
    return editor_page("editor.html", editor)


@pages.get("/editors/<id>/files")
@needs(Role.WATCH, "cookie")
def files(id: str) -> str:
    return editor_page("files.html", editor_at(id))


@pages.get("/editors/<id>/report")
@needs(Role.WATCH, "cookie")
def report(id: str) -> str:
    editor = editor_at(id)
    data = embedded(perform(ACTIONS["report"], editor, text_arguments(), from_text=True))
    return editor_page("report.html", editor, data=data)


@pages.get("/editors/<id>/media/<name>")
@needs(Role.WATCH, "cookie")
def media(id: str, name: str) -> Response:
    if name not in MEDIA:
        raise NotFound("There is no such kind of file.")
    given = {field: value for field, value in text_arguments().items() if field != "v"}  # v only defeats the cache
    return as_file(perform(ACTIONS[name], editor_at(id), given, from_text=True))


@pages.route("/editors/<id>/fragments/<name>", methods=["GET", "POST"])
@needs(Role.WATCH)
def fragment(id: str, name: str) -> str:
    action, editor, from_text = action_named(name), editor_at(id), not (request.is_json and request.method == "POST")
    try:
        template = current_app.jinja_env.get_template(f"fragments/{SHARED.get(name, name.replace('-', '_'))}.html")
    except TemplateNotFound:
        raise NotFound("There is no such part of the page. Reload it.") from None
    result = perform(action, editor, text_arguments() if from_text else json_body(), from_text=from_text)
    me, project, no_editing = views.visitor(rights(editor)), views.project(editor), views.no_editing(editor)
    return render_template(template, me=me, editor=project, no_editing=no_editing, result=result, action=name)
