from pathlib import Path

import pytest

from gatewright.project import build
from tests.review.samples import awkward_table, bank_tables


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    """The order desk's assistant. Nothing here runs it."""
    folder = tmp_path_factory.mktemp("desk")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHOP_DB", str(folder / "shop.db"))
        return build(Path(__file__).parents[2], db=str(folder / "state.db"), model="embedded")


@pytest.fixture(scope="session")
def tables(desk):
    return {**desk.workflows, **bank_tables(), "awkward": awkward_table()}
