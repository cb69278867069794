from gatewright import Text, Workflow
from nodes import refunds
from nodes.orders import check_unshipped, order_found, over_500
from nodes.slots import Reason
from workflows.examples import examples
from workflows.shared import find_order

flow = Workflow(
    "cancel_order",
    title=Text("Cancel an order", zh="取消订单"),
    use_when="The user wants to cancel an order that has not shipped.",
    not_when="They say not to cancel, ask about the policy, or ask for a refund or return.",
    examples=examples("cancel_order"),
)

order = flow.step(check_unshipped, find_order(flow, "pending"))
flow.say(order_found, order)
reason = flow.ask("reason", Reason, refunds.WHY_CANCEL)
draft = flow.step(refunds.draft_refund, order, reason)
confirmed = flow.confirm(draft, show=refunds.describe_cancellation, verbs=refunds.CANCEL_VERBS)
approved = flow.approve(confirmed, role="supervisor", when=over_500)
flow.reply(refunds.refund_sent, flow.write(refunds.cancel_order, approved))
