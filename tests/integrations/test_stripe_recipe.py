"""The Stripe recipe, taken from docs/backend.md and run on the official SDK."""

import subprocess
import sys
from types import ModuleType

import pytest
import stripe

from gatewright import Assistant
from gatewright.testing import Dialogue, ScriptedRouter
from tests.support.stripe_server import (
    API_KEY,
    WEBHOOK_SECRET,
    Breaks,
    LosesAnswer,
    LosesRequest,
    Rejects,
    StripeServer,
)
from tests.test_docs import EXAMPLE, ROOT

PAID = "Your refund has been paid."
(SOURCE,) = [
    example[2]
    for example in EXAMPLE.finditer((ROOT / "docs/backend.md").read_text("utf-8"))
    if "import stripe" in example[2]
]


@pytest.fixture
def recipe(monkeypatch):
    module = ModuleType("recipe")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(SOURCE, vars(module))
    return module


@pytest.fixture
def server(clock):
    with StripeServer(clock) as server:
        yield server


@pytest.fixture
def assistant(recipe, server, db, clock, monkeypatch):
    monkeypatch.setattr(stripe, "enable_telemetry", False)
    client = stripe.StripeClient(
        API_KEY,
        base_addresses={"api": server.url},
        http_client=stripe.RequestsClient(timeout=20),
        # The recipe must hold on a client that was told to retry.
        max_network_retries=2,
    )
    settings = {"tools": client, "db": db, "model": ScriptedRouter(), "clock": clock}
    with Assistant([recipe.flow], **settings) as assistant:
        yield assistant


@pytest.fixture
def dialogue(assistant, server):
    """At the card."""
    charge = server.charge(1999, "ann")
    return Dialogue(assistant, "ann").starts("refund", charge=charge).sees("Refund $19.99")


@pytest.fixture
def deliver(recipe, assistant):
    return lambda event: recipe.on_webhook(assistant, *event, WEBHOOK_SECRET)


def keep_trying(assistant, clock):
    for _ in range(8):
        clock.advance(hours=1)
        assistant.recover()


def said(dialogue):
    return [message.text for message in dialogue.assistant.messages(dialogue.conversation)]


def held(server):
    return [(refund["amount"], refund["status"]) for refund in server.refunds]


def for_staff(assistant):
    return [request.kind for request in assistant.pending()]


def test_a_yes_refunds_once(dialogue, server):
    assert held(server) == []
    dialogue.confirms().sees(PAID)
    dialogue.starts("refund", charge="ch_1").sees("nothing that I can refund")
    assert held(server) == [(1999, "succeeded")]


def test_only_the_users_own_dollars_are_offered(assistant, server):
    for charge in (server.charge(500, "bo"), "ch_missing"):
        Dialogue(assistant, "ann").starts("refund", charge=charge).sees("can't find")
    in_yen = server.charge(500, "ann", "jpy")
    Dialogue(assistant, "ann").starts("refund", charge=in_yen).sees("nothing that I can refund")


@pytest.mark.parametrize("status", [400, 401, 402, 403, 404, 429])
def test_a_4xx_to_a_first_send_is_a_definite_no(dialogue, assistant, server, clock, status):
    server.faults.append(Rejects(status))
    dialogue.confirms().sees("couldn't make")
    keep_trying(assistant, clock)
    assert (held(server), len(server.keys_sent), for_staff(assistant)) == ([], 1, [])


@pytest.mark.parametrize(
    "faults",
    [
        [LosesAnswer()],
        [LosesAnswer(), Rejects(429)],
        [LosesRequest()],
        [LosesRequest(), Rejects(429), Rejects(401)],
        [Breaks(after_paying=True)],
        [Rejects(409, "idempotency_error")],
        [Rejects(400, "idempotency_error")],
        [Rejects(503, "api_error")],
    ],
    ids=lambda faults: "-".join(str(getattr(f, "status", type(f).__name__)) for f in faults),
)
def test_an_unknown_answer_ends_in_one_refund(dialogue, assistant, server, clock, faults):
    server.faults.extend(faults)
    dialogue.confirms()
    keep_trying(assistant, clock)
    assert (held(server), for_staff(assistant)) == ([(1999, "succeeded")], [])
    assert said(dialogue)[-1] == PAID
    assert set(server.keys_sent) == {server.refunds[0]["metadata"]["key"]}


