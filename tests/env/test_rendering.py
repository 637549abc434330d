"""The render modes."""

import os
import shutil
import subprocess
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from env_helpers import iter_steps, run_episode
from gymnasium.utils.env_checker import data_equivalence
from PIL import ImageGrab
from scenario_helpers import write_crossroads

import traffic_rl
from traffic_rl.env import frames
from traffic_rl.errors import InputError


def find_pixels(frame, color):
    """Return the positions of the pixels of `color`, shape (pixels, 2): east and north of the frame's centre."""
    rows, columns = np.nonzero((frame == color).all(axis=2))
    return np.column_stack([columns - frame.shape[1] / 2, frame.shape[0] / 2 - rows])


@pytest.fixture
def display(monkeypatch):
    """The name of a virtual X display, which DISPLAY is set to."""
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed.")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1100x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        yield os.environ["DISPLAY"]
        server.terminate()


def test_frames_display_queue_and_signal_aspects(make_env):
    demand = '<flow id="we" from="WC" to="CE" end="30" period="4"/>'
    env = make_env(write_crossroads("s", demand, one_way=True), render_mode="rgb_array", end=60)
    env.reset(seed=1)
    assert len(find_pixels(env.render(), frames.HALTED_COLOR)) == 0
    for _ in range(50):
        env.step({"C": 0})
    frame = env.render()
    assert frame.dtype == np.uint8
    assert frame.shape == (1024, 1024, 3)
    queue, red, green = (
        find_pixels(frame, color) for color in (frames.HALTED_COLOR, frames.RED_COLOR, frames.PROTECTED_COLOR)
    )
    # The western approach is red, with its queue behind the stop line. The northern one is green.
    assert queue[:, 0].max() < red[:, 0].min() < green[:, 0].min()
    assert np.ptp(queue[:, 0]) > 10 * np.ptp(queue[:, 1])
    assert queue[:, 1].mean() == pytest.approx(red[:, 1].mean(), abs=2)
    assert green[:, 1].mean() > red[:, 1].mean()

    env.step({"C": 1})
    assert find_pixels(env.render(), frames.YELLOW_COLOR).tolist() == green.tolist()
    while env.agents:
        env.step({"C": 1})
    assert len(find_pixels(env.render(), frames.MOVING_COLOR)) > 0


def test_rendering_does_not_change_episode(crossroads, make_env):
    with closing(make_env(crossroads, decision_interval=20)) as env:
        expected = run_episode(env, 1)
    env = make_env(crossroads, decision_interval=20, render_mode="rgb_array")
    results, rendered_frames = zip(*((result, env.render()) for result in iter_steps(env, 1)), strict=True)
    assert data_equivalence(list(results), expected, exact=True)
    assert len({frame.tobytes() for frame in rendered_frames}) == len(expected)


def test_adapters_render_equal_frames(crossroads):
    rendered_frames = []
    for create_env, action in [(traffic_rl.parallel_env, {}), (traffic_rl.rllib_env, {}), (traffic_rl.gym_env, 0)]:
        with closing(create_env(crossroads, decision_interval=20, render_mode="rgb_array")) as env:
            assert env.render_mode in env.metadata["render_modes"]
            env.reset(seed=1)
            env.step(action)
            rendered_frames.append(env.render())
    options = {"scenario": crossroads, "decision_interval": 20, "render_mode": "rgb_array_list"}
    with closing(gymnasium.make("traffic_rl:TrafficSignal-v0", **options)) as env:
        env.reset(seed=1)
        env.step(0)
        _, expected = env.render()
    assert all(np.array_equal(frame, expected) for frame in rendered_frames)


def test_human_mode_displays_frames_in_window(crossroads, make_env, display):
    env = make_env(crossroads, decision_interval=20, render_mode="human")
    assert make_env(crossroads).metadata["render_modes"] == ["rgb_array", "human"]
    env.reset(seed=1)
    env.step({})
    assert env.render() is None
    screenshot = np.array(ImageGrab.grab(xdisplay=display))
    env.close()
    assert len(find_pixels(screenshot, frames.MOVING_COLOR)) > 0
    assert len(find_pixels(screenshot, frames.RED_COLOR)) > 0


def test_invalid_use_of_render_modes_is_reported(crossroads, make_env, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(InputError, match=r"DISPLAY is not set.*render_mode='rgb_array'"):
        make_env(crossroads, render_mode="human").reset()
    with pytest.raises(InputError, match="render_mode= is 'ansi'"):
        make_env(crossroads, render_mode="ansi")
    with pytest.raises(InputError, match="Call reset"):
        make_env(crossroads, render_mode="rgb_array").render()
    with pytest.warns(UserWarning, match="no render_mode="):
        assert make_env(crossroads).render() is None
