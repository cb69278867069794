from gatewright import Text, Workflow
from nodes import parcels, swaps
from nodes.orders import Delivered, Unshipped, order_found, where_it_stands
from workflows.examples import examples
from workflows.shared import choose_swaps, find_order, offer, wait_for_parcel

flow = Workflow(
    "exchange_items",
    title=Text("Exchange delivered items", zh="换货"),
    use_when="The user has received items and wants another variant, such as a size or colour.",
    not_when="The order has not shipped, or they want their money back.",
    examples=examples("exchange_items"),
)

order = find_order(flow, "delivered")
cases = flow.branch(flow.step(swaps.exchange_case, order))

with cases.case(Delivered) as delivered:
    flow.say(order_found, delivered)
    draft = choose_swaps(flow, delivered)
    confirmed = flow.confirm(draft, show=swaps.describe_exchange, verbs=swaps.SWAP_VERBS)
    approved = flow.approve(confirmed, role="supervisor", when=swaps.returns_over_500)
    requested = flow.write(swaps.request_exchange, approved)
    with wait_for_parcel(flow, delivered, requested, swaps.exchange_requested):
        final = flow.read(parcels.look_up_exchange, requested)
        covered = flow.covered(approved, final, by=parcels.same_exchange)
        with flow.all_or_none():
            flow.write(parcels.reserve_stock, covered)
            flow.write(parcels.settle_difference, covered)
            shipment = flow.write(parcels.ship_exchange, covered)
        flow.reply(parcels.exchange_shipped, final, shipment)

with cases.case(Unshipped) as unshipped:
    flow.say(where_it_stands, unshipped)
    offer(flow, "change_items", swaps.CHANGE_INSTEAD)
