"""benchmarks/retail.py, on the demo shop."""

import json
import runpy
from pathlib import Path

import pytest

from tests.order_desk.demo import CARD, DESK, GIFT, HEADPHONES, PAYPAL, SHIRT_AND_MUG

main = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/retail.py"))["main"]
NOTHING = {"orders": {}, "users": {}}
MOVED = {"address1": "1 Elm St", "address2": "", "city": "Austin", "country": "USA"}
MOVED |= {"state": "TX", "zip": "78701"}


def action(name, **kwargs):
    return {"name": name, "kwargs": kwargs}


def cancel(order_id):
    return action("cancel_pending_order", order_id=order_id, reason="no longer needed")


def give_back(order_id, items, method):
    name = "return_delivered_order_items"
    return action(name, order_id=order_id, item_ids=items, payment_method_id=method)


def exchange(order_id, items, new_items):
    swap = {"item_ids": items, "new_item_ids": new_items, "payment_method_id": CARD}
    return action("exchange_delivered_order_items", order_id=order_id, **swap)


@pytest.fixture
def run(tmp_path, shop):
    data = shop.export()
    items = data["orders"][SHIRT_AND_MUG]["items"]
    items.append(items[0])
    for kind, records in data.items():
        (tmp_path / f"{kind}.json").write_text(json.dumps(records))

    def run(cases, *options):
        rows = [{"id": n, "user_id": "demo", **case} for n, case in enumerate(cases)]
        (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
        out = tmp_path / "out.jsonl"
        status = main([str(tmp_path), str(tmp_path / "cases.jsonl"), "--out", str(out), *options])
        lines = [json.loads(line) for line in out.read_text().splitlines()]
        assert [line["id"] for line in lines] == list(range(len(cases)))
        return status, [line["changed"] for line in lines]

    return run


def test_each_case_starts_afresh_and_is_read_back_from_the_shop(run):
    move = action("modify_user_address", user_id="demo", **MOVED)
    status, (first, second, twins) = run(
        [
            {"actions": [action("get_order_details", order_id=DESK), cancel(DESK), cancel(DESK)]},
            {"actions": [cancel(DESK), move]},
            {"actions": [exchange(SHIRT_AND_MUG, ["710301"] * 2, ["710301", "710305"])]},
        ]
    )
    assert status == 0
    assert [entry["amount"] for entry in first["orders"][DESK]["payment_history"]] == [800, 800]
    assert (first["orders"], first["users"]) == (second["orders"], {})
    assert second["users"]["demo"]["address"] == MOVED
    assert twins["orders"][SHIRT_AND_MUG]["exchange_new_items"] == ["710301", "710305"]


def test_an_invalid_action_is_not_bent_into_a_valid_one(run):
    invalid = [
        cancel(SHIRT_AND_MUG),
        give_back(HEADPHONES, ["710101"], CARD),
        give_back(SHIRT_AND_MUG, ["710501"], PAYPAL),
        give_back(SHIRT_AND_MUG, ["710501", "710501"], GIFT),
        give_back(SHIRT_AND_MUG, [], GIFT),
        exchange(HEADPHONES, ["710101"], ["710102"]),
        exchange(SHIRT_AND_MUG, ["710301", "710301"], ["710305"]),
        exchange(SHIRT_AND_MUG, ["710301"], ["710308"]),
        action("modify_user_address", user_id="other", **MOVED),
    ]
    case = {"actions": invalid, "changed": NOTHING, "refused": list(range(len(invalid)))}
    assert run([case]) == (0, [NOTHING])


def test_a_wrong_expectation_fails_the_score_and_leaves_the_output(run, capsys):
    status, (changed,) = run(
        [{"actions": [cancel(HEADPHONES)], "changed": NOTHING, "refused": [0]}]
    )
    assert (status, changed["orders"][HEADPHONES]["status"]) == (1, "cancelled")
    assert "0 of 1 match" in capsys.readouterr().out


@pytest.mark.parametrize("option", ["--decline", "--other-user"])
def test_a_no_or_a_stranger_changes_nothing(run, option):
    actions = [cancel(HEADPHONES), action("modify_user_address", user_id="demo", **MOVED)]
    assert run([{"actions": actions}], option) == (0, [NOTHING])


@pytest.mark.parametrize("case", [{"actions": [action("delete_order")]}, {"action": []}])
def test_a_bad_case_is_named_by_its_line(run, case):
    with pytest.raises(SystemExit, match="line 2"):
        run([{"actions": []}, case])
