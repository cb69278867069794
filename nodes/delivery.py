"""Where things are sent: an order's address, and the customer's profile."""

from gatewright import AskAgain, Confirmed, Context, Refusal, Text, label, operation
from nodes.addresses import AddressDraft, has_bad_zip, missing_parts, one_line, revise, to_address
from nodes.methods import with_balance
from nodes.orders import OrderChange, OrderFile, look_up_order, order_of
from nodes.refusals import refusable
from nodes.wording import Record, bullets
from tools import Address, Customer, Shop

WHICH_ADDRESS = Text(
    "What is the new address? To change only the recipient or phone number, give just that.",
    zh="请问新的收货地址是什么？如果只改收件人或电话，请回复如“收件人张三，电话 13800138000”。",
)
WHICH_PROFILE_ADDRESS = Text(
    "What is the new address for your account? To change its name or e-mail, ask for a person.",
    zh="请问账户的新默认地址是什么？如需修改账户姓名或邮箱，请回复“转人工”。",
)
ADDRESS_VERBS = ("change", "update", "address", "修改", "更新", "改", "地址")
_PARTS = {
    "address1": Text("the street and number", zh="街道和门牌号"),
    "city": Text("the city", zh="城市"),
    "state": Text("the state", zh="州"),
    "zip": Text("the ZIP code", zh="邮编"),
}
_STILL_NEEDED = Text(
    "So far I have: {known}\nPlease add {parts}.", zh="已记下：{known}\n请补充{parts}。"
)
_OR_THE_COUNTRY = Text(
    "If it is outside the US, give the country.", zh="如果不在美国，请提供国家名称。"
)
_NOT_A_ZIP = Text(
    "{code} is not a US ZIP code, which has five digits.",
    zh="{code} 不是美国邮编，美国邮编为 5 位数字。",
)
_FROM_TO = Text("From: {old}\nTo: {new}", zh="原地址：{old}\n新地址：{new}")


class AddressChange(OrderChange, frozen=True):
    old: Address
    new: Address


class ProfileChange(Record, frozen=True):
    user: str
    old: Address
    new: Address


@label("Draft the change", zh="拟定修改")
def draft_address_change(file: OrderFile, draft: AddressDraft) -> AddressChange | Refusal:
    order = file.order
    current = file.customer.address if draft.from_account else order.address
    if isinstance(new := _complete(current, draft), Refusal):
        return new
    return AddressChange(order_id=order.order_id, version=order.version, old=order.address, new=new)


def describe_address_change(change: AddressChange) -> Text:
    heading = Text("Change the address of order {order}", zh="修改订单 {order} 的收货地址")
    return Text.join([heading(order=change.order_id), _from_to(change)])


@label("Change the address", zh="修改收货地址")
@operation(
    lookups=[look_up_order],
    resource=order_of,
    idempotent=True,
    key_lifetime=None,
    checks_key_first=True,
)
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
    account = Text(
        "Name: {name}\nE-mail: {email}\nAddress: {address}",
        zh="姓名：{name}\n邮箱：{email}\n默认地址：{address}",
    )(
        name=f"{customer.name.first_name} {customer.name.last_name}",
        email=customer.email,
        address=one_line(customer.address),
    )
    if not customer.payment_methods:
        return account
    heading = Text("Payment methods:", zh="支付方式：")
    return Text.join([account, heading, *bullets(map(with_balance, customer.payment_methods))])


@label("Draft the change", zh="拟定修改")
def draft_profile_change(customer: Customer, draft: AddressDraft) -> ProfileChange | Refusal:
    if isinstance(new := _complete(customer.address, draft), Refusal):
        return new
    return ProfileChange(user=customer.user_id, old=customer.address, new=new)


def describe_profile_change(change: ProfileChange) -> Text:
    heading = Text("Change the address on your account", zh="修改账户的默认地址")
    note = Text("Orders already placed keep their address.", zh="已下单的订单不受影响。")
    return Text.join([heading, _from_to(change), note])


def profile_of(change: ProfileChange) -> str:
    return f"profile:{change.user}"


@label("Update the profile", zh="更新账户")
@operation(
    lookups=[look_up_customer],
    resource=profile_of,
    idempotent=True,
    key_lifetime=None,
    checks_key_first=True,
)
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
    lines = [_FROM_TO(old=one_line(change.old), new=one_line(change.new))]
    if change.old == change.new:
        lines.append(Text("That is the same address as now.", zh="新地址与原地址相同。"))
    return Text.join(lines)


def _complete(current: Address, draft: AddressDraft) -> Address | Refusal:
    draft = revise(current, draft)
    if draft.zip != current.zip and has_bad_zip(draft):
        why = Text.join([_NOT_A_ZIP(code=draft.zip), _OR_THE_COUNTRY])
        return Refusal("address_incomplete", why, AskAgain("address"))
    if not (missing := missing_parts(draft)):
        return to_address(draft)
    known = one_line(draft).removesuffix(", USA")
    lines = [_STILL_NEEDED(known=known, parts=[_PARTS[part] for part in missing])]
    if missing == ("state", "zip"):
        lines.append(_OR_THE_COUNTRY)
    return Refusal("address_incomplete", Text.join(lines), AskAgain("address"))
