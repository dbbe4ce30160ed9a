"""Captures of the main camera: the only kind that neither needs Unity's focus nor takes it."""

import re
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from webpanel.bridges import pixels
from webpanel.bridges.errors import BadReply, OutcomeUnknown
from webpanel.bridges.model import Capture, Geometry
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import TIMEOUT, CliClient
from webpanel.bridges.unity_cli.outputs import CAPTURES
from webpanel.core.errors import Refused
from webpanel.system.paths import canonical, path_of

MIN_SCALE = 0.1
# A resized capture does not tell the game's size, so one is taken at full size this often.
MEASURE_INTERVAL = 5.0
# Files are stamped by a coarser clock.
CLOCK_SLACK = 0.02
FILE_NAME = re.compile(r"image_game_[\d_-]{19}(?P<unique>-\d{3}_[0-9a-f]{32})?\.png")
PNG_SIZE = struct.Struct(">16xII")


class CliScreenshot(wire.CliShape):
    path: str
    width: int
    height: int
    base64_data: bytes


class CliFound(wire.CliShape):
    is_active: bool = True


class CliFindResult(wire.CliShape):
    objects: list[CliFound]


class CliCamera:
    needs_game_tab = False

    def __init__(self, client: CliClient, surveyed: Callable[[], Geometry | None]) -> None:
        """`surveyed` gives the Game view's size as something else last saw it."""
        self._client, self._surveyed = client, surveyed
        self.game_size: Geometry | None = None  # as it was last measured
        self._size: Geometry | None = None
        self._last_surveyed: Geometry | None = None
        self._measured_at = 0.0
        self._shared_name: str | None = None  # of the last capture, on builds that name them by the second

    def capture(self, scale: float) -> Capture:
        size = self._known_size()
        self._wait_for_free_name()
        self._require_quiet_capture(look_for_camera=size is None)
        params: dict[str, object] = {"captureMode": "game", "includeUI": False, "encodeAsBase64": True}
        if scaled := size if scale < 1 else None:
            scale = max(MIN_SCALE, scale)
            params |= {"width": max(1, round(scaled.width * scale)), "height": max(1, round(scaled.height * scale))}
        sent_at = time.time()
        try:
            shot = self._client.call("capture_screenshot", params, CliScreenshot)
        except (BadReply, OutcomeUnknown) as failure:
            # With no reply at all it may never have run, and only a size of our choosing shows that a file is ours.
            if scaled or isinstance(failure, BadReply):
                self._discard_unnamed(sent_at, (params["width"], params["height"]) if scaled else None)
            raise
        self._discard(shot)
        if shot.width < 1 or shot.height < 1:
            raise wire.unreadable("the picture has no size")
        self.game_size = self._size = scaled or Geometry(shot.width, shot.height)
        if size is None:
            self._measured_at = time.monotonic()
        return Capture(pixels.opaque(shot.base64_data), shot.width, shot.height, self._size)

    def _known_size(self) -> Geometry | None:
        surveyed = self._surveyed()
        if surveyed not in (self._last_surveyed, self._size) or time.monotonic() > self._measured_at + MEASURE_INTERVAL:
            self._size = None
        self._last_surveyed = surveyed
        return self._size

    def _require_quiet_capture(self, *, look_for_camera: bool) -> None:
        """Outside Play Mode, or with no main camera, the bridge brings the Game view to the front."""
        if look_for_camera:
            cameras = self._client.call("find_gameobject", {"tag": "MainCamera"}, CliFindResult).objects
            if not any(camera.is_active for camera in cameras):
                raise Refused("unity-cli can only picture the main camera. Tag an active camera MainCamera.")
        if not self._client.play_state(TIMEOUT).is_playing:
            self._size = None
            raise Refused("Unity is not in Play Mode. Press Play to see the game.", code="not-playing")

    def _wait_for_free_name(self) -> None:
        """Where names go by the second, ours would overwrite a capture that the agent has just made."""
        name = time.strftime("image_game_%Y-%m-%d_%H-%M-%S.png")
        with suppress(OSError):
            if name == self._shared_name or any((folder / name).exists() for folder in self._folders()):
                time.sleep(1.01 - time.time() % 1)

    def _discard(self, shot: CliScreenshot) -> None:
        """The bridge writes a file for every capture, and never deletes one."""
        with suppress(OSError, ValueError):
            path = path_of(shot.path)
            name = FILE_NAME.fullmatch(path.name)
            if name and canonical(path.parent) in map(canonical, self._folders()):
                self._shared_name = None if name["unique"] else path.name
                if name["unique"] or path.read_bytes() == shot.base64_data:
                    path.unlink()

    def _discard_unnamed(self, sent_at: float, size: tuple[object, object] | None) -> None:
        """The file of a capture whose reply was lost, if no other has been written since."""
        with suppress(OSError, ValueError, struct.error):
            files = (self._client.project / CAPTURES).iterdir()
            captures = (file for file in files if FILE_NAME.fullmatch(file.name))
            [only] = [file for file in captures if file.stat().st_mtime > sent_at - CLOCK_SLACK]
            if size in (None, PNG_SIZE.unpack_from(only.read_bytes())):
                only.unlink()

    def _folders(self) -> list[Path]:
        project = self._client.project
        # The first builds write to their workspace, which may be the folder above.
        return [project / CAPTURES, project / ".unity/captures", project.parent / ".unity/captures"]
