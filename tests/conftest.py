import os

import pytest

from tests.support.desk import Desk
from tests.support.postgres import Cluster, find_programs
from tests.support.slow import is_slow, is_slow_file


def pytest_ignore_collect(collection_path, config):
    """Importing the slow files, with their SDKs, would take a fifth of `make quick`."""
    return (config.option.markexpr == "not slow" and is_slow_file(collection_path)) or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in filter(is_slow, items):
        test.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    """No test sees the developer's database, shop or keys."""
    for name in list(os.environ):
        if name.startswith(("GATEWRIGHT_", "ANTHROPIC_", "OPENAI_")) or name == "SHOP_DB":
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def postgres():
    """A private cluster. Each pytest-xdist worker has its own, so a test may restart it."""
    if find_programs() is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("PostgreSQL's server is not installed (on Debian: apt-get install postgresql).")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres_url(postgres):
    """An empty PostgreSQL database."""
    url = postgres.new_database()
    yield url
    postgres.start()
    postgres.drop_database(url)


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """A path or a URL, as a string, with nothing stored there yet."""
    if request.param == "sqlite":
        return str(tmp_path / "state.db")
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def desk(db):
    desk = Desk(db)
    yield desk
    desk.assistant.close()
