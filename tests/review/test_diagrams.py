import json
import re
import shutil
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pygraphviz
import pytest

from gatewright import Assistant, Workflow
from gatewright.errors import InvalidInput
from gatewright.review.diagrams.formats import FORMATS, draw, draw_map, run_paths
from gatewright.review.diagrams.styles import FADED_LINE, STATES
from gatewright.runtime.compiler import compile_table
from tests.review.samples import AWKWARD, awkward_table
from tests.support.bank import Bank, pay_flow
from tests.support.browser import missing

HERE = Path(__file__).parent
SVG = "{http://www.w3.org/2000/svg}"


def parse_mermaid(diagrams):
    if not shutil.which("node") or not (HERE.parents[1] / "node_modules").is_dir():
        missing("Needs node, and: npm install --no-package-lock")
    source = json.dumps([diagram.decode() for diagram in diagrams])
    command = ["node", HERE / "parse_mermaid.js"]
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def groups(svg, attribute):
    return [g for g in ElementTree.fromstring(svg).iter(f"{SVG}g") if attribute in g.attrib]


def langgraph_edges(table):
    return {(edge.source, edge.target) for edge in compile_table(table).get_graph().edges}


def as_node_ids(table, keys, edges):
    """Read a diagram as a person would: nodes in line order, and a stub by what it is called."""
    ids = ["__start__", *table.nodes]
    nodes = dict(zip([key for key in keys if re.match(r"n\d*_", key)], ids, strict=True))
    stubs = {"no": "__declined__", "refused": "__refused__", "next": "__end__"}
    stubs |= {"again": ids[1], "changed": ids[1]}
    return [(nodes[tail], nodes.get(head) or stubs[head.partition("_")[0]]) for tail, head in edges]


def test_dot_draws_the_edges_that_langgraph_runs(tables):
    for table in tables.values():
        graph = pygraphviz.AGraph(string=draw(table, "dot").decode())
        visible = [edge for edge in graph.edges() if edge.attr["style"] != "invis"]
        edges = [edge[::-1] if edge.attr["dir"] == "back" else edge for edge in visible]
        # A case's name stands on its line, and so cuts it in two.
        # So does the circle at which it goes on in the next column.
        edges = [(tail.replace("enter_e", "leave_e"), head) for tail, head in edges]
        branches = {head: tail for tail, head in edges if head.startswith(("case_", "leave_"))}
        edges = [(branches.get(tail, tail), head) for tail, head in edges if head not in branches]
        drawn = as_node_ids(table, graph.nodes(), edges)
        assert set(drawn) == langgraph_edges(table)
        # LangGraph's own drawing merges "yes" and "not needed", which share both ends.
        assert Counter(drawn) == Counter((edge.source, edge.target) for edge in table.edges)


def test_svg_and_json_hold_every_edge_by_name(tables):
    for table in tables.values():
        true = sorted((edge.source, edge.name, edge.target) for edge in table.edges)
        listed = json.loads(draw(table, "json"))["edges"]
        assert sorted((e["source"], e["name"], e["target"]) for e in listed) == true
        drawn = groups(draw(table, "svg"), "data-edge")
        ends = ("data-source", "data-edge", "data-target")
        assert sorted(tuple(map(group.get, ends)) for group in drawn) == true


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_edge_loses_its_label_in_one_column_or_in_two(tables, language):
    assert b"enter_e" in draw(tables["exchange_items"], "dot")
    for table in tables.values():
        for edge in groups(draw(table, "svg", language=language), "data-edge"):
            target = table.nodes.get(edge.get("data-target"))
            undoes = edge.get("data-edge") == "refused" and target.kind == "undo"
            if undoes or edge.get("data-edge") in ("yes", "not_needed", "each", "done"):
                assert edge.find(f"{SVG}text") is not None, (table.name, edge.attrib)


def test_on_the_map_rows_are_in_order_and_no_line_passes_a_gate_that_is_not_its_own(desk):
    graph = pygraphviz.AGraph(string=draw_map(desk.workflows, "dot").decode())
    graph.layout("dot")
    at = {node: tuple(map(float, node.attr["pos"].split(","))) for node in graph.nodes()}
    columns = sorted({x for x, _ in at.values()})
    for tail, head in graph.edges():
        assert columns.index(at[head][0]) == columns.index(at[tail][0]) + 1, (tail, head)
    rows = [f"n_{name}" for name in desk.workflows]
    assert rows == sorted(rows, key=lambda key: -at[key][1])
    assert at["n_refund_unshipped_issue_refund"][1] > at["n_refund_delivered_request_return"][1]
    assert float(graph.get_node("n_refund").attr["height"]) < 1


def test_a_path_is_marked_through_the_circles_that_join_two_columns(desk):
    refund = desk.workflows["refund"]
    for taken, colour in (("delivered.request_return", STATES["taken"]), ("day", FADED_LINE)):
        graph = pygraphviz.AGraph(string=draw(refund, "dot", taken=[(taken, "next")]).decode())
        circles = [node for node in graph.nodes() if node.attr["shape"] == "circle"]
        assert [circle.attr["color"] for circle in circles] == [colour, colour]


def test_an_svg_holds_its_nodes_in_the_order_of_their_lines(tables):
    for table in tables.values():
        nodes = groups(draw(table, "svg"), "data-node")
        assert [node.get("data-node") for node in nodes] == ["__start__", *table.nodes]


