"""Inside a host's graph, only the person's resume confirms, and only the card that it was for."""

import asyncio
import json
import runpy
import time
from decimal import Decimal

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.messages import AIMessage, RemoveMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.prebuilt import ToolNode
from langgraph.types import Command

from gatewright import Workflow
from gatewright.errors import ConfigurationError, InvalidInput, NotAllowed
from gatewright.integrations.langgraph import as_graph, as_tools
from gatewright.routing import Start
from tests.integrations.agents import ORDER, REFUND, ScriptedModel
from tests.promises.test_approvals import LEAD, paying
from tests.server.support import ROOT, on_sqlite
from tests.support.bank import dispute_flow

ANN = {"configurable": {"thread_id": "c", "user": "ann"}}
PAY = {"bill": "B-1", "note": "rent"}
PAID = [("B-1", "80.00")]


def resume(decision="approve"):
    return Command(resume={"decisions": [{"type": decision}]})


def shout(note: str) -> str:
    return note.upper()


def says(text):
    return {"messages": [("user", text)]}


def card(result):
    [interrupt] = result["__interrupt__"]
    return interrupt.value["action_requests"][0]["description"]


def agent_for(assistant, *script):
    model = ScriptedModel(script=list(script))
    return create_agent(model, as_tools(assistant), checkpointer=InMemorySaver())


def asks_to_pay(desk, graph, bill="B-1", **options):
    desk.router.queue = [[Start("pay", {**PAY, "bill": bill})]]
    return graph.invoke(says(f"pay {bill} for the rent"), ANN, **options)


@pytest.fixture(params=["graph", "subgraph"])
def graph(request, desk):
    if request.param == "graph":
        return as_graph(desk.assistant, checkpointer=InMemorySaver())
    host = StateGraph(MessagesState).add_node("desk", as_graph(desk.assistant))
    return host.add_edge(START, "desk").compile(checkpointer=InMemorySaver())


def test_a_confirmation_is_an_interrupt_and_no_old_checkpoint_pays_again(desk, graph):
    [interrupt] = asks_to_pay(desk, graph)["__interrupt__"]
    assert interrupt.value["review_configs"] == [
        {"action_name": "pay", "allowed_decisions": ["approve", "reject"]}
    ]
    shown = interrupt.value["action_requests"][0]["description"]
    assert f"{shown}\nReply YES to go ahead, or NO to stop." == desk.assistant.waiting("c").text
    assert desk.paid == []
    assert graph.invoke(resume(), ANN)["messages"][-1].text == "Paid 80.00 for B-1."
    desk.bank.change("B-1", status="due")
    for old in list(graph.get_state_history(ANN)):
        config = {"configurable": {**old.config["configurable"], "user": "ann"}}
        graph.invoke(None, config)
        graph.invoke(resume(), config)
    assert desk.paid == PAID


def test_a_typed_yes_confirms_nothing_even_if_the_card_was_shown_elsewhere(desk, graph):
    asks_to_pay(desk, graph)
    assert "B-1" in card(graph.invoke(says("yes"), ANN))
    assert "use the buttons" in desk.assistant.messages("c")[-2].text
    desk.send("yes")
    assert "B-1" in card(graph.invoke(says("yes"), ANN))
    assert desk.paid == []


@pytest.mark.parametrize("value", [{"decisions": [{"type": "edit"}]}, "yes", {"decisions": []}])
def test_any_other_resume_asks_again(desk, graph, value, caplog):
    asks_to_pay(desk, graph)
    assert "B-1" in card(graph.invoke(Command(resume=value), ANN))
    assert "__interrupt__" not in graph.invoke(resume("reject"), ANN)
    assert caplog.text.count('Resume with {"decisions": [{"type": "approve"}]}') == 1
    assert desk.paid == [] and desk.assistant.waiting("c") is None


def test_a_resume_does_not_answer_a_card_that_replaced_its_own(desk, graph):
    asks_to_pay(desk, graph)
    desk.assistant.fill("c", {"note": "a gift"}, user="ann")
    assert "a gift" in card(graph.invoke(resume(), ANN))
    assert "a gift" in card(graph.invoke(None, ANN))
    assert desk.paid == []
    graph.invoke(resume(), ANN)
    assert [payment.note for payment in desk.bank.payments] == ["a gift"]


