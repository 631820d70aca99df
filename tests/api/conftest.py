import pytest

import metahub
from tests.harvest.conftest import no_proxy, serve  # noqa: F401


@pytest.fixture(scope="module")
def library(examples):
    """The examples, to be read only."""
    with metahub.Hub(examples.path) as opened:
        yield opened


@pytest.fixture
def api(hub):
    """The API on the folder of the `hub` fixture."""
    with metahub.Hub(hub.path) as opened:
        yield opened
