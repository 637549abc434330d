"""The window of ``render_mode="human"``. It displays frames with Tk, so SUMO needs no TraCI port."""

import os
import time

from traffic_rl.env.frames import Frame
from traffic_rl.errors import InputError

_DISPLAY_HINT = "Run it on a desktop or over `ssh -X`, or use render_mode='rgb_array'."


class FrameWindow:
    """A window that displays at most `frames_per_second` frames. After the user closes it, frames are dropped.

    Raises:
        InputError: There is no display, or Python has no tkinter.
    """

    def __init__(self, title: str, frames_per_second: float) -> None:
        if not os.environ.get("DISPLAY"):
            raise InputError(f"render_mode='human' needs a display, and DISPLAY is not set. {_DISPLAY_HINT}")
        try:
            import tkinter  # Some builds of Python lack it.
        except ImportError as error:
            raise InputError(
                f"render_mode='human' needs tkinter ({error}). Install it, or use render_mode='rgb_array'."
            ) from None
        try:
            self._root = tkinter.Tk()
        except tkinter.TclError as error:
            raise InputError(f"render_mode='human' cannot open its window: {error}. {_DISPLAY_HINT}") from None
        self._root.title(title)
        self._root.protocol("WM_DELETE_WINDOW", self.close)
        self._image = tkinter.PhotoImage(master=self._root)
        tkinter.Label(self._root, image=self._image, borderwidth=0).pack()
        self._frame_interval_s = 1 / frames_per_second
        self._next_frame_s = 0.0
        self.is_open = True

    def show_frame(self, frame: Frame) -> None:
        height, width, _ = frame.shape
        self._image.configure(data=f"P6 {width} {height} 255 ".encode() + frame.tobytes(), format="ppm")
        time.sleep(max(self._next_frame_s - time.monotonic(), 0))
        self._next_frame_s = time.monotonic() + self._frame_interval_s
        self._root.update()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._root.destroy()
