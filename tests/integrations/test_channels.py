"""Staff decide in Slack and Feishu, and only they do. One file, since Feishu's SDK loads slowly."""

import subprocess
import sys
import threading
from contextlib import ExitStack
from datetime import timedelta
from decimal import Decimal

import httpx2
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from gatewright import Approved, Assistant, Context, Refusal, Workflow, operation
from gatewright.conversation.frontend import FrontEnd
from gatewright.errors import ConfigurationError
from gatewright.server import Identity, app_state, channels, create_app
from gatewright.store.subscriptions import Subscription
from tests.integrations.chats import FeishuServer, SlackServer
from tests.order_desk.demo import CARD, DESK, ledger
from tests.server.support import (
    PATIENCE,
    SECRET,
    Caller,
    Clock,
    Router,
    bank_assistant,
    environment,
    eventually,
    gatewright,
    ok,
    on_sqlite,
    pay_into_silence,
)
from tests.server.test_webhooks import ALL, receiver  # noqa: F401
from tests.support.bank import (
    Bank,
    Bill,
    Payment,
    describe_payment,
    look_up_bill,
    pay_bill,
    pay_flow,
    receipt,
)

CONSOLE = "https://help.shop.example"
STAFF = {
    "U_LEAD": Identity("lead", ["supervisor"]),
    "U_SUE": Identity("sue", ["supervisor"]),
    "U_ANN": Identity("ann", ["supervisor"]),
    "U_MAX": Identity("max", ["manager"]),
}
LEAD = {"actor": "lead", "roles": ["supervisor"]}
SETTINGS = {"chat": "C1", "staff": STAFF, "console_url": CONSOLE}
on_slack = pytest.mark.parametrize("platform", [SlackServer], indirect=True)
on_feishu = pytest.mark.parametrize("platform", [FeishuServer], indirect=True)


@pytest.fixture(autouse=True)
def quick_chores(monkeypatch):
    for name in ("RECOVERY", "DELIVERY", "WATCH"):
        monkeypatch.setattr(app_state, f"{name}_SECONDS", 0.03)


@pytest.fixture(params=[SlackServer, FeishuServer], ids=lambda server: server.name)
def platform(request):
    with request.param() as server:
        yield server
        server.shutdown()


class Team:
    """A bank's assistant, its workers, and the chat where its staff are."""

    def __init__(self, platform, db):
        self.platform, self.db, self.bank, self.clock = platform, db, Bank(), Clock()
        self.workers = ExitStack()

    def open(self, pay=None):
        built = bank_assistant(self.db, self.bank, pay=pay, clock=self.clock)
        self.assistant = self.workers.enter_context(built)

    def serve(self, pay=None, options=None, **settings):
        self.open(pay)
        channel = self.platform.channel(**SETTINGS | settings)
        app = create_app(self.assistant, secret=SECRET, channels=[channel], **options or {})
        self.client = self.workers.enter_context(TestClient(app))

    def ask(self, note="rent", conversation="c1"):
        slots = {"bill": "B-2", "note": note}
        card = self.assistant.start(conversation, "pay", slots, user="ann").waiting
        return self.assistant.decide(card.id, approve=True, actor="ann").pending[0]

    def cards(self, request):
        link = f"{CONSOLE}/#inbox/{request.id}"
        return [card for card in [*self.platform.cards.values()] if card.link == link]

    def card(self, request, saying=""):
        return eventually(lambda: [x for x in self.cards(request) if saying in x.status])[0]

    def post(self, call):
        return self.client.post(f"/channels/{self.platform.name}", **call)

    def click(self, card, label="Approve", user="U_LEAD"):
        ok(self.post(self.platform.click(card, card.buttons[label], user)))

    def is_idle(self):
        return not self.assistant._services.store._read("SELECT 1 FROM gatewright_deliveries")

    def later(self, condition):
        """Waits for it while the pauses between attempts go by."""

        def is_met():
            self.clock.now += timedelta(seconds=2)
            return condition()

        return eventually(is_met)

    @property
    def paid(self):
        return [(payment.bill, str(payment.amount)) for payment in self.bank.payments]


PAID = [("B-2", "800.10")]


@pytest.fixture
def team(platform, db):
    team = Team(platform, db)
    with team.workers:
        yield team