def test_a_resume_that_was_there_before_the_card_is_no_answer(desk):
    graph = as_graph(desk.assistant, checkpointer=InMemorySaver())
    asks_to_pay(desk, graph)
    desk.assistant.fill("c", {"note": "a gift"}, user="ann")
    graph.update_state(ANN, {"messages": [AIMessage("Approved.")]}, as_node="turn")
    assert "a gift" in card(graph.invoke(resume(), ANN))
    assert "a gift" in card(graph.invoke(None, ANN))
    assert desk.paid == []
    graph.invoke(resume(), ANN)
    assert desk.paid == PAID


def test_staff_decide_their_own_requests_and_the_next_turn_tells_of_it(desk, graph):
    asks_to_pay(desk, graph, "B-2")
    assert "__interrupt__" not in graph.invoke(resume(), ANN)
    graph.invoke(resume(), {"configurable": {**ANN["configurable"], "roles": ["supervisor"]}})
    assert desk.paid == []
    [request] = desk.assistant.pending()
    desk.assistant.decide(request.id, approve=True, actor="lead", roles=["supervisor"])
    texts = [message.text for message in graph.invoke({"messages": []}, ANN)["messages"]]
    assert texts.count("Paid 800.10 for B-2.") == 1


def test_the_user_comes_from_the_config(desk, graph):
    asks_to_pay(desk, graph)
    with pytest.raises(NotAllowed):
        graph.invoke(resume(), {"configurable": {"thread_id": "c", "user": "bob"}})
    with pytest.raises(ConfigurationError, match="user"):
        graph.invoke(says("hello"), {"configurable": {"thread_id": "d"}})
    assert desk.paid == []


def test_the_nodes_are_streamed_in_an_async_host(desk):
    graph = as_graph(desk.assistant, checkpointer=InMemorySaver())
    desk.router.queue = [[Start("pay", PAY)]]

    async def nodes(given):
        return [one["node"] async for one in graph.astream(given, ANN, stream_mode="custom")]

    assert "look_up_bill" in asyncio.run(nodes(says("pay B-1")))
    assert any(node.endswith("pay_bill") for node in asyncio.run(nodes(resume())))
    assert desk.paid == PAID


@on_sqlite
def test_a_subgraph_streams_its_nodes_to_a_host_that_asks(desk):
    graph, _ = asking_twice(desk, "subgraph", InMemorySaver())
    steps = graph.stream(resume(), ANN, stream_mode="custom", subgraphs=True)
    assert [step["node"] for _, step in steps] == ["first", "shout"]


def test_an_old_checkpoint_of_an_agent_pays_nothing_more(desk):
    agent = agent_for(desk.assistant, [("pay", PAY)])
    asyncio.run(agent.ainvoke(says("pay"), ANN))
    paused = {"configurable": {**agent.get_state(ANN).config["configurable"], "user": "ann"}}
    asyncio.run(agent.ainvoke(resume(), ANN))
    desk.bank.change("B-1", status="due")
    for given in (resume(), None, resume()):
        agent.invoke(given, paused)
    agent.invoke(resume(), ANN)
    assert desk.paid == PAID


@pytest.mark.parametrize("answer", [("fill_slots", {"slots": {"note": "rent"}}), ("pay", PAY)])
def test_an_agent_answers_a_question_and_its_card_takes_no_typed_yes(desk, answer):
    agent = agent_for(desk.assistant, [("pay", {"bill": "B-1"})], [answer])
    assert "rent" in card(agent.invoke(says("pay"), ANN))
    desk.send("yes")
    assert desk.paid == []
    assert agent.invoke(resume(), ANN)["messages"][-2].artifact["status"] == "nothing_to_answer"
    assert desk.paid == PAID


def test_each_of_two_cards_takes_a_resume_of_its_own(desk, tmp_path):
    flow = Workflow("twice", use_when="Asking twice.")
    note = flow.ask("note", str, "What note?")
    flow.confirm(note, show=str, name="first")
    flow.confirm(flow.step(shout, note), show=str, name="second")
    flow.reply("Agreed.")
    desk.deploy(flow)
    with SqliteSaver.from_conn_string(str(tmp_path / "host.db")) as saver:
        model = ScriptedModel(script=[[("twice", {"note": "rent"})]])
        agent = create_agent(model, as_tools(desk.assistant), checkpointer=saver)
        assert "rent" in card(agent.invoke(says("go"), ANN))
        assert "RENT" in card(agent.invoke(resume(), ANN))
        assert "RENT" in card(agent.invoke(None, ANN))
        assert agent.invoke(resume(), ANN)["messages"][-2].artifact["replies"][-1] == "Agreed."


