import pytest
from scenario_helpers import write_crossroads

import traffic_rl


@pytest.fixture(scope="session")
def crossroads(tmp_path_factory):
    """A 120 s scenario with one signal, "C"."""
    return write_crossroads(tmp_path_factory.mktemp("crossroads"), config='<end value="120"/>')


@pytest.fixture
def make_env():
    """`parallel_env`, with each environment closed after the test, even if it fails."""
    envs = []

    def create_env(scenario, **options):
        env = traffic_rl.parallel_env(scenario, **options)
        envs.append(env)
        return env

    yield create_env
    for env in envs:
        env.close()
