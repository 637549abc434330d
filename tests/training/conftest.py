import pytest

from traffic_rl.training.cluster import local_ray


@pytest.fixture(scope="module")
def running_ray(tmp_path_factory):
    tmp_path_factory.getbasetemp()  # Otherwise it is created in Ray's temporary directory, and deleted with it.
    with local_ray(1):
        yield
