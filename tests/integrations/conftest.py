from contextlib import closing

import pytest

import workflows
from tools.shop import SqliteShop


@pytest.fixture
def shop(tmp_path):
    with closing(SqliteShop(tmp_path / "shop.db")) as shop:
        yield shop


@pytest.fixture
def order_desk(shop, tmp_path):
    with workflows.assistant(tools=shop, db=tmp_path / "desk.db", model="embedded") as assistant:
        yield assistant
