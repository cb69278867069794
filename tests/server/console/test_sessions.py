"""Signing in and out, what outlives a session, and the chat on a shop's site."""

from playwright.sync_api import expect

from gatewright.server import mint_token
from tests.server.keyboard import press, reach, say, shows, use, write
from tests.server.support import SECRET, eventually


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
    expect(box).to_have_value("hello there")
    page.unroute("**/messages")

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


def test_a_late_refusal_of_the_old_session_does_not_end_the_new_one(day):
    page, held = day.customer(), []
    page.route("**/messages", lambda route: held.append(route), times=1)
    say(page, "hello there")
    message = eventually(lambda: page.wait_for_timeout(20) or held)[0]
    page.context.clear_cookies()
    refusal = message.fetch(headers={**message.request.headers, "cookie": ""})
    assert refusal.status == 401
    page.goto(day.link(day.user))
    expect(page.locator(".page:not(.busy) textarea")).to_have_value("hello there")

    with page.expect_request_finished(lambda request: request == message.request):
        message.fulfill(response=refusal)
    use(page.locator(".composer textarea"))
    expect(page.locator(".line.assistant")).to_have_count(1)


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
