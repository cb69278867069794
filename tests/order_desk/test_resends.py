"""What the desk's writes declare about keys is true of the demo shop."""

import pytest

from gatewright.graph.table import Effect
from nodes.refusals import refusable
from tools import ShopRefusal


def test_the_desk_resends_at_any_age_and_trusts_the_shops_refusals(assistant):
    nodes = [node for table in assistant.workflows.values() for node in table.nodes.values()]
    rules = {(n.key_lifetime, n.checks_key_first) for n in nodes if isinstance(n, Effect)}
    assert rules == {(None, True)}


def test_a_key_that_the_shop_has_acted_on_is_never_a_definite_no():
    @refusable
    def write():
        raise ShopRefusal("key_reused", "That key belongs to a different request.")

    with pytest.raises(ShopRefusal):
        write()