def draft(bill: Bill, note: str) -> Payment:
    return Payment(bill=bill.id, amount=bill.amount, note=note)


def flow_with(show=describe_payment, **approval):
    flow = Workflow("pay", examples=["pay"])
    bill = flow.read(look_up_bill, flow.ask("bill", str, "Which?"))
    agreed = flow.confirm(flow.step(draft, bill, flow.ask("note", str, "Note?")), show=show)
    flow.reply(receipt, flow.write(pay_bill, flow.approve(agreed, role="supervisor", **approval)))
    return flow


def test_a_click_pays_once_however_often_it_comes(team):
    team.serve()
    team.serve()
    request = team.ask()
    card = team.card(request)
    assert (card.text, [*card.buttons]) == (request.text, ["Approve", "Reject"])

    call = team.platform.click(card, card.buttons["Approve"], "U_LEAD")
    for _ in range(3):
        ok(team.post(call))
    team.later(team.is_idle)
    done = team.card(request, "Approved by lead.\nIt was carried out.")
    team.click(card)
    team.later(team.is_idle)

    assert team.paid == PAID and team.assistant.request(request.id).closed_by == "lead"
    assert (done.id, done.text, done.buttons) == (card.id, request.text, {})
    assert "Paid 800.10 for B-2." in team.card(request).status
    assert len(team.platform.cards) == 1 and team.platform.told == team.platform.refused == []


@on_sqlite
def test_a_rejection_pays_nothing_and_a_later_click_is_told_so(team):
    team.serve()
    card = team.card(request := team.ask())

    team.click(card, "Reject")
    assert team.card(request, "Rejected by lead.").buttons == {}
    team.click(card, "Approve", "U_SUE")

    ((user, words),) = eventually(lambda: team.platform.told)
    assert user == "U_SUE" and "closed already" in words and team.paid == []


@on_sqlite
def test_a_forged_or_stale_click_is_refused(team, caplog):
    team.serve()
    card = team.card(request := team.ask())

    def click(label="Approve", **signing):
        return team.platform.click(card, card.buttons[label], "U_LEAD", **signing)

    good = click()
    odd = dict.fromkeys(good["headers"], "9" * 400)
    for call in (
        click(secret="guessed"),
        click(age=310),
        click(age=-310),
        click("Reject") | {"content": good["content"]},
        click(age=310) | {"headers": good["headers"]},
        good | {"headers": {}},
        good | {"headers": odd},
        good | {"content": b"\xff"},
        good | {"content": "[" * 100_000},
    ):
        assert team.post(call).status_code == 401
    assert team.post(good | {"content": "x" * 300_000}).status_code == 413
    eventually(team.is_idle)

    assert team.paid == [] and team.assistant.request(request.id).status == "open"
    assert "over five minutes off" in caplog.text
    ok(team.post(click(age=200)))
    assert eventually(lambda: team.paid) == PAID


@on_sqlite
def test_only_a_mapped_colleague_with_the_role_decides(team):
    async def look_up(user):
        return Identity("bot", ["supervisor"], agent=True) if user == "U_BOT" else STAFF.get(user)

    team.serve(staff=look_up)
    card = team.card(request := team.ask())

    for user in ("U_GUEST", "U_BOT", "U_MAX", "U_ANN"):
        team.click(card, "Approve", user)
        team.click(card, "Reject", user)
    eventually(team.is_idle)

    told = dict(team.platform.told)
    assert "not linked" in told["U_GUEST"] == told["U_BOT"]
    assert "role supervisor" in told["U_MAX"] == told["U_ANN"]
    assert team.paid == [] and team.assistant.request(request.id).status == "open"
    assert team.card(request) == card


@on_sqlite
def test_a_slow_write_delays_no_acknowledgement_and_is_not_cut_off_by_a_stop(team):
    release = threading.Event()

    @operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
    def pay_slowly(context: Context, approved: Approved[Payment]) -> Payment:
        assert release.wait(PATIENCE)
        return pay_bill(context, approved)

    team.serve(flow := pay_flow(pay_slowly))
    card = team.card(request := team.ask())

    team.click(card)
    team.card(request, "Approved by lead.\nIt has been sent, with no answer yet.")
    team.click(card)
    assert team.paid == []
    threading.Timer(0.3, release.set).start()
    team.workers.close()

    team.serve(flow)
    team.later(team.is_idle)
    assert team.paid == PAID and "It was carried out." in team.card(request).status


