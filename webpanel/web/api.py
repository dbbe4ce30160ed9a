"""The JSON API that both listeners have."""

from flask import Blueprint, Response, request

from webpanel.core.callers import Role
from webpanel.editor import Editor
from webpanel.sharing.summary import summary_for
from webpanel.web.access import caller, needs
from webpanel.web.dispatch import action_named, editor_at, json_body, perform, registry, text_arguments
from webpanel.web.replies import as_json, as_reply

api = Blueprint("api", __name__, url_prefix="/api")


def summary(editor: Editor) -> Response:
    editor.attention.touch()
    editor.connection.fresh(0.25 if caller().share else 0.05, exact=not caller().share)
    return as_json(summary_for(editor, caller()))


@api.get("/editors")
@needs(Role.WATCH)
def editors() -> Response:
    share = caller().share
    visible = registry().current(only=share.editor if share else None)
    return as_json([summary_for(editor, caller()) for editor in visible])


@api.get("/editors/<id>")
@needs(Role.WATCH)
def editor(id: str) -> Response:
    return summary(editor_at(id))


@api.route("/editors/<id>/<name>", methods=["GET", "POST"])
@needs(Role.WATCH)
def act(id: str, name: str) -> Response:
    editor, action, from_text = editor_at(id), action_named(name), request.method != "POST"
    return as_reply(perform(action, editor, text_arguments() if from_text else json_body(), from_text=from_text))
