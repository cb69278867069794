"""Staff see to the runs that are held up."""

from playwright.sync_api import expect

from tests.server.console.day import STAFF
from tests.server.keyboard import fits, press, shows, use, write


def row_of(page, day):
    return page.locator(".entries li").filter(has=page.get_by_text(day.user, exact=True))


def test_staff_suspend_a_workflow_and_mark_a_parcel_received(day):
    order = f"R-{day.user}"
    day.assistant.decide(day.start("return", order=order).waiting.id, approve=True, actor=day.user)
    day.assistant.signal("parcel", f"lost-{day.user}", {"condition": "good"}, event_id=order)
    page = day.staff("runs")
    shows(page, ".entries", f"lost-{day.user}")
    use(press(page, day("Suspend: Return", "暂停: 退货")))
    use(press(page, day("Suspend", "暂停")))
    shows(page, ".news", day("is suspended", "已暂停"))

    row = row_of(page, day)
    expect(row).to_contain_text(day("The parcel arrives", "包裹送达"))
    use(press(row, day("Mark as received", "标记为已收到")))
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


def test_staff_end_a_waiting_run_in_two_steps_and_get_a_handover(day):
    order = f"R-{day.user}"
    day.assistant.decide(day.start("return", order=order).waiting.id, approve=True, actor=day.user)
    page = day.staff("runs")
    end = press(row_of(page, day), day("End the run", "终止流程"))
    use(end)
    shows(page, "dialog", order)
    write(page.locator("dialog textarea"), "Called off by phone")
    fits(page)
    page.keyboard.press("Escape")
    expect(end).to_be_focused()
    assert day.assistant.pending(conversation=day.conversation) == []

    use(end)
    use(press(page, day("End it", "终止")))
    shows(page, ".news", day("Its handover is in the inbox", "请在待办中继续处理"))
    expect(row_of(page, day)).to_have_count(0)
    (handover,) = day.assistant.pending(conversation=day.conversation)
    day.assistant.signal("parcel", order, {"condition": "good"}, event_id=order)
    assert handover.kind == "handover" and order not in dict(day.site.tools.refunds)
    page.goto(f"{day.site.address}/#conversations/{day.conversation}")
    shows(page, ".timeline li:has(.handed_over)", day("by lead", "处理人：lead"))
    shows(page, ".timeline li:has(.handed_over)", "Called off by phone")


def test_a_run_with_an_unknown_outcome_is_not_ended(day):
    (doubt,) = day.assistant.decide(day.approval("silence").id, approve=True, **STAFF).pending
    page = day.staff("runs")
    use(press(row_of(page, day), day("End the run", "终止流程")))
    use(press(page, day("End it", "终止")))
    shows(page, "dialog .problem", day("to settle in the inbox first", "需要先在待办中处理"))
    assert day.assistant.pending(conversation=day.conversation) == [doubt]
