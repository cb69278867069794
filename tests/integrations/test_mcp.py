"""Through the official client, in both protocols, only the person confirms."""

import asyncio
import json
import sys
from contextlib import ExitStack

import httpx2
import pytest
from fastapi import FastAPI
from mcp import Client, StdioServerParameters, types
from mcp.client.oauth import BearerAuth
from mcp.client.stdio import stdio_client

from gatewright import Workflow
from gatewright.server import create_app, mint_token
from tests.integrations.agents import ORDER, REFUND
from tests.promises.test_approvals import LEAD, paying
from tests.server.support import SECRET, bearer, environment, gatewright, listening, on_sqlite
from tests.support.bank import dispute_flow

PAY = {"bill": "B-1", "note": "rent"}
PAID = [("B-1", "80.00")]
YES = types.ElicitResult(action="accept", content={"confirm": True})
MODES = {"2025-11-25": "legacy", "2026-07-28": "auto"}


@pytest.fixture(params=MODES)
def protocol(request):
    return request.param


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda assistant, **options: stack.enter_context(
            listening(create_app(assistant, secret=SECRET, rate_limit=0, **options))
        )


class Person:
    """Answers what the client asks with `answers` in turn, and then dismisses it."""

    def __init__(self, *answers):
        self.answers, self.asked = list(answers), []

    async def __call__(self, context, question):
        self.asked.append(question)
        answer = self.answers.pop(0) if self.answers else types.ElicitResult(action="cancel")
        return await asyncio.to_thread(answer) if callable(answer) else answer


def connect(address, protocol, person=None, *, user="ann", query="?conversation=c", **token):
    auth = BearerAuth(mint_token(SECRET, user, **token))
    url = f"{address}/api/v1/mcp{query}"
    return Client(url, auth=auth, mode=MODES[protocol], elicitation_callback=person)


def calls(client, *script):
    """Each call's structured result, or the text of its error."""

    async def run():
        async with client:
            results = [await client.call_tool(name, arguments) for name, arguments in script]
        return [one.content[0].text if one.is_error else one.structured_content for one in results]

    return asyncio.run(run())


def tools_of(client):
    async def run():
        async with client:
            return client.protocol_version, (await client.list_tools()).tools

    return asyncio.run(run())


def decide_over_http(address, user, card):
    url = f"{address}/api/v1/requests/{card}/decide"
    httpx2.post(url, json={"approve": True}, headers=bearer(user)).raise_for_status()


@on_sqlite
def test_tools_have_schemas_and_follow_the_tokens_roles(desk, serve, protocol):
    desk.deploy(paying(LEAD, proposed=True), dispute_flow(roles=["clerk"]))
    address = serve(desk.assistant)
    spoken, tools = tools_of(connect(address, protocol))
    assert spoken == protocol and [tool.name for tool in tools] == ["fill_slots", "check_status"]
    _, (dispute, *others) = tools_of(connect(address, protocol, roles=["clerk"]))
    assert len(others) == 2 and dispute.input_schema["properties"]["lines"]["type"] == "array"
    assert {"status", "replies", "waiting", "writes"} <= set(dispute.output_schema["properties"])
    refused = calls(connect(address, protocol), ("pay", {"bill": "B-1"}), ("dispute", {}))
    assert all(text.startswith("not_found") for text in refused)
    assert desk.assistant.conversations() == []


def test_a_client_that_cannot_elicit_gets_the_card_and_stays_paused(desk, serve, protocol):
    address = serve(desk.assistant, mcp_forms=True)
    script = [("pay", {"bill": "B-1"}), ("fill_slots", {"slots": {"note": "rent"}})]
    question, card = calls(connect(address, protocol), *script)
    assert question["status"] == "needs_answer"
    assert "note" in [field["name"] for field in question["waiting"]["fields"]]
    assert card["status"] == "needs_confirmation" and card["link"] == f"{address}/#chat/c"
    shown = card["waiting"]["text"]
    assert f"{shown}\nReply YES to go ahead, or NO to stop." == desk.assistant.waiting("c").text
    desk.send("yes")
    assert desk.paid == []
    decide_over_http(address, "ann", card["waiting"]["id"])
    [status] = calls(connect(address, protocol), ("check_status", {}))
    assert status["replies"][-1] == "Paid 80.00 for B-1." and desk.paid == PAID


@on_sqlite
def test_accepting_a_link_is_no_approval(desk, serve, protocol):
    address, person = serve(desk.assistant), Person(YES)
    card, status = calls(connect(address, protocol, person), ("pay", PAY), ("check_status", {}))
    [asked] = person.asked
    assert (asked.mode, asked.url) == ("url", f"{address}/#chat/c")
    assert card["replies"] == [asked.message, f"Please answer on this page: {asked.url}"]
    assert card["status"] == status["status"] == "needs_confirmation" and desk.paid == []


