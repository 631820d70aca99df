import gc

import pytest
from hypothesis import HealthCheck, settings

from hub.ingesting.jobs import reader_pool
from hub.ingesting.url_map import read_url_map
from tests.support.hubs import LIBRARY, ROOT, Hub

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """A writer collects garbage as it closes, and need not walk all the imported modules."""
    gc.freeze()


@pytest.fixture(scope="session")
def readers():
    with reader_pool(1) as pool:
        yield pool


@pytest.fixture
def hub(tmp_path, readers):
    return Hub(tmp_path, readers)


@pytest.fixture(scope="session")
def new_hub(tmp_path_factory, readers):
    """Makes a further hub each time it is called."""
    return lambda: Hub(tmp_path_factory.mktemp("hub"), readers)


@pytest.fixture(scope="session")
def corpora():
    """The public corpora, which are not a part of the project."""
    if not (folder := ROOT.parent / "shared" / "corpus").is_dir():
        pytest.skip("the public corpora are not at ../shared/corpus")
    return folder


@pytest.fixture(scope="session")
def examples(new_hub):
    """The examples but for the garden. Tests share it, so they may only read it."""
    hub, folder = new_hub(), ROOT / "examples"
    outcomes = hub.ingest_folder(folder, LIBRARY, read_url_map(folder / "urls.tsv"), but="garden")
    assert not any(outcome.errors or outcome.warnings for outcome in outcomes), outcomes
    return hub


@pytest.fixture(scope="session")
def garden(new_hub):
    """The hub of `make demo`: a plain folder. It too may only be read."""
    hub = new_hub()
    outcomes = hub.ingest_folder(ROOT / "examples" / "garden")
    assert not any(outcome.errors or outcome.warnings for outcome in outcomes), outcomes
    return hub
