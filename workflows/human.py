from gatewright import Text, Workflow
from workflows.examples import examples

flow = Workflow(
    "human",
    title=Text("Talk to a person", zh="转人工"),
    use_when="The user asks for a person, or wants to complain.",
    not_when="Another workflow can do what they ask.",
    examples=examples("human"),
)

flow.hand_over()
