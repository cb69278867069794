"""A day in the console, by keyboard: on a laptop in English, and on a phone in Chinese."""

import logging
import threading
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from types import SimpleNamespace
from typing import Annotated

import pytest
from playwright.sync_api import expect
from pydantic import BaseModel, Field

from gatewright import Approved, Assistant, Context, Text, Workflow, label, operation
from gatewright.server import create_app, mint_token
from tests.server.keyboard import fits, press, reach, say, shows, use, write
from tests.server.support import SECRET, Clock, Router, eventually, listening
from tests.support.bank import (
    Bank,
    Bill,
    Payment,
    describe_payment,
    dispute_flow,
    look_up_bill,
    pay_flow,
)
from tests.support.browser import LAPTOP, PHONE, browser  # noqa: F401
from tests.support.returns import Shop, return_flow

STAFF = {"actor": "maria", "roles": ["supervisor"]}
numbers = count(1000)


@dataclass
class Tools(Bank, Shop):
    pass


class Address(BaseModel):
    street: Annotated[str, Text("Street", zh="街道")]
    zip: Annotated[str, Field(pattern=r"^\d{5}$"), Text("Postal code", zh="邮编")]


@label("Pay the bill", zh="支付账单")
@operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
def pay(context: Context, approved: Approved[Payment]) -> Payment:
    context.tools.payments.append(approved.payload)
    if approved.payload.note == "silence":
        raise TimeoutError
    return approved.payload


def draft(bill: Bill) -> Payment:
    return Payment(bill=bill.id, amount=bill.amount, note="-")


def agreed(payment: Payment) -> Text:
    total = describe_payment(payment)
    return Text.join([Text("Grant", zh="拨款"), "- Lamp: $499.29", "- Desk: $300.81", total])


def destination(address: Address) -> Text:
    return Text("Deliver\nTo: {to}", zh="配送\n地址：{to}")(to=f"{address.street} {address.zip}")


def flows():
    person = Workflow("person", title=Text("Talk to a person", zh="转人工"))
    person.hand_over()
    grant = Workflow("grant")
    bill = grant.step(draft, grant.read(look_up_bill, grant.ask("bill", str, "Which bill?")))
    token = grant.confirm(bill, show=agreed)
    token = grant.approve(token, role="supervisor", count=2, amend=["amount"])
    grant.write(pay, token)
    grant.reply("Granted.")
    deliver = Workflow("deliver")
    deliver.confirm(deliver.ask("address", Address, "Where to?"), show=destination)
    deliver.reply("Noted.")
    return [pay_flow(write=pay), dispute_flow(), return_flow(), person, grant, deliver]


class ShopPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(self.server.pages.get(self.path, str)().encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    tools, clock, db = Tools(), Clock(), tmp_path_factory.mktemp("console") / "state.db"
    shop = ThreadingHTTPServer(("127.0.0.1", 0), ShopPage)
    threading.Thread(target=shop.serve_forever, daemon=True).start()
    # Another site than the server's 127.0.0.1, so that no cookie helps.
    origin = f"http://localhost:{shop.server_port}"
    with Assistant(flows(), tools=tools, db=db, model=Router(), clock=clock) as assistant:
        app = create_app(assistant, secret=SECRET, rate_limit=0, allow_origins=[origin])
        with listening(app) as address:
            yield SimpleNamespace(**locals())
    shop.shutdown()
    shop.server_close()


class Day:
    """One test's customer and bill, in one language and on one screen."""

    def __init__(self, site, open_tab, language):
        self.site, self.assistant, self.language = site, site.assistant, language
        self.user = self.conversation = f"user-{(number := next(numbers))}"
        self.bill, self.open_tab = f"B-{number}", open_tab
        site.tools.bills[self.bill] = Bill(id=self.bill, amount=Decimal("800.10"))

    def __call__(self, english, chinese):
        return chinese if self.language == "zh" else english

    def link(self, user, *roles):
        return f"{self.site.address}/#token={mint_token(SECRET, user, roles=roles)}"

    def open(self, url, **options):
        return self.open_tab(url, viewport=self(LAPTOP, PHONE), locale=self.language, **options)

    def customer(self):
        page = self.open(self.link(self.user))
        expect(page.locator(".composer")).to_be_visible()
        return page

    def staff(self, place="inbox"):
        page = self.open(self.link("lead", "supervisor", "signal"))
        expect(page.locator("nav")).to_be_visible()
        page.goto(f"{self.site.address}/#{place}")
        return page

    def start(self, workflow, language=None, **slots):
        self.site.clock.now += timedelta(seconds=1)
        settings = {"user": self.user, "language": language or self.language}
        return self.assistant.start(self.conversation, workflow, slots, **settings)

    def approval(self, note="rent", workflow="pay", language=None):
        slots = {"note": note} if workflow == "pay" else {}
        card = self.start(workflow, language, bill=self.bill, **slots).waiting
        return self.assistant.decide(card.id, approve=True, actor=self.user).pending[0]

    @property
    def paid(self):
        return [(p.note, str(p.amount)) for p in self.site.tools.payments if p.bill == self.bill]


@pytest.fixture(params=["en", "zh"])
def day(request, site, new_tab, caplog):
    caplog.set_level(logging.CRITICAL, "gatewright")
    return Day(site, new_tab, request.param)


def test_five_messages_with_a_person_write_nothing_and_the_card_works_afterwards(day):
    card = day.start("pay", bill=day.bill, note="rent").waiting
    customer = day.customer()
    say(customer, "person")
    shows(customer, ".wait", day("A person will answer", "人工客服会在这里回复"))
    (request,) = day.assistant.pending(conversation=day.conversation)
    staff = day.staff(f"inbox/{request.id}")
    shows(staff, ".asks", day.bill)

    for question, answer in (("Keep it?", day("yes", "确认")), ("Damaged?", day("no", "不用了"))):
        write(staff.locator("#note"), question)
        use(press(staff, day("Send", "发送")))
        shows(customer, ".line.staff", question)
        shows(customer, ".wait", day("talking with a person", "正在与人工客服对话"))
        say(customer, answer)
        shows(staff, ".transcript .line.user", answer)
        shows(staff, ".request .badges", day("With you1 unanswered", "由您接待1 条未回复"))
    fits(staff)
    assert [line.role for line in day.assistant.messages(day.conversation)[-4:]] == [
        *("staff", "user") * 2
    ]
    write(staff.locator("#note"), "Thank you.")
    use(press(staff, day("Send and close", "回复并关闭")))
    shows(customer, ".line", day("the assistant again", "由助手继续"))
    assert day.assistant.request(card.id).status == "open" and day.paid == []

    use(press(customer, day("Confirm", "确认")))
    (approval,) = eventually(lambda: day.assistant.pending(conversation=day.conversation))
    day.assistant.decide(approval.id, approve=True, **STAFF)
    assert day.paid == [("rent", "800.10")]


def test_an_approval_says_what_came_of_it_and_settling_takes_two_steps(day):
    stale = day.approval()
    day.site.tools.change(day.bill, status="paid")
    page = day.staff(f"inbox/{stale.id}")
    use(press(page, day("Approve", "批准")))
    shows(page, ".outcome.bad", day("nothing was carried out", "没有执行任何操作"))

    day.site.tools.change(day.bill, status="due")
    page.goto(f"{day.site.address}/#inbox/{day.approval('silence', language=day('zh', 'en')).id}")
    shows(page, ".asks", day("Pay $800.10", "支付"))
    use(press(page, day("Approve", "批准")))
    shows(page, ".outcome.warm", day("not known yet", "还不确定"))

    (doubt,) = day.assistant.pending(conversation=day.conversation)
    page.goto(f"{day.site.address}/#inbox/{doubt.id}")
    use(press(page, day("It happened", "已执行")))
    shows(page, "dialog", "800.10")
    assert day.assistant.request(doubt.id).status == "open"
    use(page.locator("dialog summary"))
    for name, value in (("Bill", day.bill), ("Amount", "800.10"), ("Note", "found")):
        write(page.locator("dialog").get_by_label(name, exact=True), value)
    fits(page)
    use(press(page, day("Settle it", "确认核实结果")))
    shows(page, ".outcome.good", day("It happened", "核实结果：已执行"))
    shows(page, ".transcript", f"Paid 800.10 for {day.bill}")
    transcript, payload = (page.locator(one).bounding_box() for one in (".transcript", ".exact"))
    assert transcript["y"] < payload["y"] and len(day.paid) == 1


def test_a_draft_outlives_the_timeline_and_a_colleague_who_is_first(day):
    request = day.approval()
    page = day.staff(f"inbox/{request.id}")
    write(page.locator("#note"), "Too much")
    use(page.get_by_role("link", name=day("Timeline", "时间线")))
    shows(page, ".timeline .day", str(day.site.clock.now.year))
    page.go_back()
    expect(page.locator("#note")).to_have_value("Too much")

    def colleague_first(route):
        day.assistant.decide(request.id, approve=True, **STAFF)
        route.continue_()

    page.route("**/decide", colleague_first)
    use(press(page, day("Reject", "驳回")))
    shows(page, ".problem", day("Your rejection did not count", "您的驳回未生效"))
    shows(page, ".outcome.good", "maria")
    expect(page.locator("#note")).to_have_value("Too much")


def test_staff_offer_less_and_two_of_them_approve(day):
    first = day.approval(workflow="grant")
    day.assistant.decide(first.id, approve=False, reason="No receipt", **STAFF)
    day.conversation += "-again"
    day.approval(workflow="grant")
    page = day.staff()
    write(page.get_by_role("searchbox"), day.bill[1:])
    expect(page.locator(".item")).to_have_count(1)
    expect(page.locator(".item")).to_contain_text("800.10")
    expect(page.locator(".item")).not_to_contain_text("499.29")
    use(page.locator(".item"))
    shows(page, ".related", "No receipt")
    expect(page.locator(f".related a[href='#conversations/{day.user}']")).to_be_visible()
    use(press(page, day("Offer other terms", "修改条件")))
    write(page.locator("dialog input"), "300.50")
    page.keyboard.press("Enter")
    card = eventually(lambda: day.assistant.waiting(day.conversation))
    (second,) = day.assistant.decide(card.id, approve=True, actor=day.user).pending
    page.goto(f"{day.site.address}/#inbox/{second.id}")
    shows(page, ".request .badges", day("1 of 2", "1/2"))
    shows(page, ".decision", day("Your approval is counted", "您的批准已记录"))
    day.assistant.decide(second.id, approve=True, **STAFF)
    shows(page, ".outcome.good", day("carried out", "已执行"))
    assert [Decimal(amount) for _, amount in day.paid] == [Decimal("300.50")]


def test_a_failing_step_is_tried_again_from_the_inbox(day):
    request, bills = day.approval(), day.site.tools.bills
    day.site.tools.bills = None
    try:
        day.assistant.decide(request.id, approve=True, **STAFF)
        while not (pending := day.assistant.pending(conversation=day.conversation)):
            day.site.clock.now += timedelta(minutes=6)
            day.assistant.recover()
    finally:
        day.site.tools.bills = bills
    page = day.staff(f"inbox/{pending[0].id}")
    use(press(page, day("Try again", "重试")))
    shows(page, ".outcome.good", day("carried out", "已执行"))
    assert len(day.paid) == 1


def test_staff_suspend_a_workflow_and_mark_a_parcel_received(day):
    order = f"R-{day.user}"
    day.assistant.decide(day.start("return", order=order).waiting.id, approve=True, actor=day.user)
    day.assistant.signal("parcel", f"lost-{day.user}", {"condition": "good"}, event_id=order)
    page = day.staff("runs")
    shows(page, ".entries", f"lost-{day.user}")
    use(press(page, day("Suspend: Return", "暂停: 退货")))
    use(press(page, day("Suspend", "暂停")))
    shows(page, ".news", day("is suspended", "已暂停"))

    row = page.locator(".entries li").filter(has=page.get_by_text(day.user, exact=True))
    expect(row).to_contain_text(day("The parcel arrives", "包裹送达"))
    use(row.get_by_role("button"))
    use(press(page, day("Send", "发送")))
    shows(page, "dialog .problem", "condition")
    use(page.get_by_role("radio").first, "ArrowDown")
    fits(page)
    use(press(page, day("Send", "发送")))
    expect(row).to_contain_text(day("Suspended", "已暂停"))
    assert order not in dict(day.site.tools.refunds)
    use(press(page, day("Resume: Return", "恢复: 退货")))
    use(press(page, day("Resume", "恢复")))
    expect(row).to_have_count(0)
    assert dict(day.site.tools.refunds)[order] == 50


def test_many_requests_are_paged_sorted_and_searched(day):
    for number in range(53):
        day.assistant.send(f"{day.user}/{number}", "person", user=f"{day.user}.{number:02}")
    page = day.staff()
    with page.expect_response(f"**/requests?search={day.user}.*"):
        write(page.get_by_role("searchbox"), f"{day.user}.")
    expect(page.locator(".item").first).to_contain_text(f"{day.user}.00")
    press(page, day("Show more", "显示更多")).press("Enter")
    expect(page.locator(".item")).to_have_count(53)
    expect(page.locator(".item").nth(50)).to_be_focused()
    page.get_by_role("combobox").press("ArrowDown")
    expect(page.locator(".item").first).to_contain_text(f"{day.user}.52")
    fits(page)

    use(page.get_by_role("link", name=day("Conversations", "会话记录")))
    write(page.locator(".listing").get_by_role("searchbox"), f"{day.user}.52")
    expect(page.locator("tbody tr")).to_have_count(1)
    shows(page, "tbody tr", day("Talk to a person · person", "转人工 · person"))
    shows(page, "tbody .tag", day("Needs a person", "等待人工"))
    fits(page)
    use(page.locator("tbody a"))
    expect(page.locator(".timeline")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value(f"{day.user}.52")
    expect(page.locator("tbody tr")).to_have_count(1)


def test_stats_count_a_decision_on_the_day_that_it_was_made(day):
    day.site.clock.now += timedelta(days=40)
    day.assistant.recover()
    day.site.clock.now += timedelta(days=1)
    request = day.approval()
    day.site.clock.now += timedelta(days=2)
    day.assistant.decide(request.id, approve=True, **STAFF)
    page = day.staff("stats")
    use(press(page, day("24 hours", "24 小时")))
    for figure in day(("Runs started0", "Approved1", "2 days"), ("发起的流程0", "已批准1", "2天")):
        shows(page, ".figure", figure)
    fits(page)


def test_an_address_is_a_form_and_a_card_can_be_changed(day):
    day.start("deliver")
    page, street, code = day.customer(), day("Street", "街道"), day("Postal code", "邮编")
    write(page.get_by_label(street), "1 High St")
    write(page.get_by_label(code), "80219")
    page.keyboard.press("Enter")
    use(press(page, day("Change", "修改")))
    expect(press(page, day("Confirm", "确认"))).to_have_count(0)
    write(page.get_by_label(code), "8")
    held = []
    page.route("**/requests?conversation=*", lambda route: held.append(route), times=1)
    page.keyboard.press("Enter")
    expect(page.get_by_label(code)).to_have_attribute("aria-invalid", "true")
    eventually(lambda: page.wait_for_timeout(20) or held)[0].continue_()
    shows(page, ".line", day("not in the right format", "格式不正确"))
    expect(page.get_by_label(code)).to_be_focused()
    write(page.get_by_label(code), "10001")
    page.reload()
    expect(page.get_by_label(code)).to_have_value("10001")
    fits(page)
    use(press(page, day("Save changes", "保存修改")))
    shows(page, ".line", day("I've changed “To” to 1 High St 10001", "“地址”已改为1 High St 10001"))
    use(press(page, day("Confirm", "确认")))
    shows(page, ".line", "Noted.")


def test_a_long_list_keeps_its_question_on_screen_and_takes_several_ticks(day):
    day.site.tools.change(day.bill, lines=tuple(f"thing number{n}" for n in range(10, 40)))
    day.start("dispute")
    page = day.customer()
    page.set_viewport_size({**page.viewport_size, "height": 420})
    say(page, day.bill)
    expect(page.get_by_role("checkbox").first).to_be_visible()
    expect(page.locator(".asked .bubble").last).to_be_in_viewport(ratio=0.99)
    for tick in (0, 2):
        use(page.get_by_role("checkbox").nth(tick), "Space")
    use(press(page, day("Continue", "继续")))
    for reason in ("broken", "late"):
        expect(page.locator(".asked").last).to_contain_text("Why?")
        say(page, reason)
        shows(page, ".line.user", reason)
    shows(page, ".card", "number10: broken; thing number12: late")


def test_typed_text_outlives_a_switch_of_language_an_outage_and_a_token(day):
    page = day.customer()
    box = page.locator(".composer textarea")
    write(box, "hello there")
    for name in day(("中文", "EN"), ("EN", "中文")):
        use(press(page, name))
        expect(press(page, "发送" if name == "中文" else "Send")).to_be_visible()
        expect(box).to_have_value("hello there")

    page.route("**/messages", lambda route: route.abort())
    use(box)
    shows(page, "#offline", day("Reconnecting", "重新连接"))
    page.reload()
    page.unroute("**/messages")
    expect(box).to_have_value("hello there")

    # The page's own poll may meet the ended session before this message does.
    reach(box)
    page.context.clear_cookies()
    page.keyboard.press("Enter")
    write(page.locator("#token"), "not.a.token")
    page.keyboard.press("Enter")
    shows(
        page, ".problem", day("is not valid, or has expired. Ask", "链接或令牌无效，或已过期。请")
    )
    write(page.locator("#token"), f" {day.link(day.user)} ")
    page.keyboard.press("Enter")
    expect(box).to_have_value("hello there")
    use(box)
    expect(page.locator(".line.assistant")).to_have_count(1)
    (conversation,) = day.assistant.conversations(user=day.user)
    assert [m.text for m in day.assistant.messages(conversation.id)].count("hello there") == 1
    use(press(page, day("New chat", "新对话")))
    expect(page.get_by_role("combobox")).to_contain_text("hello there")


def test_a_customer_who_is_too_late_reads_a_plain_sentence(day):
    request, page = day.approval(), day.customer()

    def staff_first(route):
        day.assistant.decide(request.id, approve=False, **STAFF)
        route.continue_()

    page.route("**/withdraw", staff_first)
    use(press(page, day("Withdraw", "撤回")))
    shows(page, ".problem", day("That has been settled already", "这个请求已经结束"))
    expect(page.locator("main")).not_to_contain_text("req_")


def test_signing_out_ends_every_session_in_every_tab(day):
    first = day.customer()
    write(first.locator(".composer textarea"), "private")
    second = day.open(day.link("bob"), beside=first)
    use(press(second, day("Sign out", "退出")))
    expect(second.locator("#token")).to_be_visible()
    for page in (first, day.open(day.site.address, beside=first)):
        expect(page.locator("#token")).to_be_visible()
    assert first.context.cookies() == []
    assert "private" not in first.evaluate("JSON.stringify(localStorage)")


def test_an_allowed_site_embeds_the_chat_with_one_tag(day):
    site = day.site
    tag = f'<script src="{site.address}/static/embed.js" data-token-url="/token"></script>'
    site.shop.pages = {
        "/": lambda: f'<html lang="{day.language}"><h1>Shop</h1>{tag}',
        "/token": lambda: mint_token(SECRET, day.user),
    }
    page = day.open(site.origin)
    use(press(page, day("Chat with us", "在线客服")))
    chat = page.frame_locator("iframe")
    chat.locator("textarea").fill(f"pay {day.bill} rent")
    page.keyboard.press("Enter")
    press(chat, day("Confirm", "确认")).press("Enter")
    shows(chat, ".wait", day("waiting for approval", "正在等待审批"))
    page.keyboard.press("Escape")
    expect(press(page, day("Chat with us", "在线客服"))).to_be_focused()

    def ancestors(path):
        policy = page.request.get(site.address + path).headers["content-security-policy"]
        return policy.partition("frame-ancestors ")[2].partition(";")[0]

    assert (ancestors("/embed"), ancestors("/")) == (f"'self' {site.origin}", "'self'")
