"""Fitting happens once, and the weights on disk can be lost, damaged or unwritable."""

import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gatewright.routing.contract import Situation
from gatewright.routing.embedded import EmbeddedRouter
from tests.routing.test_embedded import HOTEL, simple

IN_A_NEW_PROCESS = """
import sys
from tests.routing.test_embedded import starts
print(starts("cancel my stay")[0][0], "sklearn" in sys.modules)
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


def started(message, workflows=HOTEL, router=None):
    (command,) = (router or EmbeddedRouter()).route(Situation(message, workflows)).commands
    return getattr(command, "workflow", None)


def test_a_later_process_routes_without_scikit_learn():
    assert started("cancel my stay") == "cancel_booking"
    printed = subprocess.check_output(
        [sys.executable, "-c", IN_A_NEW_PROCESS], cwd=Path(__file__).parents[2], text=True
    )
    assert printed.split() == ["cancel_booking", "False"]


def test_changed_examples_are_fitted_again():
    assert started("water the ferns", [simple("chore", "feed the goldfish")]) is None
    assert started("water the ferns", [simple("chore", "water the ferns")]) == "chore"


@pytest.mark.parametrize("kept", [0, 10, 5000, -10])
def test_a_damaged_file_is_replaced(cache, kept):
    started("hello")
    (file,) = cache.rglob("*.npz")
    whole = file.read_bytes()
    file.write_bytes(whole[:kept])
    assert started("cancel my stay") == "cancel_booking"
    assert file.stat().st_size == len(whole)


def test_routing_works_where_the_cache_cannot_be_written(cache):
    for name in ("cache", "Library"):
        (cache / name).write_text("A file where the folder should be.")
    assert started("cancel my stay") == "cancel_booking"


def test_threads_share_one_router_across_catalogues(cache):
    router = EmbeddedRouter()
    offers = [HOTEL, HOTEL[2:]] * 16
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda offer: started("email the invoice", offer, router), offers))
    assert set(results) == {"send_invoice"}
    assert len(list(cache.rglob("*.npz"))) == 2


def test_two_hundred_workflows_are_told_apart():
    verbs = "create archive rename export share restore print lock copy audit"
    nouns = """report ticket contract budget survey roster badge laptop server mailbox invoice
        calendar project vendor licence payslip dashboard warehouse campaign certificate"""
    pairs = list(itertools.product(verbs.split(), nouns.split()))
    forms = "{0} a {1}|I want to {0} my {1}|please {0} the {1}|how do I {0} this {1}|{1} {0}"
    workflows = [simple(f"{verb}_{noun}", forms.format(verb, noun)) for verb, noun in pairs]
    router = EmbeddedRouter()
    for verb, noun in pairs:
        assert started(f"could you {verb} our {noun}?", workflows, router) == f"{verb}_{noun}"