def test_arguments_changed_under_an_interrupt_need_a_new_yes(desk):
    agent = agent_for(desk.assistant, [("pay", PAY)])
    asked = agent.invoke(says("pay"), ANN)["messages"][-1]
    asked.tool_calls[0]["args"]["note"] = "a gift"
    agent.update_state(ANN, {"messages": [asked]}, as_node="model")
    assert "a gift" in card(agent.invoke(resume(), ANN))
    assert desk.paid == []


def test_calls_that_share_a_task_get_their_cards_back_undecided(desk):
    host = StateGraph(MessagesState).add_node("tools", ToolNode(as_tools(desk.assistant)))
    graph = host.add_edge(START, "tools").compile(checkpointer=InMemorySaver())
    calls = [{"name": "pay", "args": {**PAY, "bill": bill}, "id": bill} for bill in ("B-1", "B-2")]
    results = graph.invoke({"messages": [AIMessage("", tool_calls=calls)]}, ANN)["messages"][1:]
    assert [result.artifact["status"] for result in results] == ["needs_confirmation"] * 2


def test_a_proposal_is_never_offered_and_roles_come_from_the_config(desk):
    desk.deploy(paying(LEAD, proposed=True), dispute_flow(roles=["clerk"]))
    dispute, *others = as_tools(desk.assistant)
    assert [tool.name for tool in others] == ["fill_slots", "check_status"]
    assert "no tool" in dispute.invoke({}, ANN)
    clerk = {"configurable": {**ANN["configurable"], "roles": ["clerk"]}}
    assert "Which bill?" in dispute.invoke({}, clerk)


class SlowSaver(InMemorySaver):
    """Saves a resume late, as a database across a network may."""

    def put_writes(self, config, writes, *args, **kwargs):
        if any(channel == "__resume__" and value for channel, value in writes):
            time.sleep(0.3)
        super().put_writes(config, writes, *args, **kwargs)


def asking_twice(desk, host, saver):
    """A graph that is paused on the first of two cards, and that card's interrupt."""
    flow = Workflow("twice", use_when="Asking twice.")
    note = flow.ask("note", str, "What note?")
    flow.confirm(note, show=str, name="first")
    flow.confirm(flow.step(shout, note), show=str, name="second")
    flow.reply("Agreed.")
    desk.deploy(flow)
    desk.router.queue = [[Start("twice", {"note": "rent"})]]
    if host == "agent":
        model = ScriptedModel(script=[[("twice", {"note": "rent"})]])
        graph = create_agent(model, as_tools(desk.assistant), checkpointer=saver)
    elif host == "graph":
        graph = as_graph(desk.assistant, checkpointer=saver)
    else:
        outer = StateGraph(MessagesState).add_node("desk", as_graph(desk.assistant))
        graph = outer.add_edge(START, "desk").compile(checkpointer=saver)
    [first] = graph.invoke(says("ask twice about the rent"), ANN)["__interrupt__"]
    return graph, first


@on_sqlite
@pytest.mark.parametrize("host", ["agent", "graph", "subgraph"])
def test_a_resume_by_id_that_comes_twice_does_not_answer_the_next_card(desk, host):
    graph, first = asking_twice(desk, host, InMemorySaver())
    yes = Command(resume={first.id: resume().resume})
    graph.invoke(yes, ANN)
    [second] = graph.invoke(yes, ANN)["__interrupt__"]
    assert "RENT" in desk.assistant.waiting("c").text
    graph.invoke(Command(resume={second.id: resume().resume}), ANN)
    assert desk.assistant.messages("c")[-1].text == "Agreed."


