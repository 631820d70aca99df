import pytest

from tests.support.servers import serving


@pytest.fixture(scope="session")
def demo(examples):
    """The examples, served with no token."""
    with serving(examples.path, token="") as server:
        yield server


@pytest.fixture(scope="session")
def writable(new_hub):
    """Tests share it: each uses graph names of its own."""
    with serving(new_hub().path) as server:
        yield server
