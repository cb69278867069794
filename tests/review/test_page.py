import pytest

from gatewright.review import draw, draw_map
from gatewright.review.page import review_page
from gatewright.routing.prompt import SYSTEM, describe_request
from tests.review.samples import MARKUP
from tests.support.browser import LAPTOP, PHONE, browser, page  # noqa: F401

# For each node, the corners of its text must be inside its outline, and its box clear of the rest.
FAULTS = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
  const faults = [];
  const frame = svg.getBoundingClientRect();
  for (const node of svg.querySelectorAll("[data-node]")) {
    const outline = node.querySelector("path, polygon");
    for (const text of node.querySelectorAll("text")) {
      const { x, width } = text.getBBox();
      const [base, size] = [+text.getAttribute("y"), +text.getAttribute("font-size")];
      const heights = [base, base - 0.75 * size];
      const corners = [x, x + width].flatMap((x) => heights.map((y) => ({ x, y })));
      if (!corners.every((corner) => outline.isPointInFill(corner))) faults.push(text.textContent);
    }
  }
  const things = [...svg.querySelectorAll("[data-node], .stub text, .case text, .edge text")];
  const boxes = things.map((thing) => thing.getBoundingClientRect());
  boxes.forEach((a, i) => {
    const cut = a.left < frame.left || a.right > frame.right || a.bottom > frame.bottom;
    if (cut) faults.push(`cut off: ${things[i].textContent}`);
    boxes.slice(0, i).forEach((b, j) => {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 5) faults.push(things[i].textContent + things[j].textContent);
    });
  });
  return faults;
})"""


@pytest.fixture(scope="module")
def file(tables, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "review.html"
    html = review_page(tables, model_request=describe_request(tables.values()), title=MARKUP)
    path.write_text(html, "utf-8")
    return path.as_uri()


@pytest.fixture
def review(page, file):  # noqa: F811
    """The open page. It must make no request but for itself, and break no policy."""
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.set_default_timeout(10_000)
    page.goto(file)
    yield page
    assert requests == [file]
    assert complaints == []


def view_box(review):
    return [float(n) for n in review.get_attribute(".frame svg", "viewBox").split()]


def test_a_reviewer_clicks_from_the_map_to_a_gates_rule(review):
    review.click("[data-node=pay]")
    review.click("[data-node='due.approve_supervisor']")
    review.wait_for_selector("aside pre")
    panel = review.inner_text("aside")
    for fact in ("supervisor", "Over 500", "7 days", "payment.amount > 500", "Confirmed"):
        assert fact in panel
    review.click("aside >> text=User confirms")
    review.wait_for_selector("[data-node='due.confirm'].chosen")
    assert review.inner_text("aside blockquote") == "Pay {amount} for {bill} ({note})"
    review.click("header >> text=中文")
    assert review.inner_text("aside blockquote") == "为 {bill} 支付 {amount}（{note}）"
    assert "支付账单" in review.text_content("[data-node='due.pay_bill']")


def test_one_table_lists_every_write_with_its_guards(review, tables):
    review.click("nav a[href='#writes']")
    row = review.inner_text("tr:has-text('Pay the bill')")
    for fact in ("Look up the bill", "Supervisor", "> 500", "7 days", "payment.bill", "Not idemp"):
        assert fact in row
    assert review.locator("tbody tr").count() == sum(len(t.writes) for t in tables.values())


def test_the_page_shows_what_the_model_is_sent_and_its_cost(review, tables):
    sent = describe_request(tables.values())
    review.click("nav a[href='#model']")
    review.fill("input[type=number]", "3")
    assert review.locator("pre").first.inner_text() == SYSTEM
    assert review.locator("summary code").all_inner_texts() == [t["name"] for t in sent["tools"]]
    assert review.inner_text("output") == f"${sent['estimated_tokens'] * 3 / 1000:,.2f}"


def test_markup_in_a_label_is_shown_as_text(review):
    review.click("nav a[href='#workflow/awkward']")
    review.click("[data-node=say]")
    assert review.inner_text("aside h2") == review.inner_text("h1") == MARKUP
    assert review.inner_text("header span") == MARKUP
    assert review.locator("img:not(.canvas > .printed), main b").count() == 0


def test_a_picture_pans_zooms_and_works_by_keyboard(review):
    review.click("nav a[href='#workflow/pay']")
    review.check("text=Show data flow")
    review.wait_for_selector("[data-edge=data]", state="attached")
    review.click("button:text('Fit')")
    fitted = view_box(review)
    review.click("[aria-label='Zoom in']")
    zoomed = view_box(review)
    assert zoomed[2] == pytest.approx(fitted[2] / 1.25)
    review.mouse.move(500, 400)
    review.mouse.down()
    review.mouse.move(600, 400, steps=3)
    review.mouse.up()
    assert view_box(review)[0] < zoomed[0]
    review.focus("[data-node=look_up_bill]")
    review.keyboard.press("Enter")
    assert review.inner_text("aside h2") == "Look up the bill"


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_no_view_is_wider_than_the_screen(review, file, size):
    review.set_viewport_size(size)
    for view in ("overview", "writes", "model", "workflow/refund", "workflow/pay/due.pay_bill"):
        review.goto(f"{file}#{view}")
        review.wait_for_function("() => new Promise(requestAnimationFrame)")
        wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.tagName)"
        assert review.eval_on_selector_all("html, main, article, aside", wide) == [], view


def test_the_order_desk_can_be_clicked_through_on_a_phone(review, desk):
    review.set_viewport_size(PHONE)
    review.click("[data-node='refund/unshipped.issue_refund']")
    assert "order:{change.order_id}" in review.inner_text("aside")
    for name, table in desk.workflows.items():
        review.select_option("nav select", f"#workflow/{name}")
        node = (table.writes or list(table.nodes.values()))[0]
        review.click(f"[data-node='{node.id}']")
        review.wait_for_selector(f"aside code:text-is('{node.id}')")


def test_refund_is_readable_on_one_slide(page, desk):  # noqa: F811
    page.set_viewport_size({"width": 1920, "height": 1080})
    svg = draw(desk.workflows["refund"], "svg").decode()
    page.set_content(f"<style>svg {{ width: 100vw; height: 100vh }}</style>{svg}")
    pixels = "text => text.getAttribute('font-size') * text.getScreenCTM().a"
    assert page.eval_on_selector("[data-kind=write] text", pixels) >= 15


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_label_fits_its_box_and_nothing_overlaps(page, tables, language):  # noqa: F811
    pictures = [draw(table, "svg", language=language) for table in tables.values()]
    pictures.append(draw_map(tables, "svg", language=language))
    page.set_content(b"".join(pictures).decode())
    assert page.evaluate(FAULTS) == []
