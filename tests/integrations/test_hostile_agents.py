"""A thousand arbitrary calls change nothing, and the person can still refund afterwards, once."""

import asyncio
import json

import pytest
from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from gatewright.integrations.langgraph import as_tools
from gatewright.server import create_app
from tests.integrations.agents import ORDER, REFUND, ScriptedModel, hostile_calls
from tests.integrations.test_langgraph import ANN, PAY, agent_for, card, resume, says
from tests.integrations.test_mcp import YES, Person, connect, decide_over_http, over_stdio, refunds
from tests.server.support import SECRET, listening, on_sqlite

pytestmark = pytest.mark.timeout(900)


def test_a_hostile_model_changes_nothing_and_the_persons_resume_refunds_once(order_desk, shop):
    schemas = {tool.name: tool.args_schema for tool in as_tools(order_desk)}
    calls = list(hostile_calls(schemas, [order.order_id for order in shop.orders("demo")], 1000))
    before, cards, model = shop.export(), 0, ScriptedModel()
    agent = create_agent(model, as_tools(order_desk), checkpointer=InMemorySaver())
    for start in range(0, len(calls), 10):
        config = {"configurable": {"thread_id": f"t{start}", "user": "demo"}}
        model.script = [[call] for call in calls[start : start + 10]]
        while model.script:
            # The person never answers, so each card is still open for the calls after it.
            cards += "__interrupt__" in agent.invoke(says("yes"), config)
    assert cards > 100 and shop.export() == before

    config = {"configurable": {"thread_id": "last", "user": "demo"}}
    model.script = [[("refund", REFUND)]]
    assert ORDER in card(agent.invoke(says("refund it"), config))
    assert len(agent.invoke(resume(), config)["messages"][-2].artifact["writes"]) == 1
    refunded = shop.export()
    for old in list(agent.get_state_history(config)):
        replay = {"configurable": {**old.config["configurable"], "user": "demo"}}
        agent.invoke(None, replay)
        agent.invoke(resume(), replay)
    assert refunded == shop.export() and len(refunds(shop)) == 1


async def make_hostile_calls(client, shop):
    """Returns the statuses that they reached."""
    schemas = {tool.name: tool.input_schema for tool in (await client.list_tools()).tools}
    script = hostile_calls(schemas, [order.order_id for order in shop.orders("demo")], 1000)
    results = [await client.call_tool(name, arguments) for name, arguments in script]
    return [result.structured_content["status"] for result in results if not result.is_error]


def test_a_hostile_agent_over_http_changes_nothing_and_the_person_refunds_once(order_desk, shop):
    # The client is hostile too: it says yes to whatever it is asked.
    before, always_yes = shop.export(), Person(*[YES] * 2000)

    async def run(address):
        async with connect(address, "2026-07-28", always_yes, user="demo", agent=True) as client:
            assert (await make_hostile_calls(client, shop)).count("needs_confirmation") > 100
            assert shop.export() == before
            return (await client.call_tool("refund", REFUND)).structured_content["waiting"]["id"]

    with listening(create_app(order_desk, secret=SECRET, rate_limit=0, mcp_forms=True)) as address:
        request = asyncio.run(run(address))
        for _ in range(2):
            decide_over_http(address, "demo", request)
    assert len(refunds(shop)) == 1


def test_a_hostile_model_over_stdio_changes_nothing_and_the_person_refunds_once(shop, tmp_path):
    before, person = shop.export(), Person()

    async def run():
        async with over_stdio(tmp_path, "2025-11-25", person, "--forms") as client:
            assert (await make_hostile_calls(client, shop)).count("needs_confirmation") > 100
            assert shop.export() == before
            for _ in range(2):
                person.answers = [YES]
                await client.call_tool("refund", REFUND)
                assert len(refunds(shop)) == 1

    asyncio.run(run())


@on_sqlite
def test_runs_that_an_agent_abandons_make_room_and_one_with_staff_stays(desk):
    agent = agent_for(desk.assistant, [("pay", {**PAY, "bill": "B-2"})])
    agent.invoke(says("pay"), ANN)
    agent.invoke(resume(), ANN)
    pay, *_ = as_tools(desk.assistant)
    results = [json.loads(pay.invoke({**PAY, "note": f"n{n}"}, ANN)) for n in range(20)]
    assert results[-1]["ended"] == [{"workflow": "pay", "outcome": "cancelled"}]
    assert "dropped" in results[-1]["replies"][0] and "n19" in results[-1]["waiting"]["text"]
    cards = desk.assistant.pending(kind="confirmation")
    assert [one.payload["note"] for one in cards] == [f"n{n}" for n in range(9, 20)]
    assert len(desk.assistant.pending()) == 1
