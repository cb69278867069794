"""The page must not mislead: on paper, by keyboard, on a phone, in a diff."""

import re

import pytest

from gatewright.graph.catalogue import build_all
from gatewright.review.diff.compare import compare
from gatewright.review.diff.snapshot import take_snapshot
from gatewright.review.page import review_page
from gatewright.routing.prompt import describe_request
from gatewright.server import create_app, mint_token
from tests.review.test_guards import flow, over_900
from tests.review.test_rules import scaled
from tests.server.support import SECRET, bank_assistant, listening
from tests.support.bank import Bank, pay_flow
from tests.support.browser import PHONE, browser, page  # noqa: F401
from tests.support.returns import return_flow
from tests.support.warehouse import exchange_flow

LANDSCAPE = {"width": 844, "height": 390}
BOXES = """all => all.map((node) => {
  const { top, bottom } = node.getBoundingClientRect();
  return [node.dataset.node, top, bottom];
})"""


def written(folder, tables, **settings):
    path = folder.mktemp("page") / "review.html"
    html = review_page(tables, model_request=describe_request(tables.values()), **settings)
    path.write_text(html, "utf-8")
    return path.as_uri()


@pytest.fixture(scope="module")
def desk_page(desk, tmp_path_factory):
    return written(tmp_path_factory, desk.workflows)


@pytest.fixture(scope="module")
def diff_page(tmp_path_factory):
    same = [return_flow(), exchange_flow()]
    old = build_all([flow("bills"), flow("gone"), pay_flow(), *same])
    edited = flow("bills", check=False, approvals=[("supervisor", over_900)])
    new = build_all([edited, pay_flow(when=scaled), *same])
    comparison = compare(take_snapshot(old), take_snapshot(new), against="main")
    return written(tmp_path_factory, new, comparison=comparison)


@pytest.fixture
def tab(page):  # noqa: F811
    return page


def test_a_row_says_what_its_write_does_in_which_case_and_who_need_not_agree(tab, desk_page):
    tab.goto(f"{desk_page}#writes")
    refund = tab.inner_text("tr:has(th :text-is('Issue the refund'))")
    for fact in ("Not shipped", "refund_order", "Refund a pending order in full", "amount > 500"):
        assert fact in refund
    for write in ("Request the exchange", "Change the items"):
        row = tab.inner_text(f"tr:has(th :text-is('{write}'))")
        assert "Charge: {amount} to {method}" in row
        assert "In every other case it goes ahead without this approval" in row
    assert "No staff approval" in tab.inner_text("tr:has(th :text-is('Update the profile'))")


def test_a_node_lists_only_what_it_can_say(tab, desk_page):
    tab.goto(f"{desk_page}#workflow/cancel_order/look_up_order")
    shown = " ".join(tab.locator("aside blockquote:visible").all_inner_texts())
    assert "gift card" not in shown
    assert "{price}" not in shown
    tab.click("[data-node=draft_refund]")
    tab.wait_for_selector("aside code:text-is('draft_refund')")
    assert tab.locator("aside blockquote").count() == 0


def test_every_row_is_printed(tab, desk_page):
    tab.goto(f"{desk_page}#writes")
    tab.emulate_media(media="print")
    clipped = "all => all.filter(one => one.scrollHeight > one.clientHeight + 1).length"
    assert tab.eval_on_selector_all("body, main, article", clipped) == 0
    assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf())) > 1


@pytest.mark.parametrize("language", ["English", "中文"])
def test_on_the_overview_no_workflow_shares_a_row_with_anothers_write(tab, desk_page, language):
    tab.goto(desk_page)
    tab.click(f"header >> text={language}")
    workflows = tab.eval_on_selector_all("[data-kind=workflow]", BOXES)
    for node, top, bottom in tab.eval_on_selector_all("[data-node*='/']", BOXES):
        beside = [name for name, above, below in workflows if above < (top + bottom) / 2 < below]
        assert set(beside) <= {node.partition("/")[0]}, node


def test_the_language_and_the_place_survive_a_reload(tab, diff_page):
    tab.goto(f"{diff_page}#changed/bills/pay")
    tab.click("header >> text=中文")
    tab.reload()
    assert "pay 不再需要检查 check_limit" in tab.inner_text("aside")


def test_they_survive_a_reload_of_the_console_too(tab, tmp_path):
    with (
        bank_assistant(tmp_path / "state.db", Bank()) as assistant,
        listening(create_app(assistant, secret=SECRET)) as address,
    ):
        tab.goto(f"{address}/#token={mint_token(SECRET, 'lead', roles=['supervisor'])}")
        tab.get_by_role("link", name="Review").click()
        frame = tab.frame_locator("iframe")
        frame.locator("[data-node='pay/due.pay_bill']").click()
        frame.get_by_role("button", name="中文").click()
        tab.wait_for_url("**/#review/workflow*pay_bill")
        tab.reload()
        assert frame.locator("aside h2").inner_text() == "支付账单"


