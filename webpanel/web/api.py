"""The JSON API that both listeners have."""

from flask import Blueprint, Response, request

from webpanel.core.callers import Role
from webpanel.editor import Editor
from webpanel.sharing.rights import only_editor
from webpanel.web.access import caller, needs
from webpanel.web.dispatch import action_named, editor_at, json_body, perform, registry, rights, text_arguments
from webpanel.web.replies import as_json, as_reply

api = Blueprint("api", __name__, url_prefix="/api")


def summary(editor: Editor) -> Response:
    editor.attention.touch()
    rights(editor).refresh()
    return as_json(rights(editor).summary())


@api.get("/editors")
@needs(Role.WATCH)
def editors() -> Response:
    visible = registry().current(only=only_editor(caller()))
    return as_json([rights(editor).summary() for editor in visible])


@api.get("/editors/<id>")
@needs(Role.WATCH)
def editor(id: str) -> Response:
    return summary(editor_at(id))


@api.route("/editors/<id>/<name>", methods=["GET", "POST"])
@needs(Role.WATCH)
def act(id: str, name: str) -> Response:
    editor, action, from_text = editor_at(id), action_named(name), request.method != "POST"
    return as_reply(perform(action, editor, text_arguments() if from_text else json_body(), from_text=from_text))
