import pytest

from tests.support.provider import APIS, Provider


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
