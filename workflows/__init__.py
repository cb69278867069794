"""The order desk: wiring only, one workflow a file."""

from typing import Any

from gatewright import Assistant
from nodes.summary import summarise
from tools.shop import SqliteShop
from workflows import (
    cancel_order,
    change_address,
    change_items,
    change_payment,
    count_variants,
    exchange_items,
    human,
    items_total,
    order_status,
    product_detail,
    product_search,
    refund,
    refund_total,
    shop_policy,
    update_profile,
    view_profile,
)
from workflows.examples import examples
from workflows.needs import supported

# In the order of the menu.
WORKFLOWS = [
    order_status.flow,
    refund.flow,
    cancel_order.flow,
    change_address.flow,
    exchange_items.flow,
    change_items.flow,
    change_payment.flow,
    product_search.flow,
    product_detail.flow,
    view_profile.flow,
    update_profile.flow,
    shop_policy.flow,
    human.flow,
    refund_total.flow,
    items_total.flow,
    count_variants.flow,
]

TEXTS = {
    "zh": {
        "Supervisor": "主管",
        "Good": "完好",
        "Damaged": "破损或缺件",
        "words.salutation": "老板|掌柜|掌柜的|店家|卖家|商家",
    }
}


def assistant(**settings: Any) -> Assistant:
    """The order desk on the bundled shop. Pass `tools=` for another `Shop`."""
    defaults: dict[str, Any] = {
        "tools": SqliteShop(),
        "out_of_scope": examples("out_of_scope"),
        "texts": TEXTS,
        "summary": summarise,
    }
    settings = defaults | settings
    return Assistant(supported(WORKFLOWS, settings["tools"]), **settings)