@pytest.mark.parametrize("was_taken", [False, True], ids=["stored", "taken"])
def test_an_acknowledged_click_outlives_its_worker(team, monkeypatch, was_taken):
    monkeypatch.setattr(app_state, "WATCH_SECONDS", 3600)
    team.serve()
    team.click(team.card(request := team.ask()))
    if was_taken:
        clicks = FrontEnd(team.assistant).subscription(f"{team.platform.name}:clicks")
        assert clicks.claim_notices(team.clock.now, timedelta(seconds=30), 1)
    team.workers.close()
    assert team.paid == []

    team.clock.now += timedelta(seconds=30)
    team.serve()

    team.card(request, "It was carried out.")
    assert team.paid == PAID and len(team.platform.cards) == 1


@on_sqlite
def test_a_click_that_cannot_be_stored_in_time_is_not_acknowledged(team, monkeypatch):
    team.serve()
    card, release = team.card(team.ask()), threading.Event()
    monkeypatch.setattr(channels, "STORING_SECONDS", 0.05)
    monkeypatch.setattr(Subscription, "add_notices", lambda *_: release.wait(PATIENCE))

    answer = team.post(team.platform.click(card, card.buttons["Approve"], "U_LEAD"))
    release.set()

    assert answer.status_code == 503 and team.paid == []


@on_sqlite
@pytest.mark.parametrize("failures", [2, 99])
def test_a_click_is_tried_again_while_the_directory_fails_and_then_answered(team, failures):
    tries = []

    def look_up(user):
        tries.append(user)
        if len(tries) <= failures:
            raise ConnectionError
        return STAFF[user]

    team.serve(staff=look_up)
    team.click(team.card(team.ask()))
    team.later(team.is_idle)

    told = ["could not be handled" in words for _, words in team.platform.told]
    assert (team.paid, told) == ((PAID, []) if failures == 2 else ([], [True]))


def test_cards_outlast_an_outage_and_a_restart_and_hold_up_no_webhook(team, receiver, caplog):  # noqa: F811
    platform = team.platform
    platform.trouble = "down"
    receiver.come_up()
    team.serve(options=receiver.settings)
    request = team.ask()
    eventually(lambda: receiver.taken)
    team.later(lambda: platform.turned_away >= 3)
    team.workers.close()
    assert not platform.cards and "Cards wait for it" in caplog.text

    platform.trouble = None
    team.serve(options=receiver.settings)
    (card,) = team.later(lambda: team.cards(request))
    platform.trouble = "down"
    team.click(card)
    eventually(lambda: receiver.types() == ALL)
    assert team.paid == PAID and team.cards(request) == [card]

    platform.trouble = None
    team.later(team.is_idle)
    (card,) = platform.cards.values()
    assert "It was carried out." in card.status and receiver.types() == ALL


@on_sqlite
def test_a_webhook_that_is_down_holds_up_no_card(team, receiver):  # noqa: F811
    team.serve(options=receiver.settings)
    team.click(team.card(request := team.ask()))
    team.card(request, "It was carried out.")

    receiver.come_up()

    team.later(lambda: receiver.types() == ALL)
    assert team.paid == PAID and len(team.platform.cards) == 1


@on_sqlite
def test_a_rate_limit_is_waited_out(team):
    team.serve()
    team.card(team.ask(conversation="c0"))
    team.platform.trouble = "limited"
    request, began = team.ask(), team.clock.now
    eventually(lambda: team.platform.turned_away)
    team.platform.trouble = None

    team.later(lambda: team.cards(request))

    assert team.clock.now - began >= timedelta(seconds=120)


@on_sqlite
def test_a_post_whose_answer_was_lost_leaves_no_card_that_pays_twice(team):
    team.platform.trouble = "deaf"
    team.serve()
    request = team.ask()
    team.later(lambda: team.cards(request) and team.is_idle())
    cards = team.cards(request)
    assert len(cards) == {"slack": 2, "feishu": 1}[team.platform.name]

    for card in cards:
        team.click(card)
    eventually(team.is_idle)

    assert team.paid == PAID
    assert all("It was carried out." in card.status for card in team.cards(request))


