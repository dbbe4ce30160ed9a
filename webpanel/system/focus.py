"""Brings a process's window to the front."""

import sys

from webpanel.core.errors import Refused, Unsupported

UNAVAILABLE = None if sys.platform in ("win32", "darwin") else "The panel can focus Unity on Windows and macOS only."

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    GW_OWNER, SW_RESTORE = 4, 9

    def focus(pid: int) -> None:
        user32 = ctypes.WinDLL("user32")
        windows: list[wintypes.HWND] = []

        def collect(handle: int, _: int) -> bool:
            window, owner = wintypes.HWND(handle), wintypes.DWORD()
            user32.GetWindowThreadProcessId(window, ctypes.byref(owner))
            if owner.value == pid and user32.IsWindowVisible(window) and not user32.GetWindow(window, GW_OWNER):
                windows.append(window)
            return True

        user32.EnumWindows(ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)(collect), 0)
        if not windows:
            raise Refused("Unity has no window to bring forward.")
        if user32.IsIconic(windows[0]):
            user32.ShowWindowAsync(windows[0], SW_RESTORE)
        # Windows lets only the thread in front hand the focus over, so share its input queue for a moment.
        ours = ctypes.windll.kernel32.GetCurrentThreadId()
        front = user32.GetWindowThreadProcessId(wintypes.HWND(user32.GetForegroundWindow()), None)
        user32.AttachThreadInput(ours, front, True)
        moved = user32.SetForegroundWindow(windows[0])
        user32.AttachThreadInput(ours, front, False)
        if not moved:
            raise Refused("Windows did not let Unity come forward. Click it in the taskbar.")

elif sys.platform == "darwin":
    import subprocess

    def focus(pid: int) -> None:
        script = (
            f'tell application "System Events" to set frontmost of (first process whose unix id is {pid:d}) to true'
        )
        try:
            subprocess.run(["osascript", "-e", script], check=True, capture_output=True, timeout=10)
        except (OSError, subprocess.SubprocessError) as error:
            raise Refused(
                "macOS did not let Unity come forward. Allow your terminal to control System Events, "
                "in System Settings > Privacy & Security > Automation."
            ) from error

else:

    def focus(pid: int) -> None:
        raise Unsupported(str(UNAVAILABLE))
