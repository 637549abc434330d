"""An episode depends only on its seed and actions, not on the earlier state of the process."""

import ctypes
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import traffic_rl
from traffic_rl.scenario.config import load_scenario
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.simulator import Simulation

LINK_SIZE_BYTES = 440


@contextmanager
def make_fragmented_heap(is_descending):
    """Free every other link-sized block in the arena that the next new thread gets, in a given order of addresses."""
    libc = ctypes.CDLL(None)
    libc.malloc.restype = ctypes.c_void_p
    libc.free.argtypes = [ctypes.c_void_p]

    def allocate_blocks():
        blocks = sorted((libc.malloc(LINK_SIZE_BYTES) for _ in range(40_000)), reverse=is_descending)
        for block in blocks[::2]:
            libc.free(block)
        return blocks[1::2]

    with ThreadPoolExecutor(1) as executor:
        retained_blocks = executor.submit(allocate_blocks).result()
    yield
    for block in retained_blocks:
        libc.free(block)


def test_simulation_is_independent_of_heap_fragmentation():
    """On cologne1, the address order of the links decides whether one vehicle yields at step 510."""
    scenario = load_scenario("cologne1")
    speeds = []
    for is_descending in (False, True):
        with make_fragmented_heap(is_descending), closing(Simulation(scenario, SimulationConfig(1))) as simulation:
            for _ in range(510):
                simulation.step()
            speeds.append(round(simulation.sumo.vehicle.getSpeed("162832_422_0"), 2))
    assert speeds == [7.13, 7.13]  # As in the sumo executable.


def test_user_reward_runs_in_calling_process(crossroads):
    times_s = []

    class TimeRecorder:
        def __init__(self, episode):
            self.simulation = episode.simulation

        def reward(self):
            times_s.append(self.simulation.sumo.simulation.getTime())
            return [0]

    with closing(traffic_rl.gym_env(crossroads, reward=TimeRecorder, decision_interval=10)) as env:
        for _ in range(2):
            env.reset(seed=1)
            env.step(0)
    assert times_s == [10, 10]