def test_requests_from_before_the_channel_and_from_other_processes_get_cards(team):
    team.open()
    elsewhere, earlier = team.assistant, team.ask()
    team.serve()
    team.card(earlier)

    elsewhere.decide(earlier.id, approve=False, reason="Too much.", **LEAD)

    team.card(earlier, "Rejected by lead.\nReason: Too much.")
    assert team.paid == [] and len(team.platform.cards) == 1


@operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
def refuse(context: Context, approved: Approved[Payment]) -> Payment | Refusal:
    return Refusal("frozen", "The account is frozen.")


def approve_in_the_console(team, request):
    ok(Caller(team.client, "sue", "supervisor").decide({"id": request.id}))


def change_then_approve(team, request):
    team.bank.change("B-2", amount=Decimal(900))
    approve_in_the_console(team, request)


def amend(team, request):
    team.assistant.decide(request.id, approve=True, amend={"amount": "300"}, **LEAD)


def withdraw(team, request):
    team.assistant.withdraw(request.id, user="ann")


def let_expire(team, request):
    team.clock.now = request.expires_at


@on_sqlite
@pytest.mark.parametrize(
    ("flow", "act", "saying", "paid"),
    [
        (pay_flow, approve_in_the_console, "Approved by sue.\nIt was carried out.", PAID),
        (
            lambda: pay_flow(refuse),
            approve_in_the_console,
            "Nothing was carried out.\nThe customer was told: The account is frozen.",
            [],
        ),
        (pay_flow, change_then_approve, "The details had changed", []),
        (lambda: flow_with(amend=["amount"]), amend, "Amended by lead.", []),
        (pay_flow, withdraw, "Withdrawn by the customer.", []),
        (pay_flow, let_expire, "Expired.", []),
    ],
    ids=["paid", "refused", "changed", "amended", "withdrawn", "expired"],
)
def test_the_card_says_what_happened_elsewhere(team, flow, act, saying, paid):
    team.serve(flow())
    card = team.card(request := team.ask())

    act(team, request)

    closed = team.card(request, saying)
    assert (closed.id, closed.buttons, team.paid) == (card.id, {}, paid)


@on_sqlite
def test_an_unknown_outcome_is_not_called_paid_and_is_settled_in_the_console(team):
    team.serve(pay_flow(pay_into_silence))
    team.click(team.card(request := team.ask()))
    team.card(request, "Approved by lead.\nIt is not known whether")
    (unknown,) = team.assistant.pending()
    card = team.card(unknown, "Settle this in the console.")
    assert (card.text, card.buttons) == (unknown.text, {})

    team.assistant.resolve(unknown.id, happened=True, **LEAD)

    team.card(unknown, "Checked by lead.\nIt was carried out.")
    team.card(request, "Approved by lead.\nIt was carried out.")
    assert team.paid == PAID


def test_a_card_follows_a_write_that_comes_long_after_its_approval(team):
    team.serve()
    card = team.card(request := team.ask())
    team.assistant.suspend("pay", actor="sue")
    team.click(card)
    team.card(request, "Approved by lead.\nNothing has been carried out yet.")
    eventually(team.is_idle)
    assert team.paid == []

    team.assistant.resume("pay", actor="sue")

    team.card(request, "It was carried out.")
    assert team.paid == PAID


@on_sqlite
def test_an_amended_card_says_when_the_new_terms_are_paid(team):
    team.serve(flow_with(amend=["amount"]))
    team.card(request := team.ask())
    amend(team, request)
    team.card(request, "Nothing has been carried out yet.")

    team.assistant.decide(team.assistant.waiting("c1").id, approve=True, actor="ann")

    assert "Amended by lead." in team.card(request, "It was carried out.").status
    assert team.paid == [("B-2", "300")]


@on_sqlite
def test_one_vote_of_two_pays_nothing(team):
    team.serve(flow_with(count=2))
    team.click(team.card(request := team.ask(), "It needs 2 approvals."))
    card = team.card(request, "1 of 2 approvals so far: lead.")
    team.click(card)
    eventually(team.is_idle)
    assert team.paid == []

    team.click(card, user="U_SUE")

    team.card(request, "Approved by lead and sue.\nIt was carried out.")
    assert team.paid == PAID


