from gatewright import Text, Workflow
from nodes import parcels, refunds
from nodes.orders import Delivered, Unshipped, items_of, order_found, over_500
from nodes.slots import Reason
from workflows.examples import examples
from workflows.shared import choose_items, choose_method, find_order, offer, wait_for_parcel

flow = Workflow(
    "refund",
    title=Text("Refund or return", zh="退款或退货"),
    use_when="The user wants money back, wants to return items, or asks after a refund.",
    not_when="They only ask about the refund policy, or want another size or colour.",
    examples=examples("refund"),
)

order = find_order(flow)
cases = flow.branch(flow.step(refunds.refund_case, order))

with cases.case(Unshipped) as unshipped:
    flow.say(order_found, unshipped)
    reason = flow.ask("reason", Reason, refunds.WHY_REFUND)
    draft = flow.step(refunds.draft_refund, unshipped, reason)
    confirmed = flow.confirm(draft, show=refunds.describe_refund, verbs=refunds.REFUND_VERBS)
    approved = flow.approve(confirmed, role="supervisor", when=over_500)
    flow.reply(refunds.refund_sent, flow.write(refunds.issue_refund, approved))

with cases.case(Delivered) as delivered:
    flow.say(order_found, delivered)
    items = choose_items(flow, flow.step(items_of, delivered), refunds.WHICH_TO_RETURN)
    methods = flow.step(refunds.refund_methods, delivered, items)
    method = choose_method(flow, methods, refunds.REFUND_WHERE)
    request = flow.step(refunds.draft_return, delivered, items, method)
    agreed = flow.confirm(request, show=refunds.describe_return, verbs=refunds.REFUND_VERBS)
    allowed = flow.approve(
        agreed, role="supervisor", when=over_500, amend=["amount"], amend_if=refunds.is_less
    )
    requested = flow.write(refunds.request_return, allowed)
    with wait_for_parcel(flow, delivered, requested, refunds.return_requested):
        final = flow.read(parcels.look_up_return, requested)
        covered = flow.covered(allowed, final, by=parcels.no_more_than_agreed)
        flow.reply(parcels.return_paid, flow.write(parcels.pay_return, covered))

with cases.case(refunds.OutOfReach) as out_of_reach:
    flow.say(refunds.why_not_now, out_of_reach)
    offer(flow, "human", refunds.SHALL_I_GET_A_PERSON)

with cases.case(refunds.Refunded) as refunded:
    flow.reply(refunds.where_the_money_is, refunded)
