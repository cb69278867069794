from gatewright import Text, Workflow
from nodes import totals
from nodes.orders import items_of
from workflows.shared import choose_items, find_order

flow = Workflow(
    "items_total",
    title=Text("Add up some items", zh="合计商品金额"),
    use_when="The user asks what some items of an order cost together. Name each one to add.",
    not_when="They want something done to the items.",
    examples=["what do the items I'm keeping cost?", "留下的这几件一共多少钱"],
    model_only=True,
)

order = find_order(flow)
items = choose_items(flow, flow.step(items_of, order), totals.WHICH_TO_ADD)
flow.reply(totals.describe_items_total, order, items)
