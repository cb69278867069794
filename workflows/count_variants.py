from gatewright import Text, Workflow
from nodes import totals
from workflows.shared import choose_product

flow = Workflow(
    "count_variants",
    title=Text("Count a product's variants", zh="统计商品款式"),
    use_when="The user asks how many kinds of a product the shop has.",
    not_when="They ask which kinds.",
    examples=["how many T-shirts do you have?", "T恤一共有几款"],
    model_only=True,
)

product = choose_product(flow)
feature = flow.optional(
    "feature", str, label=totals.FEATURE, describe="A colour, size or the like to count, if named."
)
flow.reply(totals.describe_count, flow.read(totals.count_variants, product, feature))
