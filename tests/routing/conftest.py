from contextlib import closing

import pytest

import workflows
from tests.support.provider import APIS, Provider
from tools.shop import SqliteShop


@pytest.fixture(params=APIS)
def api(request):
    return request.param


@pytest.fixture
def provider():
    """The loopback server. A test fails if it was sent anything that a provider would refuse."""
    with Provider() as provider:
        yield provider
    assert provider.violations == []


@pytest.fixture
def router(provider, api, monkeypatch):
    monkeypatch.setattr("gatewright.routing.model_router.sleep", lambda seconds: None)
    return provider.router(api)


@pytest.fixture
def shop(tmp_path):
    with closing(SqliteShop(tmp_path / "shop.db")) as shop:
        yield shop


@pytest.fixture
def desk(shop, tmp_path):
    """Opens the order desk with a model. Opening it again is a restart."""
    return lambda model: workflows.assistant(tools=shop, db=tmp_path / "state.db", model=model)
