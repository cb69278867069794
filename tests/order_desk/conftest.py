from contextlib import closing

import pytest

from tools.shop import SqliteShop


@pytest.fixture
def shop(tmp_path):
    with closing(SqliteShop(tmp_path / "shop.db")) as shop:
        yield shop


@pytest.fixture
def assistant_settings(shop):
    return {"tools": shop}
