from gatewright import Text, Workflow
from nodes import catalogue
from workflows.examples import examples
from workflows.shared import choose_product

flow = Workflow(
    "product_detail",
    title=Text("Product details", zh="商品详情"),
    use_when="The user asks which sizes, colours or other variants one product comes in.",
    not_when="They are browsing, or ask about an order.",
    examples=examples("product_detail"),
)

flow.reply(catalogue.describe_product, choose_product(flow))
