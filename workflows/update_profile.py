from gatewright import Text, Workflow
from nodes import delivery
from nodes.slots import ProfileAddress
from workflows.examples import examples

flow = Workflow(
    "update_profile",
    title=Text("Change my account's address", zh="修改账户地址"),
    use_when="The user wants to change the details or the default address on their account.",
    not_when="They mean where one order is sent.",
    examples=examples("update_profile"),
)

customer = flow.read(delivery.look_up_customer)
address = flow.ask("address", ProfileAddress, delivery.WHICH_PROFILE_ADDRESS)
draft = flow.step(delivery.draft_profile_change, customer, address)
confirmed = flow.confirm(draft, show=delivery.describe_profile_change, verbs=delivery.ADDRESS_VERBS)
flow.reply(delivery.profile_updated, flow.write(delivery.update_profile, confirmed))
