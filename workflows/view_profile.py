from gatewright import Text, Workflow
from nodes.delivery import describe_profile, look_up_customer
from workflows.examples import examples

flow = Workflow(
    "view_profile",
    title=Text("See my account", zh="查看账户"),
    use_when="The user asks to see their details, payment methods or gift card balance.",
    not_when="They want to change any of these.",
    examples=examples("view_profile"),
)

flow.reply(describe_profile, flow.read(look_up_customer))
