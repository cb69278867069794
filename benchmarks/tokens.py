"""Compare what a model is sent by Gatewright and by a tool loop: python benchmarks/tokens.py

Both use Anthropic's SDK against one scripted loopback server, which counts the bytes. The loop
sends every tool and the whole history on each call. It has Gatewright's own tool definitions and
one lookup. The catalogue is the order desk, filled up with generated workflows. The run fails if
a target is missed.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import anthropic

from gatewright import Assistant, GatewrightError, Text, Workflow
from gatewright.routing.evaluation import LabelledMessage, read_labelled
from gatewright.routing.prompt import describe_request
from gatewright.routing.tools import tool_for

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from nodes.summary import summarise  # noqa: E402
from tests.support.provider import Provider, Received, Says, call  # noqa: E402
from tools.shop import SqliteShop  # noqa: E402
from workflows import WORKFLOWS  # noqa: E402

LEAST_SAVING = {20: 0.6, 200: 0.9}
MOST_GROWTH = 1.1
ORDER = "ORD-12345678"
REFUND = f"Please refund {ORDER}, it is too slow"
WHERE = f"Where is {ORDER}?"
# Near the desk's own subjects on purpose, so that they compete with it for a place.
ACTIONS = (
    "cancel 取消|change 修改|track 查询|renew 续订|book 预约|pause 暂停|transfer 转让|upgrade 升级"
    "|extend 延长|dispute 申诉|reschedule 改期"
)
SUBJECTS = (
    "subscription 订阅|repair 维修|installation 安装|warranty 保修|membership 会员|rental 租赁"
    "|insurance 保险|pickup 自提|trade-in 回收|registry 礼单|preorder 预售|workshop 课程"
    "|storage 寄存|cleaning 清洗|loan 贷款|engraving 刻字|consultation 咨询"
)


def catalogue(size: int) -> list[Workflow]:
    flows = list(WORKFLOWS)
    for subject, action in list(product(SUBJECTS.split("|"), ACTIONS.split("|")))[
        : size - len(flows)
    ]:
        (noun, noun_zh), (verb, verb_zh) = subject.split(), action.split()
        flow = Workflow(
            f"{verb}_{noun.replace('-', '_')}",
            title=Text(f"{verb.capitalize()} my {noun}", zh=verb_zh + noun_zh),
            use_when=f"The user wants to {verb} their {noun}.",
            not_when=f"They want anything else done to the {noun}, or mean an order.",
            examples=[f"I want to {verb} my {noun}", f"帮我{verb_zh}一下{noun_zh}"],
        )
        flow.ask("reference", str, "Which one?", describe=f"The {noun}'s number, e.g. R-1042.")
        flow.ask("details", str, "Anything else?", describe="What the user wants, in their words.")
        flow.reply("Noted.")
        flows.append(flow)
    return flows


class ToolLoop:
    """The usual agent: call the model, run its tools, and repeat until it answers in prose."""

    def __init__(self, provider: Provider, flows: list[Workflow], shop: SqliteShop) -> None:
        self.client = anthropic.Anthropic(base_url=provider.url, api_key=provider.key)
        self.shop, self.messages = shop, []
        self.tools = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in (tool_for(flow.build()) for flow in flows)
        ]
        by_id = {"type": "object", "properties": {"order_id": {"type": "string"}}}
        self.tools.append({"name": "get_order", "description": "Look up.", "input_schema": by_id})

    def send(self, text: str) -> None:
        self.messages.append({"role": "user", "content": text})
        while True:
            reply = self.client.messages.create(
                model="claude-haiku-5-5",
                max_tokens=1024,
                system="You serve a shop's customers. Look an order up, and ask before you act.",
                tools=self.tools,
                messages=self.messages,
            )
            self.messages.append({"role": "assistant", "content": reply.to_dict()["content"]})
            results = [
                {"type": "tool_result", "tool_use_id": use.id, "content": self._run(use)}
                for use in reply.content
                if use.type == "tool_use"
            ]
            if not results:
                return
            self.messages.append({"role": "user", "content": results})

    def _run(self, use: anthropic.types.ToolUseBlock) -> str:
        order = self.shop.order("demo", use.input["order_id"])
        if use.name != "refund":
            return order.model_dump_json()
        terms = {"amount": order.total, "version": order.version, "key": use.id}
        receipt = self.shop.refund_order(
            "demo", order.order_id, reason=use.input["reason"], **terms
        )
        return json.dumps({"status": receipt.order.status})


def scripted_model(request: Received) -> Says:
    """A model that makes no mistake and no needless call, for either caller."""
    refund = call("refund", order_id=ORDER, reason="it is too slow")
    if "get_order" not in request.tools:
        wanted = refund if request.message == REFUND else call("order_status", order_id=ORDER)
        return Says(
            wanted if wanted.name in request.tools else call("find_workflow", query="order")
        )
    last = request.body["messages"][-1]["content"]
    if not isinstance(last, str):
        return Says(text="Here is where your order stands. Shall I go on?")
    return Says(refund if last == "yes" else call("get_order", order_id=ORDER))


@contextmanager
def talking(caller: str, size: int) -> Iterator[tuple]:
    """A function that sends a message, the requests that the server got, and the shop."""
    with (
        TemporaryDirectory() as folder,
        Provider(scripted_model) as provider,
        closing(SqliteShop(Path(folder) / "shop.db")) as shop,
    ):
        if caller == "loop":
            yield ToolLoop(provider, catalogue(size), shop).send, provider.requests, shop
            return
        settings = {"db": Path(folder) / "state.db", "model": provider.router("anthropic")}
        with Assistant(catalogue(size), tools=shop, summary=summarise, **settings) as assistant:
            yield lambda text: assistant.send("c", text, user="demo"), provider.requests, shop


def refund_cost(caller: str, size: int) -> tuple[int, int]:
    with talking(caller, size) as (send, requests, shop):
        send(REFUND)
        send("yes")
        if shop.order("demo", ORDER).status != "cancelled":
            sys.exit(f"The refund through {caller} did not finish.")
        return len(requests), sum(request.size for request in requests)


def largest_requests(caller: str, turns: int) -> list[int]:
    sizes = []
    with talking(caller, 20) as (send, requests, _):
        for _ in range(turns):
            send(WHERE)
            sizes.append(max(request.size for request in requests))
            requests.clear()
    return sizes


def on_offer(size: int, rows: list[LabelledMessage]) -> str:
    tables = [flow.build() for flow in catalogue(size)]
    rows = [row for row in rows if row.intent != "out_of_scope"]
    offers = (describe_request(tables, row.text)["tools"] for row in rows)
    hits = sum(
        any(tool["name"] == row.intent for tool in tools)
        for row, tools in zip(rows, offers, strict=True)
    )
    return f"{hits}/{len(rows)} ({hits / max(len(rows), 1):.1%})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    default = [ROOT / "tests/routing/messages_zh.jsonl"]
    parser.add_argument("messages", type=Path, nargs="*", default=default, help="as for eval")
    try:
        files = {path: read_labelled(path) for path in parser.parse_args().messages}
    except GatewrightError as error:
        parser.error(str(error))

    met = []
    for size, least in LEAST_SAVING.items():
        loop_calls, loop_bytes = refund_cost("loop", size)
        calls, sent = refund_cost("gatewright", size)
        saving = 1 - sent / loop_bytes
        met += [calls == 1, saving >= least]
        print(f"{size} workflows, one finished refund")
        print(f"  tool loop   calls: {loop_calls}  bytes: {loop_bytes:,}")
        print(f"  Gatewright  calls: {calls}  bytes: {sent:,} ({saving:.1%} fewer)")
        for path, rows in files.items():
            print(f"  right workflow on offer, {path.name}: {on_offer(size, rows)}")
    for caller in ("loop", "gatewright"):
        sizes = largest_requests(caller, 500)
        print(f"{caller}: turn 20 sends {sizes[19]:,} bytes, and turn 500 sends {sizes[499]:,}")
    met.append(sizes[499] <= sizes[19] * MOST_GROWTH)
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
