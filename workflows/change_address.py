from gatewright import Text, Workflow
from nodes import delivery
from nodes.orders import check_unshipped, order_found
from nodes.slots import OrderAddress
from workflows.examples import examples
from workflows.shared import find_order

flow = Workflow(
    "change_address",
    title=Text("Change an order's address", zh="修改订单地址"),
    use_when="The user wants an order sent to another address, recipient or phone number.",
    not_when="They mean the default address on their account.",
    examples=examples("change_address"),
)

order = flow.step(check_unshipped, find_order(flow, "pending"))
flow.say(order_found, order)
address = flow.ask("address", OrderAddress, delivery.WHICH_ADDRESS)
draft = flow.step(delivery.draft_address_change, order, address)
confirmed = flow.confirm(draft, show=delivery.describe_address_change, verbs=delivery.ADDRESS_VERBS)
flow.reply(delivery.address_changed, flow.write(delivery.change_address, confirmed))
