"""Max-pressure accounts for the cost of a switch."""

from scenario_helpers import format_program, write_crossroads
from signal_log_helpers import LoggedEpisode


def test_delay_at_one_second_decisions_is_no_worse_than_at_longer_intervals():
    demand = """<flow id="west" from="WC" to="CE" end="600" period="exp(0.19)" departSpeed="max"/>
    <flow id="north" from="NC" to="CS" end="600" period="exp(0.17)" departSpeed="max"/>"""
    program = format_program((30, "Gr"), (4, "yr"), (2, "rr"), (30, "rG"), (4, "ry"), (2, "rr"))
    config = write_crossroads("s", demand, one_way=True, additional=program, config='<end value="600"/>')
    delays_s = [
        LoggedEpisode(config, "max-pressure", decision_interval=interval_s).metrics["mean_delay_s"]
        for interval_s in (1, 10, 20)
    ]
    assert delays_s[0] <= min(delays_s[1:])


def test_cyclic_order_advances_for_pressure_beyond_next_stage():
    demand = '<flow id="south" from="SC" to="CN" end="60" period="6" departSpeed="max"/>'
    stage_states = ("GGgrrrrrrrrr", "rrrGGgrrrrrr", "rrrrrrGGgrrr", "rrrrrrrrrGGg")
    phases = [phase for state in stage_states for phase in ((20, state), (3, state.lower().replace("g", "y")))]
    config = write_crossroads("s", demand, additional=format_program(*phases), config='<end value="60"/>')
    states = LoggedEpisode(config, "max-pressure", order="cyclic").read_states()
    first_green_s = next(time_s for time_s, state in states if state[6] == "G")
    assert first_green_s < 25  # Two clearances and two minimum greens, and not the maximum wait.
