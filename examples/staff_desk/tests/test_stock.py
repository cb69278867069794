import threading

import pytest

ORDER = {"item": "KB-100", "quantity": 20}


def quantities(supplier):
    return [(order["sku"], order["quantity"]) for order in supplier.orders.values()]


def test_items_are_read_side_by_side_and_each_keeps_its_own_answer(dialogue, supplier):
    get, together = supplier.get, threading.Barrier(3, timeout=20)

    def once_all_have_asked(path):
        if path != "/items":
            together.wait()
        return get(path)

    supplier.get = once_all_have_asked
    dialogue.starts("check_stock", items=["toner", "keyboard", "PP-500"])
    assert dialogue.turn.replies == [
        "Toner (TN-064): 3 in stock\nKeyboard (KB-100): 42 in stock\nPaper (PP-500): 0 in stock"
    ]


def test_items_are_named_in_either_language(dialogue):
    dialogue.says("how many monitors and cables are left?").sees("270): 7 in", "020): 130 in")
    dialogue.says("键盘和墨盒还有多少").sees("键盘（KB-100）：库存 42", "墨盒（TN-064）：库存 3")


@pytest.mark.parametrize(
    ("statuses", "says", "left"),
    [
        ([503], "42 in stock", []),
        ([429, 500], "not answering", []),
        ([404], "no longer lists Keyboard", []),
        ([403], "turned our request down", ["handover"]),
    ],
)
def test_each_failed_read_has_its_next_step(dialogue, supplier, statuses, says, left):
    get, waiting = supplier.get, list(statuses)
    supplier.get = lambda path: (waiting.pop(0), None) if waiting and "KB" in path else get(path)
    dialogue.starts("check_stock", items=["KB-100"]).sees(says)
    assert ([request.kind for request in dialogue.turn.pending], waiting) == (left, [])


@pytest.mark.parametrize("seconds", [0.2])
@pytest.mark.parametrize("workflow", ["check_stock", "reorder"])
def test_a_read_that_times_out_is_a_refusal(dialogue, supplier, workflow):
    given_up = threading.Event()
    supplier.get = lambda path: (given_up.wait(20), (200, []))[1]
    dialogue.starts(workflow).sees("The stock system is not answering.")
    given_up.set()


@pytest.mark.parametrize("message", ["order 20 keyboards", "采购２０个键盘"])
def test_one_confirmed_post_carries_the_writes_key(dialogue, supplier, message):
    dialogue.says(message).sees("20 × ", "$24.50", "$490.00")
    assert supplier.orders == {}
    dialogue.confirms().sees("PO-1001")
    assert quantities(supplier) == [("KB-100", 20)]
    assert list(supplier.orders) == [dialogue.writes[0].key]


def test_a_no_orders_nothing(dialogue, supplier):
    dialogue.says("reorder").says("KB-100").is_asked("quantity").says("5").declines()
    assert supplier.orders == {}


@pytest.mark.parametrize("seconds", [1.5])
@pytest.mark.parametrize("lost", ["timeout", 502])
def test_an_order_whose_answer_is_lost_is_sent_again_and_placed_once(dialogue, supplier, lost):
    post, keys, sent_again = supplier.post, [], threading.Event()

    def lose_the_first_answer(key, order):
        keys.append(key)
        answer = post(key, order)
        if len(keys) > 1:
            sent_again.set()
            return answer
        return (sent_again.wait(20), answer)[1] if lost == "timeout" else (lost, None)

    supplier.post = lose_the_first_answer
    dialogue.starts("reorder", **ORDER).confirms().sees("PO-1001")
    assert keys == [dialogue.writes[0].key] * 2
    assert quantities(supplier) == [("KB-100", 20)]


def test_a_new_price_voids_the_yes_and_a_new_stock_level_does_not(dialogue, supplier):
    dialogue.starts("reorder", **ORDER)
    supplier.items["KB-100"]["price"] = "30.00"
    dialogue.confirms().sees("$600.00")
    assert supplier.orders == {}
    supplier.items["KB-100"]["in_stock"] = 1
    dialogue.confirms().sees("PO-1001")


def test_a_quantity_that_the_supplier_refuses_is_asked_for_again(dialogue, supplier):
    dialogue.says("order 1,000 cables").confirms().sees("an order of 1000").is_asked("quantity")
    dialogue.says("400").confirms()
    assert quantities(supplier) == [("CB-020", 400)]


@pytest.mark.parametrize(
    ("status", "says", "left"),
    [(404, "no longer lists", []), (412, "price has just", []), (401, "turned", ["handover"])],
)
def test_each_refused_order_has_its_next_step(dialogue, supplier, status, says, left):
    supplier.post = lambda key, order: (status, None)
    dialogue.starts("reorder", **ORDER).confirms().sees(says)
    assert ([request.kind for request in dialogue.turn.pending], dialogue.writes) == (left, [])


def test_a_second_send_that_is_turned_away_is_not_reported_as_nothing_ordered(dialogue, supplier):
    post, statuses = supplier.post, iter([502])
    supplier.post = lambda key, order: (next(statuses, 401), post(key, order) and None)
    dialogue.starts("reorder", **ORDER).confirms()
    assert quantities(supplier) == [("KB-100", 20)]
    assert "turned" not in " ".join(dialogue.turn.replies)

    supplier.post = post
    dialogue.assistant.recover()
    assert "PO-1001" in dialogue.assistant.messages(dialogue.conversation)[-1].text
    assert quantities(supplier) == [("KB-100", 20)]