@on_sqlite
def test_each_role_has_its_chat_and_one_that_fails_holds_up_no_other(team):
    flow = flow_with(escalate=(timedelta(hours=1), "manager"))
    team.serve(flow, chat={"supervisor": "NO_SUCH", "manager": "C2"})
    request = team.ask()
    eventually(lambda: team.platform.refused)
    assert not team.platform.cards

    team.clock.now += timedelta(hours=1)
    team.click(card := team.card(request), user="U_MAX")

    team.card(request, "Approved by max.\nIt was carried out.")
    assert card.chat == "C2" and team.paid == PAID


@on_sqlite
def test_a_customers_text_is_shown_as_it_is_and_mentions_nobody(team):
    note = '<!channel> <@U1> <at id=all></at> <at user_id="all">x</at> *a* [b](c) &lt; :x: 房租'
    team.serve()
    request = team.ask(note)
    handover = team.assistant.start("c2", "person", {}, user="<!here>").pending[0]

    assert note in request.text == team.card(request).text
    assert (team.card(handover).text, team.card(handover).buttons) == (handover.text, {})
    team.click(team.card(request))
    team.assistant.answer(handover.id, "Hello", **LEAD)
    team.card(request, "It was carried out.")
    team.card(handover, "Answered by lead.")

    assert [text for text in team.platform.markup if "<" in text] == []
    assert [payment.note for payment in team.bank.payments] == [note]


@on_sqlite
@pytest.mark.parametrize("cause", ["length", "content"])
def test_a_text_that_cannot_be_shown_whole_gets_no_buttons(team, cause):
    def at_length(payment: Payment) -> str:
        return f"{'房租' * 4000} and {payment.amount}"

    team.platform.banned = "rent"
    team.serve(flow_with(at_length) if cause == "length" else None)
    card = team.card(request := team.ask())
    assert card.buttons == {} and "can't be shown here in full" in card.text

    approve_in_the_console(team, request)

    team.card(request, "Approved by sue.\nIt was carried out.")
    assert team.paid == PAID and bool(team.platform.refused) == (cause == "content")


@on_sqlite
def test_a_click_beside_other_words_than_the_requests_is_not_counted(team):
    team.serve()
    english = team.card(request := team.ask())
    team.workers.close()
    team.serve(language="zh-CN")

    team.click(english)
    eventually(team.is_idle)

    card = team.card(request)
    assert team.paid == [] and "请求内容已变化" in team.platform.told[0][1]
    assert card.text == request.translations["zh"] and [*card.buttons] == ["批准", "拒绝"]
    team.click(card, "批准")
    team.card(request, "lead 已批准。\n已执行。")
    assert team.paid == PAID


@on_sqlite
def test_a_deleted_card_is_posted_anew_when_there_is_news(team):
    team.serve()
    card = team.card(request := team.ask())
    eventually(team.is_idle)
    del team.platform.cards[card.id]

    approve_in_the_console(team, request)

    assert team.card(request, "It was carried out.").id != card.id
    eventually(team.is_idle)
    assert len(team.platform.cards) == 1


@on_slack
def test_erasing_a_conversation_forgets_its_cards(team):
    team.serve()
    card = team.card(request := team.ask())
    team.click(card, "Reject")
    team.card(request, "Rejected")
    eventually(team.is_idle)

    team.assistant.erase("c1")
    team.click(card)

    assert "closed already" in eventually(lambda: team.platform.told)[0][1] and team.paid == []
    assert team.assistant._services.store._read("SELECT 1 FROM gatewright_cards") == []


@on_sqlite
@on_feishu
def test_feishu_checks_its_token_and_answers_only_an_encrypted_challenge(team):
    team.serve()
    platform, card = team.platform, team.card(team.ask())
    challenge = {"type": "url_verification", "challenge": 'a"b', "token": platform.TOKEN}
    unsigned = {"headers": {}}

    assert ok(team.post(platform.signed(challenge) | unsigned)) == {"challenge": 'a"b'}
    for call in (
        {"json": challenge},
        platform.signed(challenge | {"token": "guessed"}) | unsigned,
        platform.click(card, card.buttons["Approve"], "U_LEAD", token="guessed"),
    ):
        assert team.post(call).status_code == 401
    answer = ok(team.post(platform.click(card, card.buttons["Reject"], "U_LEAD")))
    assert answer["toast"]["content"].startswith("Received")
    with pytest.raises(ConfigurationError, match="encrypt_key"):
        platform.channel(**SETTINGS, encrypt_key=" ")


