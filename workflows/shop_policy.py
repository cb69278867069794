from gatewright import Text, Workflow
from nodes import catalogue
from workflows.examples import examples

flow = Workflow(
    "shop_policy",
    title=Text("Shop policies", zh="店铺规定"),
    use_when="The user asks about the shop's rules, such as on cancelling, returns or shipping.",
    not_when="They want something done to an order.",
    examples=examples("shop_policy"),
)

policy = flow.choose(
    "topic",
    flow.read(catalogue.list_policies),
    catalogue.WHICH_TOPIC,
    option=catalogue.policy_option,
    none=catalogue.NO_POLICIES,
    describe="Cancelling part of an order or undoing it is cancellation. Splitting is payment.",
)
flow.reply(catalogue.quote_policy, policy)
