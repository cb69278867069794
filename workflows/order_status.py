from gatewright import Text, Workflow
from nodes.orders import YOUR_ORDERS, describe_order
from workflows.examples import examples
from workflows.shared import find_order

flow = Workflow(
    "order_status",
    title=Text("Order status", zh="查询订单"),
    use_when="The user asks where an order or parcel is, what is in it, or to see their orders.",
    not_when="They want to change, cancel or return it.",
    examples=examples("order_status"),
)

# With no order named, the list to choose from shows each order's status.
flow.reply(describe_order, find_order(flow, question=YOUR_ORDERS))