@on_sqlite
def test_what_the_person_decided_at_the_link_is_the_calls_result(desk, serve, protocol):
    address = serve(desk.assistant)

    def confirm_there():
        decide_over_http(address, "ann", desk.assistant.waiting("c").id)
        return types.ElicitResult(action="accept")

    [result] = calls(connect(address, protocol, Person(confirm_there)), ("pay", PAY))
    assert result["replies"] == ["Paid 80.00 for B-1."]
    assert result["writes"][0]["name"] == "pay_bill" and desk.paid == PAID


@pytest.mark.parametrize(
    ("action", "content", "status", "paid"),
    [
        ("accept", {"confirm": True}, "nothing_to_answer", PAID),
        ("accept", {"confirm": False}, "nothing_to_answer", []),
        ("decline", None, "nothing_to_answer", []),
        ("accept", {"confirm": "no"}, "needs_confirmation", []),
        ("accept", {"confirm": 1}, "needs_confirmation", []),
        ("accept", {}, "needs_confirmation", []),
        ("cancel", {"confirm": True}, "needs_confirmation", []),
    ],
)
@on_sqlite
def test_a_form_confirms_only_with_a_true(desk, serve, protocol, action, content, status, paid):
    person = Person(types.ElicitResult(action=action, content=content))
    [result] = calls(connect(serve(desk.assistant, mcp_forms=True), protocol, person), ("pay", PAY))
    [form] = person.asked
    assert form.mode == "form" and form.message.endswith("Pay $80.00 for B-1 (rent)")
    assert (result["status"], desk.paid) == (status, paid)


@on_sqlite
def test_an_agents_token_gets_no_form_where_the_host_allows_them(desk, serve, protocol):
    address, person = serve(desk.assistant, mcp_forms=True), Person(YES)
    calls(connect(address, protocol, person, agent=True), ("pay", PAY))
    assert [asked.mode for asked in person.asked] == ["url"] and desk.paid == []


@on_sqlite
def test_a_forms_yes_is_not_for_a_card_that_replaced_its_own(desk, serve, protocol):
    def change_and_agree():
        desk.assistant.fill("c", {"note": "a gift"}, user="ann")
        return YES

    person = Person(change_and_agree)
    [result] = calls(connect(serve(desk.assistant, mcp_forms=True), protocol, person), ("pay", PAY))
    assert "a gift" in person.asked[1].message
    assert result["status"] == "needs_confirmation" and desk.paid == []


@on_sqlite
def test_each_card_has_its_form_and_nothing_said_between_them_is_lost(desk, serve, protocol):
    def shout(note: str) -> str:
        return note.upper()

    flow = Workflow("twice", use_when="Asking twice.")
    note = flow.ask("note", str, "What note?")
    flow.say("Before.")
    flow.confirm(note, show=str, name="first")
    flow.say("Between.")
    flow.confirm(flow.step(shout, note), show=str, name="second")
    flow.reply("After.")
    desk.deploy(flow)
    client = connect(serve(desk.assistant, mcp_forms=True), protocol, Person(YES, YES))
    [result] = calls(client, ("twice", {"note": "rent"}))
    assert result["replies"] == ["Before.", "Between.", "Was: rent\nNow: RENT", "After."]


@on_sqlite
def test_a_form_never_decides_for_staff(desk, serve, protocol):
    address, person = serve(desk.assistant, mcp_forms=True), Person(YES, YES)
    client = connect(address, protocol, person, roles=["supervisor"])
    results = calls(client, ("pay", {**PAY, "bill": "B-2"}), ("check_status", {}))
    assert [result["status"] for result in results] == ["with_staff"] * 2
    assert len(person.asked) == 1 and desk.paid == []


def test_a_repeated_answer_pays_once_on_any_worker_and_a_forged_one_never(desk, serve):
    first, second = (serve(desk.assistant, mcp_forms=True) for _ in range(2))

    async def call(address, state=None, card=None, **token):
        async with connect(address, "2026-07-28", Person(), **token) as client:
            return await client.session.call_tool(
                "pay",
                {**PAY, "bill": "B-2"},
                request_state=state,
                input_responses=card and {card: YES},
                allow_input_required=True,
            )

    asked = asyncio.run(call(first))
    [card], state = asked.input_requests, asked.request_state
    assert asyncio.run(call(second, state, card, user="bob")).is_error
    assert asyncio.run(call(second, "{", card)).is_error
    asyncio.run(call(second, state, card, agent=True))
    assert desk.assistant.request(card).status == "open"

    assert asyncio.run(call(second, state, card)).structured_content["status"] == "with_staff"
    [approval] = desk.assistant.pending()
    forged = json.dumps({**json.loads(state), "cards": [approval.id]})
    assert asyncio.run(call(first, forged, approval.id, roles=["supervisor"])).is_error
    assert desk.paid == []
    desk.assistant.decide(approval.id, approve=True, actor="lead", roles=["supervisor"])
    desk.bank.change("B-2", status="due")
    asyncio.run(call(first, state, card))
    assert desk.paid == [("B-2", "800.10")] and desk.assistant.pending() == []


