"""The ways that people use a page: by name, and with the keyboard alone."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)


def press(page, name):
    return page.get_by_role("button", name=name, exact=True)


def reach(target):
    """Move the focus there with the Tab key alone."""
    expect(target).to_be_visible()
    where = "one => one.matches(':focus') ? 0 : one.compareDocumentPosition(document.activeElement)"
    for _ in range(80):
        if not (position := target.evaluate(where)):
            return
        follows = position & 4
        target.page.keyboard.press("Shift+Tab" if follows else "Tab")
    raise AssertionError("The keyboard cannot reach it.")


def use(target, key="Enter"):
    expect(target.page.locator(".busy")).to_have_count(0)
    reach(target)
    target.page.keyboard.press(key)


def write(target, text):
    use(target, "Control+a")
    target.page.keyboard.insert_text(text)


def say(page, text):
    write(page.locator(".composer textarea"), text)
    page.keyboard.press("Enter")


def shows(page, place, text):
    expect(page.locator(place).filter(has_text=text).first).to_be_visible()


def fits(page):
    """Nothing has to be scrolled sideways."""
    wide = (
        "all => all.filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.className)"
    )
    assert page.locator("html, main, .panel, .halves, dialog").evaluate_all(wide) == []
