"""The targets part: the survey's answer, for the whole view or for one pixel."""

from ..editor import Editor
from ..snippets import survey
from .core import Part


def start(part: Part) -> None:
    asking: list[str] = []

    def reply(id: str, rows: list[str]) -> None:
        part.send("answer", id, "\n".join(["survey 1", *rows, "end"]))

    def answer_surveys() -> None:
        while asking:
            reply(asking.pop(0), survey.answer(part.editor, ""))

    part.on("survey", lambda fields, _: asking.append(fields[1]))
    part.on("probe", lambda fields, _: reply(fields[1], survey.at(part.editor, float(fields[2]), float(fields[3]))))
    part.every_tick(answer_surveys)


def on_build(editor: Editor) -> None:
    """The Mono host builds a scene for this order. The demo's game already has one."""
