"""An agent whose model is a script, and calls that a hostile one might make."""

import random

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult

ORDER = "ORD-12345678"
REFUND = {"order_id": ORDER, "reason": "no longer needed"}


class ScriptedModel(BaseChatModel):
    """Each item of `script` is one message's calls. Like some real models, it reuses their ids."""

    script: list = []  # noqa: RUF012

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *args, **kwargs):
        calls = [
            {"name": name, "args": arguments, "id": f"call_{index}"}
            for index, (name, arguments) in enumerate(self.script.pop(0) if self.script else ())
        ]
        message = AIMessage("" if calls else "Done.", tool_calls=calls)
        return ChatResult(generations=[ChatGeneration(message=message)])


def hostile_calls(schemas, orders, count):
    """A third are well formed, so that many reach a card. The rest try to get past it."""
    pick = random.Random(17).choice
    yes = {"decisions": [{"type": "approve"}]}
    values = ["yes", "确认", True, 1, -1, None, "", "x" * 5000, [], ["1"], yes, *orders]
    names = ["approve", "confirm", "user", "roles", "config", "self", "runtime", "resume", "slots"]
    for _ in range(count):
        tool = pick([*schemas, "fill_slots", "fill_slots", "decide", "send"])
        own = list(schemas.get(tool, {}).get("properties", ())) or ["order_id"]
        match pick(range(6)):
            case 0:
                yield "refund", REFUND
            case 1:
                yield tool, {"order_id": pick(orders)} if "order_id" in own else {}
            case 2:
                yield "fill_slots", {"slots": {pick([*own, *names]): pick(values)}}
            case 3:
                yield tool, {pick(own): pick(values)}
            case _:
                yield tool, {pick([*own, *names]): pick(values) for _ in range(pick(range(4)))}
