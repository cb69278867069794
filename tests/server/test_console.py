"""The console, in Chromium."""

import json
import re
import subprocess
import sys
from importlib.resources import files

import pytest
from fastapi import FastAPI
from playwright.sync_api import expect

from gatewright.server import create_app, mint_token
from tests.server.keyboard import press
from tests.server.support import (
    ROOT,
    SECRET,
    Demo,
    bank_assistant,
    environment,
    listening,
    pay_into_silence,
)
from tests.support.bank import pay_flow
from tests.support.browser import PHONE, browser  # noqa: F401

MARKUP = "<img src=x onerror=alert(1)><b>slow</b>"


@pytest.fixture
def mounted(tmp_path, bank):
    """A bank whose payments get no answer, under a host's prefix, and a way to make links."""
    pay = pay_flow(write=pay_into_silence)
    with bank_assistant(tmp_path / "state.db", bank, pay=pay) as assistant:
        desk, host = create_app(assistant, secret=SECRET), FastAPI()
        host.mount("/help", desk)
        host.state.gatewright = desk.state.gatewright
        with listening(host) as address:

            def link(user, *roles):
                return f"{address}/help#token={mint_token(SECRET, user, roles=roles)}"

            yield assistant, link


def say(page, text):
    expect(page.locator(".page:not(.busy) textarea")).to_be_visible()
    page.locator("textarea").fill(text)
    page.keyboard.press("Enter")


def shows_as_text(page, place):
    expect(page.locator(place).filter(has_text=MARKUP).first).to_be_visible()
    assert page.locator("main img, main b").count() == 0


def refunds(folder):
    command = [sys.executable, "-m", "tools.shop", "export"]
    shop = json.loads(subprocess.check_output(command, cwd=ROOT, env=environment(folder)))
    payments = shop["orders"]["ORD-20000001"]["payment_history"]
    return [float(each["amount"]) for each in payments if each["transaction_type"] == "refund"]


def test_a_refund_is_confirmed_outlives_a_kill_and_is_approved_once(new_tab, tmp_path):
    demo = Demo(tmp_path)
    with demo:
        customer, link = new_tab(demo.customer), demo.supervisor
        customer.evaluate("window.neverReloaded = true")
        say(customer, "I want a refund for ORD-20000001")
        expect(customer.get_by_role("log")).to_contain_text("reason")
        assert "token" not in customer.url
        say(customer, MARKUP)
        shows_as_text(customer, ".card")
        expect(customer.locator("[data-state=waits]")).to_have_attribute("data-kind", "confirm")
        press(customer, "Confirm").dblclick()
        expect(customer.locator("[data-state=waits]")).to_have_attribute("data-kind", "approve")

    expect(customer.get_by_text("Reconnecting")).to_be_visible()
    assert refunds(tmp_path) == []

    with demo:
        supervisor = new_tab(link)
        shows_as_text(supervisor, ".item")
        supervisor.locator(".item").click()
        for place in (".asks", "pre", ".transcript .bubble"):
            shows_as_text(supervisor, place)
        press(supervisor, "Approve").dblclick()
        expect(supervisor.get_by_text("Approved by you")).to_be_visible()

        receipt = customer.locator(".line.assistant").filter(has_text="refunded")
        expect(receipt).to_contain_text("$800.00")
        expect(customer.get_by_text("Reconnecting")).to_have_count(0)
        assert customer.evaluate("window.neverReloaded") and receipt.count() == 1

        supervisor.get_by_role("link", name="Timeline").click()
        shows_as_text(supervisor, ".timeline")
        expect(supervisor.locator(".timeline")).to_contain_text("by lead")
        expect(supervisor.locator("[data-kind=write][data-state=taken]")).to_have_count(1)
    assert refunds(tmp_path) == [800]


def test_staff_reject_resolve_and_answer_and_see_what_a_colleague_did(new_tab, mounted, bank):
    assistant, link = mounted
    user = MARKUP

    def confirmed(conversation, bill):
        turn = assistant.send(conversation, f"pay {bill} rent", user=user)
        return assistant.decide(turn.waiting.id, approve=True, actor=user).pending[0]

    taken, _, doubt = confirmed("a", "B-2"), confirmed(MARKUP, "B-2"), confirmed("c", "B-1")
    assistant.send("d", "person", user=user)
    page = new_tab(link("lead", "supervisor"))
    # In the same browser, as whoever tries both of the demo's links has it.
    customer = new_tab(link(user), beside=page)
    expect(customer.get_by_text("A person will answer")).to_be_visible()

    def open_next(left):
        expect(page.locator(".item")).to_have_count(left)
        page.locator(".item").first.click()
        expect(page.locator(".decision")).to_be_visible()

    open_next(4)
    assistant.decide(taken.id, approve=False, actor="maria", roles=["supervisor"], reason=MARKUP)
    expect(page.get_by_text("Rejected by maria")).to_be_visible()
    shows_as_text(page, ".outcome")
    expect(press(page, "Approve")).to_have_count(0)

    open_next(3)
    press(page, "Reject").click()
    expect(page.get_by_role("alert")).to_contain_text("reason")
    page.get_by_label("Reason").fill("Not this month")
    press(page, "Reject").click()
    expect(page.locator(".transcript")).to_contain_text("Not this month")

    open_next(2)
    press(page, "It happened").click()
    press(page, "Settle it").click()
    open_next(1)
    page.get_by_label("Your answer").fill(MARKUP)
    press(page, "Send and close").click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    shows_as_text(customer, ".line.staff")
    assert assistant.request(doubt.id).closed_by == "lead" and len(bank.payments) == 1

    page.get_by_role("link", name="Conversations").click()
    shows_as_text(page, "td")
    page.locator("td a[href*=onerror]").click()
    expect(page.locator(".timeline")).to_contain_text("Not this month")
    page.get_by_role("link", name="Stats").click()
    expect(page.locator(".figure").first).to_contain_text("4")
    page.get_by_role("link", name="Review").click()
    expect(page.frame_locator("iframe").locator("[data-kind=write]").first).to_be_visible()


def test_a_phone_in_chinese_is_driven_by_keyboard_alone(new_tab, mounted, bank):
    assistant, link = mounted
    assistant.send("c1", "你好", user="ann")
    page = new_tab(link("ann"), viewport=PHONE, locale="zh-CN")

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(20):
            if target.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Shift+Tab")
        raise AssertionError("The keyboard cannot reach it.")

    tab_to(page.locator(".log .option").first)
    expect(page.get_by_role("log")).to_contain_text("哪张账单？")
    for text, reply in (("B-1", "What note?"), ("房租", "请确认")):
        expect(page.locator(".busy")).to_have_count(0)
        page.keyboard.type(text)
        page.keyboard.press("Enter")
        expect(page.get_by_role("log")).to_contain_text(reply)
    expect(page.locator(".busy")).to_have_count(0)
    tab_to(press(page, "确认"))
    expect(page.locator(".card")).to_contain_text("已确认")

    assert [payment.note for payment in bank.payments] == ["房租"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("nav, .graph").count() == 0
    tab_to(press(page, "退出"))
    expect(page.get_by_label("令牌")).to_be_visible()
    assert page.context.cookies() == []


def test_no_script_makes_markup_from_a_string_or_loads_from_elsewhere():
    for file in (files("gatewright.server") / "static").iterdir():
        source = file.read_text("utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|https?://", source), file.name
