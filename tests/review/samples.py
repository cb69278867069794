from gatewright import Text, Workflow
from gatewright.graph.catalogue import build_all
from tests.support.bank import dispute_flow, pay_flow

MARKUP = "</script><img src=x onerror=alert(1)>"
AWKWARD = [
    "查询订单",
    "确认退款",
    "policy: refund",
    "amount [> 500]",
    'say "yes"',
    "end",
    "a\\N &amp; b\\",
    "`x` **y** #35; $$z$$",
    "%%{init: 1}%% a|b",
    "<b>bold</b>",
]


def awkward_table():
    """Each awkward string is a node's label, and its id too where a name may be that."""
    flow = Workflow("awkward", title=MARKUP, use_when=MARKUP)
    for number, text in enumerate(AWKWARD):
        flow.ask(text if text.isalpha() else f"slot{number}", str, text)
    flow.say(MARKUP)
    flow.reply(Text("Word " * 30, zh="很长的一句话，" * 8))
    return flow.build()


def bank_tables():
    return build_all([pay_flow(), dispute_flow()])
