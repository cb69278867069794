"""Staff see to the runs that are held up."""

from playwright.sync_api import expect

from tests.server.keyboard import fits, press, shows, use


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
