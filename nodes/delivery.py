"""Where things are sent: an order's address, and the customer's profile."""

from gatewright import AskAgain, Confirmed, Context, Refusal, Text, label, operation
from nodes.addresses import AddressDraft, missing_parts, one_line, to_address
from nodes.orders import OrderChange, OrderFile, look_up_order, order_of
from nodes.refusals import refusable
from nodes.wording import Record, method_option
from tools import Address, Customer, Shop

WHICH_ADDRESS = Text("What is the new address?", zh="请问新的收货地址是什么？")
WHICH_PROFILE_ADDRESS = Text(
    "I can change the address on your account. What is the new one?",
    zh="我可以修改您账户的默认地址。请问新地址是什么？",
)
ADDRESS_VERBS = ("change", "update", "address", "修改", "更新", "改", "地址")
_PARTS = {
    "address1": Text("the street and number", zh="街道和门牌号"),
    "city": Text("the city", zh="城市"),
    "state": Text("the state", zh="州"),
    "zip": Text("the ZIP code", zh="邮编"),
}
_FROM_TO = Text("From: {old}\nTo: {new}", zh="原地址：{old}\n新地址：{new}")


class AddressChange(OrderChange, frozen=True):
    old: Address
    new: Address


class ProfileChange(Record, frozen=True):
    user: str
    old: Address
    new: Address


@label("Check it is complete", zh="确认地址完整")
def check_complete(draft: AddressDraft) -> Address | Refusal:
    if missing := missing_parts(draft):
        more = Text(
            "I still need {parts}. You can send just that.", zh="还缺少{parts}，直接补充即可。"
        )(parts=[_PARTS[part] for part in missing])
        return Refusal("address_incomplete", more, AskAgain("address"))
    return to_address(draft)


@label("Draft the change", zh="拟定修改")
def draft_address_change(file: OrderFile, new: Address) -> AddressChange:
    order = file.order
    return AddressChange(order_id=order.order_id, version=order.version, old=order.address, new=new)


def describe_address_change(change: AddressChange) -> Text:
    heading = Text("Change the address of order {order}", zh="修改订单 {order} 的收货地址")
    return Text.join([heading(order=change.order_id), _from_to(change)])


@label("Change the address", zh="修改收货地址")
@operation(lookups=[look_up_order], resource=order_of, idempotent=True)
@refusable
def change_address(
    context: Context[Shop], confirmed: Confirmed[AddressChange]
) -> AddressChange | Refusal:
    change = confirmed.payload
    context.tools.change_address(
        context.user, change.order_id, address=change.new, version=change.version, key=context.key
    )
    return change


@label("Give the new address", zh="告知已修改")
def address_changed(change: AddressChange) -> Text:
    done = Text("Order {order} will now go to {new}.", zh="订单 {order} 的收货地址已改为：{new}。")
    return done(order=change.order_id, new=one_line(change.new))


@label("Look up the profile", zh="查询账户")
@refusable
def look_up_customer(context: Context[Shop]) -> Customer | Refusal:
    return context.tools.customer(context.user)


@label("Show the profile", zh="显示账户信息")
def describe_profile(customer: Customer) -> Text:
    return Text(
        "Name: {name}\nE-mail: {email}\nAddress: {address}\nPayment methods: {methods}",
        zh="姓名：{name}\n邮箱：{email}\n地址：{address}\n支付方式：{methods}",
    )(
        name=f"{customer.name.first_name} {customer.name.last_name}",
        email=customer.email,
        address=one_line(customer.address),
        methods=[method_option(method).label for method in customer.payment_methods],
    )


@label("Draft the change", zh="拟定修改")
def draft_profile_change(customer: Customer, new: Address) -> ProfileChange:
    return ProfileChange(user=customer.user_id, old=customer.address, new=new)


def describe_profile_change(change: ProfileChange) -> Text:
    heading = Text("Change the address on your account", zh="修改账户的默认地址")
    note = Text("Orders already placed keep their address.", zh="已下单的订单不受影响。")
    return Text.join([heading, _from_to(change), note])


def profile_of(change: ProfileChange) -> str:
    return f"profile:{change.user}"


@label("Update the profile", zh="更新账户")
@operation(lookups=[look_up_customer], resource=profile_of, idempotent=True)
@refusable
def update_profile(
    context: Context[Shop], confirmed: Confirmed[ProfileChange]
) -> Address | Refusal:
    new = confirmed.payload.new
    return context.tools.update_profile(context.user, address=new, key=context.key).address


@label("Give the new address", zh="告知已更新")
def profile_updated(address: Address) -> Text:
    done = Text("The address on your account is now {new}.", zh="账户的默认地址已改为：{new}。")
    return done(new=one_line(address))


def _from_to(change: AddressChange | ProfileChange) -> Text:
    return _FROM_TO(old=one_line(change.old), new=one_line(change.new))