def test_the_key_covers_a_first_send_that_the_list_did_not_show(
    dialogue, assistant, server, clock, monkeypatch
):
    get = server.get
    monkeypatch.setattr(server, "get", lambda path, _: get(path, {"charge": "ch_other"}))
    server.faults.extend([LosesAnswer(), Rejects(429)])
    dialogue.confirms()
    keep_trying(assistant, clock)
    assert (held(server), len(server.keys_sent)) == ([(1999, "succeeded")], 3)
    assert said(dialogue)[-1] == PAID


@pytest.mark.parametrize(
    "faults",
    [[Breaks(after_paying=False)], [LosesRequest(), *[Rejects(429)] * 9]],
    ids=["a replayed 500", "refused resends"],
)
def test_staff_settle_what_stripe_never_answers(dialogue, assistant, server, clock, faults):
    server.faults.extend(faults)
    dialogue.confirms()
    keep_trying(assistant, clock)
    assert (held(server), for_staff(assistant)) == ([], ["unknown_outcome"])
    assert not any("couldn't make" in text for text in said(dialogue))


def test_nothing_is_resent_once_stripe_may_have_forgotten_the_key(
    dialogue, assistant, server, clock
):
    server.faults.append(LosesRequest())
    server.lists_refunds = False
    dialogue.confirms()
    server.lists_refunds = True
    clock.advance(hours=23)
    assistant.recover()
    assert (len(server.keys_sent), for_staff(assistant)) == (1, ["unknown_outcome"])


@pytest.mark.parametrize("status", ["pending", "requires_action"])
def test_a_webhook_completes_a_pending_refund(dialogue, assistant, server, deliver, status):
    server.new_status = status
    dialogue.confirms().sees("on its way")
    deliver(server.event(server.refunds[0], "pending"))
    assert PAID not in said(dialogue)

    event = server.event(server.refunds[0], "succeeded")
    deliver(event)
    deliver(event)
    assert (said(dialogue).count(PAID), held(server)) == (1, [(1999, "succeeded")])
    assert (for_staff(assistant), assistant.unmatched_signals()) == ([], [])


def test_a_webhook_may_overtake_the_answer(dialogue, server, deliver, monkeypatch):
    server.new_status, post = "pending", server.post

    def answer_late(*arguments):
        answer = post(*arguments)
        deliver(server.event(server.refunds[0], "succeeded"))
        return answer

    monkeypatch.setattr(server, "post", answer_late)
    dialogue.confirms().sees(PAID)


def test_a_forged_or_stale_webhook_moves_nothing(dialogue, assistant, server, deliver):
    server.new_status = "pending"
    dialogue.confirms()
    (refund,) = server.refunds
    body, signature = server.event(refund, "failed")
    for event in (
        server.event(refund, "succeeded", secret="whsec_other"),
        server.event(refund, "succeeded", age=301),
        (body.replace(b'"failed"', b'"succeeded"'), signature),
        (body, None),
    ):
        with pytest.raises(stripe.SignatureVerificationError):
            deliver(event)
    assert (said(dialogue)[-1], for_staff(assistant)) == ("Your refund is on its way.", [])


@pytest.mark.parametrize("ending", ["failed at once", "failed", "canceled", "silence"])
def test_a_refund_that_is_not_paid_goes_to_staff(
    dialogue, assistant, server, clock, deliver, ending
):
    server.new_status = "failed" if ending == "failed at once" else "pending"
    dialogue.confirms()
    if ending == "silence":
        clock.advance(days=14)
        assistant.recover()
    elif ending != "failed at once":
        deliver(server.event(server.refunds[0], ending))
    assert for_staff(assistant) == ["handover"]
    assert PAID not in said(dialogue)


def test_a_failure_after_success_is_listed_for_staff(dialogue, assistant, server, deliver):
    dialogue.confirms().sees(PAID)
    deliver(server.event(server.refunds[0], "failed"))
    (late,) = assistant.unmatched_signals()
    assert (late.key, late.data["status"]) == (server.refunds[0]["id"], "failed")


@pytest.mark.slow
def test_the_recipe_is_typed(tmp_path):
    (tmp_path / "recipe.py").write_text(SOURCE, "utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "recipe.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
