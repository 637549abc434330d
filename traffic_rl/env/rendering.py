"""The render modes of an environment."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, override

from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.snapshot import Snapshot
from traffic_rl.errors import InputError

if TYPE_CHECKING:
    from traffic_rl.env.frames import Frame, FrameRenderer
    from traffic_rl.env.window import FrameWindow

RGB_ARRAY_MODE = "rgb_array"
HUMAN_MODE = "human"
RENDER_MODES = (RGB_ARRAY_MODE, HUMAN_MODE)
RENDER_FPS = 10


def build_render_metadata(has_display: bool = True) -> dict[str, object]:
    """Return the rendering keys of ``metadata``.

    Gymnasium's and PettingZoo's checkers render in every listed mode, so `HUMAN_MODE` is listed only if `has_display`.
    """
    return {"render_modes": list(RENDER_MODES) if has_display else [RGB_ARRAY_MODE], "render_fps": RENDER_FPS}


def validate_render_mode(render_mode: object) -> str | None:
    """Return `render_mode`, or raise `InputError` if it is neither None nor in `RENDER_MODES`."""
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise InputError(f"render_mode= is {render_mode!r}. Give {' or '.join(map(repr, RENDER_MODES))}.")
    return None if render_mode is None else str(render_mode)


class Renderer:
    """Renders snapshots in one mode. Pillow and Tk are loaded on first use. A copy of it has no window."""

    def __init__(self, layout: SignalLayout, mode: str | None) -> None:
        self._layout = layout
        self._mode = mode
        self._window: FrameWindow | None = None
        self.metadata = build_render_metadata(mode == HUMAN_MODE or bool(os.environ.get("DISPLAY")))

    @override
    def __reduce__(self) -> tuple[type[Renderer], tuple[SignalLayout, str | None]]:
        return Renderer, (self._layout, self._mode)

    def open_window(self) -> None:
        """In `HUMAN_MODE`, open the window, unless that was done before. Raise `InputError` without a display."""
        if self._mode == HUMAN_MODE and self._window is None:
            from traffic_rl.env.window import FrameWindow

            self._window = FrameWindow(f"traffic-rl: {self._layout.scenario.source}", RENDER_FPS)

    def update_window(self, read_snapshot: Callable[[], Snapshot]) -> None:
        """Display the result of `read_snapshot`, if a window is open."""
        if self._window and self._window.is_open:
            self._window.show_frame(self.draw_frame(read_snapshot()))

    def draw_frame(self, snapshot: Snapshot) -> Frame:
        return self._frame_renderer.draw_frame(snapshot)

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window = None

    @cached_property
    def _frame_renderer(self) -> FrameRenderer:
        from traffic_rl.env.frames import FrameRenderer

        return FrameRenderer(self._layout)