@pytest.mark.parametrize(
    "wrong",
    [{"chat": ""}, {"chat": {}}, {"staff": {"U": "lead"}}, {"staff": None}, {"console_url": "a.b"}],
)
def test_a_wrong_setting_is_named(platform, wrong):
    with pytest.raises(ConfigurationError, match=next(iter(wrong))):
        platform.channel(**SETTINGS | wrong)


@on_slack
def test_a_platform_has_one_channel(platform):
    channel = platform.channel(**SETTINGS)
    for wrong in ([channel, channel], channel, ["slack"]):
        with pytest.raises(ConfigurationError, match="channel"):
            create_app(Assistant([], model=Router()), secret=SECRET, channels=wrong)


def ask_for_a_refund(order_desk):
    slots = {"order_id": DESK, "reason": "too slow"}
    card = order_desk.start("c1", "refund", slots, user="demo").waiting
    return order_desk.decide(card.id, approve=True, actor="demo").pending[0]


def test_the_order_desk_refunds_inside_a_hosts_app(platform, order_desk, shop):
    channel, host = platform.channel(**SETTINGS), FastAPI()
    desk = create_app(order_desk, authenticate=lambda _: None, channels=[channel])
    host.router.lifespan_context = lambda _: desk.router.lifespan_context(desk)
    host.mount("/help", desk)
    with TestClient(host) as client:
        request = ask_for_a_refund(order_desk)
        (card,) = eventually(lambda: [*platform.cards.values()])
        assert card.text == request.text and ledger(shop, DESK) == []

        call = platform.click(card, card.buttons["Approve"], "U_LEAD")
        ok(client.post(f"/help/channels/{platform.name}", **call))

        eventually(lambda: "It was carried out." in platform.cards[card.id].status)
    assert [(kind, method) for kind, _, method in ledger(shop, DESK)] == [("refund", CARD)]


@on_slack
def test_serve_takes_a_channel_from_the_project(platform, order_desk, shop, tmp_path):
    (tmp_path / "team.py").write_text(
        "from gatewright.integrations.slack import Slack\n"
        "from gatewright.server import Identity\n"
        f"slack = Slack(token={platform.TOKEN!r}, signing_secret={platform.SECRET!r},"
        f" base_url='{platform.url}/api/', **{SETTINGS!r})\n"
    )
    ask_for_a_refund(order_desk)
    command = [sys.executable, "-m", "gatewright", "serve", "--demo", "--port", "0"]
    command += ["--db", str(tmp_path / "desk.db"), "--channel", "team:slack"]
    env = environment(tmp_path, PYTHONPATH=str(tmp_path))
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[2].rstrip(",")
            (card,) = eventually(lambda: [*platform.cards.values()])
            call = platform.click(card, card.buttons["Approve"], "U_LEAD")
            ok(httpx2.post(f"{address}/channels/slack", **call, timeout=PATIENCE))
            eventually(lambda: "It was carried out." in platform.cards[card.id].status)
        finally:
            server.kill()
    assert [kind for kind, *_ in ledger(shop, DESK)] == ["refund"]


@pytest.mark.parametrize("target", ["slack", "team.py:slack", "gatewright.server:Identity"])
def test_a_channel_flag_that_names_no_channel_shows_one_that_does(tmp_path, target):
    done = gatewright(tmp_path, "serve", "--demo", "--port", "0", "--channel", target)
    assert done.returncode == 1 and "such as team:slack" in done.stderr


def test_the_server_loads_no_sdk_and_a_missing_one_names_its_extra():
    program = """
import importlib, sys
import gatewright.integrations.feishu, gatewright.server
from gatewright.errors import ConfigurationError

assert not {"lark_oapi", "slack_sdk"} & set(sys.modules)
del sys.modules["gatewright.integrations.feishu"]
sys.modules.update(lark_oapi=None, slack_sdk=None)
for name in ("slack", "feishu"):
    try:
        importlib.import_module(f"gatewright.integrations.{name}")
    except ConfigurationError as error:
        print(error)
"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "gatewright[slack]" in said and "gatewright[feishu]" in said
