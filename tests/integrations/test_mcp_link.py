"""The link in a real browser. Playwright holds this thread's event loop, so it has its own file."""

from concurrent.futures import ThreadPoolExecutor

from gatewright.server import create_app, mint_token
from tests.integrations.test_mcp import PAID, PAY, calls, connect
from tests.server.support import SECRET, listening, on_sqlite
from tests.support.browser import browser, page  # noqa: F401


@on_sqlite
def test_the_link_opens_the_card_once_the_person_has_signed_in(desk, page):  # noqa: F811
    with listening(create_app(desk.assistant, secret=SECRET)) as address:
        client = connect(address, "2026-07-28", query="", agent=True)
        with ThreadPoolExecutor() as thread:
            [card] = thread.submit(calls, client, ("pay", PAY)).result()
        page.goto(card["link"])
        page.get_by_label("Token").fill(mint_token(SECRET, "ann"))
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("button", name="Confirm").click()
        page.get_by_text("Paid 80.00 for B-1.").first.wait_for()
    assert desk.paid == PAID
