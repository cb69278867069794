"""Staff find requests, decide them, and read what came of it."""

from datetime import timedelta
from decimal import Decimal

from playwright.sync_api import expect

from tests.server.console.day import STAFF
from tests.server.keyboard import fits, press, shows, use, write
from tests.server.support import eventually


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


def test_a_proposal_that_nobody_decides_escalates_to_a_second_role(day):
    (request,) = day.start("sweep", bill=day.bill).pending
    clerk = day.open(day.link("carl", "clerk"))
    use(clerk.locator(".item").filter(has_text=day.bill))
    shows(clerk, ".facts", day("Escalates tohead", "将升级至head"))

    day.site.clock.now += timedelta(hours=2)
    day.assistant.recover()
    head = day.open(day.link("hilda", "head"))
    row = head.locator(".item").filter(has_text=day.bill)
    expect(row).to_contain_text(day("Escalated to head", "已升级至 head"))
    use(row)
    use(press(head, day("Approve", "批准")))
    shows(head, ".outcome.good", day("carried out", "已执行"))
    shows(clerk, ".outcome", "hilda")
    assert day.assistant.request(request.id).closed_by == "hilda" and len(day.paid) == 1


def test_a_write_that_did_not_happen_reads_so_for_staff_and_the_customer(day):
    (doubt,) = day.assistant.decide(day.approval("silence").id, approve=True, **STAFF).pending
    page = day.staff(f"inbox/{doubt.id}")
    shows(page, ".asks", day.bill)
    use(press(page, day("It did not happen", "未执行")))
    use(press(page, day("Settle it", "确认核实结果")))
    shows(page, ".outcome.bad", day("It did not happen", "核实结果：未执行"))
    shows(day.customer(), ".line.assistant", day("this was not done", "以下事项未执行"))


def test_more_conversations_repeat_no_row_when_a_listed_one_gets_a_message(day):
    def greet(number):
        day.site.clock.now += timedelta(seconds=1)
        day.assistant.send(f"{day.user}/{number}", "hello", user=f"{day.user}.{number:02}")

    for number in range(53):
        greet(number)
    page = day.staff("conversations")
    with page.expect_response(f"**/conversations?search={day.user}."):
        write(page.get_by_role("searchbox"), f"{day.user}.")
    customers = page.locator("tbody td:nth-child(2)")
    expected = [f"{day.user}.{number:02}" for number in reversed(range(53))]
    expect(customers).to_have_text(expected[:50])
    greet(3)
    press(page, day("Show more", "显示更多")).press("Enter")
    expect(customers).to_have_text(expected)