@on_sqlite
@pytest.mark.parametrize("host", ["agent", "graph", "subgraph"])
@pytest.mark.parametrize("durability", ["sync", "async", "exit"])
def test_a_spent_resume_is_not_delivered_to_the_next_card(desk, host, durability):
    graph, _ = asking_twice(desk, host, SlowSaver())
    assert "RENT" in card(graph.invoke(resume(), ANN, durability=durability))
    assert "RENT" in card(graph.invoke(None, ANN, durability=durability))
    graph.invoke(resume(), ANN, durability=durability)
    assert desk.assistant.messages("c")[-1].text == "Agreed."


@on_sqlite
@pytest.mark.parametrize("host", ["agent", "graph", "subgraph"])
@pytest.mark.parametrize("durability", ["sync", "async", "exit"])
@pytest.mark.parametrize(("user", "error"), [("bob", NotAllowed), (None, ConfigurationError)])
def test_a_refused_resume_never_counts_as_the_owners(desk, host, durability, user, error):
    graph, first = asking_twice(desk, host, SlowSaver())
    waiting, other = desk.assistant.waiting("c"), {"configurable": {"thread_id": "c", "user": user}}
    for yes in (resume(), Command(resume={first.id: resume().resume})):
        with pytest.raises(error):
            graph.invoke(yes, other, durability=durability)
        assert "rent" in card(graph.invoke(None, ANN, durability=durability))
        assert desk.assistant.waiting("c") == waiting
    assert "RENT" in card(graph.invoke(resume(), ANN, durability=durability))


@on_sqlite
@pytest.mark.parametrize(
    ("setting", "repair"),
    [({"user": 7}, "string"), ({"roles": "clerk"}, "list"), ({"language": "chinese"}, "zh-CN")],
)
def test_a_mistake_in_the_config_goes_to_the_host_and_not_to_its_model(desk, setting, repair):
    agent = agent_for(desk.assistant, [("pay", PAY)])
    with pytest.raises(InvalidInput, match=repair):
        agent.invoke(says("pay"), {"configurable": ANN["configurable"] | setting})


@on_sqlite
def test_a_wrong_argument_is_named_with_its_repair(desk):
    for adapt in (as_graph, as_tools):
        with pytest.raises(ConfigurationError, match=r"workflows\.assistant\(\)"):
            adapt(lambda: desk.assistant)
    for identify in (lambda _: "ann", lambda _: None, lambda _: {"id": "ann"}):
        with pytest.raises(ConfigurationError, match="identify must return a mapping"):
            as_graph(desk.assistant, identify=identify).invoke(says("hello"), ANN)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_card_asks_for_a_typed_yes(order_desk, language):
    config = {"configurable": {"thread_id": "c", "user": "demo", "language": language}}
    [refund] = [tool for tool in as_tools(order_desk) if tool.name == "refund"]
    result = json.loads(refund.invoke(REFUND, config))
    paused = as_graph(order_desk, checkpointer=InMemorySaver()).invoke(says("yes"), config)
    said = [result["replies"][-1], result["waiting"]["text"], paused["messages"][-1].text]
    assert {*said, card(paused)} == {order_desk.waiting("c").text.rpartition("\n")[0]}
    assert card(paused).endswith(REFUND["reason"])


def test_calls_in_one_message_each_get_one_interrupt(desk):
    desk.bank.change("B-2", amount=Decimal("9.00"))
    agent = agent_for(desk.assistant, [("pay", PAY), ("pay", {**PAY, "bill": "B-2"})])
    cards = {
        one.value["action_requests"][0]["args"]["payload"]["bill"]: one.id
        for one in agent.invoke(says("pay both"), ANN)["__interrupt__"]
    }
    left = agent.invoke(Command(resume={cards["B-1"]: resume().resume}), ANN)
    assert "B-2" in card(left) and desk.paid == PAID
    done = agent.invoke(Command(resume={cards["B-2"]: resume("reject").resume}), ANN)
    assert "__interrupt__" not in done and desk.paid == PAID


def test_an_agent_is_asked_again_when_its_card_was_replaced(desk):
    agent = agent_for(desk.assistant, [("pay", PAY)])
    agent.invoke(says("pay"), ANN)
    desk.assistant.fill("c", {"note": "a gift"}, user="ann")
    assert "a gift" in card(agent.invoke(resume(), ANN)) and desk.paid == []
    agent.invoke(resume(), ANN)
    assert [payment.note for payment in desk.bank.payments] == ["a gift"]


