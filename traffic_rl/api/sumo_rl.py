"""sumo-rl's ``SumoEnvironment``, under the safety rules. See docs/sumo-rl.md."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from traffic_rl.api.environments import ObservationOption, RewardOption
from traffic_rl.env.sumo_rl_options import load_sumo_rl_setup
from traffic_rl.env.sumo_rl_parallel import SumoRlParallelEnv
from traffic_rl.env.sumo_rl_single import SumoRlEnv
from traffic_rl.errors import reject_unknown_keywords


class SumoEnvironment(SumoRlEnv):
    """A replacement for sumo-rl's class of this name. The positional arguments have the order of sumo-rl 1.4.5.

    Args:
        net_file: The SUMO network.
        route_file: The route files, separated by commas.
        out_csv_name: The prefix of the CSV file of each episode's infos. None writes no file.
        use_gui: Display each step in a window, as ``render_mode="human"`` does.
        virtual_display: Not supported. Frames are drawn without a display.
        begin_time: Start time in seconds.
        num_seconds: Duration of an episode.
        max_depart_delay: Seconds after which a vehicle that cannot enter is discarded. The default is never.
        waiting_time_memory: Seconds over which a vehicle's waiting time accumulates. The default is 1,000.
        time_to_teleport: Seconds after which a halted vehicle is teleported. The default is never.
        delta_time: Seconds per step.
        yellow_time: Replaces every yellow, from 1 to 15 s. The default is each plan's. All-reds remain.
        min_green: Minimum green in seconds, unless the plan states a longer one.
        max_green: Maximum green in seconds. It yields to the safety rules. The default is no limit.
        single_agent: Use Gymnasium's interface, for the first signal. Any other signals run their programs.
        reward_fn: A sumo-rl reward name or function, a dict of those by signal id, or a list of them.
        observation_class: A sumo-rl ``ObservationFunction`` class. The default is sumo-rl's.
        add_system_info: Add the ``system_*`` keys to the info.
        add_per_agent_info: Add each signal's keys and the ``agents_total_*`` keys to the info.
        sumo_seed: SUMO's seed for every episode, or ``"random"``.
        fixed_ts: Let SUMO run the signals' programs, and ignore the actions.
        sumo_warnings: Print SUMO's warnings during an episode.
        additional_sumo_cmd: Further options for SUMO.
        render_mode: ``"rgb_array"`` or ``"human"``.
        reward_weights: One weight for each reward of a list. Without them, the reward is a vector.
        enforce_max_green: False ignores `max_green`, as sumo-rl 1.4.5 does. True without `max_green` means 50 s.
        ts_ids: Ids of the signals to control. The default is every signal that can be controlled.
        demand_scale, all_red, max_wait, order, isolated: As for `parallel_env`.

    Raises:
        InputError: A file or an argument is invalid.
    """

    @reject_unknown_keywords
    def __init__(
        self,
        net_file: str | Path,
        route_file: str | Path,
        out_csv_name: str | Path | None = None,
        use_gui: bool = False,
        virtual_display: tuple[int, int] | None = None,
        begin_time: float = 0,
        num_seconds: float = 20000,
        max_depart_delay: float | None = None,
        waiting_time_memory: float | None = None,
        time_to_teleport: float | None = None,
        delta_time: float = 5,
        yellow_time: float | None = None,
        min_green: float = 5,
        max_green: float | None = None,
        single_agent: bool = False,
        reward_fn: RewardOption = "diff-waiting-time",
        observation_class: ObservationOption | None = None,
        add_system_info: bool = True,
        add_per_agent_info: bool = True,
        sumo_seed: int | str = "random",
        fixed_ts: bool = False,
        sumo_warnings: bool = False,
        additional_sumo_cmd: str | None = None,
        render_mode: str | None = None,
        *,
        reward_weights: Sequence[float] | np.ndarray | None = None,
        enforce_max_green: bool | None = None,
        ts_ids: Sequence[str] | None = None,
        demand_scale: float | None = None,
        all_red: float | None = None,
        max_wait: float | None = None,
        order: str | None = None,
        isolated: bool = False,
    ) -> None:
        keywords = {name: value for name, value in locals().items() if name not in ("self", "__class__")}
        super().__init__(SumoRlParallelEnv(load_sumo_rl_setup(keywords)))
