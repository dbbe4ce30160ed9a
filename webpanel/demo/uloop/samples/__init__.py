"""One file of each kind that the package writes, so that a new project has something to show."""

import io
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from ... import capture
from ...editor import Editor
from ...game.picture import render
from ...game.scene import garden, walk
from ...replay.player import Replay
from ...streamer.acted import ActedStreamer
from ...video.encoder import Encoder, Format
from ...video.sheets import Sheets
from .. import files, recordings, videos
from ..tools import find, hierarchy
from . import nunit, playthrough

VIDEO_SIZE, VIDEO_RATE = (640, 360), 20
SCREENSHOT_SIZE, SCREENSHOT_SECONDS = (1280, 720), 2.2
SELECTION = ("Player", "Level/Gate", "Level/Enemies/Slime")


def create(root: Path) -> None:
    """Any thread may call this: the samples come from Editors of their own, which no client sees."""
    for folder, patterns, make in (
        ("InputRecordings", ["*.json"], _input_recording),
        ("TestResults", ["*.xml"], _test_results),
        ("HierarchyResults", ["*.json"], _hierarchy),
        ("FindGameObjectsResults", ["*.json"], _found_objects),
        ("Screenshots", ["*.png"], _screenshot),
        ("Videos", ["*.webm", "*.mp4"], _video),
    ):
        path = root / files.OUTPUTS / folder
        with suppress(OSError):  # A project that cannot be written to goes without.
            if not any(any(path.glob(pattern)) for pattern in patterns):
                make(Editor(root, ActedStreamer), path)


def _input_recording(_: Editor, folder: Path) -> None:
    files.publish(folder / f"{datetime.now():%Y%m%d-%H%M%S}.json", playthrough.recording())


def _test_results(editor: Editor, folder: Path) -> None:
    files.publish(folder / f"{datetime.now():%Y%m%d_%H%M%S}.xml", nunit.results(editor.root))


def _hierarchy(editor: Editor, folder: Path) -> None:
    name, content = files.stamped("hierarchy", hierarchy.document(editor, hierarchy.HierarchyParams()))
    files.publish(folder / name, msgspec.json.encode(content))


def _found_objects(editor: Editor, folder: Path) -> None:
    selected = [item for item in walk(garden(editor.game)) if item.path in SELECTION]
    name, content = files.stamped("find-game-objects", find.document(selected))
    files.publish(folder / name, msgspec.json.encode(content))


def _screenshot(editor: Editor, folder: Path) -> None:
    _play(editor)
    editor.advance(SCREENSHOT_SECONDS)
    files.publish(folder / f"Rendering_{files.timestamp()}.png", capture.encode(render(editor.game, SCREENSHOT_SIZE)))


def _video(editor: Editor, _: Path) -> None:
    path = videos.default_path(editor.root, "gameview")
    form, file, sheets = Format(path.suffix[1:], VIDEO_SIZE, VIDEO_RATE, "high"), io.BytesIO(), Sheets()
    encoder = Encoder(file, form)
    _play(editor)
    for slot in range(playthrough.SECONDS * form.rate):
        image = render(editor.game, form.size)
        encoder.add(image, slot)
        sheets.add(image, slot, slot / form.rate)
        editor.advance(1 / form.rate)
    encoder.close()
    videos.write_side_files(path, form, sheets)
    files.publish(path, file.getvalue())


def _play(editor: Editor) -> None:
    script = recordings.parse(playthrough.recording(), editor.console.log)
    assert script
    editor.replay = Replay(editor.game, script, lambda *_: None)
