"""The customer's cards, forms and lists."""

from playwright.sync_api import expect

from tests.server.console.day import STAFF
from tests.server.keyboard import fits, press, reach, say, shows, use, write
from tests.server.support import eventually


def test_a_suggestion_keeps_the_focus_when_a_poll_comes_back_empty(day):
    page, polls = day.open("about:blank"), []
    page.route("**/messages?*wait=25*", lambda route: polls.append(route), times=1)
    page.goto(day.link(day.user))
    suggestion = page.locator(".welcome .option").last
    reach(suggestion)
    poll = eventually(lambda: page.wait_for_timeout(20) or polls)[0]
    with page.expect_request("**/messages?*"):
        poll.fulfill(response=poll.fetch(url=poll.request.url.replace("wait=25", "wait=0")))
    expect(suggestion).to_be_focused()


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


def test_a_customer_who_is_too_late_reads_a_plain_sentence(day):
    request, page = day.approval(), day.customer()

    def staff_first(route):
        day.assistant.decide(request.id, approve=False, **STAFF)
        route.continue_()

    page.route("**/withdraw", staff_first)
    use(press(page, day("Withdraw", "撤回")))
    shows(page, ".problem", day("That has been settled already", "这个请求已经结束"))
    expect(page.locator("main")).not_to_contain_text("req_")
