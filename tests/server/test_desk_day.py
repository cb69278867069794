"""The order desk in the console, by keyboard and at phone size, in English and in Chinese."""

import logging
from contextlib import closing
from datetime import timedelta
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from gatewright.server import create_app, mint_token
from tests.order_desk.demo import CHANGES, GIFT, HEADPHONES, MONITOR, PAYPAL, SHIRT_AND_MUG, ledger
from tests.server.keyboard import fits, press, say, shows, use, write
from tests.server.support import SECRET, Clock, eventually, listening
from tests.support.browser import PHONE, browser  # noqa: F401
from tools.shop import SqliteShop
from workflows import assistant as order_desk


class Desk:
    def __init__(self, assistant, shop, clock, address, open_tab, language):
        self.assistant, self.shop, self.clock = assistant, shop, clock
        self.address, self.open_tab, self.language = address, open_tab, language

    def __call__(self, english, chinese):
        return chinese if self.language == "zh" else english

    def open(self, user, *roles):
        link = f"{self.address}/#token={mint_token(SECRET, user, roles=roles)}"
        return self.open_tab(link, viewport=PHONE, locale=self.language)

    def staff(self, place):
        page = self.open("lead", "supervisor", "signal")
        expect(page.locator("nav")).to_be_visible()
        page.goto(f"{self.address}/#{place}")
        return page

    def card(self, workflow, slots, conversation="c1", language=None):
        settings = {"user": "demo", "language": language or self.language}
        return self.assistant.start(conversation, workflow, slots, **settings).waiting

    def confirm(self, card):
        return self.assistant.decide(card.id, approve=True, actor="demo")


@pytest.fixture(params=["en", "zh"])
def desk(request, new_tab, tmp_path, caplog):
    caplog.set_level(logging.CRITICAL, "gatewright")
    clock = Clock()
    with (
        closing(SqliteShop(tmp_path / "shop.db")) as shop,
        order_desk(tools=shop, db=tmp_path / "state.db", model="embedded", clock=clock) as built,
        listening(create_app(built, secret=SECRET, rate_limit=0, public_graphs=True)) as address,
    ):
        yield Desk(built, shop, clock, address, new_tab, request.param)


def test_a_customer_ticks_two_items_and_takes_one_off_the_card(desk):
    desk.card("refund", {"order_id": SHIRT_AND_MUG, "payment_method": GIFT})
    page = desk.open("demo")
    for number in ("1", "2"):
        use(page.get_by_role("checkbox", name=f"{number}. "), "Space")
    use(press(page, desk("Continue", "继续")))
    use(press(page, desk("Change", "修改")))
    order = page.locator(".card select")
    expect(order).to_be_focused()
    expect(order).to_have_value(SHIRT_AND_MUG)
    expect(page.get_by_role("checkbox").last).to_be_in_viewport()
    fits(page)
    use(page.get_by_role("checkbox").last, "Space")
    use(press(page, desk("Save changes", "保存修改")))
    shows(page, ".line", desk("I've taken off Travel Mug", "已去掉："))
    expect(page.locator(".talk")).not_to_contain_text(desk("Was:", "原为："))
    use(press(page, desk("Confirm", "确认")))
    assert eventually(lambda: desk.shop.order("demo", SHIRT_AND_MUG).return_items) == ("710301",)


def test_an_address_form_asks_again_for_a_short_zip_and_takes_a_full_width_one(desk):
    desk.card("change_address", {"order_id": HEADPHONES})
    page = desk.open("demo")
    for name, value in {
        "address1": "5 Elm St",
        "city": "Denver",
        "state": "CO",
        "zip": "8021",
    }.items():
        write(page.locator(f"[data-field='address.{name}'] input"), value)
    page.keyboard.press("Enter")
    shows(page, ".line", desk("8021 is not a US ZIP code", "8021 不是美国邮编"))
    expect(page.locator("[data-field='address.city'] input")).to_have_value("Denver")
    write(page.locator("[data-field='address.zip'] input"), "８０２１９")
    page.keyboard.press("Enter")
    use(press(page, desk("Confirm", "确认")))
    shows(page, ".line", desk("will now go to", "收货地址已改为"))
    address = desk.shop.order("demo", HEADPHONES).address
    assert (address.address1, address.zip) == ("5 Elm St", "80219")


def test_a_customer_who_waits_for_a_person_at_a_card_gets_no_menu(desk):
    card = desk.card("cancel_order", CHANGES["cancel"].slots)
    page = desk.open("demo")
    say(page, desk("I want to talk to a person", "转人工"))
    shows(page, ".wait", desk("A person will answer", "人工客服会在这里回复"))
    say(page, "asdf qwer")
    shows(page, ".line", desk("A person has been asked", "已通知人工客服"))
    expect(page.locator(".option")).to_have_count(0)
    expect(page.locator(".graph h2")).to_have_text(desk("Cancel an order", "取消订单"))
    assert desk.assistant.waiting("c1").id == card.id