def test_an_undo_does_not_look_like_a_removed_node(desk):
    nodes = groups(draw(desk.workflows["exchange_items"], "svg"), "data-node")
    undos = [node for node in nodes if node.get("data-kind") == "undo"]
    assert undos
    assert not any("stroke-dasharray" in part.attrib for undo in undos for part in undo)


def test_mermaid_parses_every_diagram_and_finds_the_edges_that_langgraph_runs(tables):
    plain = [(table, tag) for table in tables.values() for tag in ("en", "zh")]
    diagrams = [draw(table, "mermaid", language=tag) for table, tag in plain]
    diagrams += [draw_map(tables, "mermaid", language=tag) for tag in ("en", "zh")]
    diagrams += [
        draw(table, "mermaid", data_edges=True, waits=next(iter(table.nodes)))
        for table in tables.values()
    ]
    parsed = parse_mermaid(diagrams)
    assert len(parsed) == len(diagrams)
    for (table, _), found in zip(plain, parsed, strict=False):
        drawn = as_node_ids(table, found["nodes"], found["edges"])
        assert set(drawn) == langgraph_edges(table)
        assert len(drawn) == len(table.edges)


def test_each_awkward_label_is_one_node_in_mermaid():
    (found,) = parse_mermaid([draw(awkward_table(), "mermaid")])
    assert list(found["nodes"].values())[1 : len(AWKWARD) + 1] == AWKWARD


def test_each_awkward_label_is_one_node_in_graphviz():
    table = awkward_table()
    nodes = groups(draw(table, "svg"), "data-node")
    shown = {g.get("data-node"): [text.text for text in g.iter(f"{SVG}text")] for g in nodes}
    assert len(nodes) == len(table.nodes) + 1
    assert [shown[id] for id in table.nodes][: len(AWKWARD)] == [[text] for text in AWKWARD]


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "png"])
def test_control_characters_reach_no_format(format):
    flow = Workflow("noisy")
    flow.reply("red\x1b[31m\x00 \u202eback")
    assert not {"\x1b", "\x00", "\u202e"} & set(draw(flow.build(), format).decode())


def test_the_main_path_is_a_straight_line():
    graph = pygraphviz.AGraph(string=draw(pay_flow().build(), "dot").decode())
    graph.layout("dot")
    across = [float(n.attr["pos"].split(",")[0]) for n in graph.nodes() if n.startswith("n_due_")]
    assert len(across) == 7
    assert max(across) - min(across) < 2


def test_reads_questions_gates_and_writes_differ_by_shape():
    graph = pygraphviz.AGraph(string=draw(pay_flow().build(), "dot").decode())
    keys = ("n_bill", "n_look_up_bill", "n_bill_state", "n_due_confirm", "n_due_pay_bill")
    assert len({graph.get_node(key).attr["shape"] for key in keys}) == len(keys)


def test_a_gate_shows_its_role_and_rule_in_the_readers_language():
    table, texts = pay_flow().build(), {"zh": {"Supervisor": "主管"}}
    assert "Supervisor approves (when: Over 500)" in draw(table, "text").decode()
    assert "主管审批 (条件：超过 500)" in draw(table, "text", language="zh", texts=texts).decode()


def test_data_edges_are_drawn_on_request():
    table = pay_flow().build()
    assert b'data-edge="data"' not in draw(table, "svg")
    edges = groups(draw(table, "svg", data_edges=True), "data-edge")
    into_draft = [g for g in edges if g.get("data-target") == "due.draft_payment"]
    sources = {g.get("data-source") for g in into_draft if g.get("data-edge") == "data"}
    assert sources == {"bill_state", "due.note"}


def test_a_conversation_is_drawn_with_its_path_and_where_it_waits(tmp_path):
    with Assistant([pay_flow()], tools=Bank(), db=tmp_path / "db", model="embedded") as assistant:
        turn = assistant.start("c", "pay", {"bill": "B-2", "note": "rent"}, user="ada")
        assistant.decide(turn.waiting.id, approve=True, actor="ada")
        (path,) = run_paths(assistant.history("c"))
        svg = draw(assistant.workflows["pay"], "svg", taken=path.taken, waits=path.waits)
    states = {g.get("data-node"): g.get("data-state") for g in groups(svg, "data-node")}
    assert states["look_up_bill"] == states["due.confirm"] == "taken"
    assert states["due.approve_supervisor"] == "waits"
    assert states["paid.reply"] == states["due.pay_bill"] == "untaken"


def test_a_workflow_draws_itself_in_a_notebook_and_as_png():
    assert 'data-node="due.pay_bill"' in pay_flow()._repr_svg_()
    assert draw(pay_flow().build(), "png", language="zh").startswith(b"\x89PNG")


def test_threads_can_draw_at_once():
    table = pay_flow().build()
    with ThreadPoolExecutor(4) as pool:
        drawn = list(pool.map(lambda node: draw(table, "svg", waits=node), table.nodes))
    assert len(set(drawn)) == len(table.nodes)


def test_an_unknown_format_is_refused_with_the_choices():
    with pytest.raises(InvalidInput, match="mermaid, dot, svg"):
        draw(pay_flow().build(), "pdf")
