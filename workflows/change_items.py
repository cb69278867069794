from gatewright import Text, Workflow
from nodes import swaps
from nodes.orders import check_unshipped, order_found
from workflows.examples import examples
from workflows.shared import choose_swaps, find_order

flow = Workflow(
    "change_items",
    title=Text("Change items before shipping", zh="发货前修改商品"),
    use_when="The user wants another variant of items in an order that has not shipped.",
    not_when="The items have been delivered.",
    examples=examples("change_items"),
    # Changing items locks the order against these.
    after=["change_address", "change_payment"],
)

order = flow.step(check_unshipped, find_order(flow, "pending"))
flow.say(order_found, order)
draft = choose_swaps(flow, order)
confirmed = flow.confirm(draft, show=swaps.describe_item_change, verbs=swaps.SWAP_VERBS)
approved = flow.approve(confirmed, role="supervisor", when=swaps.returns_over_500)
flow.reply(swaps.items_changed, flow.write(swaps.change_items, approved))
