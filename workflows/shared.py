"""Lines that several workflows share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from gatewright import Text, TimedOut, Value, Workflow
from nodes import catalogue, orders, parcels, swaps
from nodes.methods import NO_OTHER_METHOD, Offer, offer_option
from nodes.orders import OrderChange, OrderFile
from nodes.slots import ITEMS, NEW_ITEM, PAYMENT_METHOD, Day, MethodId, OrderId
from nodes.wording import Article, article_option
from tools import Status

Change = TypeVar("Change", bound=OrderChange)

ANYTHING_ELSE = Text("OK. Is there anything else?", zh="好的，还有什么可以帮您？")


def find_order(
    flow: Workflow, *suitable: Status, question: Text = orders.WHICH_ORDER
) -> Value[OrderFile]:
    """By id, by day, by a product in it, or from a list of the orders that are `suitable`."""
    day = flow.optional("day", Day, label=orders.DAY_NAMED)
    summary = flow.choose(
        "order_id",
        flow.read(orders.orders_that_are(*suitable), day),
        question,
        option=orders.order_option,
        key=OrderId,
        none=orders.NO_ORDERS,
    )
    return flow.read(orders.look_up_order, summary)


def choose_items(
    flow: Workflow, items: Value[list[Article]], question: Text
) -> Value[list[Article]]:
    return flow.choose_many(
        "items", items, question, option=article_option, limit=20, describe=ITEMS
    )


def choose_product(flow: Workflow) -> Value[catalogue.Listing]:
    return flow.choose(
        "product",
        flow.read(catalogue.list_products),
        catalogue.WHICH_PRODUCT,
        option=catalogue.product_option,
        none=catalogue.NO_PRODUCTS,
        limit=catalogue.MAX_LISTED,
        describe="The product by id or in words, e.g. desk lamp.",
    )


def choose_method(
    flow: Workflow, offers: Value[list[Offer]], question: Text | Callable[[Sequence[Offer]], Text]
) -> Value[Offer]:
    return flow.choose(
        "payment_method",
        offers,
        question,
        option=offer_option,
        key=MethodId,
        none=NO_OTHER_METHOD,
        describe=PAYMENT_METHOD,
    )


def choose_swaps(flow: Workflow, order: Value[OrderFile]) -> Value[swaps.Swaps]:
    """Which items, a new variant for each, and how to settle the difference."""
    items = choose_items(flow, flow.step(swaps.items_to_swap, order), swaps.WHICH_TO_SWAP)
    replacements = flow.for_each(items, _choose_variant, key=swaps.item_id_of)
    method = choose_method(
        flow, flow.step(swaps.ways_to_settle, order, replacements), swaps.settle_how
    )
    return flow.step(swaps.draft_swaps, order, replacements, method)


@contextmanager
def wait_for_parcel(
    flow: Workflow,
    order: Value[OrderFile],
    requested: Value[Change],
    explain: Callable[[Change], Text],
) -> Iterator[None]:
    """The lines inside run once the parcel of a return or an exchange arrives in good condition."""
    ours = flow.branch(flow.step(parcels.desk_finishes, order))
    with ours.case(False):
        flow.reply(explain, requested)
    with ours.case(True):
        flow.say(explain, requested)
        flow.say(parcels.POST_IT)
        parcel = flow.wait(
            "parcel_received",
            parcels.Parcel,
            key=flow.step(parcels.parcel_key, requested),
            timeout=parcels.LAPSES_AFTER,
            remind=(parcels.REMIND_AFTER, parcels.please_post_it),
        )
        arrival = flow.branch(parcel)
        with arrival.case(TimedOut):
            flow.follow_up(
                parcels.close_request,
                requested,
                idempotent=True,
                key_lifetime=None,
                checks_key_first=True,
            )
            flow.reply(parcels.lapsed, requested)
        with arrival.case(parcels.Parcel) as arrived:
            intact = flow.branch(flow.step(parcels.is_intact, arrived))
            with intact.case(False):
                flow.say(parcels.arrived_damaged, requested)
                flow.hand_over()
            with intact.case(True):
                yield


def offer(flow: Workflow, workflow: str, question: Text) -> None:
    """Go on to another workflow, if the user wants to."""
    wanted = flow.branch(flow.ask(f"wants_{workflow}", bool, question))
    with wanted.case(True):
        flow.go_to(workflow)
    with wanted.case(False):
        flow.reply(ANYTHING_ELSE)


def _choose_variant(flow: Workflow, item: Value[Article]) -> Value[swaps.Replacement]:
    variant = flow.choose(
        "new_item",
        flow.read(swaps.look_up_variants, item),
        swaps.which_variant,
        option=swaps.variant_option,
        none=swaps.NO_OTHER_VARIANT,
        auto=False,
        limit=20,
        describe=NEW_ITEM,
    )
    return flow.step(swaps.check_in_stock, variant)