def test_the_keyboard_goes_into_a_panel_and_escape_comes_back(tab, desk_page):
    tab.goto(f"{desk_page}#workflow/refund")
    for key in ("Tab", "Enter", "Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    tab.wait_for_selector(".open aside:focus")
    node = tab.get_attribute(".chosen", "data-node")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Escape")
    tab.wait_for_selector(f".stage:not(.open) [data-node='{node}']:focus")


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE], ids=["upright", "landscape"])
@pytest.mark.parametrize("view", ["overview", "workflow/refund", "workflow/refund/look_up_order"])
def test_a_graph_can_be_read_on_a_phone(tab, desk_page, size, view):
    tab.set_viewport_size(size)
    tab.goto(f"{desk_page}#{view}")
    tab.wait_for_function("() => document.querySelector('.frame svg').style.width")
    pixels = "text => text.getAttribute('font-size') * text.getScreenCTM().a"
    assert tab.eval_on_selector("[data-kind=write] text", pixels) >= 12
    assert tab.locator(".frame").bounding_box()["height"] >= 240


def test_a_diff_marks_its_workflows_and_leads_to_marked_graphs(tab, diff_page):
    tab.goto(diff_page)
    assert tab.locator("nav a:has(b) span").all_inner_texts() == ["Bills", "Pay", "Gone"]
    tab.click("nav a:has-text('Bills')")
    tab.click("[data-node=approve_supervisor][data-state=changed]")
    assert "needs a supervisor less often" in tab.inner_text(".open aside .change.weakened")
    tab.click("[data-node=check_limit][data-state=removed]")
    tab.wait_for_selector("aside >> text=This node is removed")
    assert "def check_limit" in tab.inner_text("aside")
    tab.click("nav a:has-text('Gone')")
    tab.click("[data-node=pay]")
    tab.wait_for_selector("aside code:text-is('pay')")


def test_old_code_stands_beside_new_and_a_stale_label_is_not_shown(tab, diff_page):
    tab.goto(diff_page)
    change = tab.locator(".change:has-text('became scaled') .edit").first
    before, after = change.locator(".before"), change.locator(".after")
    assert "amount > 500" in "".join(before.locator("mark").all_inner_texts())
    assert "LIMIT * 10" in "".join(after.locator("mark").all_inner_texts())
    assert before.bounding_box()["y"] == after.bounding_box()["y"]
    tab.click("nav a[href='#writes']")
    row = tab.inner_text("tr:has-text('Pay the bill')")
    assert "payment.amount > 5000" in row
    assert "Over 500" not in row


def test_a_row_shows_its_wait_its_cover_and_its_undo(tab, diff_page):
    tab.goto(f"{diff_page}#writes")
    row = tab.inner_text("tr:has(th :text-is('Pay refund'))")
    for fact in (
        "Waits first for",
        "final.amount <= agreed.amount",
        "since the last write or wait",
    ):
        assert fact in row
    row = tab.inner_text("tr:has(th :text-is('Reserve'))")
    assert re.search(r"All or none with\s+Charge\s+Ship\s+Undone by\s+Release", row)


def test_a_yes_or_no_case_is_given_with_its_question(page, desk_page):  # noqa: F811
    page.goto(f"{desk_page}#writes")
    row = page.locator("tr", has_text="pay_return").inner_text()
    assert "Does the shop report parcels? → Yes" in row


def test_a_diffs_sidebar_marks_nothing_but_changes(page, diff_page):  # noqa: F811
    page.goto(diff_page)
    assert page.locator("nav a b").count() > 0
    assert page.locator("nav a i").count() == 0


def test_a_follow_up_is_given_with_its_case(tab, desk_page):
    tab.goto(f"{desk_page}#writes")
    row = tab.inner_text("tr:has(th :text-is('Request the return'))")
    assert "then (Does the shop report parcels? → Yes; Timed out): Close the request" in row


def test_the_key_explains_waits_undos_and_numbered_circles(tab, desk_page):
    tab.goto(f"{desk_page}#workflow/exchange_items")
    assert {"Wait", "Undo"} <= {text.strip() for text in tab.locator(".key li").all_inner_texts()}
    assert "A numbered circle" in tab.inner_text("aside")


@pytest.mark.parametrize(("name", "upright"), [("cancel_order", True), ("refund", False)])
def test_a_graph_prints_whole_on_paper_turned_to_fit_it(tab, desk_page, name, upright):
    tab.goto(f"{desk_page}#workflow/{name}")
    tab.get_by_role("button", name="Zoom in").click()
    printed = tab.pdf(prefer_css_page_size=True)
    width, height = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", printed).groups()
    assert (float(width) < float(height)) == upright
    tab.emulate_media(media="print")
    assert tab.is_hidden(".frame")
    assert tab.eval_on_selector(".canvas img:visible", "image => image.naturalWidth") > 0
