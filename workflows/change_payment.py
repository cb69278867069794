from gatewright import Text, Workflow
from nodes import payments
from nodes.orders import check_unshipped, order_found, over_500
from workflows.examples import examples
from workflows.shared import choose_method, find_order

flow = Workflow(
    "change_payment",
    title=Text("Change an order's payment", zh="更换支付方式"),
    use_when="The user wants to pay for an unshipped order with another saved method.",
    not_when="They ask which payment methods the shop accepts.",
    examples=examples("change_payment"),
)

order = flow.step(check_unshipped, find_order(flow, "pending"))
flow.say(order_found, order)
method = choose_method(flow, flow.step(payments.other_methods, order), payments.PAY_HOW)
draft = flow.step(payments.draft_payment_change, order, method)
confirmed = flow.confirm(draft, show=payments.describe_payment_change, verbs=payments.PAYMENT_VERBS)
# The whole total goes back to the old method.
approved = flow.approve(confirmed, role="supervisor", when=over_500)
flow.reply(payments.payment_changed, flow.write(payments.change_payment, approved))