def test_a_supervisor_offers_less_in_their_own_language_and_sees_it_paid(desk):
    slots = {"order_id": MONITOR, "payment_method": PAYPAL}
    (approval,) = desk.confirm(desk.card("refund", slots, language=desk("zh", "en"))).pending
    page, label = desk.staff(f"inbox/{approval.id}"), desk("Amount", "退款金额")
    use(press(page, desk("Offer other terms", "修改条件")))
    write(page.get_by_role("textbox", name=label), desk("$600", "６００元"))
    page.keyboard.press("Enter")
    shows(page, ".outcome", label)
    desk.confirm(desk.assistant.waiting("c1"))
    shows(page, ".outcome.warm", desk("The rest waits", "后续步骤仍在等待"))
    desk.assistant.signal("parcel_received", MONITOR, {"condition": "good"}, event_id="1")
    shows(page, ".outcome.good", "600")
    assert ledger(desk.shop, MONITOR) == [("refund", Decimal(600), PAYPAL)]
    use(page.get_by_role("link", name=desk("Stats", "统计")))
    shows(page, ".figure", desk("1 with other terms", "1 个修改了条件"))


def test_a_parcel_is_found_by_its_number_and_a_damaged_one_stays_with_staff(desk):
    monitor = desk.card("refund", {"order_id": MONITOR, "payment_method": PAYPAL}, "c2")
    (approval,) = desk.confirm(monitor).pending
    desk.assistant.decide(approval.id, approve=True, actor="sue", roles=["supervisor"])
    desk.confirm(desk.card("refund", CHANGES["return"].slots))
    page, mark = desk.staff("runs"), desk("Mark as received", "标记为已收到")
    expect(press(page, mark)).to_have_count(2)
    expect(page.locator(".tight")).to_contain_text(desk("Cancel an order", "取消订单"))
    expect(page.locator(".tight")).not_to_contain_text(desk("Order status", "查询订单"))
    write(page.get_by_role("searchbox"), "０００４")
    expect(press(page, mark)).to_have_count(1)
    fits(page)
    use(press(page, mark))
    use(press(page, desk("Send", "发送")))
    needed = desk("“Condition” needs an answer.", "请填写“包裹状况”。")
    expect(page.locator("dialog .problem")).to_have_text(needed)
    page.keyboard.press("ArrowDown")
    use(press(page, desk("Send", "发送")))
    shows(page, ".news", SHIRT_AND_MUG)

    use(page.get_by_role("link", name=desk("Inbox", "待办")))
    shows(page, ".item", SHIRT_AND_MUG)
    shows(page, ".item", "25.00")
    customer = desk.open("demo")
    shows(customer, ".wait", desk("A person will answer", "人工客服会在这里回复"))
    expect(customer.locator(".talk")).not_to_contain_text(desk("This was done", "已完成："))
    expect(customer.locator(".wait button")).to_have_count(0)
    assert ledger(desk.shop, SHIRT_AND_MUG) == []


def test_a_stuck_exchange_is_settled_from_its_row_with_a_result_filled_in(desk, monkeypatch):
    settle = desk.shop.settle_exchange

    def settle_in_silence(*arguments, **named):
        settle(*arguments, **named)
        raise TimeoutError

    monkeypatch.setattr(desk.shop, "settle_exchange", settle_in_silence)
    desk.confirm(desk.card("exchange_items", CHANGES["exchange"].slots))
    desk.assistant.signal("parcel_received", SHIRT_AND_MUG, {"condition": "good"}, event_id="1")
    while not desk.assistant.pending():
        desk.clock.now += timedelta(hours=1)
        desk.assistant.recover()
    page = desk.staff("runs")
    shows(page, ".entries .tag", desk("Stuck", "卡住"))
    use(page.get_by_role("link", name=desk("Find it in the inbox", "在待办中查找")))
    use(page.locator(".item"))
    use(press(page, desk("It happened", "已执行")))
    use(page.locator("dialog summary"))
    expect(page.locator("[data-field='result.order_id'] input")).to_have_value(SHIRT_AND_MUG)
    fits(page)
    page.locator("dialog input").first.press("Enter")
    shows(page, ".outcome.good", desk("Tracking number", "快递单号"))
    assert desk.shop.order("demo", SHIRT_AND_MUG).status == "exchanged"
    assert len(ledger(desk.shop, SHIRT_AND_MUG)) == 1