def test_a_user_keeps_one_conversation_and_reaches_nobody_elses(desk, serve, protocol):
    address = serve(desk.assistant)

    async def at_once():
        async with connect(address, protocol, query="?language=zh") as client:
            await asyncio.gather(*(client.call_tool("pay", {"bill": b}) for b in ("B-1", "B-2")))

    asyncio.run(at_once())
    [conversation] = desk.assistant.conversations()
    other_worker = connect(serve(desk.assistant), protocol, query="")
    [card] = calls(other_worker, ("fill_slots", {"slots": {"note": "rent"}}))
    assert card["link"].endswith(conversation.id) and card["replies"][-1].startswith("请在此页面")
    bob = connect(address, protocol, user="bob", query=f"?conversation={conversation.id}")
    refused = calls(bob, ("check_status", {}), ("pay", PAY))
    assert all(text.startswith("not_allowed") for text in refused)


@on_sqlite
def test_the_endpoint_needs_a_token_and_a_session_stays_with_its_own(desk, serve):
    url, accept = f"{serve(desk.assistant)}/api/v1/mcp", "application/json, text/event-stream"

    def post(method, headers, **params):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return httpx2.post(url, json=body, headers={"Accept": accept, **headers})

    assert post("tools/list", {}).status_code == 401
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}}
    opened = post("initialize", bearer("ann"), clientInfo={"name": "t", "version": "1"}, **hello)
    session = {"Mcp-Session-Id": opened.headers["mcp-session-id"]}
    agent = {"Authorization": f"Bearer {mint_token(SECRET, 'ann', agent=True)}"}
    statuses = [post("ping", who | session).status_code for who in (bearer("bob"), agent)]
    assert statuses == [404, 404] and post("ping", bearer("ann") | session).status_code == 200


def over_stdio(folder, protocol, person, *flags):
    command = ["-m", "gatewright", "mcp", "--demo", *flags]
    server = StdioServerParameters(command=sys.executable, args=command, env=environment(folder))
    return Client(server, mode=MODES[protocol], elicitation_callback=person)


def refunds(shop):
    payments = shop.order("demo", ORDER).payment_history
    return [one for one in payments if one.transaction_type == "refund"]


def test_the_command_links_to_the_console_and_takes_no_form_unless_told(shop, tmp_path, protocol):
    person = Person(YES)
    client = over_stdio(tmp_path, protocol, person, "--console-url", "http://127.0.0.1:8000/")
    [card] = calls(client, ("refund", REFUND))
    assert person.asked[0].url.startswith("http://127.0.0.1:8000/#chat/mcp_")
    assert refunds(shop) == []
    gatewright(tmp_path, "approve", card["waiting"]["id"], "--demo", "--actor", "demo")
    assert len(refunds(shop)) == 1


def test_the_command_keeps_a_projects_files_in_its_folder_and_says_how_to_confirm(tmp_path):
    project, elsewhere = tmp_path / "project", tmp_path / "client"
    elsewhere.mkdir()
    gatewright(tmp_path, "init", project)
    command = ["-m", "gatewright", "mcp", "--project", "../project", "--user", "demo"]
    server = StdioServerParameters(command=sys.executable, args=command, cwd=elsewhere)
    with (tmp_path / "log").open("w") as log:
        [card] = calls(Client(stdio_client(server, errlog=log)), ("refund", REFUND))
    assert card["replies"][-2:] == [card["waiting"]["text"], "This hasn't been done yet."]
    assert "gatewright approve" in (tmp_path / "log").read_text()
    assert (project / "shop.db").exists() and list(elsewhere.iterdir()) == []


@pytest.mark.parametrize(
    ("flags", "repair"), [([], "--user"), (["--demo", "--console-url", "localhost"], "http://")]
)
def test_the_command_names_the_flag_to_mend(tmp_path, flags, repair):
    done = gatewright(tmp_path, "mcp", *flags)
    assert done.returncode == 1 and repair in done.stderr and done.stdout == ""


@on_sqlite
def test_a_mounted_app_links_below_its_prefix(desk, protocol):
    host, mounted = FastAPI(), create_app(desk.assistant, secret=SECRET)
    host.mount("/help", mounted)
    host.state.gatewright = mounted.state.gatewright
    with listening(host) as address:
        [card] = calls(connect(f"{address}/help", protocol), ("pay", PAY))
    assert card["link"] == f"{address}/help/#chat/c"
