from gatewright import Text, Workflow
from nodes import totals

flow = Workflow(
    "refund_total",
    title=Text("Add up my refunds", zh="合计退款金额"),
    use_when="The user asks how much they get back from cancellations, returns or swaps made.",
    not_when="Nothing has been confirmed yet: items_total adds up items.",
    examples=["how much do I get back in total?", "一共能退多少钱"],
    model_only=True,
)

orders = flow.choose_many(
    "orders",
    flow.read(totals.list_money_back),
    totals.WHICH_REFUNDS,
    option=totals.money_back_option,
    none=totals.NO_REFUNDS,
    describe='Unless they say otherwise, the orders changed in this conversation, or else "all".',
)
flow.reply(totals.describe_refund_total, orders)