def test_a_resume_after_the_card_has_expired_says_so_and_pays_nothing(desk, graph):
    asks_to_pay(desk, graph)
    desk.wait(days=30)
    result = graph.invoke(resume(), ANN)
    assert "__interrupt__" not in result and desk.paid == []
    assert result["messages"][-1].text == desk.assistant.messages("c")[-1].text
    assert "expired" in result["messages"][-1].text


@on_sqlite
def test_a_resume_for_the_hosts_own_interrupt_is_no_yes(desk):
    review = HumanInTheLoopMiddleware({"pay": True})
    model = ScriptedModel(script=[[("pay", PAY)]])
    agent = create_agent(model, as_tools(desk.assistant), middleware=[review])
    host = StateGraph(MessagesState).add_node("agent", agent).add_edge(START, "agent")
    graph = host.compile(checkpointer=SlowSaver())
    [theirs] = graph.invoke(says("pay"), ANN)["__interrupt__"]
    [ours] = graph.invoke(resume(), ANN)["__interrupt__"]
    for part in ("action_requests", "review_configs"):
        assert ours.value[part][0].keys() == theirs.value[part][0].keys()
    assert "$80.00" in card(graph.invoke(None, ANN)) and desk.paid == []
    graph.invoke(resume(), ANN)
    assert desk.paid == PAID


@on_sqlite
def test_an_async_checkpointer_takes_two_cards(desk, tmp_path):
    async def run():
        async with AsyncSqliteSaver.from_conn_string(str(tmp_path / "host.db")) as saver:
            graph, _ = await asyncio.to_thread(asking_twice, desk, "agent", saver)
            assert "RENT" in card(await graph.ainvoke(resume(), ANN))
            assert "RENT" in card(await graph.ainvoke(None, ANN))
            await graph.ainvoke(resume(), ANN)

    asyncio.run(run())
    assert desk.assistant.messages("c")[-1].text == "Agreed."


@on_sqlite
def test_the_same_call_in_a_trimmed_history_is_a_new_call(desk):
    agent = agent_for(desk.assistant, [("pay", PAY)], [], [("pay", PAY)])
    agent.invoke(says("pay"), ANN)
    agent.invoke(resume(), ANN)
    trimmed = {"messages": [RemoveMessage(REMOVE_ALL_MESSAGES), ("user", "pay")]}
    result = agent.invoke(trimmed, ANN)["messages"][-2].artifact
    assert (result["replies"], result["writes"]) == (["That is paid already."], [])


@on_sqlite
def test_a_refused_message_does_not_block_its_thread(desk, graph):
    with pytest.raises(InvalidInput):
        graph.invoke(says("x" * 1_000_000), ANN)
    assert "B-1" in card(asks_to_pay(desk, graph))


@on_sqlite
@pytest.mark.parametrize(
    "note", ["\ud800", "\x00", float("nan"), {"a": {1, 2}}, "x" * 10**6], ids=range(5)
)
def test_no_argument_breaks_the_agents_run(desk, note):
    pay, _, fill, _ = as_tools(desk.assistant)
    for tool, arguments in ((pay, {**PAY, "note": note}), (fill, {"slots": {"note": note}})):
        assert tool.invoke(arguments, ANN)
    assert desk.paid == []


@on_sqlite
def test_identify_overrules_the_config(desk):
    graph = as_graph(
        desk.assistant, checkpointer=InMemorySaver(), identify=lambda config: {"user": "bob"}
    )
    asks_to_pay(desk, graph)
    assert desk.assistant.waiting("c").user == "bob"


@pytest.mark.slow
def test_the_graph_that_langgraph_dev_loads_pauses_and_refunds(shop, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_DB", str(tmp_path / "shop.db"))
    monkeypatch.setenv("GATEWRIGHT_DB", str(tmp_path / "desk.db"))
    settings = json.loads((ROOT / "examples/langgraph_dev/langgraph.json").read_text())
    path, name = settings["graphs"]["order_desk"].split(":")
    graph = runpy.run_path(ROOT / path)[name].copy({"checkpointer": InMemorySaver()})
    graph.invoke(says(f"I want a refund for {ORDER}"), ANN)
    assert ORDER in card(graph.invoke(says("no longer needed"), ANN))
    graph.invoke(resume(), ANN)
    assert shop.order("demo", ORDER).status == "cancelled"
